package dev.kcp.runtime.store.sqlite;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.kcp.api.file.PrivateFiles;
import dev.kcp.api.store.StorageException;
import dev.kcp.runtime.base.Mappers;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * A copy of a database's list of tables, in a file beside it. SQLite keeps that list on the first page, and without it can
 * read nothing, though every row is still there.
 */
public record SchemaCopy(DatabaseFile database) {
    private record Entry(String type, String name, String table, long rootPage, String sql) {}

    /** Where the file's header has its size in pages. With zero there, SQLite goes by the real size. */
    private static final int SIZE_IN_HEADER = 28;

    /** Writes the list, unless the file has it already. */
    public void record(Sqlite open) throws IOException {
        String list = Mappers.write(open.select(
                "SELECT * FROM sqlite_schema ORDER BY rowid",
                row -> new Entry(
                        row.text("type"),
                        row.text("name"),
                        row.text("tbl_name"),
                        row.number("rootpage"),
                        row.text("sql"))));
        if (!Files.exists(file()) || !Arrays.equals(Files.readAllBytes(file()), list.getBytes(UTF_8))) {
            PrivateFiles.replace(file(), list);
        }
    }

    /** For a file that is replaced: the pages that the list names are those of the old one. */
    void delete() throws IOException {
        Files.deleteIfExists(file());
    }

    /** Copies a damaged file, and gives the copy a new first page with the list. Returns false if that cannot be done. */
    boolean graft(Path damaged, Path copy) throws IOException {
        try {
            if (!Files.exists(file()) || Files.size(damaged) == 0) {
                return false;
            }
            Entry[] entries = Mappers.SHARED.readValue(file().toFile(), Entry[].class);
            try (SqlSession blank = new SqlSession(PrivateFiles.touch(copy))) {
                blank.script("PRAGMA journal_mode = WAL");
            }
            ByteBuffer firstPage = ByteBuffer.wrap(Files.readAllBytes(copy)).putInt(SIZE_IN_HEADER, 0);
            for (String ending : List.of("", "-wal")) {
                if (Files.exists(Path.of(damaged + ending))) {
                    Files.copy(Path.of(damaged + ending), Path.of(copy + ending), StandardCopyOption.REPLACE_EXISTING);
                }
            }
            try (var channel = FileChannel.open(copy, StandardOpenOption.WRITE)) {
                // The list takes new pages at the end, which in a truncated file would be those of some table.
                long end = firstPage.capacity()
                        * Stream.of(entries).mapToLong(Entry::rootPage).max().orElse(1);
                channel.write(
                        ByteBuffer.allocate(firstPage.capacity()),
                        Math.max(end, Math.ceilDiv(channel.size(), firstPage.capacity()) * firstPage.capacity()));
                channel.write(firstPage, 0);
            }
            try (SqlSession grafted = new SqlSession(copy)) {
                grafted.script("PRAGMA writable_schema = ON");
                grafted.transaction(_ -> Stream.of(entries)
                        .forEach(entry -> grafted.update(
                                "INSERT INTO sqlite_schema VALUES (?, ?, ?, ?, nullif(?, ''))",
                                entry.type(),
                                entry.name(),
                                entry.table(),
                                entry.rootPage(),
                                entry.sql())));
            }
            return true;
        } catch (JsonProcessingException | StorageException _) {
            return false;
        }
    }

    private Path file() {
        return database.folder().resolve(database.name() + ".tables");
    }
}
