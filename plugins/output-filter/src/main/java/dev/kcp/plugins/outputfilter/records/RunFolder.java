package dev.kcp.plugins.outputfilter.records;

import java.util.ArrayList;
import java.util.List;

/** Folds the runs of lines that a marker describes in full: exact repeats, and lines that only count up by one. */
final class RunFolder {
    /** A shorter run of counting lines is more likely a list of things than progress. */
    private static final int MIN_COUNTING = 200;

    private static final int LAST_COUNTING = 3;
    private static final int MIN_REPEATS = 4;
    private static final int MAX_DIGITS = 18;
    private static final long SAME = 0;
    private static final long UNRELATED = -1;

    private RunFolder() {}

    static Rows fold(Rows rows) {
        List<Row> all = rows.all();
        var kept = new ArrayList<Row>();
        for (int start = 0; start < all.size(); ) {
            long step = start + 1 < all.size() ? step(all.get(start), all.get(start + 1)) : UNRELATED;
            int end = step == UNRELATED ? start + 1 : start + 2;
            while (step != UNRELATED && end < all.size() && step(all.get(end - 1), all.get(end)) == step) {
                end++;
            }
            int resume = step == SAME ? end : end - LAST_COUNTING;
            if (end - start < (step == SAME ? MIN_REPEATS : MIN_COUNTING)) {
                // The last line of a short run may be the first of a long one.
                resume = Math.max(start + 1, end - 1);
                kept.addAll(all.subList(start, resume));
            } else {
                List<Row> run = all.subList(start + 1, resume);
                String marker = rows.marker(run, step == SAME ? "same as the line above" : "they only count up by one");
                kept.add(all.get(start));
                kept.addAll(
                        marker.length() < Rows.size(run)
                                ? List.of(Row.marker(
                                        marker,
                                        run.getFirst().first(),
                                        run.getLast().last(),
                                        Row.Type.NOISE))
                                : run);
            }
            start = resume;
        }
        return new Rows(kept, rows.numbered());
    }

    /** Returns a bit for each number that went up by one, if nothing else changed but the padding of numbers. */
    private static long step(Row row, Row next) {
        if (!row.hasWords() || !next.hasWords() || row.last() + 1 != next.first()) {
            return UNRELATED;
        }
        String a = row.text();
        String b = next.text();
        if (a.equals(b)) {
            return SAME;
        }
        long counters = 0;
        int numbers = 0;
        int i = afterSpaces(a, 0);
        int j = afterSpaces(b, 0);
        while (i < a.length() && j < b.length()) {
            int endA = afterDigits(a, i);
            int endB = afterDigits(b, j);
            if (endA > i && endB > j) {
                long rise = Long.parseLong(b, j, endB, 10) - Long.parseLong(a, i, endA, 10);
                if ((rise != 0 && rise != 1) || numbers == Long.SIZE - 1) {
                    return UNRELATED;
                }
                counters |= rise << numbers++;
            } else if (a.charAt(i) != b.charAt(j)) {
                return UNRELATED;
            }
            i = afterSpaces(a, Math.max(endA, i + 1));
            j = afterSpaces(b, Math.max(endB, j + 1));
        }
        return i == a.length() && j == b.length() && counters != 0 ? counters : UNRELATED;
    }

    private static int afterSpaces(String text, int from) {
        int at = from;
        while (at < text.length() && text.charAt(at) == ' ') {
            at++;
        }
        return at;
    }

    private static int afterDigits(String text, int from) {
        int at = from;
        while (at < text.length() && at - from < MAX_DIGITS && text.charAt(at) >= '0' && text.charAt(at) <= '9') {
            at++;
        }
        return at;
    }
}
