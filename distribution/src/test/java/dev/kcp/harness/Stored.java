package dev.kcp.harness;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.InflaterInputStream;

/** What lies in kcp's home. */
public final class Stored {
    private static final Pattern DATABASE = Pattern.compile("(archive|originals|index|usage)\\.db");
    private static final Pattern PROGRAM = Pattern.compile(".*/run/.*\\.(jar|so|dylib|onnx)");

    private Stored() {}

    /** All of {@link #under} kcp's home. */
    public static String everything(Sandbox sandbox) throws IOException, SQLException {
        return String.join("\n", under(sandbox.kcpHome()).values());
    }

    /**
     * By their place, and in lower case: each file's name and bytes, and the values in each table of a database. That
     * gives compressed text decoded, and the index's terms whole.
     */
    public static Map<String, String> under(Path folder) throws IOException, SQLException {
        var texts = new TreeMap<String, String>();
        List<Path> files = files(folder);
        for (Path file : files) {
            String name = folder.relativize(file).toString();
            try {
                texts.put(name, name + "\n" + Files.readString(file, ISO_8859_1));
            } catch (NoSuchFileException _) {
                // A running daemon has removed it since.
            }
        }
        // Only now, since opening a database may empty its log.
        for (Path file : files) {
            // A snapshot that is being taken may move at any moment.
            if (DATABASE.matcher(file.getFileName().toString()).matches()
                    && !file.getParent().endsWith("draft")) {
                tables(file).forEach((table, text) -> texts.put(folder.relativize(file) + " " + table, text));
            }
        }
        texts.replaceAll((_, text) -> text.toLowerCase(Locale.ROOT));
        return texts;
    }

    /** Those of the words that {@link #everything} holds. */
    public static List<String> tracesOf(Sandbox sandbox, String... words) throws IOException, SQLException {
        return Stream.of(words).filter(everything(sandbox)::contains).toList();
    }

    public static long databaseBytes(Sandbox sandbox) throws IOException {
        return files(sandbox.kcpHome().resolve("data")).stream()
                .mapToLong(file -> file.toFile().length())
                .sum();
    }

    private static Map<String, String> tables(Path file) throws IOException, SQLException {
        var tables = new TreeMap<String, String>();
        try (Connection database = DriverManager.getConnection("jdbc:sqlite:" + file);
                Statement statement = database.createStatement()) {
            try (ResultSet names = statement.executeQuery("SELECT name FROM sqlite_schema WHERE type = 'table'")) {
                while (names.next()) {
                    tables.put(names.getString(1), "");
                }
            }
            for (Map.Entry<String, String> table : tables.entrySet()) {
                try (ResultSet rows = statement.executeQuery("SELECT * FROM " + table.getKey())) {
                    table.setValue(values(rows, table.getKey()));
                }
            }
        }
        return tables;
    }

    private static String values(ResultSet rows, String table) throws IOException, SQLException {
        var values = new StringBuilder();
        while (rows.next()) {
            for (int column = 1; column <= rows.getMetaData().getColumnCount(); column++) {
                byte[] value = requireNonNullElse(rows.getBytes(column), new byte[0]);
                if (table.equals("documents")
                        && rows.getMetaData().getColumnName(column).equals("text")) {
                    try (var text = new InflaterInputStream(new ByteArrayInputStream(value))) {
                        value = text.readAllBytes();
                    }
                }
                values.append(new String(value, UTF_8)).append('\n');
            }
        }
        return values.toString();
    }

    /** Without the daemon's copies of its own jars and libraries. */
    private static List<Path> files(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(file -> Files.isRegularFile(file)
                            && !PROGRAM.matcher(file.toString()).matches())
                    .toList();
        }
    }
}
