package dev.kcp.plugins.transcriptindex.recall;

import dev.kcp.api.store.Database;
import dev.kcp.api.text.Text;
import dev.kcp.api.text.Times;
import dev.kcp.api.tool.View;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A session or a subagent, as {@code --json} prints it.
 *
 * @param id what users type for it
 * @param agentId null for a session
 * @param source the agent, or the tool from which it was imported
 * @param turnCount prompts and answers
 * @param title its name, or else the start of its first request
 * @param parts how many documents hold its text
 */
public record Summary(
        String id,
        String sessionId,
        @Nullable String agentId,
        String source,
        String projectDir,
        String gitBranch,
        String model,
        Instant startedAt,
        Instant endedAt,
        long turnCount,
        long toolCallCount,
        Tokens tokens,
        String title,
        String firstMessage,
        String lastPrompt,
        String lastAnswer,
        int parts) {

    /** Each reply's, counted once. */
    public record Tokens(long input, long output, long cacheRead, long cacheWrite) {
        static Tokens of(Database.Row row) {
            return new Tokens(
                    row.number("input"), row.number("output"), row.number("cache_read"), row.number("cache_write"));
        }

        String describe() {
            return String.format(
                    Locale.ROOT,
                    "%,d in, %,d out, %,d read from cache, %,d written to it",
                    input,
                    output,
                    cacheRead,
                    cacheWrite);
        }
    }

    static Summary of(Database.Row row) {
        return new Summary(
                row.text("key"),
                row.text("session_id"),
                row.text("agent_id").isEmpty() ? null : row.text("agent_id"),
                row.text("source"),
                row.text("project"),
                row.text("branch"),
                row.text("model"),
                Instant.ofEpochMilli(row.number("started")),
                Instant.ofEpochMilli(row.number("ended")),
                row.number("turns"),
                row.number("calls"),
                Tokens.of(row),
                row.text("title"),
                row.text("first_prompt"),
                row.text("last_prompt"),
                row.text("last_answer"),
                (int) row.number("parts"));
    }

    /** A list for a terminal. {@code parent} gives the id of the session that a subagent belongs to, or is empty. */
    static View table(List<Summary> all, SourceLabels labels, Function<Summary, String> parent) {
        return new View.Table(
                List.of(
                        new View.Column("ID", View.Kind.ID),
                        new View.Column("SESSION", View.Kind.DETAIL),
                        new View.Column("LAST ACTIVE", View.Kind.DETAIL),
                        new View.Column("AGENT", View.Kind.DETAIL),
                        new View.Column("PROJECT", View.Kind.TEXT),
                        new View.Column("BRANCH", View.Kind.TEXT, true),
                        new View.Column("TURNS", View.Kind.NUMBER, true),
                        new View.Column("TITLE", View.Kind.TEXT)),
                all.stream()
                        .map(one -> List.of(
                                one.id,
                                parent.apply(one),
                                Times.minute(one.endedAt),
                                labels.name(one.source),
                                Formats.projectName(one.projectDir),
                                one.gitBranch,
                                Text.number(one.turnCount),
                                one.title))
                        .toList());
    }

    /** One line for a list. */
    String line(SourceLabels labels) {
        return Formats.columns(
                id,
                Times.minute(endedAt),
                labels.of(source),
                Text.oneLine(projectDir, 120),
                Text.oneLine(gitBranch, 40),
                Text.count(turnCount, "turn"),
                Text.oneLine(title, 100));
    }
}
