package dev.kcp.plugins.transcriptindex.store;

import dev.kcp.api.transcript.Entry;
import java.time.Instant;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The tokens of one reply, stored as {@code PART:SENT/READ/WRITE/LONG_WRITE/OUTPUT@TIME}. This is a stored format.
 *
 * @param part the part that the conversation had then reached
 * @param details null in the rows of version 1, which end after {@code SENT}
 * @param time null if the agent or the row does not say
 */
public record StoredUsage(
        int part,
        long sent,
        @Nullable Details details,
        @Nullable Instant time) {
    private static final Pattern FORMAT = Pattern.compile(
            "(?<!\\S)(\\d{1,9}):(\\d{1,18})(?:/(\\d{1,18})/(\\d{1,18})/(\\d{1,18})/(\\d{1,18}))?(?:@(\\d{1,15}))?(?!\\S)");

    /** As in {@link Entry.Usage}. */
    public record Details(long cacheRead, long cacheWrite, long longCacheWrite, long output) {}

    static String format(int part, Entry.Usage usage) {
        Instant time = usage.origin().time();
        return part + ":" + usage.sent() + "/" + usage.cacheRead() + "/" + usage.cacheWrite() + "/"
                + usage.longCacheWrite() + "/" + usage.output()
                + (time == null || time.isBefore(Instant.EPOCH) ? "" : "@" + time.toEpochMilli());
    }

    /** Forgetting a text can leave a mark in place of some digits, and such a reply is passed over. */
    public static Stream<StoredUsage> parse(String row) {
        return FORMAT.matcher(row)
                .results()
                .map(found -> new StoredUsage(
                        Integer.parseInt(found.group(1)),
                        Long.parseLong(found.group(2)),
                        found.group(3) == null
                                ? null
                                : new Details(
                                        Long.parseLong(found.group(3)),
                                        Long.parseLong(found.group(4)),
                                        Long.parseLong(found.group(5)),
                                        Long.parseLong(found.group(6))),
                        found.group(7) == null ? null : Instant.ofEpochMilli(Long.parseLong(found.group(7)))));
    }
}
