package dev.kcp.runtime.pipeline.savings;

import dev.kcp.runtime.pipeline.savings.BillLines.Item;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumMap;
import java.util.Map;

/** By how many tokens a conversation is smaller with kcp than without, by cause. What makes it larger is negative. */
final class Difference {
    /** A change, and the size of the first request that had it. */
    private record Step(Item item, double tokens, long size) {}

    private final Deque<Step> steps = new ArrayDeque<>();
    private final Map<Item, Double> sums = new EnumMap<>(Item.class);

    void add(Item item, double tokens, long size) {
        if (tokens != 0) {
            steps.add(new Step(item, tokens, size));
            sums.merge(item, tokens, Double::sum);
        }
    }

    double of(Item item) {
        return sums.getOrDefault(item, 0.0);
    }

    double total() {
        return sums.values().stream().mapToDouble(Double::doubleValue).sum();
    }

    /** Takes back what was done after the context had outgrown this size. */
    void rewindTo(long size) {
        while (!steps.isEmpty() && steps.getLast().size() > size) {
            Step last = steps.removeLast();
            sums.merge(last.item(), -last.tokens(), Double::sum);
        }
    }

    void clear() {
        steps.clear();
        sums.clear();
    }
}
