package dev.kcp.plugins.transcriptindex.notes;

import dev.kcp.api.PluginContext;
import dev.kcp.api.project.Project;
import dev.kcp.api.search.Document;
import dev.kcp.api.search.Index;
import dev.kcp.api.search.IndexStore;
import dev.kcp.api.search.Role;
import dev.kcp.api.store.Database;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Stores notes. Each is a document, and a table lists them by project. */
public final class Notes {
    public static final String COLLECTION = "memories";

    private static final String TABLE = "transcript_index_notes";

    private final PluginContext context;
    private final Database database;

    public Notes(PluginContext context, Database database) {
        this.context = context;
        this.database = database;
        context.storage().markNotUserText(TABLE, "id");
        context.storage().markNotUserText(COLLECTION, Note.AUTHOR);
    }

    /** The {@link dev.kcp.api.search.Chunker} for notes, each of which is one passage. */
    public static List<IndexStore.Passage> divide(Document document) {
        return document.collection().equals(COLLECTION)
                ? List.of(new IndexStore.Passage(0, document.text().length(), -1, false, Role.PINNED))
                : List.of();
    }

    /** The notes of the folder's project, newest first. The user's come before agents', which thus cannot crowd them out. */
    public List<Note> of(Path folder) {
        Project project = context.projects().of(folder);
        return database
                .query("SELECT id, project FROM " + TABLE, row -> Map.entry(row.text("id"), row.text("project")))
                .stream()
                .filter(row -> project.contains(row.getValue())
                        && project.checkouts()
                                .contains(context.projects()
                                        .of(Path.of(row.getValue()))
                                        .root()))
                .flatMap(row -> find(row.getKey()).stream())
                .sorted(Comparator.comparing(Note::isByUser)
                        .thenComparing(Note::time)
                        .reversed())
                .toList();
    }

    /** Lists the notes anew, since a repair may have lost rows or documents. */
    public void repair() {
        database.write(transaction -> {
            transaction.update("DELETE FROM " + TABLE);
            String before = null;
            for (String cursor = ""; !cursor.equals(before); ) {
                Index.Changes changes = context.index()
                        .changes(cursor, document -> document.collection().equals(COLLECTION));
                changes.entries().forEach(entry -> list(transaction, entry.document()));
                before = cursor;
                cursor = changes.cursor();
            }
        });
    }

    Optional<Note> find(String id) {
        return context.index()
                .get(id)
                .filter(document -> document.collection().equals(COLLECTION))
                .map(Note::of);
    }

    /** Runs checks and changes as one transaction. */
    <T> T atomically(Supplier<T> work) {
        return database.writeAndGet(_ -> work.get());
    }

    /** Takes the session with which the note is to be forgotten, or an empty text. */
    Note add(String text, String author, Path folder, String sessionId, Instant time) {
        var fields = new HashMap<>(Map.of(Note.AUTHOR, author));
        if (!sessionId.isEmpty()) {
            fields.put(Document.SESSION_ID, sessionId);
        }
        var document = new Document(
                newId(),
                COLLECTION,
                "",
                text,
                time,
                context.projects().of(folder).root().toString(),
                fields);
        database.write(transaction -> {
            context.index().put(List.of(document));
            list(transaction, document);
        });
        return Note.of(document);
    }

    void remove(Note note) {
        database.write(transaction -> {
            context.index().remove(List.of(note.id()));
            transaction.update("DELETE FROM " + TABLE + " WHERE id = ?", new Database.Verbatim(note.id()));
        });
    }

    private String newId() {
        return Stream.generate(() -> "m" + UUID.randomUUID().toString().substring(0, 6))
                .filter(id -> context.index().get(id).isEmpty())
                .findFirst()
                .orElseThrow();
    }

    private static void list(Database.Transaction transaction, Document note) {
        transaction.update(
                "INSERT OR REPLACE INTO " + TABLE + " VALUES (?, ?, ?)",
                new Database.Verbatim(note.id()),
                note.project(),
                note.fields().getOrDefault(Document.SESSION_ID, ""));
    }
}
