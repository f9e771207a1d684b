package dev.kcp.api.store;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A plugin's private tables, in SQLite's dialect. Safe to use from any thread. Arguments fill the {@code ?} marks and
 * are strings, which are masked, {@link Verbatim} strings, numbers, booleans or null. Failures are {@link StorageException}s.
 *
 * @apiNote Stable.
 * @since 1.0
 */
public interface Database {
    /** Reads what is committed, and what this thread's own transaction has written. It does not wait for writers. */
    <T> List<T> query(String sql, Function<Row, T> reader, @Nullable Object... arguments);

    /** Runs {@code work} as one transaction, undone if it throws. It may wait for other writers: call it from a job. */
    void write(Consumer<Transaction> work);

    /** Runs {@code work} as one transaction, as {@link #write} does, and returns its result. */
    default <T> T writeAndGet(Function<Transaction, T> work) {
        var result = new ArrayList<T>(1);
        write(transaction -> result.add(work.apply(transaction)));
        return result.getFirst();
    }

    /**
     * An argument for a column that {@link Storage#markNotUserText} names. Secrets are masked in it, and forgotten text is not.
     *
     * @since 1.1
     */
    record Verbatim(String text) {}

    /** An open transaction, valid only inside {@link Database#write}. */
    interface Transaction {
        /** Runs one statement and returns the number of rows that it changed. */
        int update(String sql, @Nullable Object... arguments);

        /** Reads, seeing this transaction's changes. */
        <T> List<T> query(String sql, Function<Row, T> reader, @Nullable Object... arguments);
    }

    /** The current row of a query, valid only inside the reader. */
    interface Row {
        /** The column as text; empty for NULL. */
        String text(String column);

        /** The column as a whole number; 0 for NULL. */
        long number(String column);

        /** The column as a floating-point number; 0 for NULL. */
        double real(String column);
    }
}
