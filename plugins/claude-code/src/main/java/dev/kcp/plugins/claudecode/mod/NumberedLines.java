package dev.kcp.plugins.claudecode.mod;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * The result of a Read, in which the client has put a number before each line.
 *
 * @param before the client's words before the file's text, and {@code after} those after it
 * @param numbers what stands before each line
 */
record NumberedLines(String before, List<String> numbers, List<String> lines, String after) {
    private static final Pattern NUMBER = Pattern.compile(" *+(\\d{1,9})(?:[\\t→]|$)");

    /** Empty if the text has no numbered line. */
    static Optional<NumberedLines> parse(String text) {
        var numbers = new ArrayList<String>();
        var lines = new ArrayList<String>();
        int start = 0;
        int end = 0;
        int last = 0;
        Matcher number = NUMBER.matcher(text);
        for (int at = 0; at < text.length(); ) {
            int lineEnd = text.indexOf('\n', at);
            lineEnd = lineEnd < 0 ? text.length() : lineEnd;
            if (number.region(at, lineEnd).lookingAt()
                    && (lines.isEmpty() || Integer.parseInt(number.group(1)) == last + 1)) {
                start = lines.isEmpty() ? at : start;
                end = lineEnd;
                last = Integer.parseInt(number.group(1));
                numbers.add(number.group());
                lines.add(text.substring(number.end(), lineEnd));
            } else if (!lines.isEmpty()) {
                break;
            }
            at = lineEnd + 1;
        }
        return lines.isEmpty()
                ? Optional.empty()
                : Optional.of(new NumberedLines(text.substring(0, start), numbers, lines, text.substring(end)));
    }

    /** The file's text. */
    String content() {
        return String.join("\n", lines);
    }

    /**
     * Changed text, whose last line is kcp's closing line, with the true number before each line that is surely the file's.
     * If it has as many lines as the file, they are the file's, changed in place.
     */
    String number(String changed) {
        List<String> shown = List.of(changed.split("\n", -1));
        int count = shown.size() - 1;
        boolean inPlace = count == lines.size() - (lines.getLast().isEmpty() ? 1 : 0);
        int[] sources = inPlace ? IntStream.range(0, count).toArray() : align(shown.subList(0, count));
        var text = new StringBuilder();
        for (int at = 0; at < count; at++) {
            text.append(sources[at] < 0 ? "" : numbers.get(sources[at]))
                    .append(shown.get(at))
                    .append('\n');
        }
        return text.append(shown.getLast()).toString();
    }

    /**
     * For each line, the file's line that it is, or -1. As in a patience diff, the start and the lines that the file has once
     * are anchors, and runs of equal lines grow from them.
     */
    private int[] align(List<String> shown) {
        var places = new HashMap<String, Integer>();
        for (int at = 0; at < lines.size(); at++) {
            places.merge(lines.get(at), at, (_, _) -> -1);
        }
        int[] sources =
                shown.stream().mapToInt(line -> places.getOrDefault(line, -1)).toArray();
        for (int at = 0; at < sources.length; at++) {
            int next = at == 0 ? 0 : sources[at - 1] < 0 ? lines.size() : sources[at - 1] + 1;
            if (sources[at] < 0 && next < lines.size() && lines.get(next).equals(shown.get(at))) {
                sources[at] = next;
            }
        }
        for (int at = sources.length - 2; at >= 0; at--) {
            int previous = sources[at + 1] - 1;
            if (sources[at] < 0 && previous >= 0 && lines.get(previous).equals(shown.get(at))) {
                sources[at] = previous;
            }
        }
        return sources;
    }
}
