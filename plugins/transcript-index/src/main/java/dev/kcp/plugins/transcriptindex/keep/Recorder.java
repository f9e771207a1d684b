package dev.kcp.plugins.transcriptindex.keep;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import dev.kcp.api.PluginContext;
import dev.kcp.api.store.Database;
import dev.kcp.api.transcript.Entry;
import dev.kcp.api.transcript.Origin;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Stores entries. Text, counts and the place in the file go in one transaction, so a crash neither loses nor doubles. */
public record Recorder(PluginContext context, Database database) {
    private static final int MAX_ID_LENGTH = 200;

    /**
     * Some entries of one file.
     *
     * @param time for those that have none
     * @param cursor where to go on after them; null to read them again
     */
    public record Stretch(
            String source,
            List<Entry> entries,
            Instant time,
            @Nullable Cursor cursor) {}

    private record Name(String sessionId, String agentId) {}

    public Map<Long, Cursor> cursors() {
        return database.query("SELECT * FROM transcript_index_cursors", Recorder::cursor).stream()
                .collect(toMap(Cursor::file, cursor -> cursor));
    }

    public Optional<Cursor> cursor(long file) {
        return database.query("SELECT * FROM transcript_index_cursors WHERE file = ?", Recorder::cursor, file).stream()
                .findFirst();
    }

    public void record(List<Stretch> stretches) {
        database.write(transaction -> {
            add(transaction, stretches, false);
            stretches.stream()
                    .map(Stretch::cursor)
                    .filter(Objects::nonNull)
                    .forEach(cursor -> transaction.update(
                            "INSERT OR REPLACE INTO transcript_index_cursors VALUES (?, ?, ?, ?, ?)",
                            cursor.file(),
                            cursor.size(),
                            cursor.modified(),
                            cursor.offset(),
                            cursor.fingerprint()));
        });
    }

    /** See {@link dev.kcp.api.transcript.SessionArchive}. */
    public boolean addImported(String source, List<Entry> entries, long turns) {
        var added = new AtomicBoolean();
        entries.stream()
                .findFirst()
                .map(Entry::origin)
                .ifPresent(origin -> database.write(transaction -> {
                    if (new Register(context, transaction)
                            .find(origin.session(), origin.agent())
                            .filter(known -> known.parts() > 0)
                            .isEmpty()) {
                        add(
                                transaction,
                                List.of(new Stretch(
                                        source, entries, context.clock().instant(), null)),
                                true);
                        added.set(transaction.update(
                                        "UPDATE transcript_index_conversations SET turns = ? WHERE session_id = ? AND agent_id = ? AND parts > 0",
                                        turns,
                                        origin.session(),
                                        origin.agent())
                                > 0);
                    }
                }));
        return added.get();
    }

    /** See {@link dev.kcp.api.service.Forgetter}. */
    public void prepareToForget() {
        database.write(transaction -> {
            new Repeats(context, transaction).handOver();
            new Register(context, transaction).dropForgottenEndings();
        });
    }

    private void add(Database.Transaction transaction, List<Stretch> stretches, boolean imported) {
        var register = new Register(context, transaction);
        var open = new LinkedHashMap<Name, Conversation>();
        for (Stretch stretch : stretches) {
            for (Entry entry : stretch.entries()) {
                Origin origin = entry.origin();
                var name = new Name(origin.session(), origin.agent());
                if (!open.containsKey(name) && mayOpen(origin, stretch.time())) {
                    open.put(
                            name,
                            new Conversation(
                                    context,
                                    transaction,
                                    register.open(
                                            origin.session(),
                                            origin.agent(),
                                            stretch.source(),
                                            imported,
                                            requireNonNullElse(origin.time(), Instant.EPOCH)),
                                    stretch.time()));
                }
                Optional.ofNullable(open.get(name)).ifPresent(conversation -> conversation.add(entry));
            }
        }
        open.values().forEach(Conversation::save);
    }

    private boolean mayOpen(Origin origin, Instant fallback) {
        return !origin.session().isBlank()
                && origin.session().length() <= MAX_ID_LENGTH
                && origin.agent().length() <= MAX_ID_LENGTH
                && context.storage()
                        .mayKeep(
                                origin.session(),
                                Conversation.isPath(origin.folder()) ? origin.folder() : "",
                                requireNonNullElse(origin.time(), fallback));
    }

    private static Cursor cursor(Database.Row row) {
        return new Cursor(
                row.number("file"),
                row.number("size"),
                row.number("modified"),
                row.number("byte_offset"),
                row.number("fingerprint"));
    }
}
