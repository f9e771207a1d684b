package dev.kcp.plugins.transcriptindex.exchange;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Tells which lines of a file, as it is now, a replacement wrote. White space and blank lines do not count. */
final class LineMatcher {
    /** How many lines on each side are compared, to tell one place from another. */
    private static final int CONTEXT = 10;
    /** With fewer letters and digits, a stretch of code could be anyone's. */
    private static final int MIN_WEIGHT = 16;

    /** A lower bound will do for a line that the file has only once. */
    private static final int MIN_UNIQUE_WEIGHT = 10;

    private static final int MAX_DIFF_CELLS = 4_000_000;
    private static final Pattern SPACE = Pattern.compile("[\\s\\uFEFF]++");

    /** The lines that are not blank, without white space, and the number of each. */
    private final List<String> lines = new ArrayList<>();

    private final List<Integer> numbers = new ArrayList<>();
    private final List<Integer> asked;

    /** Takes the file's lines, and the first and last that are asked about, from 1. Blank ones stand for the next. */
    LineMatcher(List<String> file, int first, int last) {
        for (int at = 0; at < file.size(); at++) {
            String line = squeezed(file.get(at));
            if (!line.isEmpty()) {
                lines.add(line);
                numbers.add(at + 1);
            }
        }
        int from = Math.min(lines.size() - 1, (int)
                numbers.stream().filter(number -> number < first).count());
        asked = IntStream.range(Math.max(0, from), lines.size())
                .takeWhile(at -> at == from || numbers.get(at) <= last)
                .boxed()
                .toList();
    }

    /** The numbers of those of the lines asked about that it wrote. */
    SortedSet<Integer> writtenBy(Replacement replacement) {
        List<String> after = linesOf(replacement.after());
        var written = new TreeSet<Integer>();
        added(linesOf(replacement.before()), after).stream().forEach(own -> {
            List<Integer> candidates =
                    asked.stream().filter(at -> matches(after, own, at)).toList();
            if (!candidates.isEmpty()) {
                places(after, own).stream().filter(candidates::contains).forEach(at -> written.add(numbers.get(at)));
            }
        });
        return written;
    }

    /** Where a line of new text stands now: where most of its neighbours agree, if enough do. */
    private List<Integer> places(List<String> after, int own) {
        int best = 0;
        int occurrences = 0;
        var places = new ArrayList<Integer>();
        for (int at = 0; at < lines.size(); at++) {
            int agreed = agreement(after, own, at);
            occurrences += Math.min(1, agreed);
            if (agreed > best) {
                best = agreed;
                places.clear();
            }
            if (agreed == best && agreed > 0) {
                places.add(at);
            }
        }
        boolean isWhole =
                best == weight(after.subList(Math.max(0, own - CONTEXT), Math.min(after.size(), own + CONTEXT + 1)));
        boolean isDistinctive = best >= (occurrences == 1 ? MIN_UNIQUE_WEIGHT : MIN_WEIGHT);
        // One edit may have replaced every occurrence, but then each has all of its text.
        return (places.size() == 1 ? isDistinctive || isWhole : isDistinctive && isWhole) ? places : List.of();
    }

    /** The weight of the run of lines that are the same around both; 0 if they differ themselves. */
    private int agreement(List<String> after, int own, int at) {
        if (!matches(after, own, at)) {
            return 0;
        }
        int above = 0;
        while (above < CONTEXT && matches(after, own - above - 1, at - above - 1)) {
            above++;
        }
        int below = 0;
        while (below < CONTEXT && matches(after, own + below + 1, at + below + 1)) {
            below++;
        }
        return weight(after.subList(own - above, own + below + 1));
    }

    /** New text may begin and end inside a line. */
    private boolean matches(List<String> after, int own, int at) {
        if (own < 0 || own >= after.size() || at < 0 || at >= lines.size()) {
            return false;
        }
        String line = lines.get(at);
        String text = after.get(own);
        return line.equals(text)
                || (text.chars().anyMatch(Character::isLetterOrDigit)
                        && (after.size() == 1
                                ? line.contains(text)
                                : own == 0 ? line.endsWith(text) : own == after.size() - 1 && line.startsWith(text)));
    }

    /** Each line counts one, and each letter and digit. */
    private static int weight(List<String> run) {
        return run.size()
                + (int) run.stream()
                        .flatMapToInt(String::chars)
                        .filter(Character::isLetterOrDigit)
                        .count();
    }

    /** The lines of the new text that are outside a longest common subsequence with the old. */
    private static BitSet added(List<String> before, List<String> after) {
        var added = new BitSet();
        if ((long) before.size() * after.size() > MAX_DIFF_CELLS) {
            Set<String> old = Set.copyOf(before);
            IntStream.range(0, after.size()).forEach(at -> added.set(at, !old.contains(after.get(at))));
            return added;
        }
        int[][] common = new int[before.size() + 1][after.size() + 1];
        for (int old = before.size() - 1; old >= 0; old--) {
            for (int now = after.size() - 1; now >= 0; now--) {
                common[old][now] = before.get(old).equals(after.get(now))
                        ? common[old + 1][now + 1] + 1
                        : Math.max(common[old + 1][now], common[old][now + 1]);
            }
        }
        added.set(0, after.size());
        for (int old = 0, now = 0; old < before.size() && now < after.size(); ) {
            if (before.get(old).equals(after.get(now))) {
                added.clear(now++);
                old++;
            } else if (common[old + 1][now] >= common[old][now + 1]) {
                old++;
            } else {
                now++;
            }
        }
        return added;
    }

    private static List<String> linesOf(String text) {
        return text.lines()
                .map(LineMatcher::squeezed)
                .filter(line -> !line.isEmpty())
                .toList();
    }

    private static String squeezed(String line) {
        return SPACE.matcher(line).replaceAll("");
    }
}
