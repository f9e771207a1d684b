package dev.kcp.runtime.store.document;

import dev.kcp.api.search.Document;
import dev.kcp.runtime.store.sqlite.RawArgument;
import dev.kcp.runtime.store.sqlite.SqlSession;
import dev.kcp.runtime.store.sqlite.Sqlite;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.Function;

/** What happened to a table of documents, in order, which is how an index catches up or is rebuilt. */
public final class ChangeFeed {
    /** A batch of changes, and the position to resume from. The position is unchanged at the end of the feed. */
    public record Batch<T>(List<T> items, long last) {}

    private record Place(long position, long size) {}

    private record Removal(long position, String id, boolean storedAgain) {}

    /** About how much text one batch holds. It may be one larger document. */
    private static final int BATCH_BYTES = 6 << 20;

    private final Sqlite database;
    private final String table;
    private final String listed;
    private final Function<SqlSession.Columns, Document> reader;

    /** Reads the changes of one table.
     *
     * @param table has the columns {@code seq}, {@code id} and {@code size}; its deletions go to {@code removals}
     * @param listed the SQL condition for the rows that are in the feed
     */
    public ChangeFeed(Sqlite database, String table, String listed, Function<SqlSession.Columns, Document> reader) {
        this.listed = listed;
        this.database = database;
        this.table = table;
        this.reader = reader;
    }

    /** Changes when the positions start again. */
    public String name() {
        return database.identity();
    }

    /** The position of the newest document. */
    public long newest() {
        return database.selectNumber("SELECT max(seq) FROM " + table);
    }

    /** The position at which a document was last stored; 0 if it is not there. */
    public long positionOf(String id) {
        return database.selectNumber("SELECT seq FROM " + table + " WHERE id = ?", RawArgument.name(id));
    }

    /** The ids of all its documents. */
    public List<String> ids() {
        return database.select("SELECT id FROM " + table + " WHERE " + listed, row -> row.text("id"));
    }

    /** How many documents are of a session and a folder that pass a test. */
    public long count(BiPredicate<String, String> test) {
        return database
                .select(
                        "SELECT session_id, project, count(*) AS n FROM " + table + " GROUP BY 1, 2",
                        row -> test.test(row.text("session_id"), row.text("project")) ? row.number("n") : 0L)
                .stream()
                .mapToLong(Long::longValue)
                .sum();
    }

    /** Does something with each document that is there now, a batch at a time. */
    public void forEach(Consumer<Document> action) {
        long end = newest();
        for (Batch<Document> batch = documentsAfter(0);
                !batch.items().isEmpty();
                batch = documentsAfter(batch.last())) {
            batch.items().forEach(action);
            if (batch.last() >= end) {
                return;
            }
        }
    }

    public Batch<Document> documentsAfter(long position) {
        List<Place> places = database.select(
                "SELECT seq, size FROM " + table + " WHERE seq > ? AND " + listed + " ORDER BY seq LIMIT 2000",
                row -> new Place(row.number("seq"), row.number("size")),
                position);
        long last = position;
        long size = 0;
        for (int n = 0; n < places.size() && size < BATCH_BYTES; n++) {
            last = places.get(n).position();
            size += places.get(n).size();
        }
        return new Batch<>(
                last == position
                        ? List.of()
                        : database.select(
                                "SELECT * FROM " + table + " WHERE seq > ? AND seq <= ? AND " + listed
                                        + " ORDER BY seq",
                                reader,
                                position,
                                last),
                last);
    }

    /** The ids that were deleted and have not been stored again. Removals have positions of their own. */
    public Batch<String> removalsAfter(long position) {
        List<Removal> removals = database.select(
                "SELECT seq, id, EXISTS (SELECT 1 FROM " + table + " WHERE id = removals.id AND " + listed
                        + ") AS stored FROM removals WHERE seq > ? ORDER BY seq LIMIT 500",
                row -> new Removal(row.number("seq"), row.text("id"), row.number("stored") == 1),
                position);
        return new Batch<>(
                removals.stream()
                        .filter(removal -> !removal.storedAgain())
                        .map(Removal::id)
                        .toList(),
                removals.isEmpty() ? position : removals.getLast().position());
    }
}
