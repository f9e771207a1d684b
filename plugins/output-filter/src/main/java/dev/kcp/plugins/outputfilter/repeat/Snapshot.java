package dev.kcp.plugins.outputfilter.repeat;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** What a command printed, or a file held, when the agent last asked. */
final class Snapshot {
    /** A line has a hash and a slot in {@link #seen}. */
    private static final int BYTES_PER_LINE = Long.BYTES + Integer.BYTES;

    private static final int BYTES_PER_STRING = 48;

    final LineHashes hashes;

    /** The start of each line that the agent was shown, in this run or in one that it was said to equal. */
    final @Nullable String[] seen;

    /** When the oldest of those lines was shown. */
    final Instant since;

    /** About how many bytes it holds on to. */
    final long weight;

    Snapshot(LineHashes hashes, @Nullable String[] seen, Instant since) {
        this.hashes = hashes;
        this.seen = seen;
        this.since = since;
        long bytes = Math.max(hashes.deferredChars(), (long) seen.length * BYTES_PER_LINE);
        for (String line : seen) {
            bytes += line == null ? 0 : line.length() + BYTES_PER_STRING;
        }
        this.weight = bytes;
    }
}
