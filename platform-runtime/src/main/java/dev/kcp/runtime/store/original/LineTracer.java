package dev.kcp.runtime.store.original;

import dev.kcp.api.monitor.Monitor.ShownLine;
import dev.kcp.api.text.Ansi;
import dev.kcp.runtime.store.large.RawOutput;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds, while a cut is made and nothing is masked yet, the line of the output that each shown line came from. Stages hand on
 * only text. Their notes of gaps say where they went on, so a line is nearly always the next one, and is merely confirmed.
 * The whole output is searched only for a line that is not found whole nearby.
 */
final class LineTracer {
    private static final String NOTE = "[kcp: ";
    private static final Pattern GAP = Pattern.compile(
            "\\[kcp: (?:lines? (?:\\d{1,9}-)?(?<last>\\d{1,9}) (?:not shown|as before)|(?<count>\\d{1,9}) lines? not shown)");

    /** An excerpt of a file gives each line after its number. */
    private static final Pattern NUMBER = Pattern.compile("(\\d{1,9}):");

    private static final Pattern CLIP = Pattern.compile(" \\[kcp: \\d++ characters not shown] ");

    /** How many lines are tried in turn. Blank lines and noise are dropped without a note. */
    private static final int LOOKAHEAD = 16;

    /** A shorter piece of a line could be there by chance. */
    private static final int MIN_PART_CHARS = 8;

    /** A line that may have been clipped is looked up by its start. */
    private static final int MAX_KEY_CHARS = 200;

    private enum Match {
        NONE,
        PART,
        WHOLE
    }

    private final String output;
    private final List<String> shown;

    /** Where each line of the output begins, and then where the next would. Lines are indexed from 0. */
    private final int[] starts;

    /** The true number of each line of an abridgement; empty if the output is whole. */
    private final int[] numbers;

    /** The lines that were tried, by index. One may be megabytes long, and be tried for each line of its digest. */
    private final Map<Integer, List<String>> tried = new HashMap<>();

    private final int size;
    private @Nullable Places places;
    private int next;

    private LineTracer(String output, boolean isAbridged, String shown) {
        this.output = output;
        this.shown = ShownText.split(shown);
        size = (int) RawOutput.linesIn(output);
        starts = new int[size + 1];
        for (int line = 0; line < size; line++) {
            int end = output.indexOf('\n', starts[line]);
            starts[line + 1] = (end < 0 ? output.length() : end) + 1;
        }
        numbers = new int[isAbridged ? size : 0];
        for (int line = 0, number = 0; line < numbers.length; line++) {
            Matcher gap = GAP.matcher(output).region(starts[line], starts[line + 1] - 1);
            number = Math.max(
                    number + 1, gap.lookingAt() && gap.group("last") != null ? Integer.parseInt(gap.group("last")) : 0);
            numbers[line] = number;
        }
    }

    /** Takes the output as the stages got it, and what they left of it. */
    static List<ShownLine> trace(String output, boolean isAbridged, String shown) {
        return new LineTracer(output, isAbridged, shown).trace();
    }

    private List<ShownLine> trace() {
        var traced = new ArrayList<ShownLine>();
        shown.forEach(line -> traced.add(trace(line)));
        // Blank lines are all alike. One that was not the next line belongs to the line after it.
        var taken = traced.stream().map(ShownLine::source).collect(Collectors.toCollection(HashSet::new));
        for (int at = traced.size() - 2; at >= 0; at--) {
            ShownLine line = traced.get(at);
            int before = indexOf(traced.get(at + 1).source()) - 1;
            if (line.source() == 0
                    && line.text().isBlank()
                    && before >= 0
                    && match(before, "") == Match.WHOLE
                    && taken.add(numberOf(before))) {
                traced.set(at, new ShownLine(line.text(), numberOf(before), false, false));
            }
        }
        return traced;
    }

    private ShownLine trace(String line) {
        String text = visible(line);
        Matcher gap = GAP.matcher(text);
        if (gap.lookingAt() && (numbers.length > 0 || match(next, text) == Match.NONE)) {
            skip(gap);
            return new ShownLine(line, 0, false, false);
        }
        Matcher number = NUMBER.matcher(text);
        if (match(next, text) != Match.WHOLE && number.lookingAt()) {
            int named = indexOf(Integer.parseInt(number.group(1)));
            Match match = match(named, text.substring(number.end()).strip());
            if (match != Match.NONE) {
                return take(line, named, match);
            }
        }
        int found = find(text);
        return found < 0 ? new ShownLine(line, 0, false, false) : take(line, found, match(found, text));
    }

    private void skip(Matcher gap) {
        next = gap.group("last") != null
                ? indexOf(Integer.parseInt(gap.group("last")) + 1)
                : next < size ? indexOf(numberOf(next) + Integer.parseInt(gap.group("count"))) : size;
    }

    private ShownLine take(String line, int index, Match match) {
        next = Math.max(next, index + 1);
        return new ShownLine(line, numberOf(index), match != Match.WHOLE, false);
    }

    /** The index of the line, or -1. */
    private int find(String text) {
        Match atNext = match(next, text);
        if (atNext == Match.WHOLE) {
            return next;
        }
        if (text.isEmpty() || text.startsWith(NOTE)) {
            return endsWith(next, text) ? next : -1;
        }
        int part = atNext == Match.PART || endsWith(next, text) ? next : -1;
        for (int index = next + 1; index < Math.min(size, next + LOOKAHEAD); index++) {
            Match match = match(index, text);
            if (match == Match.WHOLE) {
                return index;
            }
            part = part < 0 && match == Match.PART ? index : part;
        }
        if (part >= 0 && text.contains(NOTE)) {
            return part;
        }
        if (places == null) {
            places = new Places();
        }
        int far = places.find(text);
        return part < 0 || (far >= next && match(far, text) == Match.WHOLE) ? far : part;
    }

    /** Whether the text, however short, is what follows a line's columns, such as a time. */
    private boolean endsWith(int index, String text) {
        return index < size && !text.isEmpty() && statesOf(index).getLast().endsWith(" " + text);
    }

    private Match match(int index, String text) {
        if (index >= size) {
            return Match.NONE;
        }
        List<String> states = statesOf(index);
        if (states.contains(text)) {
            return Match.WHOLE;
        }
        String[] pieces = text.contains(NOTE) ? CLIP.split(text, -1) : new String[] {text};
        boolean isPart = text.length() >= MIN_PART_CHARS
                && states.stream()
                        .anyMatch(state -> pieces.length == 1
                                ? state.startsWith(text) || state.endsWith(text)
                                : Stream.of(pieces).allMatch(state::contains));
        return isPart ? Match.PART : Match.NONE;
    }

    private List<String> statesOf(int index) {
        return tried.computeIfAbsent(index, _ -> states(lineAt(index)));
    }

    private String lineAt(int index) {
        return output.substring(starts[index], starts[index + 1] - 1);
    }

    /** What a line has looked like, stripped, as a carriage return drew over it. There is always one. */
    private static List<String> states(String raw) {
        String line = Ansi.render(raw).strip();
        return line.indexOf('\r') < 0
                ? List.of(line)
                : Stream.of(line.split("\r", -1))
                        .map(String::strip)
                        .filter(state -> !state.isEmpty())
                        .toList();
    }

    private static String visible(String line) {
        return states(line).getLast();
    }

    private int numberOf(int index) {
        return numbers.length == 0 ? index + 1 : numbers[index];
    }

    /** The first line whose number is at least this. */
    private int indexOf(int number) {
        int found = numbers.length == 0 ? Math.clamp(number - 1L, 0, size) : Arrays.binarySearch(numbers, number);
        return found < 0 ? -found - 1 : found;
    }

    /** Where the output has each shown line. Equal lines are chained, so all look-ups together take linear time. */
    private final class Places {
        private final Map<String, Integer> first = new HashMap<>();
        private final int[] following = new int[size];

        Places() {
            shown.forEach(line -> first.put(keyOf(visible(line)), -1));
            for (int index = size - 1; index >= 0; index--) {
                for (String state : states(lineAt(index)).reversed()) {
                    Integer later = first.replace(keyOf(state), index);
                    if (later != null) {
                        following[index] = later;
                        break;
                    }
                }
            }
        }

        /** Its first place from the next line on, or else its last before that, or -1. */
        int find(String text) {
            int index = first.getOrDefault(keyOf(text), -1);
            while (index >= 0 && index < next && following[index] >= 0) {
                index = following[index];
            }
            first.put(keyOf(text), index);
            for (int tries = 0; index >= 0 && tries < LOOKAHEAD; tries++, index = following[index]) {
                if (match(index, text) != Match.NONE) {
                    return index;
                }
            }
            return -1;
        }

        private static String keyOf(String line) {
            return line.length() <= MAX_KEY_CHARS ? line : line.substring(0, MAX_KEY_CHARS);
        }
    }
}
