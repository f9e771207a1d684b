package dev.kcp.plugins.outputfilter.records;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Function;

/** Tracks which hidden records a marker names, and by which form of their key. Its methods return characters spent. */
final class Names {
    private static final int SEPARATOR = 2;

    private final List<Keys.Key> keys;
    private final BitSet named = new BitSet();
    private final BitSet full = new BitSet();
    private final boolean allFit;
    private final int groupChars;

    Names(List<Keys.Key> keys, int budget) {
        this.keys = keys;
        boolean allFitInFull = chars(Keys.Key::full) <= budget;
        allFit = allFitInFull || chars(Keys.Key::brief) <= budget;
        groupChars = allFitInFull
                ? 0
                : keys.stream()
                        .map(Keys.Key::group)
                        .distinct()
                        .mapToInt(String::length)
                        .sum();
        // Where some records go unnamed anyway, a bare hash would not be worth its room.
        full.set(0, keys.size(), allFitInFull || (!allFit && groupChars == 0));
    }

    boolean allFit() {
        return allFit;
    }

    /** Whether some keys could say more, given room. */
    boolean areBrief() {
        return groupChars == 0 && chars(Keys.Key::full) > chars(Keys.Key::brief) && full.isEmpty();
    }

    /** The most that one marker spends on what its records have in common. */
    int groupChars() {
        return groupChars;
    }

    /** What a record's name takes so far. */
    int spent(int record) {
        return named.get(record) ? text(record).length() + SEPARATOR : 0;
    }

    int add(int record, int room) {
        if (named.get(record) || text(record).isEmpty() || text(record).length() + SEPARATOR > room) {
            return 0;
        }
        named.set(record);
        return spent(record);
    }

    /** Changes a brief name to the full one, if there is room. */
    int lengthen(int record, int room) {
        int more = keys.get(record).full().length() - text(record).length();
        if (groupChars > 0 || !named.get(record) || more > room) {
            return 0;
        }
        full.set(record);
        return more;
    }

    int count(int from, int to) {
        return named.get(from, to).cardinality();
    }

    String list(int from, int to) {
        var groups = new LinkedHashMap<String, List<String>>();
        named.get(from, to).stream()
                .map(n -> from + n)
                .forEach(n -> groups.computeIfAbsent(
                                full.get(n) ? "" : keys.get(n).group(), _ -> new ArrayList<>())
                        .add(text(n)));
        return groups.entrySet().stream()
                .map(group -> group.getKey().isEmpty()
                        ? String.join("; ", group.getValue())
                        : group.getKey() + ": " + String.join(", ", group.getValue()))
                .collect(joining("; "));
    }

    private String text(int record) {
        return full.get(record) ? keys.get(record).full() : keys.get(record).brief();
    }

    private long chars(Function<Keys.Key, String> form) {
        return keys.stream()
                .map(form)
                .mapToLong(key -> key.length() + SEPARATOR)
                .sum();
    }
}
