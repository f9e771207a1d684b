package dev.kcp.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** Opens kcp's databases as another program would. */
public final class Databases {
    public static final List<String> NAMES = List.of("archive", "originals", "index");

    private Databases() {}

    public static Path file(Sandbox sandbox, String name) {
        return sandbox.kcpHome().resolve("data/" + name + ".db");
    }

    public static Connection open(Sandbox sandbox, String name) throws SQLException {
        return DriverManager.getConnection("jdbc:sqlite:" + file(sandbox, name) + "?busy_timeout=30000");
    }

    /** The first column of each row; none for a statement that returns no rows. */
    public static List<String> run(Sandbox sandbox, String name, String sql) throws SQLException {
        try (Connection connection = open(sandbox, name);
                Statement statement = connection.createStatement()) {
            var values = new ArrayList<String>();
            if (statement.execute(sql)) {
                try (ResultSet rows = statement.getResultSet()) {
                    while (rows.next()) {
                        values.add(rows.getString(1));
                    }
                }
            }
            return values;
        }
    }

    public static long count(Sandbox sandbox, String name, String from) throws SQLException {
        return Long.parseLong(run(sandbox, name, "SELECT count(*) FROM " + from).getFirst());
    }

    public static void assertSound(Sandbox sandbox) throws SQLException {
        for (String name : NAMES) {
            assertThat(run(sandbox, name, "PRAGMA integrity_check")).as(name).containsExactly("ok");
        }
    }
}
