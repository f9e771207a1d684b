package dev.kcp.plugins.dashboard;

import dev.kcp.api.PluginContext;
import dev.kcp.api.monitor.Monitor;
import dev.kcp.api.search.Document;
import dev.kcp.api.tool.BadInputException;
import java.util.List;
import java.util.stream.IntStream;

/** The cuts, and each beside its original. */
record CutView(PluginContext context) {
    private static final int PAGE = 50;

    /** How much of each end of a long run of dropped lines comes unasked. */
    private static final int ENDS = 3;

    private static final int LINES_AT_A_TIME = 500;

    record Line(int number, String text, boolean kept) {}

    /** Lines of the original, and what the model got for them. Those between the head and the tail come on request. */
    record Row(boolean same, List<Line> head, List<Line> tail, List<String> shown) {}

    record Comparison(TextView.Heading heading, int lines, int kept, List<Row> rows) {}

    private record Aligned(Document document, Lines original, Lines shown, Alignment alignment) {
        List<Line> lines(int from, int to) {
            return IntStream.range(from, Math.min(to, original.count() + 1))
                    .mapToObj(n -> new Line(n, original.clipped(n), alignment.isKept(n)))
                    .toList();
        }

        Row row(Alignment.Stretch stretch) {
            boolean whole = stretch.same() || stretch.to() - stretch.from() <= 3 * ENDS;
            return new Row(
                    stretch.same(),
                    lines(stretch.from(), whole ? stretch.to() : stretch.from() + ENDS),
                    whole ? List.of() : lines(stretch.to() - ENDS, stretch.to()),
                    IntStream.range(stretch.shownFrom(), stretch.shownTo())
                            .mapToObj(shown::clipped)
                            .toList());
        }
    }

    Page<Monitor.Cut> list(int page) {
        return Page.of(context.monitor().cuts((page - 1) * PAGE, PAGE + 1), PAGE);
    }

    Comparison compare(String id) {
        Aligned cut = align(id);
        return new Comparison(
                TextView.Heading.of(cut.document()),
                cut.original().count(),
                cut.alignment().keptCount(),
                cut.alignment().stretches().stream().map(cut::row).toList());
    }

    /** Some of the original's lines, from one on. */
    List<Line> lines(String id, int from) {
        return align(id).lines(from, from + LINES_AT_A_TIME);
    }

    private Aligned align(String id) {
        Document document = new TextView(context).document(id);
        var original = new Lines(document.text());
        var shown = new Lines(context.monitor()
                .shown(id)
                .orElseThrow(() -> new BadInputException(
                        "kcp has no record of what was shown in place of this text; 'kcp show " + id + "' prints it")));
        return new Aligned(document, original, shown, new Alignment(original, shown));
    }
}
