package dev.kcp.plugins.outputfilter.text;

import dev.kcp.plugins.outputfilter.text.Report.Style;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds where the reports of test runners, compilers and memory checkers begin and end. */
public final class Reports {
    private static final int MAX_LINES = 1_000;
    private static final String GO_FAILURE = "--- FAIL: ";
    private static final Pattern NUMBERED = Pattern.compile("\\d{1,4}\\) \\S");
    private static final Pattern COMPILER_ERROR =
            Pattern.compile("\\S+?[:(]\\[?\\d[\\d:,]*+[])]?:? (?:- )?(?:fatal )?error\\b|\\d++:\\d++ ++error ");
    private static final Pattern SANITIZER = Pattern.compile(
            "(?:==\\d++== ?)?(?:ERROR|WARNING): \\w+Sanitizer|(?:Direct|Indirect) leak of |\\S++ runtime error: ");

    private static final Pattern PHPUNIT_END =
            Pattern.compile("FAILURES!|ERRORS!|WARNINGS!|OK[, ]|Tests: |There w|--$");

    private final Lines lines;
    private final boolean testsOnly;
    private final Set<String> failedInGo = new HashSet<>();

    private Reports(Lines lines, boolean testsOnly) {
        this.lines = lines;
        this.testsOnly = testsOnly;
        for (int line = 0; line < lines.size(); line++) {
            if (lines.opens(line, GO_FAILURE)) {
                failedInGo.add(lines.words(line).substring(GO_FAILURE.length()).split(" ", 2)[0]);
            }
        }
    }

    /** All reports, first to last. They do not overlap. */
    public static List<Report> of(Lines lines) {
        return new Reports(lines, false).find();
    }

    /** The reports of failed tests, first to last. */
    public static List<Report> ofTests(Lines lines) {
        return new Reports(lines, true).find();
    }

    private List<Report> find() {
        var found = new ArrayList<Report>();
        for (int head = 0; head < lines.size(); head++) {
            Style style = testAt(head);
            style = style == null && !testsOnly ? toolAt(head) : style;
            if (style == null) {
                continue;
            }
            int end = head + 1;
            while (end < lines.size() && end - head < MAX_LINES && !endsBefore(style, head, end)) {
                end++;
            }
            Report report = Report.of(lines, style, head, end);
            if (!style.isTest() || tellsOfAnError(report)) {
                found.add(report);
            }
            head = end - 1;
        }
        return found;
    }

    /** A name alone is no report. Nor is an item of any numbered list, or what pytest prints of a test that passed. */
    private boolean tellsOfAnError(Report report) {
        boolean doubtful = report.style() == Style.PYTEST
                || NUMBERED.matcher(lines.words(report.head())).lookingAt();
        return !report.message().isEmpty()
                && (!doubtful
                        || !report.places().isEmpty()
                        || report.message().stream().anyMatch(line -> lines.kind(line) == LineKind.ERROR));
    }

    private @Nullable Style testAt(int line) {
        String text = lines.text(line);
        int start = lines.start(line);
        if (start == text.length()) {
            return null;
        }
        Style style = switch (text.charAt(start)) {
            case '_' -> text.endsWith("_") && !lines.opens(line, "_ _") && text.contains("_ ") ? Style.PYTEST : null;
            case 'E', 'F' ->
                (lines.opens(line, "ERROR: ") || lines.opens(line, "FAIL: "))
                                && (lines.opens(line - 1, "=====") || lines.opens(line + 1, "-----"))
                        ? Style.UNITTEST
                        : lines.opens(line, "FAIL  ") && (text.contains(" > ") || text.endsWith(" ]"))
                                ? Style.VITEST
                                : null;
            case '-' ->
                lines.opens(line, GO_FAILURE)
                        ? Style.INDENTED
                        : lines.opens(line, "---- ") && text.endsWith(" stdout ----") ? Style.CARGO : null;
            default -> !headsIndentedLines(line) ? null : isPhpUnit(line) ? Style.PHPUNIT : Style.INDENTED;
        };
        boolean surefire = style == null
                && (text.endsWith("<<< FAILURE!") || text.endsWith("<<< ERROR!"))
                && !text.contains("Tests run:");
        return surefire ? Style.SUREFIRE : style;
    }

    private boolean isPhpUnit(int line) {
        return lines.indent(line) == 0
                && Character.isDigit(lines.text(line).charAt(lines.start(line)))
                && lines.text(line).contains("::");
    }

    private boolean headsIndentedLines(int line) {
        String text = lines.text(line);
        char first = text.charAt(lines.start(line));
        return switch (first) {
            case '●' -> !text.endsWith("● Console");
            case '✖' -> true;
            // With -v, Go prints a test's messages as it runs, and its result later.
            case '=' -> lines.opens(line, "=== ") && failedInGo.contains(text.substring(text.lastIndexOf(' ') + 1));
            default ->
                lines.opens(line, "not ok ")
                        || (text.endsWith(" FAILED") && text.contains(" > "))
                        || (Character.isDigit(first)
                                && NUMBERED.matcher(lines.words(line)).lookingAt());
        };
    }

    private @Nullable Style toolAt(int line) {
        String text = lines.text(line);
        if (text.contains("SUMMARY:") && (text.contains("Sanitizer") || isValgrind(line))) {
            return Style.SUMMARY;
        }
        if (lines.opens(line + 1, "at 0x") && isValgrind(line)) {
            return Style.VALGRIND;
        }
        if ((lines.kind(line) != LineKind.PLAIN || text.contains(" leak of "))
                && SANITIZER.matcher(lines.words(line)).lookingAt()) {
            return Style.SANITIZER;
        }
        // Ruff begins a finding with its code, where rustc writes "error".
        boolean compiler = lines.opens(line + 1, "--> ")
                ? lines.indent(line) == 0
                        && Stream.of("warning", "help", "note").noneMatch(word -> lines.opens(line, word))
                : lines.kind(line) == LineKind.ERROR
                        && COMPILER_ERROR.matcher(lines.words(line)).lookingAt();
        return compiler ? Style.COMPILER : null;
    }

    private boolean endsBefore(Style style, int head, int line) {
        Gap gap = lines.gapBefore(line);
        if ((gap != null && gap.has(Gap.SAME_ERROR)) || testAt(line) != null || lines.opens(line, "##[")) {
            return true;
        }
        boolean under = lines.indent(line) > lines.indent(head);
        return switch (style) {
            case PYTEST ->
                lines.body(line).startsWith("===") || lines.body(line).startsWith("!!!");
            case UNITTEST -> lines.opens(line, "Ran ") || (lines.opens(line, "-----") && lines.opens(line + 1, "Ran "));
            case VITEST -> lines.opens(line - 1, "⎯") || lines.opens(line, "Test Files ");
            case CARGO -> lines.opens(line, "failures:") || lines.opens(line, "test result: ");
            case SUREFIRE ->
                lines.body(line).startsWith("[INFO]")
                        || lines.body(line).startsWith("[ERROR]")
                        || (lines.isBlank(line - 1) && lines.isFrame(line - 2));
            case PHPUNIT -> PHPUNIT_END.matcher(lines.body(line)).lookingAt();
            case INDENTED -> !under && !lines.isBlank(line);
            case COMPILER -> toolAt(line) != null || lines.words(line).isEmpty() || !(under || explains(head, line));
            case SANITIZER ->
                toolAt(line) != null
                        || (!lines.text(head).contains("Sanitizer") && !lines.isFrame(line) && !explains(head, line));
            case VALGRIND, SUMMARY -> !isValgrind(line) || lines.words(line).isEmpty() || !under;
        };
    }

    /** A note, a hint, or source that is quoted without indentation. */
    private boolean explains(int head, int line) {
        return lines.opens(head + 1, "--> ")
                || lines.text(line).contains(": note: ")
                || lines.opens(line + 1, "^")
                || lines.opens(line, "^");
    }

    private boolean isValgrind(int line) {
        return lines.start(line) > 0 && lines.body(line).startsWith("==");
    }
}
