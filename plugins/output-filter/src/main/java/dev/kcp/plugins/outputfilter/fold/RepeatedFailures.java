package dev.kcp.plugins.outputfilter.fold;

import dev.kcp.plugins.outputfilter.text.Gap;
import dev.kcp.plugins.outputfilter.text.Lines;
import dev.kcp.plugins.outputfilter.text.Report;
import dev.kcp.plugins.outputfilter.text.Reports;
import dev.kcp.plugins.outputfilter.text.VolatileValues;
import java.util.HashSet;
import java.util.List;

/** Of the failed tests that have the same error at the same place, keeps the first report. */
final class RepeatedFailures {
    /** So many of the others keep their heading, unless the runner lists all names elsewhere. */
    private static final int MAX_NAMES = 12;

    private RepeatedFailures() {}

    /** Takes the result of {@link Reports#ofTests}. */
    static void mark(Lines lines, List<Report> reports, Marks marks) {
        if (reports.size() < 2) {
            return;
        }
        var errors = new HashSet<String>();
        var printed = new HashSet<String>();
        int names = lines.all().anyMatch(line -> lines.namesAFailedTest(line) || lines.opens(line, "Results:"))
                ? MAX_NAMES
                : 0;
        for (Report report : reports) {
            String error = report.signature(lines);
            boolean again = !printed.add(VolatileValues.mask(lines.words(report.head())) + "\n" + error);
            if (errors.add(error)) {
                continue;
            }
            boolean named = !again && names++ < MAX_NAMES;
            marks.fold(report.head() + (named ? 1 : 0), report.end(), again ? "repeated reports" : Gap.SAME_ERROR);
            if (!named && lines.opens(report.head() - 1, "test at ")) {
                // Node puts the test's place above its name.
                marks.fold(report.head() - 1, "");
            }
        }
    }
}
