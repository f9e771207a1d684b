package dev.kcp.harness;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/**
 * Puts what {@code record-release} kept of a release into a sandbox. Rows that expire are dated anew, so the data is as
 * old in any year: the two notes and the old cut 400 days, and the rest a minute.
 */
public record EarlierRelease(String version, Sandbox box) {
    private static final Path RELEASES = Sandbox.APP.resolve("../../src/test/resources/releases");

    public Path pluginJar() {
        return file("example.jar");
    }

    /** The id and the text of each original, by name. */
    public JsonNode originals() throws IOException {
        try (FileSystem zip = FileSystems.newFileSystem(file("home.zip"))) {
            return Payloads.JSON.readTree(Files.readString(zip.getPath("originals.json")));
        }
    }

    public void unpackHome() throws IOException, SQLException {
        unpack(".kcp");
        unpackTranscripts();
        for (String name : List.of("archive.db", "originals.db")) {
            redate(box.kcpHome().resolve("data").resolve(name));
        }
    }

    /** These are the transcripts of the session and the project that were forgotten. */
    public void unpackTranscripts() throws IOException {
        unpack(".claude");
    }

    public Path backup() throws IOException, SQLException {
        Path backup = Files.copy(file("backup.zip"), box.root.resolve("backup.zip"));
        try (FileSystem zip = FileSystems.newFileSystem(backup)) {
            for (String name : List.of("archive.db", "originals.db")) {
                Path copy = Files.copy(zip.getPath(name), box.root.resolve(name));
                redate(copy);
                Files.copy(copy, zip.getPath(name), StandardCopyOption.REPLACE_EXISTING);
            }
        }
        return backup;
    }

    private void redate(Path database) throws IOException, SQLException {
        long recent = Instant.now().minusSeconds(60).toEpochMilli();
        long old = recent - Duration.ofDays(400).toMillis();
        JsonNode originals = originals();
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + database);
                Statement statement = connection.createStatement()) {
            if (database.endsWith("archive.db")) {
                statement.execute("UPDATE web_fetch_pages SET checked = " + recent);
                statement.execute("UPDATE context_budget_ledgers SET updated = " + recent);
                statement.execute("UPDATE syntax_hints_given SET time = " + recent);
            } else {
                statement.execute("UPDATE originals SET time = " + recent);
                for (String name : List.of("note", "code note", "old cut")) {
                    statement.execute("UPDATE originals SET time = %d WHERE id = '%s'"
                            .formatted(old, originals.get(name).get("id").asText()));
                }
            }
        }
    }

    private void unpack(String folder) throws IOException {
        try (FileSystem zip = FileSystems.newFileSystem(file("home.zip"));
                Stream<Path> entries = Files.walk(zip.getPath(folder))) {
            for (Path entry : entries.toList()) {
                Files.copy(entry, box.home.resolve(entry.toString()));
            }
        }
    }

    private Path file(String name) {
        return RELEASES.resolve(version).resolve(name).normalize();
    }
}
