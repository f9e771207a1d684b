package dev.kcp.runtime.store;

import java.io.IOException;

/** The cause of a {@link StorageException} where SQLite raised no error, and yet the file does not hold what kcp wrote. */
final class CorruptionException extends IOException {
    CorruptionException(String what) {
        super(what);
    }
}
