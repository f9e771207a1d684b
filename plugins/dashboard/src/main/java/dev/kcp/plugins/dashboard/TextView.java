package dev.kcp.plugins.dashboard;

import dev.kcp.api.PluginContext;
import dev.kcp.api.monitor.Monitor;
import dev.kcp.api.search.Document;
import dev.kcp.api.tool.BadInputException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Any stored text, a page at a time. */
record TextView(PluginContext context) {
    private static final int LINES_PER_PAGE = 500;

    /** A document without its text. */
    record Heading(
            String id, String collection, String title, Instant time, String project, Map<String, String> fields) {
        static Heading of(Document whole) {
            return new Heading(
                    whole.id(), whole.collection(), whole.title(), whole.time(), whole.project(), whole.fields());
        }
    }

    /** {@code cut} is whether it can be set beside what was shown of it. */
    record Text(Heading heading, boolean cut, int page, int pages, int linesAPage, List<String> lines) {}

    /** Returns the page that holds a line, or the last page. */
    Text read(String id, int line) {
        Document document = document(id);
        var lines = new Lines(document.text());
        PageRange range = PageRange.containing(line, lines.count(), LINES_PER_PAGE);
        // The document of a large output is only an abridgement.
        Map<Integer, String> whole = context.monitor()
                .excerpt(id, number -> number >= range.first() && number <= range.last())
                .map(Monitor.Excerpt::texts)
                .orElseGet(TreeMap::new);
        return new Text(
                Heading.of(document),
                context.monitor().cutsOf(id).stream().anyMatch(cut -> cut.shownBytes() > 0),
                range.page(),
                range.pages(),
                LINES_PER_PAGE,
                range.numbers()
                        .mapToObj(number ->
                                whole.containsKey(number) ? Lines.readable(whole.get(number), "") : lines.get(number))
                        .toList());
    }

    Document document(String id) {
        return context.index()
                .get(id)
                .orElseThrow(() -> new BadInputException(
                        "nothing is stored under this id; it may have expired, or been forgotten"));
    }
}
