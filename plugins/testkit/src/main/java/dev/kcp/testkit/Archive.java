package dev.kcp.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kcp.api.hook.Session;
import dev.kcp.api.search.Document;
import dev.kcp.api.store.Database;
import dev.kcp.api.store.StorageException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** All that a context stores: tables and documents, which one transaction covers. SQLite is loaded at first use. */
final class Archive implements Database, AutoCloseable {
    /** A document, and whether search finds it. An earlier version of a capture can only be read. */
    private record Stored(Document document, boolean searchable) {}

    private final Map<String, Integer> versions = new HashMap<>();
    private final Set<String> forgotten = new HashSet<>();
    private final Set<String> originalIds = new HashSet<>();
    private final List<String> changedIds = new ArrayList<>();
    private Map<String, Stored> documents = new LinkedHashMap<>();
    private @Nullable Sql sql;
    private long fileWrites;

    /** An id such as kcp gives to originals: the same for the same parts. */
    static String idOf(String... parts) {
        UUID digest = UUID.nameUUIDFromBytes(String.join("\0", parts).getBytes(UTF_8));
        return "o" + digest.toString().substring(24);
    }

    synchronized void migrate(String name, List<String> scripts) {
        int version = versions.getOrDefault(name, 0);
        if (version > scripts.size()) {
            throw new StorageException(
                    "the tables of " + name + " have version " + version + ", and this plugin knows only "
                            + scripts.size(),
                    null);
        }
        for (String script : scripts.subList(version, scripts.size())) {
            sql().transaction(open -> open.script(script));
            versions.merge(name, 1, Integer::sum);
        }
    }

    @Override
    public synchronized <T> List<T> query(String query, Function<Row, T> reader, @Nullable Object... arguments) {
        return sql().query(query, reader, arguments);
    }

    @Override
    public synchronized void write(Consumer<Transaction> work) {
        var before = new LinkedHashMap<>(documents);
        try {
            sql().transaction(work);
        } catch (RuntimeException | Error e) {
            documents = before;
            throw e;
        }
    }

    synchronized void put(Document document) {
        documents.remove(document.id());
        documents.put(document.id(), new Stored(document, true));
        changedIds.add(document.id());
    }

    /** Puts an original or a capture, which is found like a document and is not among the index's changes. */
    synchronized void putOriginal(Document original) {
        originalIds.add(original.id());
        put(original);
    }

    synchronized boolean isOriginal(String id) {
        return originalIds.contains(id);
    }

    synchronized void remove(String id) {
        if (documents.remove(id) != null) {
            changedIds.add(id);
        }
    }

    synchronized void takeOutOfSearch(String id) {
        documents.computeIfPresent(id, (_, stored) -> new Stored(stored.document(), false));
        changedIds.add(id);
    }

    synchronized Optional<Document> get(String id) {
        return Optional.ofNullable(documents.get(id)).map(Stored::document);
    }

    /** What search may find, by id, in the order in which it was put. */
    synchronized Map<String, Document> searchable() {
        var found = new LinkedHashMap<String, Document>();
        documents.values().stream()
                .filter(Stored::searchable)
                .forEach(stored -> found.put(stored.document().id(), stored.document()));
        return found;
    }

    /** The id of each document that was put or removed, after so many changes. */
    synchronized List<String> changesAfter(long count) {
        return changedIds.stream().skip(count).toList();
    }

    synchronized boolean admits(String sessionId) {
        return !sessionId.startsWith(Session.REPLAY) && !forgotten.contains(sessionId);
    }

    synchronized boolean isForgotten(String sessionId) {
        return forgotten.contains(sessionId);
    }

    synchronized void refuse(String sessionId) {
        forgotten.add(sessionId);
    }

    synchronized void purge(String sessionId) {
        List<String> tables = query(
                "SELECT t.name FROM sqlite_schema t, pragma_table_info(t.name) c WHERE t.type = 'table' AND c.name = ?",
                row -> row.text("name"),
                Document.SESSION_ID);
        tables.forEach(table ->
                sql().update("DELETE FROM \"" + table + "\" WHERE " + Document.SESSION_ID + " = ?", sessionId));
        List.copyOf(documents.values()).stream()
                .map(Stored::document)
                .filter(document -> sessionId.equals(document.fields().get(Document.SESSION_ID)))
                .forEach(document -> remove(document.id()));
    }

    synchronized void countFileWrite() {
        fileWrites++;
    }

    /** Grows with each row, document or file that is written. */
    synchronized long writes() {
        return fileWrites + changedIds.size() + (sql == null ? 0 : sql.changes());
    }

    @Override
    public synchronized void close() {
        if (sql != null) {
            sql.close();
        }
    }

    private Sql sql() {
        if (sql == null) {
            sql = Sql.open(":memory:");
        }
        return sql;
    }
}
