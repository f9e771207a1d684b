package dev.kcp.plugins.knowledgesync;

import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.search.Document;
import dev.kcp.api.search.Provenance;
import dev.kcp.api.store.Database;
import dev.kcp.api.store.Storage;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The tables that say which indexed notes kcp exported, and where their text is from. */
record ExportTable(Storage storage, Database database) implements Provenance {
    static void store(Database.Transaction transaction, long file, IndexedExport export) {
        transaction.update(
                "INSERT OR REPLACE INTO knowledge_sync_exports VALUES (?, ?, ?)",
                file,
                export.title(),
                export.isIndex());
        for (IndexedExport.Quote quote : export.quotes()) {
            Origin origin = quote.origin();
            var id = new Database.Verbatim(origin.id());
            transaction.update(
                    "INSERT INTO knowledge_sync_quotes VALUES (?, ?, ?, ?, ?, ?)",
                    file,
                    id,
                    quote.start(),
                    quote.end() - 1,
                    quote.path(),
                    quote.command());
            if (export.isPromoted()) {
                transaction.update("INSERT OR IGNORE INTO knowledge_sync_quoted VALUES (?)", id);
            }
            transaction.update(
                    "INSERT OR REPLACE INTO knowledge_sync_origins VALUES (?, ?, ?, ?)",
                    id,
                    new Database.Verbatim(origin.session()),
                    origin.folder(),
                    origin.time().toEpochMilli());
        }
    }

    /**
     * Deletes a note's rows. Its origins stay, since they may be all that is known of an excerpt whose source has
     * expired.
     */
    static void delete(Database.Transaction transaction, long file) {
        if (transaction.update("DELETE FROM knowledge_sync_exports WHERE file = ?", file) > 0) {
            transaction.update("DELETE FROM knowledge_sync_quotes WHERE file = ?", file);
        }
    }

    boolean wasQuoted(String id) {
        return !database.query("SELECT 1 FROM knowledge_sync_quoted WHERE id = ?", _ -> true, new Database.Verbatim(id))
                .isEmpty();
    }

    Optional<Origin> origin(String id) {
        return database
                .query(
                        "SELECT * FROM knowledge_sync_origins WHERE id = ?",
                        ExportTable::originOf,
                        new Database.Verbatim(id))
                .stream()
                .findFirst();
    }

    /**
     * The notes that were indexed with something that is forgotten now. If there are any, all index notes count too,
     * since those may link to them.
     */
    List<Long> outdated() {
        record Check(long file, boolean isOutdated) {}
        var files = new HashSet<Long>();
        Stream.concat(
                        database
                                .query(
                                        "SELECT * FROM knowledge_sync_quotes LEFT JOIN knowledge_sync_origins ON id = origin",
                                        row -> new Check(
                                                row.number("file"),
                                                row.text("id").isEmpty()
                                                        || originOf(row).isForgotten(storage)))
                                .stream(),
                        database
                                .query(
                                        "SELECT file, title FROM knowledge_sync_exports",
                                        row -> new Check(
                                                row.number("file"),
                                                storage.withoutForgotten(row.text("title"))
                                                        .contains(Storage.FORGOTTEN)))
                                .stream())
                .filter(Check::isOutdated)
                .forEach(check -> files.add(check.file()));
        if (!files.isEmpty()) {
            files.addAll(database.query(
                    "SELECT file FROM knowledge_sync_exports WHERE is_index", row -> row.number("file")));
        }
        return List.copyOf(files);
    }

    /** An excerpt counts as the call that it quotes, so that an agent's Read rules hold for it. */
    @Override
    public List<Span> of(Document document) {
        if (!document.collection().equals(ContentReader.COLLECTION) || !FileIds.isDocumentId(document.id())) {
            return List.of();
        }
        record Lines(int first, int last, ToolCall call) {}
        List<Lines> quotes = database.query(
                "SELECT * FROM knowledge_sync_quotes WHERE file = ? AND path || command <> ''",
                row -> new Lines(
                        (int) row.number("first_line"),
                        (int) row.number("last_line"),
                        row.text("path").isEmpty()
                                ? ToolCall.shell(row.text("command"))
                                : ToolCall.read(row.text("path"))),
                FileIds.fromDocumentId(document.id()));
        if (quotes.isEmpty()) {
            return List.of();
        }
        String text = document.text();
        int[] starts = IntStream.rangeClosed(0, text.length())
                .filter(at -> at == 0 || text.charAt(at - 1) == '\n')
                .toArray();
        return quotes.stream()
                .filter(quote -> quote.first() < starts.length)
                .map(quote -> new Span(
                        starts[quote.first()],
                        quote.last() + 1 < starts.length ? starts[quote.last() + 1] : text.length(),
                        quote.call()))
                .filter(span -> !text.substring(span.start(), span.end()).isBlank())
                .toList();
    }

    private static Origin originOf(Database.Row row) {
        return new Origin(
                row.text("id"), row.text("session_id"), row.text("project"), Instant.ofEpochMilli(row.number("time")));
    }
}
