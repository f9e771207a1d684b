package dev.kcp.plugins.outputfilter.repeat;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** What a command printed, or a file held, when the agent last asked. */
final class Run {
    private static final int CHARS_PER_LINE = 8;

    final long[] hashes;

    /** The start of each line that the agent was shown, in this run or in one that it was said to equal. */
    final @Nullable String[] seen;

    /** When the oldest of those lines was shown. */
    final Instant since;

    /** The hash of the whole output, with the times and addresses that those of the lines leave out. */
    final long exact;

    Run(long[] hashes, long exact, @Nullable String[] seen, Instant since) {
        this.exact = exact;
        this.hashes = hashes;
        this.seen = seen;
        this.since = since;
    }

    /** About how many bytes it holds on to. */
    long weight() {
        long weight = (long) hashes.length * (CHARS_PER_LINE + Integer.BYTES);
        for (String line : seen) {
            weight += line == null ? 0 : line.length() + 48;
        }
        return weight;
    }

    /** FNV-1a, in 64 bits, since a collision would hide a change. */
    static long hash(String text) {
        long hash = 0xCBF29CE484222325L;
        for (int at = 0; at < text.length(); at++) {
            hash = (hash ^ text.charAt(at)) * 0x100000001B3L;
        }
        return hash;
    }
}
