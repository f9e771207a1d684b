package dev.kcp.runtime.store.sqlite;

import dev.kcp.api.file.PrivateFiles;
import dev.kcp.api.store.StorageException;
import dev.kcp.api.text.Text;
import dev.kcp.runtime.base.FileStamp;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One database file in WAL mode, with one connection that writes and two that read. It is opened at first use, and
 * again after a failure to open, so that a bad database costs only what needs it. A damaged file goes to {@link Recovery}.
 */
public final class Sqlite implements AutoCloseable {
    private record Connections(SqlSession writer, List<SqlSession> readers) {}

    private static final long MAX_IDLE_LOG_BYTES = 1 << 20;

    private final DatabaseFile onDisk;
    private final Path file;
    private final Workload workload;
    private final UnaryOperator<String> mask;
    private final Recovery recovery;
    private final ReentrantLock writing = new ReentrantLock(true);
    private final ReadLocks reading = new ReadLocks();
    private final Map<String, List<String>> pluginSets = new ConcurrentHashMap<>();
    private @Nullable Connections open;
    private boolean closed;
    private volatile boolean erasing;

    public Sqlite(DatabaseFile onDisk, Workload workload, UnaryOperator<String> mask, Recovery recovery) {
        this.onDisk = onDisk;
        this.file = onDisk.path();
        this.workload = workload;
        this.mask = mask;
        this.recovery = recovery;
    }

    public DatabaseFile file() {
        return onDisk;
    }

    public <T> List<T> select(String sql, Function<SqlSession.Columns, T> reader, @Nullable Object... arguments) {
        return withRecovery(connections -> {
            // A transaction sees what it has written.
            if (writing.isHeldByCurrentThread()) {
                return connections.writer().select(sql, reader, arguments);
            }
            return reading.withOne(n -> connections.readers().get(n).select(sql, reader, arguments));
        });
    }

    /** The first row of a query, if it has one. */
    public <T> Optional<T> selectFirst(
            String sql, Function<SqlSession.Columns, T> reader, @Nullable Object... arguments) {
        return select(sql, reader, arguments).stream().findFirst();
    }

    /** The first column of a query's first row; 0 if that is null or there is no row. */
    public long selectNumber(String sql, @Nullable Object... arguments) {
        return selectFirst(sql, SqlSession.Columns::firstNumber, arguments).orElse(0L);
    }

    /** Runs one statement as a transaction, or as a part of the current one. */
    public void update(String sql, @Nullable Object... arguments) {
        write(transaction -> transaction.update(sql, arguments));
    }

    /** Runs a transaction. Inside another one on the same thread, it is a part of that. */
    public void write(Consumer<SqlSession> work) {
        boolean inside = writing.isHeldByCurrentThread();
        withWriter(inside ? work : writer -> writer.transaction(work));
    }

    /**
     * Runs a transaction of any length, and then writes the file anew, so that neither free space nor the log holds what
     * was deleted. Writers in the background wait for it.
     */
    public void erase(Consumer<SqlSession> work) {
        withWriter(writer -> {
            erasing = true;
            try {
                writer.transaction(work);
                writer.script("VACUUM");
                reading.withBoth(() -> {
                    // The first column says whether a reader blocked the checkpoint.
                    if (writer.selectNumber("PRAGMA wal_checkpoint(TRUNCATE)") != 0) {
                        throw new StorageException(file + " is being read by another program", null);
                    }
                });
            } finally {
                erasing = false;
            }
        });
    }

    /** Brings a plugin's tables up to date, now and in any file that replaces this one. */
    public void migrate(String set, List<String> scripts) {
        withWriter(writer -> Migrations.apply(writer, file, set, scripts));
        pluginSets.put(set, List.copyOf(scripts));
    }

    /** Gives the pages of deleted rows back to the file system. */
    public void shrink() {
        withWriter(writer -> writer.script("PRAGMA incremental_vacuum; PRAGMA wal_checkpoint(PASSIVE)"));
    }

    /** Truncates a write-ahead log that bulk writes have grown. It does nothing while the database is in use. */
    public void settle() {
        if (FileStamp.of(Path.of(file + "-wal")).size() > MAX_IDLE_LOG_BYTES && writing.tryLock()) {
            try {
                withWriter(writer -> reading.withBothIfFree(() -> {
                    try {
                        writer.script("PRAGMA busy_timeout = 0; PRAGMA wal_checkpoint(TRUNCATE); PRAGMA shrink_memory");
                    } finally {
                        writer.script("PRAGMA busy_timeout = " + workload.busyTimeout.toMillis());
                    }
                }));
            } finally {
                writing.unlock();
            }
        }
    }

    /** Empties the page caches of its connections. It does nothing while the database is closed or in use. */
    public void releaseMemory() {
        if (writing.tryLock()) {
            try {
                reading.withBothIfFree(() -> {
                    synchronized (this) {
                        if (open != null) {
                            open.writer().script("PRAGMA shrink_memory");
                            open.readers().forEach(reader -> reader.script("PRAGMA shrink_memory"));
                        }
                    }
                });
            } finally {
                writing.unlock();
            }
        }
    }

    /** A random name for this file's contents, which changes when the file is made anew. */
    public String identity() {
        return onDisk.name() + "/"
                + select("SELECT id FROM identity", row -> row.text("id")).getFirst();
    }

    /** Proves that the file can be written, and that all of its pages can be read. */
    public void check() {
        update("UPDATE identity SET id = id");
        withOwnConnection(session -> {
            if (!session.isSound()) {
                throw new StorageException(file + " is damaged", new CorruptionException("its check failed"));
            }
        });
    }

    /** Writes what it holds now to a new file. */
    public void copyTo(Path target) {
        withOwnConnection(session -> session.update("VACUUM INTO ?", new RawArgument(target.toString())));
    }

    /** Copies the database and decodes each document of the copy. A garbled row counts as damage to this file, which is then repaired. */
    void copyVerified(Path target) {
        withOwnConnection(session -> {
            session.update("VACUUM INTO ?", new RawArgument(target.toString()));
            try (var copy = SqlSession.reading(target)) {
                if (!copy.isSound()) {
                    throw new StorageException(target + " was not written whole", null);
                }
                copy.forEach("SELECT * FROM documents", row -> recovery.checkRow("documents", row));
            }
        });
    }

    /** Long reading gets a connection of its own, so that no other waits for it. */
    private void withOwnConnection(Consumer<SqlSession> work) {
        withRecovery(_ -> {
            try (var session = newSession()) {
                work.accept(session);
                return true;
            }
        });
    }

    @Override
    public void close() {
        synchronized (this) {
            closed = true;
        }
        // A plugin that is stuck in a transaction must not keep the daemon from exiting. SQLite rolls that back.
        if (writing.tryLock()) {
            try {
                exclusively(this::disconnect);
            } finally {
                writing.unlock();
            }
        }
    }

    private void withWriter(Consumer<SqlSession> work) {
        withRecovery(connections -> {
            try {
                while (!writing.tryLock(workload.lockTimeout.toMillis(), TimeUnit.MILLISECONDS)) {
                    if (!erasing || workload == Workload.HOOKS) {
                        throw new StorageException(file + " is busy", null);
                    }
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new StorageException("interrupted while waiting for " + file, e);
            }
            try {
                work.accept(connections.writer());
                return true;
            } finally {
                writing.unlock();
            }
        });
    }

    private <T> T withRecovery(Function<Connections, T> work) {
        Connections connections = connections();
        try {
            return work.apply(connections);
        } catch (StorageException e) {
            // Inside a transaction or a reader, the outer call sees the same failure and acts on it.
            if (SqlSession.isDamage(e) && !writing.isHeldByCurrentThread() && !reading.isHeldByCurrentThread()) {
                exclusively(() -> {
                    if (connections.equals(open)) {
                        setAside();
                    }
                });
            }
            throw e;
        }
    }

    private void exclusively(Runnable work) {
        writing.lock();
        try {
            reading.withBoth(() -> {
                synchronized (this) {
                    work.run();
                }
            });
        } finally {
            writing.unlock();
        }
    }

    private synchronized Connections connections() {
        if (closed) {
            throw new StorageException(file + " is closed, since the daemon is stopping", null);
        }
        if (open == null) {
            try {
                open = connect();
            } catch (StorageException e) {
                if (!SqlSession.isDamage(e)) {
                    throw e;
                }
                setAside();
                open = connect();
            }
        }
        return open;
    }

    private Connections connect() {
        recovery.salvageIfDue();
        try {
            PrivateFiles.touch(file);
        } catch (IOException e) {
            throw new StorageException("cannot create " + file + ": " + Text.cause(e), e);
        }
        var writer = newSession();
        try {
            List<String> scripts = Migrations.bundled(onDisk.name());
            if (Migrations.version(writer, file, Migrations.RUNTIME, scripts.size()) == 0) {
                writer.script("PRAGMA auto_vacuum = INCREMENTAL");
            }
            // A restored or salvaged file comes in another mode.
            writer.script("PRAGMA journal_mode = WAL");
            // NORMAL survives the death of the process; only a power cut can lose the last commits.
            writer.script("PRAGMA synchronous = NORMAL; PRAGMA journal_size_limit = 16777216");
            writer.script("PRAGMA wal_autocheckpoint = " + workload.checkpointPages + "; PRAGMA cache_size = -6000");
            Migrations.apply(writer, file, Migrations.RUNTIME, scripts);
            pluginSets.forEach((set, pluginScripts) -> Migrations.apply(writer, file, set, pluginScripts));
            List<SqlSession> readers = List.of(newSession(), newSession());
            readers.forEach(reader -> reader.script("PRAGMA query_only = ON"));
            return new Connections(writer, readers);
        } catch (RuntimeException e) {
            writer.close();
            throw e;
        }
    }

    private SqlSession newSession() {
        return new SqlSession(file, workload.busyTimeout, mask);
    }

    private void setAside() {
        recovery.setAside();
        disconnect();
    }

    private void disconnect() {
        Connections connections = open;
        open = null;
        if (connections != null) {
            connections.readers().forEach(SqlSession::close);
            connections.writer().close();
        }
    }
}
