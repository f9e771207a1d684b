package dev.kcp.plugins.transcriptindex.recall;

import dev.kcp.api.store.Database;
import dev.kcp.api.text.Text;
import dev.kcp.api.text.Times;
import dev.kcp.api.tool.Reply;
import dev.kcp.api.tool.Tool;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The sums over all that is remembered, for {@code kcp stats} and {@code kcp_memory_stats}. */
public record Totals(Database database) {
    static final String NO_SESSIONS = "No session is remembered yet. Run: kcp scan";

    record None() {}

    record Counts(long sessions, long subagents) {}

    /** Turns and calls are those of the main conversations; tokens include the subagents'. */
    record All(
            long totalSessions,
            long totalSubagents,
            long totalTurns,
            long totalToolCalls,
            @Nullable Instant oldestSession,
            @Nullable Instant newestSession,
            Summary.Tokens tokens,
            List<Sessions.ToolUse> topTools) {}

    public Tool<?> tool() {
        return Tool.of("Counts the stored sessions, turns, tool calls and tokens.", None.class, (_, _) -> reply())
                .mcp("kcp_memory_stats")
                .readOnly();
    }

    public Reply reply() {
        All all = all();
        if (all.oldestSession() == null || all.newestSession() == null) {
            return new Reply(NO_SESSIONS, all);
        }
        return new Reply(
                "Remembered: " + Text.count(all.totalSessions(), "session") + " from "
                        + Times.day(all.oldestSession()) + " to " + Times.day(all.newestSession())
                        + ", with " + Text.count(all.totalTurns(), "turn") + ", "
                        + Text.count(all.totalToolCalls(), "tool call") + " and "
                        + Text.count(all.totalSubagents(), "subagent") + "."
                        + "\n  Tokens: " + all.tokens().describe()
                        + (all.topTools().isEmpty()
                                ? ""
                                : "\n  Tools: "
                                        + Formats.firstFew(
                                                all.topTools().stream()
                                                        .map(Sessions.ToolUse::describe)
                                                        .toList(),
                                                10)),
                all);
    }

    Counts counts() {
        return database.query(
                        "SELECT sum(agent_id = '') AS sessions, sum(agent_id <> '') AS agents FROM transcript_index_conversations WHERE parts > 0",
                        row -> new Counts(row.number("sessions"), row.number("agents")))
                .getFirst();
    }

    All all() {
        Counts counts = counts();
        List<Sessions.ToolUse> tools = database.query("""
                SELECT tool, sum(used.calls) AS calls FROM transcript_index_tools AS used JOIN transcript_index_conversations USING (key)
                WHERE agent_id = '' GROUP BY tool ORDER BY 2 DESC, tool LIMIT 10""", Sessions.ToolUse::of);
        boolean any = counts.sessions() + counts.subagents() > 0;
        return database.query(
                        """
                SELECT sum(turns) FILTER (WHERE agent_id = '') AS turns, sum(calls) FILTER (WHERE agent_id = '') AS calls,
                    min(started) AS oldest, max(started) AS newest,
                    sum(input) AS input, sum(output) AS output, sum(cache_read) AS cache_read, sum(cache_write) AS cache_write
                FROM transcript_index_conversations""",
                        row -> new All(
                                counts.sessions(),
                                counts.subagents(),
                                row.number("turns"),
                                row.number("calls"),
                                any ? Instant.ofEpochMilli(row.number("oldest")) : null,
                                any ? Instant.ofEpochMilli(row.number("newest")) : null,
                                Summary.Tokens.of(row),
                                tools))
                .getFirst();
    }
}
