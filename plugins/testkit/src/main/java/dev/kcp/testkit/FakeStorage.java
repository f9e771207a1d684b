package dev.kcp.testkit;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.util.stream.Collectors.joining;

import dev.kcp.api.PluginContext;
import dev.kcp.api.hook.Session;
import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.search.Document;
import dev.kcp.api.store.Database;
import dev.kcp.api.store.ForeignDatabase;
import dev.kcp.api.store.Storage;
import dev.kcp.api.store.StorageException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** Tables and originals in memory, and files in the context's home. */
record FakeStorage(PluginContext context, Archive archive) implements Storage {
    @Override
    public Database database(String name, List<String> migrations) {
        archive.migrate(name, migrations);
        return archive;
    }

    @Override
    public void markNotUserText(String table, String... columns) {
        // The fake forgets sessions alone, so it never changes a column's text.
    }

    @Override
    public void keepsCopiesAt(List<String> places) {
        // The fake forgets only while the plugin runs, so it never has to name them.
    }

    @Override
    public String keepOriginal(Session session, String title, String text) {
        if (!archive.admits(session.id())) {
            throw new StorageException("nothing is kept of the session " + session.id(), null);
        }
        String folder = session.folder().toString();
        String id = Archive.idOf(title, folder, text);
        archive.putOriginal(new Document(
                id,
                "outputs",
                title,
                text,
                context.clock().instant(),
                folder,
                Map.of(Document.SESSION_ID, session.id())));
        return id;
    }

    @Override
    public Optional<String> original(String id) {
        return archive.get(id).filter(_ -> archive.isOriginal(id)).map(Document::text);
    }

    @Override
    public void appendJsonLines(String fileName, List<? extends Record> records) {
        append(
                fileName,
                records.stream().map(one -> context.json().write(one) + "\n").collect(joining()));
    }

    @Override
    public void appendLog(String fileName, String line) {
        append(fileName, line.replaceAll("\\R", " ") + "\n");
    }

    @Override
    public void writeShared(String fileName, Consumer<Database.Transaction> work) {
        synchronized (archive) {
            try (Sql shared = Sql.open(toWrite(fileName).toUri().toString())) {
                shared.transaction(work);
            }
        }
    }

    @Override
    public boolean mayKeep(String sessionId, String folder, Instant time) {
        return archive.admits(sessionId);
    }

    @Override
    public boolean mayKeep(ToolCall call, String folder, String result) {
        return true;
    }

    @Override
    public boolean isForgotten(String sessionId, String folder, Instant time) {
        return archive.isForgotten(sessionId);
    }

    @Override
    public String withoutForgotten(String text) {
        return text;
    }

    @Override
    public List<String> exclusions() {
        return List.of();
    }

    @Override
    public ForeignDatabase openForeign(Path file) {
        return Sql.open(file.toUri() + "?mode=ro");
    }

    @Override
    public String mask(String text) {
        return text;
    }

    private void append(String fileName, String lines) {
        synchronized (archive) {
            Unchecked.run(() -> Files.writeString(toWrite(fileName), lines, CREATE, APPEND));
        }
    }

    private Path toWrite(String fileName) {
        if (!fileName.matches("\\w[\\w.-]*")) {
            throw new IllegalArgumentException("a file lies directly in kcp's folder, unlike " + fileName);
        }
        archive.countFileWrite();
        return context.home().resolve(fileName);
    }
}
