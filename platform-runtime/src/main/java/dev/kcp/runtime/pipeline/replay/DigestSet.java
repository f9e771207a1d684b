package dev.kcp.runtime.pipeline.replay;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.UUID;
import java.util.stream.LongStream;

/** A set of texts that keeps only a 64-bit digest of each, in an open-addressed table: a long history has millions of records. */
final class DigestSet {
    private static final long EMPTY = 0;

    private long[] slots = new long[1 << 10];
    private int size;

    /** Returns whether the text is new. */
    boolean add(String text) {
        // The variant bits of a UUID keep this from being EMPTY.
        if (!insert(slots, UUID.nameUUIDFromBytes(text.getBytes(UTF_8)).getLeastSignificantBits())) {
            return false;
        }
        if (++size > slots.length / 8 * 7) {
            var larger = new long[2 * slots.length];
            LongStream.of(slots).filter(digest -> digest != EMPTY).forEach(digest -> insert(larger, digest));
            slots = larger;
        }
        return true;
    }

    private static boolean insert(long[] table, long digest) {
        int at = (int) digest & (table.length - 1);
        while (table[at] != EMPTY && table[at] != digest) {
            at = (at + 1) & (table.length - 1);
        }
        boolean isNew = table[at] == EMPTY;
        table[at] = digest;
        return isNew;
    }
}
