package dev.kcp.plugins.dashboard;

import static java.util.Comparator.comparingLong;
import static java.util.Objects.requireNonNullElse;

import dev.kcp.api.monitor.Monitor;
import dev.kcp.api.transcript.SessionCatalog.ContextSize;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The context's size over a conversation, with no more points than a chart can show.
 *
 * @param falls how often it shrank by a third or more, without a fold, as it does at a summary
 */
record ContextGrowth(int replies, long falls, List<Point> points, List<Fold> folds) {
    private static final int MAX_BUCKETS = 200;

    /** {@code reply} counts from 1. */
    record Point(int reply, int part, long tokens) {}

    /** A fold, with the replies on either side of it. Each is null if there is none. */
    record Fold(
            Instant time, @Nullable Point before, @Nullable Point after, List<Monitor.Cut> results) {}

    /** Keeps both ends, both sides of each fold, and the highest and the lowest point of each bucket, so that no peak is lost. */
    static ContextGrowth of(List<ContextSize> sizes, List<Monitor.FoldState> made) {
        var kept = new TreeSet<Integer>();
        var afterFolds = new HashSet<Integer>();
        var folds = new ArrayList<Fold>();
        for (Monitor.FoldState fold : made) {
            int after = firstAfter(sizes, fold.time());
            afterFolds.add(after);
            IntStream.of(after - 1, after)
                    .filter(n -> n >= 0 && n < sizes.size())
                    .forEach(kept::add);
            folds.add(new Fold(
                    fold.time(),
                    after > 0 ? point(sizes, after - 1) : null,
                    after < sizes.size() ? point(sizes, after) : null,
                    fold.results()));
        }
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
                        .filter(n -> !afterFolds.contains(n)
                                && sizes.get(n).tokens() <= sizes.get(n - 1).tokens() / 3 * 2)
                        .count(),
                kept.stream().map(n -> point(sizes, n)).toList(),
                folds);
    }

    private static int firstAfter(List<ContextSize> sizes, Instant time) {
        return IntStream.range(0, sizes.size())
                .filter(n ->
                        requireNonNullElse(sizes.get(n).time(), Instant.MIN).isAfter(time))
                .findFirst()
                .orElse(sizes.size());
    }

    private static Point point(List<ContextSize> sizes, int index) {
        return new Point(index + 1, sizes.get(index).part(), sizes.get(index).tokens());
    }
}
