package dev.kcp.plugins.transcriptindex.store;

import dev.kcp.api.transcript.Entry;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The tokens of one reply, stored as {@code PART:SENT/READ/WRITE/LONG_WRITE/OUTPUT}. This is a stored format.
 *
 * @param part the part that the conversation had then reached
 * @param details null in the rows of version 1, which end after {@code SENT}
 */
public record StoredUsage(int part, long sent, @Nullable Details details) {
    private static final Pattern FORMAT = Pattern.compile(
            "(?<!\\S)(\\d{1,9}):(\\d{1,18})(?:/(\\d{1,18})/(\\d{1,18})/(\\d{1,18})/(\\d{1,18}))?(?!\\S)");

    /** As in {@link Entry.Usage}. */
    public record Details(long cacheRead, long cacheWrite, long longCacheWrite, long output) {}

    static String format(int part, Entry.Usage usage) {
        return part + ":" + usage.sent() + "/" + usage.cacheRead() + "/" + usage.cacheWrite() + "/"
                + usage.longCacheWrite() + "/" + usage.output();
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
                                        Long.parseLong(found.group(6)))));
    }
}
