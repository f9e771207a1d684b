package dev.kcp.testkit;

import static java.util.Objects.requireNonNullElse;

import dev.kcp.api.store.Database;
import dev.kcp.api.store.ForeignDatabase;
import dev.kcp.api.store.StorageException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One SQLite connection, for one thread at a time. */
record Sql(Connection connection) implements Database.Transaction, ForeignDatabase {
    private interface Step<T> {
        T run() throws SQLException;
    }

    private record Current(ResultSet results) implements Database.Row {
        @Override
        public String text(String column) {
            return attempt(() -> requireNonNullElse(results.getString(column), ""));
        }

        @Override
        public long number(String column) {
            return attempt(() -> results.getLong(column));
        }

        @Override
        public double real(String column) {
            return attempt(() -> results.getDouble(column));
        }
    }

    /** Takes a file's URI, or {@code :memory:}. */
    static Sql open(String place) {
        return new Sql(attempt(() -> DriverManager.getConnection("jdbc:sqlite:" + place)));
    }

    @Override
    public int update(String sql, @Nullable Object... arguments) {
        return attempt(() -> {
            try (PreparedStatement statement = connection.prepareStatement(sql)) {
                return bind(statement, arguments).executeUpdate();
            }
        });
    }

    @Override
    public <T> List<T> query(String sql, Function<Database.Row, T> reader, @Nullable Object... arguments) {
        return attempt(() -> {
            try (PreparedStatement statement = connection.prepareStatement(sql);
                    ResultSet results = bind(statement, arguments).executeQuery()) {
                var rows = new ArrayList<T>();
                while (results.next()) {
                    rows.add(reader.apply(new Current(results)));
                }
                return rows;
            }
        });
    }

    /** Runs any number of statements. */
    void script(String sql) {
        attempt(() -> {
            try (Statement statement = connection.createStatement()) {
                return statement.executeUpdate(sql);
            }
        });
    }

    /** Undoes the work if it throws. Transactions may be nested. */
    void transaction(Consumer<? super Sql> work) {
        script("SAVEPOINT work");
        try {
            work.accept(this);
        } catch (RuntimeException | Error e) {
            script("ROLLBACK TO work");
            throw e;
        } finally {
            script("RELEASE work");
        }
    }

    /** How many rows it has inserted, updated or deleted. */
    long changes() {
        return query("SELECT total_changes() AS n", row -> row.number("n")).getFirst();
    }

    @Override
    public void close() {
        Unchecked.run(connection::close);
    }

    private static PreparedStatement bind(PreparedStatement statement, @Nullable Object[] arguments)
            throws SQLException {
        for (int n = 0; n < arguments.length; n++) {
            switch (arguments[n]) {
                case null -> statement.setObject(n + 1, null);
                case String _, Integer _, Long _, Double _, Float _, Boolean _ ->
                    statement.setObject(n + 1, arguments[n]);
                case Database.Verbatim verbatim -> statement.setObject(n + 1, verbatim.text());
                case Object other ->
                    throw new IllegalArgumentException(
                            "an SQL argument cannot be a " + other.getClass().getName());
            }
        }
        return statement;
    }

    private static <T> T attempt(Step<T> step) {
        try {
            return step.run();
        } catch (SQLException e) {
            throw new StorageException(String.valueOf(e.getMessage()), e);
        }
    }
}
