package dev.kcp.runtime.cli;

import dev.kcp.runtime.hook.Difference;
import dev.kcp.runtime.hook.Trace;
import dev.kcp.runtime.text.Phrases;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A trace for people: a row for each stage, and under it what the stage removed and added. */
final class TraceText {
    private static final int WIDEST = 200;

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
                    step.status().equals("skipped") ? "" : Phrases.decimal(step.ms()) + " ms",
                    summary(step)));
            details(step).forEach(line -> rows.add(List.of("        " + line)));
        }
        trace.remarks().forEach(remark -> rows.add(List.of("  Note: " + remark + ".")));
        rows.addFirst(List.of(Phrases.oneLine(trace.event() + " " + trace.tool(), WIDEST) + ", answered in "
                + Phrases.decimal(trace.ms()) + " ms"));
        return Console.table(rows) + "\n";
    }

    private static String summary(Trace.Step step) {
        Difference change = step.change();
        if (!step.reason().isEmpty()) {
            return step.status().replace('_', ' ') + ": " + Phrases.oneLine(step.reason(), WIDEST);
        }
        if (change != null) {
            return "changed " + Phrases.number(change.charsBefore()) + " chars to "
                    + Phrases.number(change.charsAfter()) + ": "
                    + Phrases.count(change.removed().count(), "line") + " out, "
                    + Phrases.number(change.added().count()) + " in";
        }
        return step.context().isEmpty()
                ? "ran, with no effect"
                : "added " + Phrases.count(step.context().length(), "char") + " of context";
    }

    private static Stream<String> details(Trace.Step step) {
        Difference change = step.change();
        return change == null
                ? step.context().lines().map(line -> "+ " + Phrases.oneLine(line, line.length()))
                : Stream.concat(marked("- ", change.removed()), marked("+ ", change.added()));
    }

    private static Stream<String> marked(String mark, Difference.Lines lines) {
        long more = lines.count() - lines.first().size();
        return Stream.concat(
                lines.first().stream().map(line -> mark + Phrases.oneLine(line, WIDEST)),
                more == 0 ? Stream.empty() : Stream.of(mark + "(and " + Phrases.number(more) + " more)"));
    }
}
