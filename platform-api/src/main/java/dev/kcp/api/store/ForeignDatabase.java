package dev.kcp.api.store;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Another program's SQLite file, open for reading by one thread. Failures are {@link StorageException}s.
 *
 * @apiNote Stable.
 * @since 1.0
 */
public interface ForeignDatabase extends AutoCloseable {
    /**
     * Runs {@code sql} with {@code arguments} in its {@code ?} marks, and returns what {@code reader} makes of each
     * row.
     */
    <T> List<T> query(String sql, Function<Database.Row, T> reader, @Nullable Object... arguments);

    @Override
    void close();
}
