package dev.kcp.plugins.outputfilter.text;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Tells the lines that report an error or a warning from the rest. It runs on every line of every long output, so it
 * looks words up by hand: a regular expression would take most of the hook's time.
 */
public final class LineClassifier {
    /** An error when shouted, or used as a label ({@code error:}); in passing, only suspect. */
    private static final List<String> ERROR_WORDS = List.of(
            "error",
            "errors",
            "err",
            "fail",
            "failed",
            "failure",
            "failures",
            "failing",
            "fatal",
            "panic",
            "exception",
            "critical",
            "aborted",
            "killed",
            "conflict",
            "severe",
            "rejected");

    /** An error wherever they stand. */
    private static final List<String> ERROR_PHRASES = List.of(
            "traceback",
            "panicked",
            "segmentation fault",
            "core dumped",
            "caused by",
            "cannot find",
            "cannot resolve",
            "could not",
            "unable to",
            "undefined reference",
            "no such file",
            "permission denied",
            "command not found",
            "connection refused",
            "out of memory",
            "timed out",
            "not ok",
            "assertion failed",
            "failed to",
            "failed asserting",
            "test returned",
            "failed with",
            "exited with",
            "unbound variable",
            "timeout of",
            "crashloopbackoff",
            "oomkilled");

    /** What programs say when something is wrong, and often when nothing is. */
    private static final List<String> SUSPECT_WORDS = List.of(
            "cannot",
            "can't",
            "couldn't",
            "invalid",
            "missing",
            "expected",
            "unexpected",
            "not found",
            "does not",
            "doesn't",
            "did not",
            "not defined",
            "not available",
            "not installed",
            "not supported",
            "undefined",
            "unknown",
            "unrecognized",
            "unresolved",
            "unsupported",
            "illegal",
            "denied",
            "mismatch",
            "incorrect",
            "broken",
            "wrong",
            "must",
            "timeout",
            "violation",
            "violations",
            "problem",
            "problems",
            "issues",
            "offenses",
            "vulnerabilities");

    private static final List<String> WARNING_WORDS =
            List.of("warn", "warning", "warnings", "deprecated", "deprecation");

    /** How test runners and compilers begin a failing line, after its indentation. */
    private static final List<String> ERROR_MARKS = List.of("E   ", "[-] ", "** (", "✕", "✗", "✖", "✘", "×", "●", "❌");

    private static final String MARK_STARTS =
            ERROR_MARKS.stream().map(mark -> mark.substring(0, 1)).collect(joining());

    /** Such as {@code cart/a.go:12:3: undefined}, or an error in the log format of Kubernetes. */
    private static final Pattern LOCATED =
            Pattern.compile(" *+[^\\s:]{1,300}\\.[A-Za-z]\\w{0,5}:\\d++(?::\\d++)?:? ++\\S|[EF]\\d{4} \\d\\d:");

    private static final Pattern MINOR = Pattern.compile("(?i)warn|note: |: +required (?:from|by) ");

    private enum Weight {
        ERROR_WORD,
        ERROR_PHRASE,
        SUSPECT_WORD,
        WARNING_WORD
    }

    private static final int PLACES = 1 << 13;

    private record Signal(String text, Weight weight) {}

    /** The signals, by a hash of their first word. Nearly all places are empty, and so most words need no closer look. */
    private static final Signal[][] TABLE = table();

    private LineClassifier() {}

    /** Where a command has failed, a line that points into a source file says why, even without an error word. */
    public static LineKind kindOf(String whole, boolean failed) {
        String line = Timestamps.strip(whole);
        LineKind kind = kindOfText(line);
        int colon = failed && kind != LineKind.ERROR ? line.indexOf(':') : -1;
        boolean located = colon > 0
                && kind != LineKind.WARNING
                && colon + 1 < line.length()
                && Character.isDigit(line.charAt(colon + 1))
                && LOCATED.matcher(line)
                        .region(Prefix.end(line, 0), line.length())
                        .lookingAt();
        if (failed && kind != LineKind.ERROR && headsAFailure(line.stripLeading())) {
            return LineKind.ERROR;
        }
        return located && !MINOR.matcher(line).find() ? LineKind.ERROR : kind;
    }

    public static LineKind kindOf(String line) {
        return kindOfText(Timestamps.strip(line));
    }

    private static LineKind kindOfText(String line) {
        int at = 0;
        while (at < line.length() && line.charAt(at) <= ' ') {
            at++;
        }
        if (at < line.length() && MARK_STARTS.indexOf(line.charAt(at)) >= 0) {
            for (String mark : ERROR_MARKS) {
                if (line.startsWith(mark, at)) {
                    return LineKind.ERROR;
                }
            }
        }
        LineKind found = LineKind.PLAIN;
        int start = at;
        int hash = 0;
        for (int length = line.length(); at <= length; at++) {
            char lower = at < length ? (char) (line.charAt(at) | 0x20) : ' ';
            if (isLetter(lower, 'a')) {
                hash = 31 * hash + lower;
                continue;
            }
            LineKind kind = at - start < 2 ? LineKind.PLAIN : kindOfWord(line, start, at, TABLE[hash & (PLACES - 1)]);
            // A line that calls itself a warning is one, whatever it goes on to say.
            if (kind == LineKind.ERROR
                    || (kind == LineKind.WARNING && isLabel(line, start, at) && !line.contains("rror"))) {
                // A compiler's notes on an error are full of error words, and would crowd out the next error.
                return line.contains(": note: ") ? LineKind.PLAIN : kind;
            }
            found = kind != LineKind.PLAIN && kind.compareTo(found) > 0 ? kind : found;
            start = at + 1;
            hash = 0;
        }
        return found == LineKind.PLAIN ? found : line.contains(": note: ") ? LineKind.PLAIN : found;
    }

    private static LineKind kindOfWord(String line, int start, int end, Signal[] candidates) {
        char last = line.charAt(end - 1);
        if ((last == 'r' && end - start > 5 && line.startsWith("Error", end - 5))
                || (last == 'n' && end - start > 9 && line.startsWith("Exception", end - 9))) {
            return start == 0 || end == line.length() || line.charAt(end) == ':' ? LineKind.ERROR : LineKind.PLAIN;
        }
        for (Signal signal : candidates) {
            int after = start + signal.text().length();
            if (line.regionMatches(true, start, signal.text(), 0, signal.text().length())
                    && standsAlone(line, start, after)
                    && !countsZero(line, start, after)) {
                boolean error = signal.weight() == Weight.ERROR_PHRASE
                        || (signal.weight() == Weight.ERROR_WORD && isLabel(line, start, after));
                return error
                        ? LineKind.ERROR
                        : signal.weight() == Weight.WARNING_WORD ? LineKind.WARNING : LineKind.SUSPECT;
            }
        }
        return LineKind.PLAIN;
    }

    /** Not a part of a path, an option or an identifier, as in {@code src/error.rs} or {@code --fail-fast}. */
    private static boolean standsAlone(String line, int start, int end) {
        char before = start == 0 ? ' ' : line.charAt(start - 1);
        char after = end == line.length() ? ' ' : line.charAt(end);
        boolean fileEnding = after == '.' && end + 1 < line.length() && isLetter(line.charAt(end + 1));
        return "/_-.".indexOf(before) < 0 && "/_-".indexOf(after) < 0 && !isLetter(after) && !fileEnding;
    }

    /** As in {@code 0 errors}, {@code no failures} and {@code Failures: 0}. */
    private static boolean countsZero(String line, int start, int end) {
        boolean zeroBefore = line.startsWith("0 ", start - 2)
                && (start == 2 || line.charAt(start - 3) == ' ')
                && !isShouted(line, start);
        int value = line.startsWith(": 0", end) ? end + 3 : line.startsWith("=0", end) ? end + 2 : -1;
        boolean zeroAfter = value == line.length() || (value > 0 && " ,;)".indexOf(line.charAt(value)) >= 0);
        return zeroBefore || zeroAfter || line.regionMatches(true, start - 3, "no ", 0, 3);
    }

    /** Shouted, opening the line, set off by punctuation, counted, or with a code. */
    private static boolean isLabel(String line, int start, int end) {
        boolean counted = start >= 2 && line.charAt(start - 1) == ' ' && Character.isDigit(line.charAt(start - 2));
        boolean numbered =
                end + 1 < line.length() && line.charAt(end) == ' ' && Character.isDigit(line.charAt(end + 1));
        boolean punctuated = end < line.length() && ":[]!".indexOf(line.charAt(end)) >= 0;
        return start == 0
                || counted
                || numbered
                || punctuated
                || isShouted(line, start)
                || line.startsWith(": ", start - 2)
                || line.startsWith("- ", start - 2)
                || line.startsWith("=", start - 1)
                || line.startsWith("  ", end);
    }

    private static boolean isShouted(String line, int start) {
        return isLetter(line.charAt(start + 1), 'A');
    }

    static boolean isLetter(char c) {
        return isLetter((char) (c | 0x20), 'a');
    }

    private static boolean isLetter(char c, char first) {
        return c >= first && c < first + 26;
    }

    private static Signal[][] table() {
        List<Signal> all = Stream.of(
                        ERROR_PHRASES.stream().map(text -> new Signal(text, Weight.ERROR_PHRASE)),
                        ERROR_WORDS.stream().map(text -> new Signal(text, Weight.ERROR_WORD)),
                        SUSPECT_WORDS.stream().map(text -> new Signal(text, Weight.SUSPECT_WORD)),
                        WARNING_WORDS.stream().map(text -> new Signal(text, Weight.WARNING_WORD)))
                .flatMap(Function.identity())
                .toList();
        var table = new Signal[PLACES][];
        Arrays.fill(table, new Signal[0]);
        for (Signal signal : all) {
            int slot = signal.text().split("[ ']", 2)[0].hashCode() & (PLACES - 1);
            table[slot] = Arrays.copyOf(table[slot], table[slot].length + 1);
            table[slot][table[slot].length - 1] = signal;
        }
        return table;
    }

    /** Mocha, RSpec, PHPUnit and ExUnit number their failures; pytest, TeX and formatters have marks of their own. */
    private static boolean headsAFailure(String text) {
        int digits = 0;
        while (digits < text.length() && Character.isDigit(text.charAt(digits))) {
            digits++;
        }
        if (digits > 0 || text.isEmpty() || "E!d>_R".indexOf(text.charAt(0)) < 0) {
            return digits > 0 && text.startsWith(") ", digits);
        }
        return text.startsWith("Expected")
                || text.startsWith("Reason: ")
                || text.startsWith("! ")
                || text.startsWith("diff -")
                || text.startsWith(">   ")
                || (text.startsWith("__") && text.endsWith("__") && text.contains("_ "));
    }
}
