package dev.kcp.runtime.store;

import java.io.IOException;

/** The cause of a {@link StorageException} where SQLite raised no error, and yet the file does not hold what kcp wrote. */
final class Garbled extends IOException {
    Garbled(String what) {
        super(what);
    }
}
