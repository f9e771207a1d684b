package dev.kcp.plugins.outputfilter.choose;

import dev.kcp.plugins.outputfilter.text.LineKind;
import dev.kcp.plugins.outputfilter.text.Lines;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Where the steps of a script begin and end. The cause of a failure stands shortly before the line that reports it, and
 * an error in a step that went on to succeed is none.
 */
final class Steps {
    private static final double SUCCEEDED = 0.1;
    private static final double UNREPORTED = 0.3;

    private static final List<String> STARTS = List.of("$ ", "##[group]Run ");
    private static final Pattern EXIT = Pattern.compile(
            "(?i)exit(?:ed)?(?: with)?(?: (?:a )?(?:non-zero )?(?:exit |status |error )?(?:code|status|value))?:? ['(]?(\\d{1,3})\\b");
    private static final List<String> GIVING_UP = List.of(
            "*** [",
            "returned a non-zero",
            "Test failed",
            "BUILD FAILED",
            "BUILD FAILURE",
            "Execution halted",
            "has been terminated");

    private final double[] weights;
    private final BitSet failures = new BitSet();
    private final BitSet exitLines = new BitSet();
    private final BitSet starts = new BitSet();

    Steps(Lines lines) {
        weights = new double[lines.size()];
        for (String start : STARTS) {
            lines.all()
                    .filter(line -> lines.text(line).startsWith(start, lines.start(line)) && lines.indent(line) == 0)
                    .forEach(starts::set);
        }
        int firstStart = starts.isEmpty() ? lines.size() : starts.nextSetBit(0);
        double weight = 1;
        for (int line = lines.size() - 1; line >= 0; line--) {
            String text = lines.body(line);
            Matcher exit = text.contains("xit") ? EXIT.matcher(text) : null;
            boolean exits = exit != null && exit.find();
            exitLines.set(line, exits);
            if (exit != null && exits && exit.group(1).equals("0")) {
                // Outside a step it speaks of one process among several.
                weight = firstStart < line ? SUCCEEDED : weight;
            } else if (exits
                    || (lines.kind(line) != LineKind.PLAIN && GIVING_UP.stream().anyMatch(text::contains))) {
                failures.set(line);
                weight = exits && weight != SUCCEEDED ? 1 : weight;
            }
            weights[line] = weight;
            weight = starts.get(line) ? UNREPORTED : weight;
        }
    }

    /** How likely the line's step is to be one that failed, from 0 to 1. */
    double weight(int line) {
        return weights[line];
    }

    /** Whether the line says that a command failed, and not why. */
    boolean reportsFailure(int line) {
        return failures.get(line);
    }

    boolean reportsAnExit(int line) {
        return exitLines.get(line);
    }

    /** Whether the line echoes the command that is about to run. */
    boolean starts(int line) {
        return starts.get(line);
    }
}
