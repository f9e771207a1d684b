package dev.kcp.plugins.outputfilter.fold;

import static java.util.stream.Collectors.joining;

import dev.kcp.plugins.outputfilter.text.Lines;
import dev.kcp.plugins.outputfilter.text.Report;
import dev.kcp.plugins.outputfilter.text.Reports;
import java.util.List;
import java.util.regex.Pattern;

/** Folds the tests that passed and the failures that repeat an error, as the common runners print them. */
public final class TestRuns implements Fold {
    private static final String PASSED = "passing tests";

    /** A pipe can hide a runner's exit code. Up to this size such output is an answer, and keeps every report. */
    private static final int MAX_WHOLE_SUCCESS = 8_000;

    /** Go, TAP, Jest, Vitest, Mocha, Node, Pester and .NET. */
    private static final List<String> PASS_STARTS =
            List.of("--- PASS: ", "ok ", "✓", "✔", "√", "[+] ", "Passed ", "PASSED ");

    private static final String PASS_MARKS =
            PASS_STARTS.stream().map(start -> start.substring(0, 1)).collect(joining());

    /** Gradle, pytest, cargo and unittest. */
    private static final List<String> PASS_ENDS = List.of(" PASSED", " ... ok");

    /** What runners print on the way. */
    private static final List<String> ON_THE_WAY = List.of("=== RUN ", "=== PAUSE ", "=== CONT ", "# Subtest: ");

    private static final Pattern SUMMARY = Pattern.compile(
            "=* ?\\d++ (?:passed|passing|failed|failing)|=++ test session|Tests?(?: Suites| Files| Passed)?:? ++\\d|[#ℹ] pass|1\\.\\.\\d|FAIL\\b|(?:Passed|Failed)!");

    @Override
    public void mark(Lines lines, Marks marks) {
        new Pytest(lines, marks).mark();
        // A checklist has ticks too, and there they are the result.
        if (lines.all().anyMatch(line -> isARunners(lines, line))) {
            foldPasses(lines, marks);
        }
        List<Report> reports = Reports.ofTests(lines);
        reports.forEach(report -> marks.keep(report.head()));
        if (lines.failed()
                || lines.all().map(line -> lines.text(line).length() + 1).sum() > MAX_WHOLE_SUCCESS) {
            RepeatedFailures.mark(lines, reports, marks);
        }
    }

    private static void foldPasses(Lines lines, Marks marks) {
        for (int line = 0; line < lines.size(); line++) {
            String text = lines.body(line);
            int start = text.length() - lines.text(line).length() + lines.start(line);
            if (passed(text, start)) {
                marks.fold(line, PASSED);
            } else if (startsWithAny(text, start, ON_THE_WAY)
                    || (text.startsWith("Test Case '") && text.endsWith(" started."))) {
                marks.fold(line, "");
            }
        }
    }

    /** Whether only a test runner prints such a line. */
    private static boolean isARunners(Lines lines, int line) {
        String text = lines.body(line);
        int start = text.length() - lines.text(line).length() + lines.start(line);
        if (passed(text, start)) {
            return text.contains("PASS")
                    || text.endsWith(" ... ok")
                    || text.startsWith("Test Case '")
                    || text.endsWith(" sec");
        }
        boolean may = text.contains("pass")
                || text.contains("ail")
                || text.contains("Test")
                || text.contains("FAIL")
                || text.startsWith("1..")
                || text.startsWith("=");
        return may && SUMMARY.matcher(text).region(start, text.length()).lookingAt();
    }

    private static boolean passed(String text, int start) {
        if (text.startsWith("ok ", start) && text.contains(" # ")) {
            // TAP counts a skipped test as ok.
            return false;
        }
        if (start < text.length()
                && PASS_MARKS.indexOf(text.charAt(start)) >= 0
                && startsWithAny(text, start, PASS_STARTS)) {
            // A program's own "ok" or "Passed" says something; a runner's has a number or a time.
            return !Character.isLetter(text.charAt(start))
                    || text.endsWith("s]")
                    || text.contains("::")
                    || (start + 3 < text.length() && Character.isDigit(text.charAt(start + 3)));
        }
        for (String end : PASS_ENDS) {
            if (text.endsWith(end)) {
                return true;
            }
        }
        return (text.endsWith("%]") && text.contains(" PASSED "))
                || (text.startsWith("[gw") && text.contains("] PASSED "))
                || (text.startsWith("Test Case '") && text.contains("' passed "))
                || (text.endsWith(" sec") && text.contains(" Test ") && text.contains("  Passed "));
    }

    static boolean startsWithAny(String text, int start, List<String> prefixes) {
        for (int n = 0; n < prefixes.size(); n++) {
            if (text.startsWith(prefixes.get(n), start)) {
                return true;
            }
        }
        return false;
    }
}
