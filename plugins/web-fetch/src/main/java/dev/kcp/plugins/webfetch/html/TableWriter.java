package dev.kcp.plugins.webfetch.html;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jsoup.nodes.Element;

/** Writes a table of data. A Markdown cell has one line, so code of several lines follows the table, numbered. */
final class TableWriter {
    private static final int MAX_SPAN = 50;

    /** A cell that reaches down to the row before {@code end}, and is repeated there. */
    private record RowSpan(String text, int end) {}

    private final List<String> listings = new ArrayList<>();
    private final Map<Integer, RowSpan> rowSpans = new HashMap<>();
    private int size;

    private TableWriter() {}

    static void write(Element table, MarkdownBuffer out) {
        new TableWriter().writeTo(table, out);
    }

    private void writeTo(Element table, MarkdownBuffer out) {
        List<Element> source = Tags.rows(table);
        var rows = new ArrayList<List<String>>();
        for (Element row : source) {
            rows.add(cells(row, rows.size()));
        }
        int columns = rows.stream().mapToInt(List::size).max().orElse(0);
        if (!source.getFirst().children().is("th")
                && !source.getFirst().parents().is("thead")) {
            rows.addFirst(new ArrayList<>());
        }
        List<String> head = rows.getFirst();
        head.addAll(Collections.nCopies(columns - head.size(), ""));
        rows.add(1, Collections.nCopies(columns, "---"));
        var text = new StringBuilder();
        rows.forEach(row -> text.append("| ").append(String.join(" | ", row)).append(" |\n"));
        out.block(text.toString());
        for (int i = 0; i < listings.size(); i++) {
            out.block("Code " + (i + 1) + ":");
            out.block(listings.get(i));
        }
    }

    private List<String> cells(Element row, int number) {
        var cells = new ArrayList<String>();
        for (Element cell : row.children()) {
            repeatRowSpans(cells, number);
            String text = new InlineText(true, this::listing)
                    .addChildren(cell)
                    .takeLine()
                    .replace("|", "\\|");
            int end = number + span(cell, "rowspan");
            for (int i = span(cell, "colspan"); i > 0; i--) {
                rowSpans.put(cells.size(), new RowSpan(text, end));
                add(cells, text);
                text = "";
            }
        }
        repeatRowSpans(cells, number);
        return cells;
    }

    private void repeatRowSpans(List<String> cells, int row) {
        for (RowSpan above = rowSpans.get(cells.size());
                above != null && above.end > row;
                above = rowSpans.get(cells.size())) {
            add(cells, above.text);
        }
    }

    private void add(List<String> cells, String text) {
        cells.add(text);
        size += text.length() + " | ".length();
        MarkdownBuffer.checkLength(size);
    }

    private String listing(Element pre) {
        String fenced = CodeBlocks.fenced(pre);
        if (fenced.lines().count() <= 3) {
            return fenced.isEmpty() ? "" : CodeBlocks.span(pre.text());
        }
        listings.add(fenced);
        return "(code " + listings.size() + " below)";
    }

    private static int span(Element cell, String attribute) {
        String value = cell.attr(attribute).strip();
        return value.matches("\\d{1,6}") ? Math.clamp(Integer.parseInt(value), 1, MAX_SPAN) : 1;
    }
}
