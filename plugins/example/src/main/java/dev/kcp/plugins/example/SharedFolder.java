package dev.kcp.plugins.example;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.kcp.api.config.Config;
import dev.kcp.api.config.Setting;
import dev.kcp.api.search.Document;
import dev.kcp.api.search.IndexStore.Entry;
import dev.kcp.api.search.IndexStore.Passage;
import dev.kcp.api.search.Query;
import dev.kcp.api.search.Team;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Finds teammates' notes in a folder where each has a file {@code NAME.txt}, with one note a line. */
record SharedFolder(Config config) implements Team {
    static final Setting<String> PATH =
            Setting.text("example.team", "", "The absolute path of a folder of teammates' notes");

    private static final String ID_PREFIX = "notes-of-";

    @Override
    public List<Found> find(Query query) throws IOException {
        Map<String, Entry> files = files();
        return new Scan(query)
                .over(files.values()).stream()
                        .map(match ->
                                found(requireNonNull(files.get(match.id())).document(), match.passage()))
                        .toList();
    }

    @Override
    public Optional<String> read(String id) throws IOException {
        return Optional.ofNullable(id.startsWith(ID_PREFIX) ? files().get(id) : null)
                .map(entry -> entry.document().text());
    }

    private static Found found(Document file, Passage note) {
        int line = (int) file.text().substring(0, note.end()).lines().count();
        String author = file.id().substring(ID_PREFIX.length());
        return new Found(author, file.withText(file.text().substring(note.start(), note.end())), line, "");
    }

    private Map<String, Entry> files() throws IOException {
        var entries = new TreeMap<String, Entry>();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(Path.of(config.get(PATH)), "*.txt")) {
            for (Path file : files) {
                String id = ID_PREFIX + file.getFileName().toString().replaceAll("\\.txt$|\\s", "");
                String text = new String(Files.readAllBytes(file), UTF_8);
                Instant time = Files.getLastModifiedTime(file).toInstant();
                var document = new Document(id, Note.COLLECTION, "Shared", text, time, "", Map.of());
                entries.put(id, new Entry(document, new LineByLine().divide(document)));
            }
        }
        return entries;
    }
}
