package dev.kcp.plugins.outputfilter.choose;

import dev.kcp.plugins.outputfilter.text.LineKind;
import dev.kcp.plugins.outputfilter.text.Lines;
import dev.kcp.plugins.outputfilter.text.Report;
import dev.kcp.plugins.outputfilter.text.Reports;
import dev.kcp.plugins.outputfilter.text.Template;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The lines that are shown together or not at all: an error with its message, a finding with its file, a stack. */
final class LineGroups {
    private static final int MAX_MESSAGE_LINES = 24;
    private static final int MAX_MESSAGE_CHARS = 1_500;
    private static final int MAX_NAMES = 20;
    private static final int MAX_STACK_CHARS = 2_500;

    /** So many reports are completed before those that differ from an earlier one only in numbers and names. */
    private static final int WHOLE_FIRST = 3;

    private static final int[] NONE = {};

    private final Lines lines;
    private final IntPredicate eligible;
    private final List<Report> reports;
    private final int[][] companions;
    private final int[] files;
    private final List<int[]> stacks = new ArrayList<>();
    private final BitSet headings = new BitSet();

    /** Takes what tells the lines that may be shown at all. */
    LineGroups(Lines lines, IntPredicate eligible) {
        this.lines = lines;
        this.eligible = eligible;
        reports = Reports.of(lines);
        companions = new int[lines.size()][];
        Arrays.fill(companions, NONE);
        files = new int[lines.size()];
        findFiles();
        findStacks();
        for (Report report : reports) {
            Arrays.fill(companions, report.head(), report.end(), core(report));
        }
    }

    /** The line and those that must be shown with it. */
    int[] with(int line) {
        int[] others = companions[line];
        int[] group = Arrays.copyOf(others, others.length + (files[line] < 0 ? 1 : 2));
        group[others.length] = line;
        group[group.length - 1] = files[line] < 0 ? line : files[line];
        return group;
    }

    /** The stacks of which some frame is among these lines. */
    List<int[]> stacksBegunBy(BitSet shown) {
        return stacks.stream()
                .filter(stack -> IntStream.of(stack).anyMatch(line -> shown.get(line) && lines.isFrame(line)))
                .toList();
    }

    /** Whether the line only names the file of the findings under it. */
    boolean isHeading(int line) {
        return headings.get(line);
    }

    /** The entries of lists of failed tests beyond the first few, if the output has those tests' reports. */
    IntStream surplusNames() {
        return reports.stream().anyMatch(report -> report.style().isTest())
                ? lines.all().filter(lines::namesAFailedTest).skip(MAX_NAMES)
                : IntStream.empty();
    }

    /** Whether each test's error is among these lines. */
    boolean allErrorsAmong(BitSet shown) {
        return reports.stream().allMatch(report -> !report.style().isTest() || shown.get(report.head()));
    }

    /** The groups to show before any other line: the message of each distinct error, and then the rest of its report. */
    List<int[]> distinctErrors(Steps steps) {
        var signatures = new HashSet<String>();
        var wordings = new HashSet<Integer>();
        var first = new ArrayList<Report>();
        var variants = new ArrayList<Report>();
        for (Report report : reports) {
            String signature = steps.weight(report.head()) == 1 ? report.signature(lines) : null;
            if (signature == null || !signatures.add(signature)) {
                continue;
            }
            // A compiler's first word is the file.
            int from = report.style() == Report.Style.COMPILER ? signature.indexOf(' ') + 1 : 0;
            if (wordings.add(Template.wording(signature.substring(from)))) {
                first.add(report.style() == Report.Style.SUMMARY ? 0 : first.size(), report);
            } else {
                variants.add(report);
            }
        }
        return Stream.of(
                        first.stream().map(report -> companions[report.head()]),
                        first.stream().limit(WHOLE_FIRST).map(this::whole),
                        variants.stream().map(report -> companions[report.head()]),
                        first.stream().skip(WHOLE_FIRST).map(this::whole),
                        variants.stream().map(this::whole))
                .flatMap(groups -> groups)
                .toList();
    }

    private int[] whole(Report report) {
        return group(report, IntStream.range(report.head(), report.end()));
    }

    /** Its heading, its message and its place. A long message is taken from its first error, since output may precede it. */
    private int[] core(Report report) {
        if (report.style() == Report.Style.COMPILER && chars(whole(report)) <= MAX_MESSAGE_CHARS) {
            // Its marks and hints mean nothing without the source that they point to.
            return whole(report);
        }
        List<Integer> message = report.message();
        int from = 0;
        while (message.size() > MAX_MESSAGE_LINES
                && from < message.size()
                && lines.kind(message.get(from)) != LineKind.ERROR) {
            from++;
        }
        from = from == message.size() || from <= 3 ? 0 : Math.min(from, message.size() - MAX_MESSAGE_LINES);
        IntStream.Builder core = IntStream.builder().add(report.head());
        int chars = 0;
        for (int n = from; n < Math.min(message.size(), from + MAX_MESSAGE_LINES) && chars < MAX_MESSAGE_CHARS; n++) {
            core.add(message.get(n));
            chars += lines.body(message.get(n)).length();
        }
        report.places().stream().limit(MAX_MESSAGE_LINES).forEach(core::add);
        return group(report, core.build());
    }

    private int chars(int[] group) {
        return IntStream.of(group).map(line -> lines.body(line).length()).sum();
    }

    private int[] group(Report report, IntStream members) {
        return IntStream.concat(IntStream.of(files[report.head()]), members)
                .filter(line -> line >= 0 && eligible.test(line))
                .sorted()
                .toArray();
    }

    /** ESLint and its like list findings under their file, as Jest does failures, and GCC names the function. */
    private void findFiles() {
        Arrays.fill(files, -1);
        int unindented = -1;
        for (int line = 0; line < lines.size(); line++) {
            if (line > 0
                    && lines.kind(line) != LineKind.PLAIN
                    && lines.text(line - 1).contains(": In function ")) {
                files[line] = line - 1;
                headings.set(line - 1);
            } else if (lines.indent(line) == 0) {
                unindented = lines.isBlank(line) ? unindented : line;
            } else if (unindented >= 0 && lines.isListedFinding(line)) {
                files[line] = unindented;
                headings.set(unindented, lines.kind(unindented) != LineKind.ERROR);
            } else if (unindented >= 0 && lines.opens(line, "●") && lines.opens(unindented, "FAIL ")) {
                files[line] = unindented;
            }
        }
    }

    /** A stack goes with the line above it, and in Python with the exception below. */
    private void findStacks() {
        for (int first = 1; first < lines.size(); first++) {
            if (!lines.isFrame(first)) {
                continue;
            }
            boolean python = lines.opens(first, "File \"");
            int end = first + 1;
            while (end < lines.size() && (lines.isFrame(end) || (python && lines.indent(end) > lines.indent(first)))) {
                end++;
            }
            int[] stack = IntStream.range(first - 1, Math.min(lines.size(), python ? end + 1 : end))
                    .filter(eligible)
                    .toArray();
            if (chars(stack) <= MAX_STACK_CHARS) {
                stacks.add(stack);
            }
            first = end - 1;
        }
    }
}
