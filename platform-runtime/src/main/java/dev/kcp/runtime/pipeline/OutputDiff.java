package dev.kcp.runtime.pipeline;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * How a stage changed some output. Lines are compared whole and without their order, which takes linear time.
 *
 * @param removed the lines that are gone
 * @param added the lines that are new
 * @param output all that the stage left
 */
public record OutputDiff(int charsBefore, int charsAfter, Lines removed, Lines added, String output) {
    private static final int SAMPLES = 5;

    /** How many lines there are, and the first few. */
    public record Lines(long count, List<String> first) {}

    static OutputDiff between(String before, String after) {
        Map<String, Integer> unmatched = new HashMap<>();
        after.lines().forEach(line -> unmatched.merge(line, 1, Integer::sum));
        Lines removed = lines(before, line -> !take(unmatched, line));
        Lines added = lines(after, line -> take(unmatched, line));
        return new OutputDiff(before.length(), after.length(), removed, added, after);
    }

    private static boolean take(Map<String, Integer> counts, String line) {
        int left = counts.getOrDefault(line, 0);
        if (left > 0) {
            counts.put(line, left - 1);
        }
        return left > 0;
    }

    private static Lines lines(String text, Predicate<String> wanted) {
        var first = new ArrayList<String>();
        long count = 0;
        for (Iterator<String> lines = text.lines().iterator(); lines.hasNext(); ) {
            String line = lines.next();
            if (wanted.test(line) && count++ < SAMPLES) {
                first.add(line);
            }
        }
        return new Lines(count, first);
    }
}
