package dev.kcp.plugins.contextbudget;

import java.time.Instant;
import java.util.stream.Stream;

/** A fact that is to outlast a compaction. A later one of the same kind and subject replaces it. */
record Note(Kind kind, String subject, String detail, String folder, Instant time) {
    /** What a note is about, and how many such are kept. */
    enum Kind {
        TASK(1, 1),
        REQUEST(2, 2),
        FAILURE(3, 1),
        /** The failing command, once it has succeeded. */
        PASSED(4, 1),
        CHANGED(5, 200),
        STORED(6, 50);

        /** Stands for it in the database. */
        final int code;

        final int limit;

        Kind(int code, int limit) {
            this.code = code;
            this.limit = limit;
        }

        static Kind of(long code) {
            return Stream.of(values())
                    .filter(kind -> kind.code == code)
                    .findFirst()
                    .orElseThrow();
        }
    }
}
