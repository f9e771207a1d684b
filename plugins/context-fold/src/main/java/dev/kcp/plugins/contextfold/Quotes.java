package dev.kcp.plugins.contextfold;

import dev.kcp.api.text.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The lines of an output that tell most: its first error, and its ends, since a program sums up at one of them. */
record Quotes(List<String> lines, boolean failed) {
    static final String EXIT_CODE = "Exit code ";

    /** Lines that the client or kcp added, which say nothing of the output. */
    private static final List<String> NOTES =
            List.of(EXIT_CODE, "[kcp: ", "Shell cwd was reset", "<persisted-output>", "</persisted-output>");

    private static final List<String> ERROR_MARKS =
            List.of("error:", "error[", "error TS", "Error:", "ERROR", "ERR!", "FAIL", "Exception", "panic:", "fatal:");
    private static final int MAX_END = 80;
    private static final int MAX_ERROR = 240;

    static Quotes of(List<String> output, boolean failed) {
        return new Quotes(
                output.stream()
                        .filter(line -> line.chars().anyMatch(Character::isLetterOrDigit))
                        .filter(line -> NOTES.stream().noneMatch(line::startsWith))
                        .toList(),
                failed);
    }

    /**
     * The first error, and its reason if that is indented below it. A failure without an error of a known form gives its first
     * line.
     */
    List<String> error() {
        int at = IntStream.range(0, lines.size())
                .filter(index -> reportsError(lines.get(index)))
                .findFirst()
                .orElse(failed ? 0 : lines.size());
        if (at == lines.size()) {
            return List.of();
        }
        String error = "first error: " + Text.oneLine(lines.get(at), MAX_ERROR);
        return at + 1 < lines.size() && Character.isWhitespace(lines.get(at + 1).charAt(0))
                ? List.of(error, "  " + Text.oneLine(lines.get(at + 1), MAX_ERROR))
                : List.of(error);
    }

    /** The first line, unless the outline has its place; and of a command the last. */
    List<String> ends(boolean hasError, boolean isCommand) {
        var ends = new ArrayList<String>();
        if (!lines.isEmpty() && !hasError && Line.ofOutput(lines.getFirst()).number() == 0) {
            ends.add("first: " + Text.oneLine(lines.getFirst(), MAX_END));
        }
        if (isCommand && lines.size() > 1 && Line.ofOutput(lines.getLast()).number() == 0) {
            ends.add("last: " + Text.oneLine(lines.getLast(), MAX_END));
        }
        return ends;
    }

    /** What succeeded may have printed source code, so there only a line that is worded as a report counts. */
    private boolean reportsError(String line) {
        for (String mark : ERROR_MARKS) {
            int at = line.indexOf(mark);
            if (at >= 0 && (failed || isReport(line, at))) {
                return true;
            }
        }
        return false;
    }

    /** The mark begins the line, or follows only a bracket, a place in a file, or the first part of an error's name. */
    private static boolean isReport(String line, int mark) {
        String before = line.substring(0, mark);
        return before.equals("[")
                || before.equals("--- ")
                || before.chars().allMatch(Character::isLetter)
                || (before.endsWith(": ") && before.indexOf(' ') == mark - 1 && line.startsWith("error", mark));
    }
}
