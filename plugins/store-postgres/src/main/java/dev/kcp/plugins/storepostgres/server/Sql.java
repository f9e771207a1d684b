package dev.kcp.plugins.storepostgres.server;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** An open connection. A {@code Collection} among the arguments is sent as an array of texts, for the statement to cast. */
public record Sql(Connection connection) {
    /** Reads the current row. */
    @FunctionalInterface
    public interface Reader<T> {
        T read(ResultSet row) throws SQLException;
    }

    public <T> List<T> query(String statement, Reader<T> reader, Object... arguments) throws SQLException {
        try (PreparedStatement prepared = prepare(statement, arguments);
                ResultSet rows = prepared.executeQuery()) {
            var all = new ArrayList<T>();
            while (rows.next()) {
                all.add(reader.read(rows));
            }
            return all;
        }
    }

    /** The one number that a query gives. */
    public long number(String statement, Object... arguments) throws SQLException {
        return query(statement, row -> row.getLong(1), arguments).getFirst();
    }

    public void run(String statement, Object... arguments) throws SQLException {
        try (PreparedStatement prepared = prepare(statement, arguments)) {
            prepared.execute();
        }
    }

    /** PostgreSQL's text cannot hold the zero character. */
    public static String storable(String text) {
        return text.replace('\0', '\uFFFD');
    }

    private PreparedStatement prepare(String statement, Object... arguments) throws SQLException {
        PreparedStatement prepared = connection.prepareStatement(statement);
        for (int n = 0; n < arguments.length; n++) {
            prepared.setObject(
                    n + 1,
                    switch (arguments[n]) {
                        case Collection<?> items ->
                            items.stream()
                                    .map(item -> storable(item.toString()))
                                    .toArray(String[]::new);
                        case String text -> storable(text);
                        default -> arguments[n];
                    });
        }
        return prepared;
    }
}
