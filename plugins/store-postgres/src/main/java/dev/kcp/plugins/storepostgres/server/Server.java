package dev.kcp.plugins.storepostgres.server;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.kcp.api.store.StorageException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.BlockingDeque;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * One schema of one database. Each call runs on a virtual thread, whose socket an interrupt closes, so that no caller
 * outwaits its time limit or the plugin's stop. Every failure is a {@link StorageException} with one line for the user.
 */
public final class Server implements AutoCloseable {
    /** What to do with a connection. It may be tried twice. */
    @FunctionalInterface
    public interface Work<T> {
        T run(Sql sql) throws SQLException;
    }

    private static final Duration READ_TIMEOUT = Duration.ofMillis(4_500);
    private static final Duration WRITE_TIMEOUT = Duration.ofSeconds(55);
    private static final int MAX_IDLE_CONNECTIONS = 3;

    /**
     * Sets up each connection. The planner cannot tell a rare word from a common one, so without these settings it
     * would scan the whole table, or compile the plan.
     */
    private static final String SESSION_SETUP = """
            SET enable_seqscan = off; SET jit = off; SET max_parallel_workers_per_gather = 0; SET random_page_cost = 1.1;
            SET work_mem = '32MB'; SET statement_timeout = '60s'; SET idle_in_transaction_session_timeout = '60s';
            SET client_min_messages = warning; SET hnsw.ef_search = 200; SET hnsw.iterative_scan = relaxed_order;
            SET hnsw.max_scan_tuples = 5000;
            SELECT set_config('search_path', concat_ws(', ', ?, (
                SELECT extnamespace::regnamespace FROM pg_extension WHERE extname = 'vector')), false)""";

    private final Address address;
    private final String schema;
    private final BlockingDeque<Connection> idle = new LinkedBlockingDeque<>(MAX_IDLE_CONNECTIONS);
    private volatile boolean closed;

    public Server(Address address, String schema) {
        this.address = address;
        this.schema = schema;
    }

    public Address address() {
        return address;
    }

    public String schema() {
        return schema;
    }

    /** Runs work within the timeout of a read. Each statement is a transaction of its own. */
    public <T> T read(Work<T> work) {
        return withTimeout(READ_TIMEOUT, work);
    }

    /** Runs work as {@link #read} does, but within the longer timeout of a write. */
    public <T> T readSlowly(Work<T> work) {
        return withTimeout(WRITE_TIMEOUT, work);
    }

    /** Runs work as one transaction. */
    public <T> T write(Work<T> work) {
        return readSlowly(sql -> {
            sql.connection().setAutoCommit(false);
            T result = work.run(sql);
            sql.connection().setAutoCommit(true);
            return result;
        });
    }

    @Override
    public void close() {
        closed = true;
        for (Connection connection = idle.poll(); connection != null; connection = idle.poll()) {
            discard(connection);
        }
    }

    /** Deregisters the driver, since the JDK's list of drivers would keep this plugin's classes loaded for ever. */
    public static void releaseDriver() throws SQLException {
        if (org.postgresql.Driver.isRegistered()) {
            org.postgresql.Driver.deregister();
        }
    }

    private <T> T withTimeout(Duration timeout, Work<T> work) {
        var task = new FutureTask<>(() -> attempt(work));
        Thread.ofVirtual().name("postgres").start(task);
        try {
            return task.get(timeout.toMillis(), TimeUnit.MILLISECONDS);
        } catch (ExecutionException e) {
            throw e.getCause() instanceof StorageException known ? known : failure(describe(e.getCause()), e);
        } catch (TimeoutException e) {
            throw failure("no answer in time", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw failure("the call was interrupted", e);
        } finally {
            task.cancel(true);
        }
    }

    private <T> T attempt(Work<T> work) throws SQLException {
        Connection kept = idle.pollFirst();
        if (kept != null) {
            try {
                return use(kept, work);
            } catch (SQLException e) {
                // These states mean that the connection broke while it was idle, so a new one is tried.
                if (Thread.currentThread().isInterrupted() || !state(e).matches("08.*|57P.*")) {
                    throw e;
                }
            }
        }
        return use(Tls.connect(address, this::connect), sql -> {
            sql.run(SESSION_SETUP, schema);
            return work.run(sql);
        });
    }

    private <T> T use(Connection connection, Work<T> work) throws SQLException {
        boolean kept = false;
        try {
            T result = work.run(new Sql(connection));
            kept = !closed && idle.offerFirst(connection);
            return result;
        } finally {
            if (!kept) {
                discard(connection);
            }
        }
    }

    private Connection connect(Properties properties) throws SQLException {
        properties.setProperty("user", requireNonNullElse(address.role(), System.getProperty("user.name")));
        properties.setProperty("ApplicationName", "kcp");
        properties.setProperty("tcpKeepAlive", "true");
        // Statements are not prepared on the server, since the best plan depends on each query's words.
        properties.setProperty("prepareThreshold", "0");
        properties.setProperty("logServerErrorDetail", "false");
        Connection connection = new org.postgresql.Driver().connect("jdbc:postgresql://" + address.place(), properties);
        return requireNonNull(connection, "the driver refuses the address");
    }

    private static void discard(Connection connection) {
        try {
            connection.abort(Runnable::run);
        } catch (SQLException _) {
            // It is closed either way.
        }
    }

    private StorageException failure(String what, Exception cause) {
        return new StorageException("PostgreSQL at " + address + ": " + what, cause);
    }

    private static String describe(@Nullable Throwable failure) {
        Optional<String> ofTls = Optional.ofNullable(failure).flatMap(Tls::explain);
        if (ofTls.isPresent()) {
            return ofTls.get();
        }
        String message = String.valueOf(failure == null ? null : failure.getMessage())
                .lines()
                .findFirst()
                .orElse("")
                .replaceFirst("^(FATAL|ERROR): ", "")
                .replaceFirst("\\.$", "");
        String state = failure instanceof SQLException sql ? state(sql) : "";
        return switch (state) {
            case "28P01", "08004" -> message + "; ~/.pgpass needs a line HOST:PORT:DATABASE:ROLE:PASSWORD for it";
            case "08001" ->
                "no connection (" + (failure != null && failure.getCause() != null ? failure.getCause() : message)
                        + ")";
            default -> message;
        };
    }

    private static String state(SQLException failure) {
        return requireNonNullElse(failure.getSQLState(), "");
    }
}
