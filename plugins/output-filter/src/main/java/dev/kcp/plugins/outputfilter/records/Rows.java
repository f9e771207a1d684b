package dev.kcp.plugins.outputfilter.records;

import static java.util.stream.Collectors.joining;

import dev.kcp.api.hook.ToolOutput;
import dev.kcp.plugins.outputfilter.text.Gap;
import dev.kcp.plugins.outputfilter.text.LineKind;
import dev.kcp.plugins.outputfilter.text.Lines;
import dev.kcp.plugins.outputfilter.text.Terminal;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The lines of an answer. Unlike {@link Lines}, it holds long lines whole.
 *
 * @param numbered whether the rows' numbers are those of the original, which another plugin's stage may have changed
 */
record Rows(List<Row> all, boolean numbered) {
    private static final Pattern MARKER = Pattern.compile("\\[kcp: lines? (\\d{1,9})(?:-(\\d{1,9}))? not shown[;\\]]");

    /** The branches of a tree, as Gradle, Maven, npm, cargo and {@code tree} draw them. */
    private static final Pattern BRANCHES = Pattern.compile("[│| \u00a0]*+[├└+\\\\`|]?[─-][─┬-]*+ (?=\\S)");

    /** Reads an output. {@code lines} must be its text as {@link Lines#of(String, boolean)} reads a success. */
    static Rows of(ToolOutput output, Lines lines) {
        String text = output.text();
        int[] starts = lineStarts(text);
        int[] lasts = lastNumbers(text, starts);
        var rows = new ArrayList<Row>(lines.size());
        int previous = 0;
        for (int line = 0; line < lines.size(); line++) {
            int index = lines.number(line);
            if (index > previous + 1) {
                int first = lasts[previous] + 1;
                String marker = "[kcp: " + Gap.range(first, lasts[index - 1]) + " not shown]";
                rows.add(Row.marker(marker, first, lasts[index - 1], Row.Type.GAP));
            }
            String shown = lines.text(line).contains("[kcp: ")
                    ? Terminal.render(text.substring(starts[index - 1], Lines.end(text, starts[index - 1])))
                    : lines.text(line);
            rows.add(row(shown, lasts[index - 1] + 1, lasts[index], lines.kind(line)));
            previous = index;
        }
        String original = output.original();
        return new Rows(
                rows, text.equals(original) || last(lasts) == last(lastNumbers(original, lineStarts(original))));
    }

    /** Writes the marker for a run of rows. {@code detail} says what they were, and may be empty. */
    String marker(List<Row> run, String detail) {
        int first = run.getFirst().first();
        int last = run.getLast().last();
        String lines = numbered ? Gap.range(first, last) : last == first ? "1 line" : last - first + 1 + " lines";
        return "[kcp: " + lines + " not shown" + (detail.isEmpty() ? "" : "; " + detail) + "]";
    }

    static int size(List<Row> rows) {
        int size = 0;
        for (int at = 0; at < rows.size(); at++) {
            size += rows.get(at).size();
        }
        return size;
    }

    /** The first rows that have words. */
    static List<Row> withWords(List<Row> rows, int limit) {
        if (rows.size() == 1 && rows.getFirst().hasWords()) {
            return rows;
        }
        return rows.stream().filter(Row::hasWords).limit(limit).toList();
    }

    static String join(List<Row> rows) {
        return rows.size() == 1
                ? rows.getFirst().text()
                : rows.stream().map(Row::text).collect(joining("\n"));
    }

    private static Row row(String text, int first, int last, LineKind kind) {
        if (text.startsWith("[kcp: ") && MARKER.matcher(text).lookingAt()) {
            return Row.marker(text, first, last, text.endsWith("not shown]") ? Row.Type.GAP : Row.Type.NOISE);
        }
        int prefix = text.startsWith("[INFO] ") || text.startsWith("[info] ") ? "[INFO] ".length() : 0;
        int start = prefix;
        while (start < text.length() && text.charAt(start) <= ' ') {
            start++;
        }
        int depth = start - prefix;
        if (text.startsWith("- ", start)) {
            // A YAML list stands at the depth of its parent, and the fields of its items two further in.
            return new Row(text, first, last, text.substring(start), depth + 1, kind, Row.Type.LINE);
        }
        if (start < text.length() && "│|├└+\\`".indexOf(text.charAt(start)) >= 0) {
            Matcher branches = BRANCHES.matcher(text.replace("|-", "+-")).region(prefix, text.length());
            start = branches.lookingAt() ? branches.end() : start;
        }
        return new Row(text, first, last, text.substring(start), start - prefix, kind, Row.Type.LINE);
    }

    private static int[] lineStarts(String text) {
        var starts = new int[Lines.count(text)];
        for (int line = 1; line < starts.length; line++) {
            starts[line] = Lines.end(text, starts[line - 1]) + 1;
        }
        return starts;
    }

    /**
     * Gives, for each count of the text's lines, how many lines of the original they stand for. A marker counts as the
     * lines that it names only if its first number fits its place, since a program may print such a line too.
     */
    private static int[] lastNumbers(String text, int[] starts) {
        var lasts = new int[starts.length + 1];
        Matcher marker = MARKER.matcher(text);
        for (int line = 0; line < starts.length; line++) {
            int number = lasts[line] + 1;
            boolean isRange = text.startsWith("[kcp: ", starts[line])
                    && marker.region(starts[line], text.length()).lookingAt()
                    && marker.group(2) != null
                    && Integer.parseInt(marker.group(1)) == number;
            lasts[line + 1] = isRange ? Math.max(number, Integer.parseInt(marker.group(2))) : number;
        }
        return lasts;
    }

    private static int last(int[] numbers) {
        return numbers[numbers.length - 1];
    }
}
