package dev.kcp.runtime.store.sqlite;

import java.io.IOException;

/** The cause of a {@link StorageException} where SQLite raised no error, and yet the file does not hold what kcp wrote. */
public final class CorruptionException extends IOException {
    public CorruptionException(String what) {
        super(what);
    }
}
