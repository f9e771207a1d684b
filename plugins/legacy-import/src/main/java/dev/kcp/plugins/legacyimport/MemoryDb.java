package dev.kcp.plugins.legacyimport;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import dev.kcp.api.Json;
import dev.kcp.api.PluginContext;
import dev.kcp.api.job.Job;
import dev.kcp.api.store.Database;
import dev.kcp.api.store.ForeignDatabase;
import dev.kcp.api.store.StorageException;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.api.transcript.Entry;
import dev.kcp.api.transcript.Origin;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ObjLongConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** kcp-memory's database at any of its migration levels. Early files do not record their level, so tables and columns are probed. */
final class MemoryDb implements AutoCloseable {
    private static final int PAGE_ROWS = 200;

    /** kcp-memory cut a first message at this length, and may have marked the cut. */
    private static final int MAX_FIRST_MESSAGE_CHARS = 500;

    /** A first message that was cut is recognised in the joined prompts by this much of its start. */
    private static final int COMPARED_CHARS = 400;

    private record Conversation(Origin start, Origin end, String first, String prompts, long turns) {}

    private record Numbered<T>(long id, T value) {}

    /** A line of {@code events.jsonl}. */
    record EventLine(
            @Nullable String type,
            String ts,
            String sessionId,
            String projectDir,
            String tool,
            String command,
            @Nullable String manifestKey,
            @Nullable String manifestVersion,
            @Nullable String outputPreview) {}

    private final Json json;
    private final ForeignDatabase database;

    MemoryDb(Path file, PluginContext context) {
        json = context.json();
        database = context.storage().openForeign(file);
        try {
            if (!has("sessions", "all_user_text")) {
                throw new BadInputException(
                        file + " has no table of kcp-memory's sessions; name its memory.db with --from");
            }
        } catch (StorageException | BadInputException e) {
            database.close();
            throw new BadInputException(
                    e instanceof StorageException
                            ? "cannot read " + e.getMessage() + "; name kcp-memory's memory.db with --from"
                            : String.valueOf(e.getMessage()));
        }
    }

    /** Gives each session and subagent, with its number of turns. Only prompts and tool calls were kept of them. */
    void conversations(Job.Progress progress, ObjLongConsumer<List<Entry>> sink) {
        long last = database.query("SELECT max(id) AS id FROM sessions", row -> row.number("id"))
                .getFirst();
        Map<String, String> calls = has("tool_usages", "tool_input")
                ? database
                        .query(
                                "SELECT session_id, json_group_array(id) AS ids FROM tool_usages GROUP BY session_id",
                                row -> Map.entry(row.text("session_id"), row.text("ids")))
                        .stream()
                        .collect(toMap(Map.Entry::getKey, Map.Entry::getValue))
                : Map.of();
        pages(
                "SELECT *, '' AS agent_id FROM sessions",
                MemoryDb::conversation,
                page -> page.forEach(session -> {
                    sink.accept(
                            entries(
                                    session.value(),
                                    calls.getOrDefault(session.value().start().session(), "")),
                            session.value().turns());
                    progress.report(session.id(), last);
                }));
        if (has("agent_sessions", "agent_id")) {
            pages(
                    """
                    SELECT id, agent_id, parent_session_id AS session_id, coalesce(cwd, project_dir) AS project_dir, '' AS git_branch, model,
                        first_seen_at AS started_at, last_updated_at AS ended_at, turn_count, first_message, all_user_text FROM agent_sessions""",
                    MemoryDb::conversation,
                    page -> page.forEach(agent -> sink.accept(
                            entries(agent.value(), ""), agent.value().turns())));
        }
    }

    /** Gives the logged commands as lines of {@code events.jsonl}, some at a time. */
    void events(Consumer<List<String>> sink) {
        if (has("tool_events", "command")) {
            String added = Stream.of("output_preview", "manifest_version")
                    .filter(column -> !has("tool_events", column))
                    .map(column -> ", NULL AS " + column)
                    .collect(joining());
            pages(
                    "SELECT *" + added + " FROM tool_events",
                    this::lines,
                    page -> sink.accept(page.stream()
                            .flatMap(event -> event.value().stream())
                            .toList()));
        }
    }

    @Override
    public void close() {
        database.close();
    }

    private boolean has(String table, String column) {
        return !database.query("SELECT 1 FROM pragma_table_info(?) WHERE name = ?", _ -> true, table, column)
                .isEmpty();
    }

    private <T> void pages(String select, Function<Database.Row, T> reader, Consumer<List<Numbered<T>>> sink) {
        for (long after = Long.MIN_VALUE; !Thread.currentThread().isInterrupted(); ) {
            List<Numbered<T>> page = database.query(
                    select + " WHERE id > ? ORDER BY id LIMIT " + PAGE_ROWS,
                    row -> new Numbered<>(row.number("id"), reader.apply(row)),
                    after);
            if (page.isEmpty()) {
                return;
            }
            sink.accept(page);
            after = page.getLast().id();
        }
    }

    private static Conversation conversation(Database.Row row) {
        var start = new Origin(
                row.text("session_id"),
                row.text("agent_id"),
                row.text("project_dir"),
                row.text("git_branch"),
                row.text("model"),
                time(row.text("started_at")));
        return new Conversation(
                start,
                at(start, row.text("ended_at")),
                row.text("first_message"),
                row.text("all_user_text"),
                row.number("turn_count"));
    }

    /**
     * Turns a conversation into entries. kcp-memory joined the prompts by spaces, so only the first can be told from the others.
     *
     * @param callIds the row ids of its tool calls, as a JSON array; empty if it has none
     */
    private List<Entry> entries(Conversation old, String callIds) {
        String first = old.first().length() < MAX_FIRST_MESSAGE_CHARS
                        || !old.prompts().startsWith(old.first().substring(0, COMPARED_CHARS))
                ? old.first()
                : old.prompts();
        var entries = new ArrayList<Entry>(List.of(
                new Entry.Prompt(old.start(), "first", first),
                new Entry.Prompt(
                        old.start(),
                        "others",
                        old.prompts().startsWith(first)
                                ? old.prompts().substring(first.length()).strip()
                                : old.prompts())));
        if (!callIds.isEmpty()) {
            entries.addAll(database.query(
                    "SELECT * FROM tool_usages WHERE id IN (SELECT value FROM json_each(?)) ORDER BY id",
                    row -> Entry.Call.of(
                            at(old.start(), row.text("occurred_at")),
                            row.text("id"),
                            row.text("tool_name"),
                            arguments(row.text("tool_input"))),
                    callIds));
        }
        // This empty result only carries the time at which the conversation ended.
        entries.add(new Entry.Result(old.end(), "end", "", false));
        return entries;
    }

    private Map<?, ?> arguments(String text) {
        try {
            return json.read(text, Map.class);
        } catch (IllegalArgumentException _) {
            return Map.of("input", text);
        }
    }

    /** Turns a row into the line of its call, and the line of its output if that was kept. */
    private List<String> lines(Database.Row row) {
        String preview = optional(row, "output_preview");
        String call = line(row, null, null);
        return preview == null ? List.of(call) : List.of(call, line(row, "output", preview));
    }

    private String line(Database.Row row, @Nullable String type, @Nullable String preview) {
        return json.write(new EventLine(
                type,
                row.text("event_ts"),
                row.text("session_id"),
                repair(row.text("project_dir")),
                row.text("tool"),
                repair(row.text("command")),
                optional(row, "manifest_key"),
                optional(row, "manifest_version"),
                preview));
    }

    private static @Nullable String optional(Database.Row row, String column) {
        return row.text(column).isEmpty() ? null : repair(row.text(column));
    }

    /** Undoes kcp-memory's reading of the log's UTF-8 as Latin-1. Text that cannot have been misread so is left alone. */
    private static String repair(String text) {
        String repaired = new String(text.getBytes(ISO_8859_1), UTF_8);
        return new String(repaired.getBytes(UTF_8), ISO_8859_1).equals(text) ? repaired : text;
    }

    private static Origin at(Origin origin, String time) {
        return new Origin(
                origin.session(), origin.agent(), origin.folder(), origin.branch(), origin.model(), time(time));
    }

    private static @Nullable Instant time(String text) {
        try {
            return Instant.parse(text);
        } catch (DateTimeException _) {
            return null;
        }
    }
}
