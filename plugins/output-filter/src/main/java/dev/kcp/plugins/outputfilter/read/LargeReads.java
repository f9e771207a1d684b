package dev.kcp.plugins.outputfilter.read;

import dev.kcp.api.hook.ToolCall;
import dev.kcp.plugins.outputfilter.choose.Budget;
import dev.kcp.plugins.outputfilter.choose.Selection;
import dev.kcp.plugins.outputfilter.digest.JsonDigest;
import dev.kcp.plugins.outputfilter.policy.FilterInput;
import dev.kcp.plugins.outputfilter.policy.Level;
import dev.kcp.plugins.outputfilter.records.Outliers;
import dev.kcp.plugins.outputfilter.text.Gap;
import dev.kcp.plugins.outputfilter.text.LineKind;
import dev.kcp.plugins.outputfilter.text.Lines;
import dev.kcp.plugins.outputfilter.text.Terminal;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/**
 * Cuts a whole-file Read of a large file to its first lines, which keep their numbers, and notes on the rest, in which
 * each line of the file has its number written before it.
 */
public final class LargeReads {
    /** The runtime hands the notes over as context, of which the client takes 10,000 characters. */
    public static final int MAX_NOTES = 9_000;

    private static final int MAX_ROW_LENGTH = 320;

    private final FilterInput input;
    private final String path;
    private final Lines lines;

    private LargeReads(FilterInput input, String path) {
        this.input = input;
        this.path = path;
        this.lines = Lines.of(input.text(), false);
    }

    /** Whether the call reads a file without an offset or a limit. */
    public static boolean readsAWholeFile(ToolCall call) {
        return call.kind() == ToolCall.Kind.READ
                && !call.input().containsKey("offset")
                && !call.input().containsKey("limit");
    }

    /** Takes what the user and the agent were last looking for. */
    public static Optional<String> cut(FilterInput input, String question) {
        int size = input.text().length();
        if (!readsAWholeFile(input.output().call()) || !input.isUntouched() || size <= 2 * input.size()) {
            return Optional.empty();
        }
        String path = input.output().call().subject();
        FileKind kind = FileKind.of(path, input.text());
        // The rows of a log or a table are the answer, so at the level safe they go only from a much larger file.
        if (input.isAnswer() && (kind == FileKind.DATA || kind == FileKind.LOG) && size <= 4 * input.size()) {
            return Optional.empty();
        }
        int forRows = Math.min(input.isAnswer() ? input.size() * 3 / 2 : input.size(), MAX_NOTES * 2 / 3);
        Optional<String> shape = kind == FileKind.DATA ? JsonDigest.ofFile(input.text(), forRows) : Optional.empty();
        // JSON that is no list of records is a config or a text that someone edits.
        boolean written = kind == FileKind.SOURCE
                || (shape.isEmpty()
                        && kind == FileKind.DATA
                        && FileKind.nameOf(path).endsWith(".json")
                        && Lines.count(input.text()) > 1);
        // Most source files that are cut are read again, and a fold takes them out later anyway. So only a very large
        // one is.
        if (written && (input.level() != Level.MAX || size <= 16 * input.size())) {
            return Optional.empty();
        }
        return Optional.of(new LargeReads(input, path).render(written ? FileKind.SOURCE : kind, shape, question))
                .filter(input::isWorthIt);
    }

    private String render(FileKind kind, Optional<String> shape, String question) {
        String file = input.text();
        int headChars = switch (kind) {
            case SOURCE -> file.length() / 20;
            case DATA -> input.size() / 3;
            case LOG, LOCK, GENERATED -> input.size() / 8;
        };
        String head = file.substring(0, file.lastIndexOf('\n', Math.min(headChars, MAX_NOTES)) + 1);
        int shown = Lines.count(head);
        var excerpt = new Excerpt(
                lines,
                shown,
                Math.min(
                        MAX_NOTES - shape.map(String::length).orElse(0),
                        switch (kind) {
                            case SOURCE -> file.length() / 4;
                            case LOG -> input.size();
                            case DATA -> input.isAnswer() ? input.size() : input.size() / 2;
                            case LOCK, GENERATED -> input.size() / 2;
                        }));
        String what = switch (kind) {
            case LOG -> log(excerpt);
            case LOCK -> packages(excerpt, question);
            case DATA -> shape.isPresent() ? end(excerpt) : rows(excerpt);
            case GENERATED, SOURCE -> new SourceOverview(lines, Outline.of(path, lines), excerpt).fill(question);
        };
        var text = new StringJoiner("\n", head, "");
        text.add("[kcp: %s not shown. A Read with offset and limit gives any of them]"
                .formatted(Gap.range(shown + 1, lines.total())));
        shape.ifPresent(text::add);
        text.add("[kcp: from %s, %s; each line follows its number]"
                .formatted(Terminal.inNote(path.substring(path.lastIndexOf('/') + 1), 80), what));
        excerpt.entries().forEach(text::add);
        return text.toString();
    }

    /** The budget leaves room for the numbers. */
    private String log(Excerpt excerpt) {
        int room = excerpt.room() * 7 / 8;
        var selection = new Selection(lines, _ -> false, new Budget(room / 2, room, Integer.MAX_VALUE, 0));
        excerpt.add(IntStream.of(lines.size() - 1), Excerpt.WHOLE);
        excerpt.add(lines.all().filter(selection::has), Excerpt.WHOLE);
        excerpt.add(oddRows().stream().mapToInt(Integer::intValue), Excerpt.WHOLE);
        int[] errors =
                lines.all().filter(line -> lines.kind(line) == LineKind.ERROR).toArray();
        return errors.length == 0 || lines.size() < lines.total()
                ? "some lines and the end"
                : "some lines and the end, with %d of the %d that have error words"
                        .formatted(IntStream.of(errors).filter(excerpt::has).count(), errors.length);
    }

    private String rows(Excerpt excerpt) {
        end(excerpt);
        List<Integer> odd = oddRows();
        excerpt.add(odd.stream().mapToInt(Integer::intValue), MAX_ROW_LENGTH);
        long shown = odd.stream().filter(excerpt::has).count();
        return "the last rows"
                + (shown == 0
                        ? ""
                        : ", and %d of the %d found with a rare value or a far-off number"
                                .formatted(shown, odd.size()));
    }

    /** The lines that stand out from the others by one of their cells, the oddest first. The first may be a header. */
    private List<Integer> oddRows() {
        var outliers = new Outliers(lines.size());
        lines.all().skip(1).forEach(line -> outliers.addCells(line, lines.text(line)));
        double[] scores = outliers.scores();
        return lines.all()
                .filter(line -> scores[line] >= Outliers.ODD)
                .boxed()
                .sorted(Comparator.comparingDouble(line -> -scores[line]))
                .toList();
    }

    private String packages(Excerpt excerpt, String question) {
        List<LockFiles.Entry> packages = LockFiles.packages(lines);
        String asked = question.toLowerCase(Locale.ROOT);
        long listed = packages.stream()
                .sorted(Comparator.comparing(
                        entry -> !asked.contains(entry.name().toLowerCase(Locale.ROOT))))
                .takeWhile(entry -> excerpt.note(
                        entry.line(),
                        "line " + lines.number(entry.line()) + ", " + (entry.name() + " " + entry.version()).strip()))
                .count();
        return packages.isEmpty() ? end(excerpt) : listed + " of its " + packages.size() + " packages";
    }

    private String end(Excerpt excerpt) {
        excerpt.add(lines.all().skip(Math.max(0, lines.size() - 3)), MAX_ROW_LENGTH);
        return "the end";
    }
}
