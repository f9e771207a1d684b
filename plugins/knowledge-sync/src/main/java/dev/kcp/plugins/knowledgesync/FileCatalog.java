package dev.kcp.plugins.knowledgesync;

import dev.kcp.api.search.Document;
import dev.kcp.api.search.Index;
import dev.kcp.api.store.Database;
import dev.kcp.folders.Walk;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/** The tables of files, names and links. A file's rows and its document change in one transaction. */
record FileCatalog(Index index, Database database) {
    /** A file as the last sync left it. */
    record Known(long id, long stamp, boolean withheld) {}

    /** A file as this sync found it. */
    record Entry(long id, Walk.File file, long stamp, String digest, FileContent content) {
        String folder() {
            return String.valueOf(file.path().getParent());
        }

        Optional<IndexedExport> export() {
            return content instanceof FileContent.Text text ? Optional.ofNullable(text.export()) : Optional.empty();
        }
    }

    private static final String KNOWN = "SELECT id, stamp, withheld FROM knowledge_sync_files WHERE ";

    Map<Long, Known> known(Source source, SyncScope scope) {
        Function<Database.Row, Known> reader =
                row -> new Known(row.number("id"), row.number("stamp"), row.number("withheld") == 1);
        var known = new HashMap<Long, Known>();
        for (String name : scope.names()) {
            List<Known> found = name.isEmpty()
                    ? database.query(KNOWN + "source = ?", reader, source.id())
                    : database.query(
                            KNOWN + "id = ?1 OR (source = ?2 AND name > ?3 || '/' AND name < ?3 || '0')",
                            reader,
                            new FileIds(source).of(name),
                            source.id(),
                            name);
            found.forEach(file -> known.put(file.id(), file));
        }
        return known;
    }

    /** The digest of a file's text, if the file is in the index. */
    Optional<String> digest(long id) {
        return database
                .query(
                        "SELECT digest FROM knowledge_sync_files WHERE id = ? AND indexed",
                        row -> row.text("digest"),
                        id)
                .stream()
                .findFirst();
    }

    /** Counts those of a source's indexed files that pass a test. */
    long count(Source source, Predicate<Path> counted) {
        return database
                .query(
                        "SELECT name FROM knowledge_sync_files WHERE source = ? AND indexed",
                        row -> row.text("name"),
                        source.id())
                .stream()
                .map(source.folder()::resolve)
                .filter(counted)
                .count();
    }

    /** A file's path below its source, if the file is in the index. */
    Optional<String> name(long id) {
        return database
                .query("SELECT name FROM knowledge_sync_files WHERE id = ? AND indexed", row -> row.text("name"), id)
                .stream()
                .findFirst();
    }

    /**
     * The files whose source {@code kcp forget} has removed. That command deletes rows by their folder, and so misses
     * the files whose stored folder has lost a forgotten word.
     */
    List<Long> orphans() {
        return database.query(
                "SELECT id FROM knowledge_sync_files WHERE source NOT IN (SELECT id FROM knowledge_sync_sources)",
                row -> row.number("id"));
    }

    /** Removes the export rows of those notes whose file rows {@code kcp forget} has deleted. */
    void removeOrphanedExports() {
        List<Long> files = database.query(
                "SELECT file FROM knowledge_sync_exports WHERE file NOT IN (SELECT id FROM knowledge_sync_files)",
                row -> row.number("file"));
        if (!files.isEmpty()) {
            database.write(transaction -> files.forEach(file -> ExportTable.delete(transaction, file)));
        }
    }

    List<FileProblem> problems(Source source) {
        return database.query(
                "SELECT name, problem FROM knowledge_sync_files INDEXED BY knowledge_sync_files_with_problems WHERE source = ? AND problem <> '' ORDER BY name",
                row -> new FileProblem(row.text("name"), row.text("problem")),
                source.id());
    }

    void store(Source source, List<Entry> entries) {
        if (entries.isEmpty()) {
            return;
        }
        database.write(transaction -> {
            if (transaction
                    .query("SELECT 1 FROM knowledge_sync_sources WHERE id = ?", _ -> true, source.id())
                    .isEmpty()) {
                return;
            }
            var documents = new ArrayList<Document>();
            for (Entry entry : entries) {
                switch (entry.content()) {
                    case FileContent.Unchanged _ ->
                        transaction.update(
                                "UPDATE knowledge_sync_files SET stamp = ? WHERE id = ?", entry.stamp(), entry.id());
                    case FileContent.Withheld _ -> replace(transaction, source, entry, "");
                    case FileContent.Skipped(String problem) -> replace(transaction, source, entry, problem);
                    case FileContent.Text text -> {
                        replace(transaction, source, entry, text.problem());
                        addLinks(transaction, entry, text);
                        entry.export().ifPresent(export -> ExportTable.store(transaction, entry.id(), export));
                        documents.add(text.document());
                    }
                }
            }
            index.put(documents);
        });
    }

    void remove(List<Long> ids) {
        List<String> documents = ids.stream()
                .filter(id -> digest(id).isPresent())
                .map(FileIds::documentId)
                .toList();
        if (!ids.isEmpty()) {
            database.write(transaction -> {
                ids.forEach(id -> delete(transaction, id));
                index.remove(documents);
            });
        }
    }

    void removeSource(Source source) {
        database.write(transaction -> {
            remove(List.copyOf(known(source, SyncScope.WHOLE).keySet()));
            transaction.update("DELETE FROM knowledge_sync_sources WHERE id = ?", source.id());
        });
    }

    private void replace(Database.Transaction transaction, Source source, Entry entry, String problem) {
        boolean indexed = entry.content() instanceof FileContent.Text;
        if (delete(transaction, entry.id()) && !indexed) {
            index.remove(List.of(FileIds.documentId(entry.id())));
        }
        transaction.update(
                "INSERT INTO knowledge_sync_files VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                entry.id(),
                source.id(),
                entry.folder(),
                entry.export().map(IndexedExport::name).orElse(entry.file().name()),
                entry.stamp(),
                new Database.Verbatim(entry.digest()),
                indexed,
                entry.content() instanceof FileContent.Withheld,
                problem);
    }

    private static void addLinks(Database.Transaction transaction, Entry entry, FileContent.Text text) {
        text.names().stream()
                .map(Link::nameKey)
                .distinct()
                .forEach(word -> transaction.update(
                        "INSERT INTO knowledge_sync_names VALUES (?, ?, ?)", entry.id(), entry.folder(), word));
        text.links().stream()
                .distinct()
                .forEach(link -> transaction.update(
                        "INSERT INTO knowledge_sync_links VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                        entry.id(),
                        entry.folder(),
                        Link.nameKey(link.target()),
                        link.target(),
                        link.heading(),
                        link.embed(),
                        link.relative(),
                        link.line()));
    }

    private static boolean delete(Database.Transaction transaction, long id) {
        boolean known = transaction.update("DELETE FROM knowledge_sync_files WHERE id = ?", id) > 0;
        if (known) {
            ExportTable.delete(transaction, id);
            transaction.update("DELETE FROM knowledge_sync_names WHERE file = ?", id);
            transaction.update("DELETE FROM knowledge_sync_links WHERE file = ?", id);
        }
        return known;
    }
}
