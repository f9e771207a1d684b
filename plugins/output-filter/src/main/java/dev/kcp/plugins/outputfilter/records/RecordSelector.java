package dev.kcp.plugins.outputfilter.records;

import dev.kcp.plugins.outputfilter.text.Terminal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Fits an answer into a budget by leaving out whole records, which it names. A record that is too large for the budget
 * keeps its first line, and the records inside it are treated in the same way.
 */
final class RecordSelector {
    private static final int MAX_DEPTH = 8;
    private static final int MARKER_CHARS = 60;
    private static final int MAX_HEADING = 300;
    private static final int MIN_OPENED = 1_200;
    private static final double MAX_SHARE_OF_KEYS = 0.8;
    private static final double MAX_SHARE_OF_ODD = 0.6;

    private final Rows rows;
    private final List<List<Row>> records;
    private final int depth;
    private final int budget;
    private final int[] sizes;

    /** For each record, the first of its paragraph. A row is shown under its own table's header, and never another's. */
    private final int[] headings;

    private final Ranking ranking;
    private final Names names;
    private final int markerChars;
    private final Map<Integer, String> shown = new HashMap<>();
    private int room;

    private RecordSelector(Rows rows, List<List<Row>> records, int budget, int depth) {
        this.rows = rows;
        this.records = records;
        this.depth = depth;
        this.budget = budget;
        sizes = records.stream().mapToInt(Rows::size).toArray();
        ranking = new Ranking(records);
        headings = new int[records.size()];
        for (int n = 1; n < headings.length; n++) {
            headings[n] =
                    !ranking.areRows() || records.get(n - 1).getLast().text().isBlank() ? n : headings[n - 1];
        }
        // Where not even the shortest keys could fit, rows are found by their line numbers.
        boolean hasKeys = !ranking.areRows() || records.size() < budget / 4;
        names = new Names(
                hasKeys
                        ? records.stream().map(new Keys(records)::of).toList()
                        : Collections.nCopies(records.size(), Keys.Key.NONE),
                (int) (budget * MAX_SHARE_OF_KEYS));
        markerChars = MARKER_CHARS + names.groupChars();
        room = budget - markerChars;
    }

    static String select(Rows rows, int budget) {
        return select(rows, rows.all(), budget, 0);
    }

    private static String select(Rows rows, List<Row> part, int budget, int depth) {
        if (Rows.size(part) <= budget) {
            return Rows.join(part);
        }
        List<List<Row>> records = Boundaries.split(part);
        return records.size() > 1
                ? new RecordSelector(rows, records, budget, depth).render()
                : open(rows, part, budget, depth);
    }

    /** Shows a record's first line, and as much as fits of what is inside. */
    private static String open(Rows rows, List<Row> record, int budget, int depth) {
        int body = 1;
        while (body < record.size() && !record.get(body - 1).hasWords()) {
            body++;
        }
        List<Row> inside = record.subList(body, record.size());
        int maxLength = Math.max(budget / 2, budget - Rows.size(inside) - MARKER_CHARS);
        String head = Terminal.clip(Rows.join(record.subList(0, body)), Math.max(maxLength, 2 * MARKER_CHARS));
        if (inside.isEmpty()) {
            return head;
        }
        int room = budget - head.length() - 1;
        boolean exhausted =
                Rows.size(inside) > Math.max(room, MARKER_CHARS) && (depth >= MAX_DEPTH || room < 4 * MARKER_CHARS);
        return head + "\n"
                + (exhausted ? rows.marker(inside, "") : select(rows, inside, Math.max(room, MARKER_CHARS), depth + 1));
    }

    private String render() {
        if (names.allFit()) {
            all().forEach(n -> room -= names.add(n, room));
        }
        boolean needsMore = names.allFit() ? names.areBrief() : !ranking.areRows();
        int forKeys = needsMore ? room * 3 / 5 : 0;
        List<Integer> ends = ranking.fromTheEnds();
        List<Integer> odd = ranking.odd();
        List<Integer> large = toOpen(odd, ends);
        long largeChars = large.stream().mapToLong(n -> sizes[n]).sum();
        int forLarge = (int) ((room - forKeys)
                * 0.75
                * largeChars
                / IntStream.of(sizes).asLongStream().sum());
        int reserved = forKeys + forLarge;
        // The first and the last record are often a header and a summary.
        ends.stream().limit(2).filter(n -> sizes[n] <= budget / 8).forEach(n -> show(n, 0));
        int afterOdd = reserved + (int) ((room - reserved) * (1 - MAX_SHARE_OF_ODD));
        odd.forEach(n -> show(n, afterOdd));
        // The small records between large ones are the shallowest, so each gets its chance.
        for (int n : ends) {
            if (!show(n, reserved) && !isLarge(n) && large.isEmpty() && shown.size() >= 2 && sizes[n] <= budget / 4) {
                break;
            }
        }
        openAll(large, forKeys);
        if (!ranking.areRows()) {
            ranking.byScore().stream().filter(n -> !shown.containsKey(n)).forEach(n -> room -= names.add(n, room));
        }
        all().filter(n -> !shown.containsKey(n)).forEach(n -> room -= names.lengthen(n, room));
        return write();
    }

    /** The large records, in the order in which they are opened. One among many small ones is only named, unless it is the first or odd. */
    private List<Integer> toOpen(List<Integer> odd, List<Integer> ends) {
        long largeChars = all().filter(this::isLarge).mapToLong(n -> sizes[n]).sum();
        boolean dominate = largeChars * 2 >= IntStream.of(sizes).asLongStream().sum();
        if (largeChars == 0) {
            return List.of();
        }
        return Stream.of(List.of(0), odd, dominate || ranking.areRows() ? ends : List.<Integer>of())
                .flatMap(List::stream)
                .distinct()
                .filter(this::isLarge)
                .toList();
    }

    private void openAll(List<Integer> large, int reserved) {
        int count = Math.min(large.size(), Math.max(1, Math.min(3, (room - reserved) / MIN_OPENED)));
        for (int n : large.subList(0, count)) {
            int share = (room - reserved) / count-- - markerChars;
            if (share >= 4 * MARKER_CHARS) {
                String text = select(rows, records.get(n), share, depth + 1);
                shown.put(n, text);
                room -= text.length() + 1 + markerChars - names.spent(n);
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
        int heading = headings[record];
        if (heading != record
                && sizes[heading] <= MAX_HEADING
                && room - sizes[record] > reserved
                && !show(heading, reserved)) {
            return false;
        }
        boolean splitsAGap = record > 0
                && !shown.containsKey(record - 1)
                && record + 1 < sizes.length
                && !shown.containsKey(record + 1);
        int cost = sizes[record] + (splitsAGap ? markerChars : 0) - names.spent(record);
        if (isLarge(record) || room - cost < reserved) {
            return false;
        }
        shown.put(record, Rows.join(records.get(record)));
        room -= cost;
        return true;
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
        int named = names.count(from, to);
        boolean counted = run.stream().noneMatch(row -> row.type() == Row.Type.GAP);
        String which = !counted ? "among them " : named < to - from ? (to - from) + " records, among them " : "";
        String marker = rows.marker(run, named == 0 ? "" : which + names.list(from, to));
        return marker.length() < Rows.size(run) ? marker : Rows.join(run);
    }

    private IntStream all() {
        return IntStream.range(0, records.size());
    }
}
