package dev.kcp.plugins.outputfilter.records;

import dev.kcp.plugins.outputfilter.text.Terminal;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Fits an answer into a budget by leaving out whole records, which it names. A record that is too large for the budget
 * keeps its first line, and the records inside it are treated in the same way.
 */
final class Records {
    private static final int MAX_DEPTH = 8;
    private static final int MARKER_CHARS = 60;
    private static final int MIN_OPENED = 1_200;
    private static final int MAX_LINE = 800;
    private static final double MAX_SHARE_OF_KEYS = 0.8;
    private static final double MAX_SHARE_OF_ODD = 0.6;

    private final Rows rows;
    private final List<List<Row>> records;
    private final int depth;
    private final int budget;
    private final int[] sizes;
    private final Ranking ranking;
    private final List<String> keys;
    private final boolean namesAll;
    private final Map<Integer, String> shown = new HashMap<>();
    private final BitSet named = new BitSet();
    private int room;

    private Records(Rows rows, List<List<Row>> records, int budget, int depth) {
        this.rows = rows;
        this.records = records;
        this.depth = depth;
        this.budget = budget;
        sizes = records.stream().mapToInt(Rows::size).toArray();
        ranking = new Ranking(records);
        // Where not even the shortest keys could fit, rows are found by their line numbers.
        boolean hasKeys = !ranking.areRows() || records.size() < budget / 4;
        List<Keys.Key> both =
                hasKeys ? records.stream().map(new Keys(records)::of).toList() : List.of();
        List<String> full = names(both, Keys.Key::full);
        List<String> brief = names(both, Keys.Key::brief);
        keys = fits(full) || !fits(brief) ? full : brief;
        namesAll = hasKeys && fits(keys);
        room = budget - MARKER_CHARS;
    }

    static String select(Rows rows, int budget) {
        return select(rows, rows.all(), budget, 0);
    }

    private static String select(Rows rows, List<Row> part, int budget, int depth) {
        if (Rows.size(part) <= budget) {
            return Rows.join(part);
        }
        List<List<Row>> records = Boundaries.split(part);
        return records.size() > 1 ? new Records(rows, records, budget, depth).render() : open(rows, part, budget, depth);
    }

    /** Shows a record's first line, and as much as fits of what is inside. */
    private static String open(Rows rows, List<Row> record, int budget, int depth) {
        int body = 1;
        while (body < record.size() && !record.get(body - 1).hasWords()) {
            body++;
        }
        List<Row> inside = record.subList(body, record.size());
        int longest = Math.max(MAX_LINE, Math.min(budget - Rows.size(inside), budget) - MARKER_CHARS);
        String head = Terminal.clip(Rows.join(record.subList(0, body)), Math.max(longest, budget / 2));
        if (inside.isEmpty()) {
            return head;
        }
        int room = budget - head.length() - 1;
        boolean exhausted = Rows.size(inside) > Math.max(room, MARKER_CHARS) && (depth >= MAX_DEPTH || room < 4 * MARKER_CHARS);
        return head + "\n"
                + (exhausted ? rows.marker(inside, "") : select(rows, inside, Math.max(room, MARKER_CHARS), depth + 1));
    }

    private String render() {
        if (namesAll) {
            all().forEach(this::name);
        }
        int forKeys = namesAll || ranking.areRows() ? 0 : budget / 2;
        List<Integer> ends = ranking.fromTheEnds();
        List<Integer> odd = ranking.odd();
        List<Integer> large = Stream.concat(Stream.of(0), Stream.concat(odd.stream(), ends.stream()))
                .distinct()
                .filter(this::isLarge)
                .toList();
        long largeChars = large.stream().mapToLong(n -> sizes[n]).sum();
        int forLarge = (int) ((room - forKeys) * 0.75 * largeChars / IntStream.of(sizes).asLongStream().sum());
        int reserved = forKeys + forLarge;
        // The first and the last record are often a header and a summary.
        ends.stream().limit(2).filter(n -> sizes[n] <= budget / 8).forEach(n -> show(n, 0));
        int afterOdd = reserved + (int) ((room - reserved) * (1 - MAX_SHARE_OF_ODD));
        odd.forEach(n -> show(n, afterOdd));
        // Where large records take most of the room, the small ones between them are the shallowest, and all come first.
        for (int n : ends) {
            if (!show(n, reserved) && !isLarge(n) && large.isEmpty() && shown.size() >= 2 && sizes[n] <= budget / 4) {
                break;
            }
        }
        openAll(large, forKeys);
        if (!ranking.areRows()) {
            ranking.byScore().stream().filter(n -> !shown.containsKey(n)).forEach(this::name);
        }
        return write();
    }

    private void openAll(List<Integer> large, int reserved) {
        int count = Math.min(large.size(), Math.max(1, Math.min(3, (room - reserved) / MIN_OPENED)));
        for (int n : large.subList(0, count)) {
            int share = (room - reserved) / count-- - MARKER_CHARS;
            if (share >= 4 * MARKER_CHARS) {
                String text = select(rows, records.get(n), share, depth + 1);
                shown.put(n, text);
                room -= text.length() + 1 + MARKER_CHARS;
            }
        }
    }

    private boolean isLarge(int record) {
        return sizes[record] > budget / 3 && depth < MAX_DEPTH;
    }

    /** Shows a record whole if that leaves so much room. A record between two hidden ones costs a marker too. */
    private boolean show(int record, int reserved) {
        if (shown.containsKey(record)) {
            return true;
        }
        boolean splitsAGap = record > 0 && !shown.containsKey(record - 1) && record + 1 < sizes.length && !shown.containsKey(record + 1);
        int cost = sizes[record] + (splitsAGap ? MARKER_CHARS : 0) - (named.get(record) ? cost(keys.get(record)) : 0);
        if (isLarge(record) || room - cost < reserved) {
            return false;
        }
        shown.put(record, Rows.join(records.get(record)));
        room -= cost;
        return true;
    }

    private void name(int record) {
        String key = keys.get(record);
        if (!named.get(record) && !key.isEmpty() && cost(key) <= room) {
            named.set(record);
            room -= cost(key);
        }
    }

    private String write() {
        var text = new StringJoiner("\n");
        for (int from = 0, to; from < records.size(); from = to) {
            to = from + 1;
            while (!shown.containsKey(from) && to < records.size() && !shown.containsKey(to)) {
                to++;
            }
            text.add(shown.containsKey(from) ? shown.get(from) : hidden(from, to));
        }
        return text.toString();
    }

    /** The marker for a run of records, or the records themselves if they are no longer. */
    private String hidden(int from, int to) {
        var run = new ArrayList<Row>();
        records.subList(from, to).forEach(run::addAll);
        List<String> names = named.get(from, to).stream().mapToObj(n -> keys.get(from + n)).toList();
        boolean counted = run.stream().noneMatch(row -> row.type() == Row.Type.GAP);
        String which = counted && names.size() == to - from ? "" : counted ? (to - from) + " records, among them " : "among them ";
        String marker = rows.marker(run, names.isEmpty() ? "" : which + String.join("; ", names));
        return marker.length() < Rows.size(run) ? marker : Rows.join(run);
    }

    private boolean fits(List<String> names) {
        return names.stream().mapToLong(Records::cost).sum() <= budget * MAX_SHARE_OF_KEYS;
    }

    private static List<String> names(List<Keys.Key> keys, Function<Keys.Key, String> form) {
        return keys.stream().map(form).toList();
    }

    private static int cost(String key) {
        return key.length() + 2;
    }

    private IntStream all() {
        return IntStream.range(0, records.size());
    }
}
