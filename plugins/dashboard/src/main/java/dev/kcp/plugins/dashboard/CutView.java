package dev.kcp.plugins.dashboard;

import dev.kcp.api.PluginContext;
import dev.kcp.api.monitor.Monitor;
import dev.kcp.api.search.Document;
import dev.kcp.api.tool.BadInputException;
import java.util.List;
import java.util.stream.IntStream;

/** Lists the cuts, and compares each with its original. */
record CutView(PluginContext context) {
    private static final int PAGE_SIZE = 50;

    /** How many lines are sent at once from each end of a long run of dropped lines. */
    private static final int CONTEXT_LINES = 3;

    private static final int LINES_PER_REQUEST = 500;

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

        Row row(Alignment.Hunk hunk) {
            boolean whole = hunk.same() || hunk.to() - hunk.from() <= 3 * CONTEXT_LINES;
            return new Row(
                    hunk.same(),
                    lines(hunk.from(), whole ? hunk.to() : hunk.from() + CONTEXT_LINES),
                    whole ? List.of() : lines(hunk.to() - CONTEXT_LINES, hunk.to()),
                    IntStream.range(hunk.shownFrom(), hunk.shownTo())
                            .mapToObj(shown::clipped)
                            .toList());
        }
    }

    Page<Monitor.Cut> list(int page) {
        return Page.of(context.monitor().cuts((page - 1) * PAGE_SIZE, PAGE_SIZE + 1), PAGE_SIZE);
    }

    Comparison compare(String id) {
        Aligned cut = align(id);
        return new Comparison(
                TextView.Heading.of(cut.document()),
                cut.original().count(),
                cut.alignment().keptCount(),
                cut.alignment().hunks().stream().map(cut::row).toList());
    }

    /** Returns the next batch of the original's lines, starting at {@code from}. */
    List<Line> lines(String id, int from) {
        return align(id).lines(from, from + LINES_PER_REQUEST);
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
