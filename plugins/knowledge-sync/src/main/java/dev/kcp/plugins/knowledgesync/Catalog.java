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

/** What is known of each file, kept in step with its document. */
record Catalog(Index index, Database database) {
    /** A file as the last sync left it. */
    record Known(long id, long stamp, boolean withheld) {}

    /** A file as this sync found it. */
    record Entry(long id, Walk.File file, long stamp, String digest, Content content) {
        String folder() {
            return String.valueOf(file.path().getParent());
        }

        Optional<Export> export() {
            return content instanceof Content.Text text ? Optional.ofNullable(text.export()) : Optional.empty();
        }
    }

    private static final String KNOWN = "SELECT id, stamp, withheld FROM knowledge_sync_files WHERE ";

    Map<Long, Known> known(Source source, Reach reach) {
        Function<Database.Row, Known> reader =
                row -> new Known(row.number("id"), row.number("stamp"), row.number("withheld") == 1);
        var known = new HashMap<Long, Known>();
        for (String name : reach.names()) {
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

    /** Of a file that is in the index. */
    Optional<String> digest(long id) {
        return database
                .query(
                        "SELECT digest FROM knowledge_sync_files WHERE id = ? AND indexed",
                        row -> row.text("digest"),
                        id)
                .stream()
                .findFirst();
    }

    /** How many of its indexed files pass a test. */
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

    /** The path below its source of a file that is in the index. */
    Optional<String> name(long id) {
        return database
                .query("SELECT name FROM knowledge_sync_files WHERE id = ? AND indexed", row -> row.text("name"), id)
                .stream()
                .findFirst();
    }

    /** The files whose source {@code kcp forget} has removed. It misses those whose folder has lost a forgotten word. */
    List<Long> orphans() {
        return database.query(
                "SELECT id FROM knowledge_sync_files WHERE source NOT IN (SELECT id FROM knowledge_sync_sources)",
                row -> row.number("id"));
    }

    /** Removes what is known of the exported notes whose own rows {@code kcp forget} has deleted. */
    void removeOrphanedExports() {
        List<Long> files = database.query(
                "SELECT file FROM knowledge_sync_exports WHERE file NOT IN (SELECT id FROM knowledge_sync_files)",
                row -> row.number("file"));
        if (!files.isEmpty()) {
            database.write(transaction -> files.forEach(file -> Exports.delete(transaction, file)));
        }
    }

    List<Problem> problems(Source source) {
        return database.query(
                "SELECT name, problem FROM knowledge_sync_files INDEXED BY knowledge_sync_files_with_problems WHERE source = ? AND problem <> '' ORDER BY name",
                row -> new Problem(row.text("name"), row.text("problem")),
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
                    case Content.Same _ ->
                        transaction.update(
                                "UPDATE knowledge_sync_files SET stamp = ? WHERE id = ?", entry.stamp(), entry.id());
                    case Content.Withheld _ -> replace(transaction, source, entry, "");
                    case Content.Skipped(String problem) -> replace(transaction, source, entry, problem);
                    case Content.Text text -> {
                        replace(transaction, source, entry, text.problem());
                        addLinks(transaction, entry, text);
                        entry.export().ifPresent(export -> Exports.store(transaction, entry.id(), export));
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
                .map(FileIds::document)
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
            remove(List.copyOf(known(source, Reach.WHOLE).keySet()));
            transaction.update("DELETE FROM knowledge_sync_sources WHERE id = ?", source.id());
        });
    }

    private void replace(Database.Transaction transaction, Source source, Entry entry, String problem) {
        boolean indexed = entry.content() instanceof Content.Text;
        if (delete(transaction, entry.id()) && !indexed) {
            index.remove(List.of(FileIds.document(entry.id())));
        }
        transaction.update(
                "INSERT INTO knowledge_sync_files VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                entry.id(),
                source.id(),
                entry.folder(),
                entry.export().map(Export::name).orElse(entry.file().name()),
                entry.stamp(),
                new Database.Verbatim(entry.digest()),
                indexed,
                entry.content() instanceof Content.Withheld,
                problem);
    }

    private static void addLinks(Database.Transaction transaction, Entry entry, Content.Text text) {
        text.names().stream()
                .map(Link::word)
                .distinct()
                .forEach(word -> transaction.update(
                        "INSERT INTO knowledge_sync_names VALUES (?, ?, ?)", entry.id(), entry.folder(), word));
        text.links().stream()
                .distinct()
                .forEach(link -> transaction.update(
                        "INSERT INTO knowledge_sync_links VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                        entry.id(),
                        entry.folder(),
                        Link.word(link.target()),
                        link.target(),
                        link.heading(),
                        link.embed(),
                        link.relative(),
                        link.line()));
    }

    private static boolean delete(Database.Transaction transaction, long id) {
        boolean known = transaction.update("DELETE FROM knowledge_sync_files WHERE id = ?", id) > 0;
        if (known) {
            Exports.delete(transaction, id);
            transaction.update("DELETE FROM knowledge_sync_names WHERE file = ?", id);
            transaction.update("DELETE FROM knowledge_sync_links WHERE file = ?", id);
        }
        return known;
    }
}
