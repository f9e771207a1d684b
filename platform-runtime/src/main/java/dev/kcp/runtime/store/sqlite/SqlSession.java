package dev.kcp.runtime.store.sqlite;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.kcp.api.store.Database;
import dev.kcp.api.store.StorageException;
import dev.kcp.api.text.Text;
import dev.kcp.runtime.store.secret.Secrets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteErrorCode;

/** One SQLite connection, for one thread at a time. Every string that is bound here is masked first. */
public final class SqlSession implements Database.Transaction, AutoCloseable {
    /** A row, with the bytes that the runtime's own tables hold. */
    public record Columns(ResultSet results) implements Database.Row {
        @Override
        public String text(String column) {
            return requireNonNullElse(read(() -> results.getString(column)), "");
        }

        @Override
        public long number(String column) {
            return requireNonNull(read(() -> results.getLong(column)));
        }

        @Override
        public double real(String column) {
            return requireNonNull(read(() -> results.getDouble(column)));
        }

        long firstNumber() {
            return requireNonNull(read(() -> results.getLong(1)));
        }

        public byte[] bytes(String column) {
            return requireNonNullElse(read(() -> results.getBytes(column)), new byte[0]);
        }

        /** As it is stored; empty for NULL. The first column is 1. */
        Optional<Object> value(int column) {
            return Optional.ofNullable(read(() -> results.getObject(column)));
        }

        private static <T> @Nullable T read(Callable<@Nullable T> column) {
            try {
                return column.call();
            } catch (Exception e) {
                throw new StorageException(Text.cause(e), e);
            }
        }
    }

    private static final int MAX_STATEMENTS = 64;

    private final Path file;
    private final Connection connection;
    private final UnaryOperator<String> mask;

    /** Statements that are not in use, oldest first. One is taken out while it runs, since a reader may run it again. */
    private final SequencedMap<String, PreparedStatement> prepared = new LinkedHashMap<>();

    public SqlSession(Path file, Duration timeout, UnaryOperator<String> mask) {
        this(file, "", timeout, mask);
    }

    /** Opens a file to copy rows that are masked already. */
    SqlSession(Path file) {
        this(file, Workload.BACKGROUND.busyTimeout, UnaryOperator.identity());
    }

    private SqlSession(Path file, String options, Duration timeout, UnaryOperator<String> mask) {
        this.file = file;
        this.mask = mask;
        var config = new SQLiteConfig();
        config.setBusyTimeout((int) timeout.toMillis());
        config.setGetGeneratedKeys(false);
        try {
            connection = config.createConnection("jdbc:sqlite:" + file.toUri() + options);
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    /** Opens a file that is not kcp's to change. Without a log beside it the file is complete, and SQLite need not make one. */
    public static SqlSession reading(Path file) {
        return new SqlSession(
                file,
                Files.exists(Path.of(file + "-wal")) ? "?mode=ro" : "?mode=ro&immutable=1",
                Duration.ofSeconds(5),
                UnaryOperator.identity());
    }

    /** SQLite's primary result code behind a failure; 0 if there is none. */
    static int codeOf(StorageException failure) {
        return failure.getCause() instanceof SQLException cause ? cause.getErrorCode() & 0xff : 0;
    }

    public static boolean isDamage(StorageException failure) {
        return codeOf(failure) == SQLiteErrorCode.SQLITE_CORRUPT.code
                || codeOf(failure) == SQLiteErrorCode.SQLITE_NOTADB.code
                || failure.getCause() instanceof CorruptionException;
    }

    public static String quote(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    @Override
    public int update(String sql, @Nullable Object... arguments) {
        return run(sql, arguments, statement -> statement.executeUpdate());
    }

    @Override
    public <T> List<T> query(String sql, Function<Database.Row, T> reader, @Nullable Object... arguments) {
        return select(sql, reader::apply, arguments);
    }

    public <T> List<T> select(String sql, Function<Columns, T> reader, @Nullable Object... arguments) {
        var rows = new ArrayList<T>();
        forEach(sql, row -> rows.add(reader.apply(row)), arguments);
        return rows;
    }

    /** The first column of a query's first row; 0 if that is null or there is no row. */
    public long selectNumber(String sql, @Nullable Object... arguments) {
        return select(sql, Columns::firstNumber, arguments).stream().findFirst().orElse(0L);
    }

    void forEach(String sql, Consumer<Columns> action, @Nullable Object... arguments) {
        run(sql, arguments, statement -> {
            try (ResultSet results = statement.executeQuery()) {
                while (results.next()) {
                    action.accept(new Columns(results));
                }
            }
            return true;
        });
    }

    /** Reads every page, which takes about a second for 200 MB. */
    boolean isSound() {
        return select("PRAGMA quick_check(1)", row -> row.text("quick_check")).equals(List.of("ok"));
    }

    /** Runs any number of statements, each to its end. */
    public void script(String sql) {
        try (Statement statement = connection.createStatement()) {
            statement.executeUpdate(sql);
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    /** Gives this connection an SQL function from text to text. It reads NULL as empty. */
    public void define(String name, UnaryOperator<String> function) {
        try {
            org.sqlite.Function.create(connection, name, new org.sqlite.Function() {
                @Override
                protected void xFunc() throws SQLException {
                    result(function.apply(requireNonNullElse(value_text(0), "")));
                }
            });
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    /** Runs {@code work} as one transaction, which holds the write lock from its start. */
    public void transaction(Consumer<SqlSession> work) {
        script("BEGIN IMMEDIATE");
        boolean committed = false;
        try {
            work.accept(this);
            script("COMMIT");
            committed = true;
        } finally {
            if (!committed) {
                rollBack();
            }
        }
    }

    @Override
    public void close() {
        try {
            connection.close();
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    private void rollBack() {
        try {
            script("ROLLBACK");
        } catch (StorageException _) {
            // After some errors, such as a full disk, SQLite has rolled back by itself.
        }
    }

    private interface Use<T> {
        T of(PreparedStatement statement) throws SQLException;
    }

    private <T> T run(String sql, @Nullable Object[] arguments, Use<T> use) {
        try {
            PreparedStatement kept = prepared.remove(sql);
            PreparedStatement statement = kept != null ? kept : connection.prepareStatement(sql);
            PreparedStatement spare = statement;
            try {
                for (int n = 0; n < arguments.length; n++) {
                    statement.setObject(n + 1, bindable(arguments[n]));
                }
                T result = use.of(statement);
                statement.clearParameters();
                spare = prepared.put(sql, statement);
                return result;
            } finally {
                if (spare != null) {
                    spare.close();
                } else if (prepared.size() > MAX_STATEMENTS) {
                    prepared.pollFirstEntry().getValue().close();
                }
            }
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    private @Nullable Object bindable(@Nullable Object argument) {
        return switch (argument) {
            case null -> null;
            case String text -> mask.apply(text);
            case Database.Verbatim verbatim -> Secrets.mask(verbatim.text());
            case RawArgument masked -> masked.value();
            case Integer _, Long _, Double _, Float _, Boolean _ -> argument;
            default ->
                throw new IllegalArgumentException("an SQL argument is a string, a number, a boolean or null, not a "
                        + argument.getClass().getName());
        };
    }

    private StorageException failure(SQLException cause) {
        return new StorageException(file + ": " + cause.getMessage(), cause);
    }
}
