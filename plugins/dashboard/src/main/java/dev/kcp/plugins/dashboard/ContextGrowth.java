package dev.kcp.plugins.dashboard;

import static java.util.Comparator.comparingLong;

import dev.kcp.api.transcript.SessionCatalog.ContextSize;
import java.util.Collections;
import java.util.List;
import java.util.TreeSet;
import java.util.stream.IntStream;

/**
 * The context's size over a conversation, with no more points than a chart can show.
 *
 * @param falls how often it shrank by a third or more, as it does at a compaction
 */
record ContextGrowth(int replies, long falls, List<Point> points) {
    private static final int MAX_BUCKETS = 200;

    /** {@code reply} counts from 1. */
    record Point(int reply, int part, long tokens) {}

    /** Keeps both ends, and the highest and the lowest point of each bucket, so that no peak is lost. */
    static ContextGrowth of(List<ContextSize> sizes) {
        var kept = new TreeSet<Integer>();
        int width = Math.ceilDiv(sizes.size(), MAX_BUCKETS);
        for (int from = 0; from < sizes.size(); from += width) {
            List<Integer> bucket = IntStream.range(from, Math.min(sizes.size(), from + width))
                    .boxed()
                    .toList();
            kept.addAll(List.of(
                    0,
                    Collections.max(bucket, comparingLong(n -> sizes.get(n).tokens())),
                    Collections.min(bucket, comparingLong(n -> sizes.get(n).tokens())),
                    sizes.size() - 1));
        }
        return new ContextGrowth(
                sizes.size(),
                IntStream.range(1, sizes.size())
                        .filter(n -> sizes.get(n).tokens() <= sizes.get(n - 1).tokens() / 3 * 2)
                        .count(),
                kept.stream()
                        .map(n -> new Point(
                                n + 1, sizes.get(n).part(), sizes.get(n).tokens()))
                        .toList());
    }
}
