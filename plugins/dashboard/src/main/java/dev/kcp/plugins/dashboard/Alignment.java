package dev.kcp.plugins.dashboard;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Which lines of an original the model was shown. A shown line is the original's, word for word, or kcp's own, so this
 * needs no search for the best match. Where lines repeat, the notes of gaps tell which of them was meant.
 */
final class Alignment {
    private static final Pattern GAP =
            Pattern.compile("\\[kcp: (?:lines? (?:\\d{1,9}-)?(?<last>\\d{1,9})|(?<count>\\d{1,9}) lines?) not shown");

    /** An excerpt of a file gives each line after its number. */
    private static final Pattern NUMBER = Pattern.compile("^(\\d{1,9}):");

    /**
     * Lines of the original beside the shown lines that stand in their place. Each range excludes its end.
     *
     * @param same whether they are the same lines
     */
    record Hunk(boolean same, int from, int to, int shownFrom, int shownTo) {}

    private final Map<String, List<Integer>> places = new HashMap<>();
    private final BitSet kept = new BitSet();
    private final List<Hunk> hunks = new ArrayList<>();
    private int next = 1;
    private int nextShown = 1;

    Alignment(Lines original, Lines shown) {
        for (int n = 1; n <= shown.count(); n++) {
            places.put(shown.get(n).strip(), new ArrayList<>());
            places.put(unnumbered(shown.get(n)), new ArrayList<>());
        }
        for (int n = 1; n <= original.count(); n++) {
            List<Integer> wanted = places.get(original.get(n).strip());
            if (wanted != null) {
                wanted.add(n);
            }
        }
        long earliest = 1;
        for (int n = 1; n <= shown.count(); n++) {
            Matcher gap = GAP.matcher(shown.get(n));
            int place = gap.lookingAt() ? 0 : find(shown.get(n), Math.clamp(earliest, next, Integer.MAX_VALUE));
            if (gap.hasMatch()) {
                earliest = gap.group("last") == null
                        ? earliest + Integer.parseInt(gap.group("count"))
                        : Integer.parseInt(gap.group("last")) + 1L;
            } else if (place >= next) {
                match(place, n);
                earliest = next;
            } else if (place > 0) {
                kept.set(place);
            }
        }
        differUpTo(original.count() + 1, shown.count() + 1);
    }

    /** All lines of both texts, in order. */
    List<Hunk> hunks() {
        return List.copyOf(hunks);
    }

    /** Whether a line of the original was shown, in its place or in another. */
    boolean isKept(int number) {
        return kept.get(number);
    }

    int keptCount() {
        return kept.cardinality();
    }

    /** Finds a line in the original: its first place from {@code earliest} on, or else its last before that, or 0. */
    private int find(String line, int earliest) {
        List<Integer> verbatim = places.getOrDefault(line.strip(), List.of());
        List<Integer> all = verbatim.isEmpty() ? places.getOrDefault(unnumbered(line), List.of()) : verbatim;
        Matcher number = NUMBER.matcher(line);
        if (verbatim.isEmpty()
                && number.find()
                && Collections.binarySearch(all, Integer.valueOf(number.group(1))) >= 0) {
            return Integer.parseInt(number.group(1));
        }
        int index = Collections.binarySearch(all, earliest);
        int place = all.isEmpty() ? 0 : all.get(Math.min(all.size() - 1, index < 0 ? -index - 1 : index));
        // Blank lines are all alike, so one matches only in the very next place.
        return line.isBlank() && place != earliest ? 0 : place;
    }

    private static String unnumbered(String line) {
        return NUMBER.matcher(line).replaceFirst("").strip();
    }

    private void match(int place, int shownPlace) {
        differUpTo(place, shownPlace);
        Hunk run = !hunks.isEmpty() && hunks.getLast().same()
                ? hunks.removeLast()
                : new Hunk(true, place, place, shownPlace, shownPlace);
        next = place + 1;
        nextShown = shownPlace + 1;
        kept.set(place);
        hunks.add(new Hunk(true, run.from(), next, run.shownFrom(), nextShown));
    }

    private void differUpTo(int place, int shownPlace) {
        if (place > next || shownPlace > nextShown) {
            hunks.add(new Hunk(false, next, place, nextShown, shownPlace));
        }
    }
}
