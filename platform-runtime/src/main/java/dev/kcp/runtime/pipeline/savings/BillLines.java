package dev.kcp.runtime.pipeline.savings;

import dev.kcp.api.monitor.Bill;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Predicate;

/** The sums from which a {@link Bill} is made, by day, item and tool. */
public final class BillLines {
    /** The names are stored. */
    enum Item {
        CUTS,
        FOLDS,
        REWRITES,
        DEFERRAL,
        ADDED,
        READ_BACK,
        /** All that was sent and paid with kcp. The items before it are savings, and those after it are parts of it. */
        SPENT,
        STARTING_PROMPT,
        RESULTS,
        CACHE_MISSES,
        OUTPUT;

        boolean isSaving() {
            return compareTo(SPENT) < 0;
        }
    }

    /** The day counts from the epoch. Only results have a tool. */
    record Key(long day, Item item, String tool) {}

    /** The count is that of the requests in {@link Item#SPENT}, and of the folds in {@link Item#REWRITES}. */
    record Sum(long count, double tokens, double cost) {
        static final Sum ZERO = new Sum(0, 0, 0);

        Sum plus(Sum more) {
            return new Sum(count + more.count, tokens + more.tokens, cost + more.cost);
        }

        Sum negated() {
            return new Sum(count, -tokens, -cost);
        }

        private Bill.Amount shareOf(Sum whole) {
            long roundedTokens = Math.round(tokens);
            long roundedCost = Math.round(cost);
            return new Bill.Amount(
                    roundedTokens,
                    roundedCost,
                    Savings.share(roundedTokens, Math.round(whole.tokens)),
                    Savings.share(roundedCost, Math.round(whole.cost)));
        }
    }

    private final Map<Key, Sum> sums = new HashMap<>();

    void add(Key key, Sum sum) {
        if (sum.count() != 0 || sum.tokens() != 0 || sum.cost() != 0) {
            sums.merge(key, sum, Sum::plus);
        }
    }

    void forEach(BiConsumer<Key, Sum> action) {
        sums.forEach(action);
    }

    public Bill toBill() {
        Sum net = sum(Item::isSaving);
        Sum spent = sum(Item.SPENT);
        Sum whole = spent.plus(net);
        Sum rewrites = sum(Item.REWRITES);
        Sum conversation = spent.plus(rewrites)
                .plus(sum(item -> item.compareTo(Item.SPENT) > 0).negated());
        return new Bill(
                spent.count(),
                rewrites.count(),
                whole.shareOf(whole),
                new Bill.Saved(
                        net.shareOf(whole),
                        sum(Item.CUTS).shareOf(whole),
                        sum(Item.FOLDS).shareOf(whole),
                        rewrites.shareOf(whole),
                        sum(Item.DEFERRAL).shareOf(whole),
                        sum(Item.ADDED).shareOf(whole),
                        sum(Item.READ_BACK).shareOf(whole)),
                new Bill.Rest(
                        sum(Item.STARTING_PROMPT).shareOf(whole),
                        conversation.shareOf(whole),
                        resultsByTool(whole),
                        sum(Item.CACHE_MISSES).shareOf(whole),
                        rewrites.negated().shareOf(whole),
                        sum(Item.OUTPUT).shareOf(whole)),
                netByDay());
    }

    private Map<String, Bill.Amount> resultsByTool(Sum whole) {
        var byTool = new TreeMap<String, Sum>();
        sums.forEach((key, sum) -> {
            if (key.item() == Item.RESULTS) {
                byTool.merge(key.tool(), sum, Sum::plus);
            }
        });
        var sorted = new LinkedHashMap<String, Bill.Amount>();
        byTool.entrySet().stream()
                .sorted(Map.Entry.comparingByValue(
                        Comparator.comparingDouble(Sum::tokens).reversed()))
                .forEach(entry -> sorted.put(entry.getKey(), entry.getValue().shareOf(whole)));
        return sorted;
    }

    private Map<String, Bill.Amount> netByDay() {
        var wholes = new TreeMap<Long, Sum>();
        var nets = new HashMap<Long, Sum>();
        sums.forEach((key, sum) -> {
            if (key.item().compareTo(Item.SPENT) <= 0) {
                wholes.merge(key.day(), sum, Sum::plus);
                nets.merge(key.day(), key.item().isSaving() ? sum : Sum.ZERO, Sum::plus);
            }
        });
        var byDay = new LinkedHashMap<String, Bill.Amount>();
        wholes.forEach((day, whole) -> byDay.put(
                LocalDate.ofEpochDay(day).toString(),
                nets.getOrDefault(day, Sum.ZERO).shareOf(whole)));
        return byDay;
    }

    private Sum sum(Item item) {
        return sum(other -> other == item);
    }

    private Sum sum(Predicate<Item> wanted) {
        return sums.entrySet().stream()
                .filter(entry -> wanted.test(entry.getKey().item()))
                .map(Map.Entry::getValue)
                .reduce(Sum.ZERO, Sum::plus);
    }
}
