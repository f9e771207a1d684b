package dev.kcp.plugins.transcriptindex.store;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import dev.kcp.api.PluginContext;
import dev.kcp.api.store.Database;
import dev.kcp.api.transcript.Entry;
import dev.kcp.api.transcript.Origin;
import java.time.Instant;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Stores entries. Text, counts and the place in the file go in one transaction, so a crash neither loses nor doubles. */
public record Recorder(PluginContext context, Database database) {
    private static final int MAX_ID_LENGTH = 200;

    /**
     * Some entries of one file.
     *
     * @param revision of the reader
     * @param time for those that have none
     * @param cursor where to resume after them; null to read them again
     */
    public record Segment(
            String source,
            int revision,
            List<Entry> entries,
            Instant time,
            @Nullable Cursor cursor) {}

    /** A session, or with an agent's id a subagent of it. */
    public record Name(String sessionId, String agentId) {}

    public Map<Long, Cursor> cursors() {
        return database.query("SELECT * FROM transcript_index_cursors", Recorder::cursor).stream()
                .collect(toMap(Cursor::file, cursor -> cursor));
    }

    public Optional<Cursor> cursor(long file) {
        return database.query("SELECT * FROM transcript_index_cursors WHERE file = ?", Recorder::cursor, file).stream()
                .findFirst();
    }

    /** Adds to conversations. What an earlier revision of the reader stored of them stays. */
    public void record(List<Segment> segments) {
        write(segments, OutdatedConversations::keep);
    }

    /** Takes all the entries of a conversation, and stores them in place of what an earlier revision of the reader stored. */
    public void replace(List<Segment> segments) {
        write(segments, OutdatedConversations::clear);
    }

    private void write(List<Segment> segments, BiConsumer<OutdatedConversations, Origin> settle) {
        database.write(transaction -> {
            segments.stream()
                    .filter(segment -> segment.revision() > 0)
                    .forEach(segment -> settleOutdated(transaction, segment, settle));
            add(transaction, segments, false);
            segments.stream()
                    .map(Segment::cursor)
                    .filter(Objects::nonNull)
                    .forEach(cursor -> transaction.update(
                            "INSERT OR REPLACE INTO transcript_index_cursors VALUES (?, ?, ?, ?, ?, ?)",
                            cursor.file(),
                            cursor.size(),
                            cursor.modified(),
                            cursor.offset(),
                            cursor.fingerprint(),
                            cursor.revision()));
        });
    }

    /** What earlier revisions of a reader stored. */
    public OldReading oldReading(String source, int revision) {
        return new OldReading(context, database, source, revision);
    }

    /** See {@link dev.kcp.api.transcript.SessionArchive}. */
    public boolean addImported(String source, List<Entry> entries, long turns) {
        var added = new AtomicBoolean();
        entries.stream()
                .findFirst()
                .map(Entry::origin)
                .ifPresent(origin -> database.write(transaction -> {
                    if (new ConversationTable(context, transaction)
                            .find(origin.session(), origin.agent())
                            .filter(known -> known.parts() > 0)
                            .isEmpty()) {
                        add(
                                transaction,
                                List.of(new Segment(
                                        source, 0, entries, context.clock().instant(), null)),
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
            new Deduplicator(context, transaction).relocateForgotten();
            var table = new ConversationTable(context, transaction);
            table.dropForgottenEndings();
            table.where("titled_in <> project").stream()
                    .filter(stored ->
                            !context.storage().mayKeep("", stored.title().folder(), stored.ended()))
                    .forEach(stored -> relabel(transaction, stored));
        });
    }

    /** Whether {@link #backfill} has work. */
    public boolean needsBackfill() {
        return !database.query("SELECT 1 FROM transcript_index_conversations WHERE needs_backfill LIMIT 1", _ -> true)
                .isEmpty();
    }

    /** Gives a few conversations with {@link OldParts} their titles, and the commands that no transcript has supplied. */
    public void backfill() {
        database.write(transaction -> {
            for (ConversationWriter.Stored stored :
                    new ConversationTable(context, transaction).where("needs_backfill ORDER BY ended DESC LIMIT 10")) {
                relabel(transaction, stored);
                if (!stored.imported()) {
                    new StoredParts(context, database, transaction, stored.identity(), stored.oldParts())
                            .backfillCommands(stored.matched());
                }
                transaction.update(
                        "UPDATE transcript_index_conversations SET needs_backfill = 0 WHERE key = ?",
                        stored.identity().key());
            }
        });
    }

    private void relabel(Database.Transaction transaction, ConversationWriter.Stored stored) {
        new StoredParts(context, database, transaction, stored.identity(), stored.parts())
                .relabel(new TurnTree(transaction, stored.identity()));
    }

    /** It comes before any writer is opened, since it may change the stored text of other conversations. */
    private void settleOutdated(
            Database.Transaction transaction, Segment segment, BiConsumer<OutdatedConversations, Origin> settle) {
        var outdated = new OutdatedConversations(context, transaction, segment.source(), segment.revision());
        var met = new HashSet<Name>();
        for (Entry entry : segment.entries()) {
            Origin origin = entry.origin();
            var name = new Name(origin.session(), origin.agent());
            if (!(entry instanceof Entry.Link) && !met.contains(name) && mayOpen(origin, segment.time())) {
                met.add(name);
                settle.accept(outdated, origin);
            }
        }
    }

    private void add(Database.Transaction transaction, List<Segment> segments, boolean imported) {
        var table = new ConversationTable(context, transaction);
        var open = new LinkedHashMap<Name, ConversationWriter>();
        for (Segment segment : segments) {
            for (Entry entry : segment.entries()) {
                Origin origin = entry.origin();
                var name = new Name(origin.session(), origin.agent());
                if (!open.containsKey(name) && mayOpen(origin, segment.time()) && hasPlace(entry, table)) {
                    Name storedAs = segment.revision() > 0 ? storedAs(name, segment.source(), table) : name;
                    open.put(
                            name,
                            new ConversationWriter(
                                    context,
                                    database,
                                    transaction,
                                    table.open(
                                            storedAs.sessionId(),
                                            storedAs.agentId(),
                                            segment.source(),
                                            segment.revision(),
                                            imported,
                                            requireNonNullElse(origin.time(), Instant.EPOCH)),
                                    segment.time()));
                }
                Optional.ofNullable(open.get(name)).ifPresent(conversation -> conversation.add(entry));
            }
        }
        open.values().forEach(ConversationWriter::save);
        open.entrySet().stream()
                .filter(conversation -> conversation.getValue().affectsSubagentMarks())
                .map(conversation -> conversation.getKey().sessionId())
                .distinct()
                .forEach(new RewoundSubagents(context, database, transaction)::mark);
    }

    /** A subagent that was {@linkplain OldReading#keep kept} as a session goes on as one, so that it is stored once. */
    private static Name storedAs(Name name, String source, ConversationTable table) {
        return table.find(name.agentId(), "")
                .filter(kept -> kept.source().equals(source) && kept.keptUntil().isAfter(Instant.EPOCH))
                .map(_ -> new Name(name.agentId(), ""))
                .orElse(name);
    }

    /** A link says nothing, so it neither begins a conversation nor replaces an imported one. */
    private static boolean hasPlace(Entry entry, ConversationTable table) {
        return !(entry instanceof Entry.Link)
                || table.find(entry.origin().session(), entry.origin().agent())
                        .filter(stored -> !stored.imported())
                        .isPresent();
    }

    /** A subagent may have been forgotten while it was stored as a session. */
    private boolean mayOpen(Origin origin, Instant fallback) {
        Instant time = requireNonNullElse(origin.time(), fallback);
        return !origin.session().isBlank()
                && origin.session().length() <= MAX_ID_LENGTH
                && origin.agent().length() <= MAX_ID_LENGTH
                && context.storage()
                        .mayKeep(
                                origin.session(),
                                ConversationWriter.isPath(origin.folder()) ? origin.folder() : "",
                                time)
                && (origin.agent().isEmpty() || context.storage().mayKeep(origin.agent(), "", time));
    }

    private static Cursor cursor(Database.Row row) {
        return new Cursor(
                row.number("file"),
                row.number("size"),
                row.number("modified"),
                row.number("byte_offset"),
                row.number("fingerprint"),
                (int) row.number("revision"));
    }
}
