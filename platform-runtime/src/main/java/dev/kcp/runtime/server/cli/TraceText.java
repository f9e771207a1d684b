package dev.kcp.runtime.server.cli;

import dev.kcp.api.text.Text;
import dev.kcp.runtime.base.Numbers;
import dev.kcp.runtime.pipeline.OutputDiff;
import dev.kcp.runtime.pipeline.Trace;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A trace for people: a row for each stage, and under it what the stage removed and added. */
final class TraceText {
    private static final int MAX_WIDTH = 200;

    private TraceText() {}

    static String of(Trace trace) {
        var rows = new ArrayList<List<String>>();
        String event = "";
        for (Trace.Step step : trace.stages()) {
            if (!step.event().equals(event)) {
                event = step.event();
                rows.add(List.of("  " + event));
            }
            rows.add(List.of(
                    "    " + step.name(),
                    step.plugin(),
                    step.status().equals("skipped") ? "" : Numbers.decimal(step.ms()) + " ms",
                    summary(step)));
            details(step).forEach(line -> rows.add(List.of("        " + line)));
        }
        trace.remarks().forEach(remark -> rows.add(List.of("  Note: " + remark + ".")));
        rows.addFirst(List.of(Text.oneLine(trace.event() + " " + trace.tool(), MAX_WIDTH) + ", answered in "
                + Numbers.decimal(trace.ms()) + " ms"));
        return Console.table(rows) + "\n";
    }

    private static String summary(Trace.Step step) {
        OutputDiff change = step.change();
        if (!step.reason().isEmpty()) {
            return step.status().replace('_', ' ') + ": " + Text.oneLine(step.reason(), MAX_WIDTH);
        }
        if (change != null) {
            return "changed " + Text.count(change.charsBefore(), "char") + " to "
                    + Text.number(change.charsAfter()) + ": "
                    + Text.count(change.removed().count(), "line") + " out, "
                    + Text.number(change.added().count()) + " in";
        }
        return step.context().isEmpty()
                ? "ran, with no effect"
                : "added " + Text.count(step.context().length(), "char") + " of context";
    }

    private static Stream<String> details(Trace.Step step) {
        OutputDiff change = step.change();
        return change == null
                ? step.context().lines().map(line -> "+ " + Text.oneLine(line, line.length()))
                : Stream.concat(marked("- ", change.removed()), marked("+ ", change.added()));
    }

    private static Stream<String> marked(String mark, OutputDiff.Lines lines) {
        long more = lines.count() - lines.first().size();
        return Stream.concat(
                lines.first().stream().map(line -> mark + Text.oneLine(line, MAX_WIDTH)),
                more == 0 ? Stream.empty() : Stream.of(mark + "(and " + Text.number(more) + " more)"));
    }
}
