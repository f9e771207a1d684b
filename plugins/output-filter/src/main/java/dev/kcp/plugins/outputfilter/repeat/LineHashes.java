package dev.kcp.plugins.outputfilter.repeat;

import dev.kcp.plugins.outputfilter.text.Lines;
import dev.kcp.plugins.outputfilter.text.Terminal;
import dev.kcp.plugins.outputfilter.text.VolatileValues;
import org.jspecify.annotations.Nullable;

/**
 * The hashes by which two outputs are compared. Most outputs are never repeated, so one of a modest size is kept as text
 * and hashed at first use. A larger one is hashed at once, which takes less memory. Safe to use from any thread.
 */
final class LineHashes {
    private static final int MAX_DEFERRED_CHARS = 32 * 1024;

    private final boolean masked;
    private final int deferredChars;
    private String text;
    private long @Nullable [] lines;
    private long exact;

    /** With {@code masked}, lines that differ only in {@link VolatileValues} get the same hash. */
    LineHashes(String text, boolean masked) {
        this.text = text;
        this.masked = masked;
        deferredChars = text.length() <= MAX_DEFERRED_CHARS ? text.length() : 0;
        if (deferredChars == 0) {
            var _ = lines();
        }
    }

    /** One hash for each line. The caller must not change the array. */
    synchronized long[] lines() {
        if (lines == null) {
            lines = Lines.split(text).stream()
                    .mapToLong(line -> hash(masked ? VolatileValues.mask(Terminal.render(line)) : line))
                    .toArray();
            exact = hash(text);
            text = "";
        }
        return lines;
    }

    /** The hash of the whole output, with nothing masked. */
    synchronized long exact() {
        var _ = lines();
        return exact;
    }

    /** How many characters it may hold on to. The answer never changes. */
    int deferredChars() {
        return deferredChars;
    }

    /** FNV-1a. It has 64 bits, since a collision would hide a change. */
    static long hash(String text) {
        long hash = 0xCBF29CE484222325L;
        for (int i = 0; i < text.length(); i++) {
            hash = (hash ^ text.charAt(i)) * 0x100000001B3L;
        }
        return hash;
    }
}
