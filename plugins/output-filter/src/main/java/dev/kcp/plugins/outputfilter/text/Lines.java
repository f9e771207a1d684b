package dev.kcp.plugins.outputfilter.text;

import dev.kcp.api.hook.ToolOutput;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Output as a terminal would show it. Lines that an earlier stage took out are gaps here, and so is most of a huge
 * output, which bounds the work and the memory of all that follows.
 */
public final class Lines {
    /** Of an output with more lines, only those that a {@link Skim} finds are held. */
    private static final int MAX_LINES = 40_000;

    private static final Pattern LISTED_FINDING = Pattern.compile("\\d++:\\d++ ++(?:error|warning|✖|⚠)");

    /** Which notes of gaps are read as such. */
    private enum Notes {
        NONE,
        /** Those whose first number is that of their place, as in the runtime's abridgement of a huge output. */
        IN_PLACE,
        ANY;

        /** The gap that the line from {@code start} stands for, if any. */
        @Nullable
        Gap at(String text, int start, int number) {
            if (this == NONE || !text.startsWith("[kcp: ", start)) {
                return null;
            }
            boolean counts = this == ANY
                    || text.startsWith("[kcp: lines " + number + "-", start)
                    || text.startsWith("[kcp: line " + number + " ", start);
            return counts ? Gap.parse(text.substring(start, end(text, start))) : null;
        }
    }

    private final String[] texts;
    private final @Nullable Gap[] gaps;
    private final int[] timestamps;
    private final int[] prefixes;
    private final int[] starts;
    private final int[] numbers;
    private final @Nullable LineKind[] kinds;
    private final boolean failed;
    private int size;
    private int total;
    private boolean numbered = true;

    private Lines(int room, boolean failed) {
        this.texts = new String[room];
        this.gaps = new Gap[room + 1];
        this.timestamps = new int[room];
        this.prefixes = new int[room];
        this.starts = new int[room];
        this.numbers = new int[room];
        this.kinds = new LineKind[room];
        this.failed = failed;
    }

    /** The lines of an output as the command printed it. */
    public static Lines of(String output, boolean failed) {
        return read(output, failed, Notes.NONE);
    }

    /** The lines as the earlier stages left them. */
    public static Lines of(ToolOutput output) {
        boolean changed = !output.text().equals(output.original());
        Lines lines = read(output.text(), output.exitCode() != 0, changed ? Notes.ANY : Notes.IN_PLACE);
        lines.numbered = !changed || lines.total == totalOf(output.original());
        return lines;
    }

    /** How many lines a text has. */
    public static int count(String text) {
        int count = 0;
        for (int at = 0; at < text.length(); at = end(text, at) + 1) {
            count++;
        }
        return count;
    }

    /** The raw lines of a text, in a list that the caller may change. Only a line feed ends a line. */
    public static List<String> split(String text) {
        var lines = new ArrayList<String>();
        for (int at = 0, end; at < text.length(); at = end + 1) {
            end = end(text, at);
            lines.add(text.substring(at, end));
        }
        return lines;
    }

    /** Where the line that begins at {@code start} ends, before its newline. */
    public static int end(String text, int start) {
        int newline = text.charAt(start) == '\n' ? start : text.indexOf('\n', start);
        return newline < 0 ? text.length() : newline;
    }

    /** How many lines an original stands for. */
    private static int totalOf(String original) {
        int total = 0;
        for (int at = 0; at < original.length(); at = end(original, at) + 1) {
            Gap gap = Notes.IN_PLACE.at(original, at, total + 1);
            total += gap == null ? 1 : gap.lines();
        }
        return total;
    }

    private static Lines read(String text, boolean failed, Notes notes) {
        int count = count(text);
        Skim skim = count > MAX_LINES ? new Skim(text, count, failed) : null;
        var lines = new Lines(skim == null ? count : skim.size(), failed);
        int start = 0;
        for (int n = 0; n < count; n++) {
            int held = skim == null ? n : skim.nextHeld(n);
            if (skim != null && held > n) {
                lines.openGap().count(Gap.ERRORS, skim.errorsIn(n, held));
                for (; n < held; n++) {
                    Gap skipped = notes.at(text, start, lines.total + 1);
                    int more = skipped == null ? 1 : skipped.lines();
                    lines.openGap().extend(more);
                    lines.total += more;
                    start = end(text, start) + 1;
                }
            }
            int end = end(text, start);
            Gap gap = notes.at(text, start, lines.total + 1);
            if (gap == null) {
                lines.add(Terminal.clip(Terminal.render(text, start, end)));
            } else {
                lines.openGap().join(gap);
                lines.total += gap.lines();
            }
            start = end + 1;
        }
        return lines;
    }

    /** A copy with gaps in place of those that have a label. Nothing is counted for an empty label. */
    public Lines without(IntFunction<@Nullable String> labels) {
        var rest = new Lines(size, failed);
        for (int line = 0; line <= size; line++) {
            Gap gap = gaps[line];
            if (gap != null) {
                rest.openGap().join(gap);
            }
            String label = line < size ? labels.apply(line) : null;
            if (label != null) {
                rest.openGap().extend(1);
                rest.openGap().count(label, label.isEmpty() ? 0 : 1);
            } else if (line < size) {
                rest.timestamps[rest.size] = timestamps[line];
                rest.prefixes[rest.size] = prefixes[line];
                rest.starts[rest.size] = starts[line];
                rest.numbers[rest.size] = numbers[line];
                rest.kinds[rest.size] = kinds[line];
                rest.texts[rest.size++] = texts[line];
            }
        }
        rest.total = total;
        rest.numbered = numbered;
        return rest;
    }

    /** All of them, with a note for each gap. */
    public String render() {
        var draft = new LineWriter(this);
        all().forEach(draft::show);
        return draft.finish() + "\n";
    }

    private void add(String text) {
        timestamps[size] = Timestamps.end(text);
        int at = Prefix.end(text, timestamps[size]);
        prefixes[size] = at;
        while (at < text.length() && text.charAt(at) <= ' ') {
            at++;
        }
        starts[size] = at;
        numbers[size] = ++total;
        texts[size++] = text;
    }

    private Gap openGap() {
        Gap gap = gaps[size];
        if (gap == null) {
            gap = new Gap();
            gaps[size] = gap;
        }
        return gap;
    }

    /** How many lines are held. Each has an index below this. */
    public int size() {
        return size;
    }

    public String text(int line) {
        return texts[line];
    }

    /** Its text after the timestamp, if it has one. */
    public String body(int line) {
        return texts[line].substring(timestamps[line]);
    }

    /** The job and step before its timestamp, as {@code gh run view --log} prints them; otherwise empty. */
    public String columns(int line) {
        return timestamps[line] == 0 ? "" : texts[line].substring(0, Timestamps.afterColumns(texts[line]));
    }

    /** Whether there is such a line, and its words begin so. */
    public boolean opens(int line, String words) {
        return line >= 0 && line < size && texts[line].startsWith(words, starts[line]);
    }

    /** Whether it is a finding that begins with its line and column, as ESLint lists them under a file's name. */
    public boolean isListedFinding(int line) {
        return indent(line) > 0
                && starts[line] < texts[line].length()
                && Character.isDigit(texts[line].charAt(starts[line]))
                && LISTED_FINDING.matcher(words(line)).lookingAt();
    }

    /** Whether it is an entry in a runner's list of the tests that failed. */
    public boolean namesAFailedTest(int line) {
        return opens(line, "✕ ")
                || opens(line, "× ")
                || opens(line, "rspec ./")
                || (opens(line, "test ") && texts[line].endsWith(" ... FAILED"))
                || ((opens(line, "FAILED ") || opens(line, "ERROR ")) && texts[line].contains(".py::"));
    }

    /** Its number in the whole output, from 1. */
    public int number(int line) {
        return numbers[line];
    }

    /** How many lines the whole output has. */
    public int total() {
        return total;
    }

    public boolean failed() {
        return failed;
    }

    public LineKind kind(int line) {
        LineKind kind = kinds[line];
        if (kind == null) {
            kind = isBlank(line) ? LineKind.BLANK : LineClassifier.kindOf(text(line), failed);
            kinds[line] = kind;
        }
        return kind;
    }

    public boolean isBlank(int line) {
        return prefixes[line] == timestamps[line] && starts[line] == texts[line].length();
    }

    /** Where its words begin, after a logger's prefix and the indentation. */
    public int start(int line) {
        return starts[line];
    }

    /** Its text from there on. */
    public String words(int line) {
        return text(line).substring(start(line));
    }

    /** How many spaces and tabs stand before its words. */
    public int indent(int line) {
        return starts[line] - prefixes[line];
    }

    public boolean isFrame(int line) {
        return Frames.isFrame(text(line), start(line));
    }

    /** What is missing just before a line, or, for {@link #size}, at the end. */
    public @Nullable Gap gapBefore(int line) {
        return gaps[line];
    }

    /** The note for a gap that ends with the line of this number. */
    public String note(Gap gap, int last) {
        return gap.note(numbered ? last - gap.lines() + 1 : 0);
    }

    /** All indexes, first to last. */
    public IntStream all() {
        return IntStream.range(0, size());
    }
}
