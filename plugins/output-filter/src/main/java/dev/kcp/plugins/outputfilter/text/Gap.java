package dev.kcp.plugins.outputfilter.text;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A run of lines that are not shown, and what they were. Its note is how one stage hands it on to the next. */
public final class Gap {
    /** The label of lines that report an error. Unlike the others, it is never left out of a note. */
    public static final String ERRORS = "with error words";

    /** The label of failed tests whose report repeats that of an earlier test. */
    public static final String SAME_ERROR = "failures with the same error as one above";

    /** About how long a note is. */
    public static final int NOTE_CHARS = 36;

    private static final int MAX_LABELS = 4;
    private static final Pattern NOTE =
            Pattern.compile("\\[kcp: (?:lines? (\\d{1,9})(?:-(\\d{1,9}))?|(\\d{1,9}) lines?) not shown(?:; (.+))?]");
    private static final Pattern COUNT = Pattern.compile("([^,:]+): (\\d{1,9})(?:, |$)");

    private final Map<String, Integer> counts = new LinkedHashMap<>();
    private int lines;

    /** The gap that a line stands for, if it is such a note. */
    static @Nullable Gap parse(String line) {
        Matcher note = NOTE.matcher(line);
        if (!note.matches()) {
            return null;
        }
        var gap = new Gap();
        gap.lines = note.group(3) != null
                ? Integer.parseInt(note.group(3))
                : note.group(2) == null
                        ? 1
                        : Math.max(1, Integer.parseInt(note.group(2)) - Integer.parseInt(note.group(1)) + 1);
        COUNT.matcher(requireNonNullElse(note.group(4), ""))
                .results()
                .forEach(count -> gap.count(count.group(1), Integer.parseInt(count.group(2))));
        return gap;
    }

    /** Makes it longer. */
    public void extend(int more) {
        lines += more;
    }

    /** Notes that it holds so many things of a sort. The label is a plural, without commas or colons. */
    public void count(String label, int more) {
        if (more > 0) {
            counts.merge(label, more, Integer::sum);
        }
    }

    /** Takes in the gap that follows it, as far as its note tells. */
    public void join(Gap next) {
        lines += next.lines;
        next.named().forEach(count -> count(count.getKey(), count.getValue()));
    }

    /** Whether it counts anything under the label. */
    boolean has(String label) {
        return counts.containsKey(label);
    }

    /** Counts under another label what it counted under this one. */
    void relabel(String label, String other) {
        count(other, requireNonNullElse(counts.remove(label), 0));
    }

    public int lines() {
        return lines;
    }

    /** Takes the number of its first line, as {@code kcp show --lines} counts; 0 if that is not known. */
    public String note(int first) {
        // Text.count would group the digits, which parse() could not read back.
        String what = first == 0 ? lines + (lines == 1 ? " line" : " lines") : range(first, first + lines - 1);
        var labels = new StringJoiner(", ", "; ", "").setEmptyValue("");
        named().forEach(count -> labels.add(count.getKey() + ": " + count.getValue()));
        return "[kcp: " + what + " not shown" + labels + "]";
    }

    /** Such as "line 3" or "lines 3-9". */
    public static String range(int first, int last) {
        return first == last ? "line " + first : "lines " + first + "-" + last;
    }

    private List<Map.Entry<String, Integer>> named() {
        var all = new ArrayList<>(counts.entrySet());
        all.sort(Comparator.comparingInt(
                count -> count.getKey().equals(ERRORS) ? Integer.MIN_VALUE : -count.getValue()));
        return all.subList(0, Math.min(all.size(), MAX_LABELS));
    }
}
