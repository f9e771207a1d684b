package dev.kcp.plugins.webfetch.html;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jsoup.nodes.Element;

/** Writes a table of data. A Markdown cell has one line, so code of several lines follows the table, numbered. */
final class Table {
    private static final int WIDEST_SPAN = 50;

    /** A cell that reaches down to the row before {@code end}, and is repeated there. */
    private record Tall(String text, int end) {}

    private final List<String> listings = new ArrayList<>();
    private final Map<Integer, Tall> tall = new HashMap<>();
    private int size;

    private Table() {}

    static void write(Element table, Output out) {
        new Table().writeTo(table, out);
    }

    private void writeTo(Element table, Output out) {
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
            repeatTall(cells, number);
            String text =
                    new Inline(true, this::listing).addChildren(cell).takeLine().replace("|", "\\|");
            int end = number + span(cell, "rowspan");
            for (int i = span(cell, "colspan"); i > 0; i--) {
                tall.put(cells.size(), new Tall(text, end));
                add(cells, text);
                text = "";
            }
        }
        repeatTall(cells, number);
        return cells;
    }

    private void repeatTall(List<String> cells, int row) {
        for (Tall above = tall.get(cells.size()); above != null && above.end > row; above = tall.get(cells.size())) {
            add(cells, above.text);
        }
    }

    private void add(List<String> cells, String text) {
        cells.add(text);
        size += text.length() + " | ".length();
        Output.check(size);
    }

    private String listing(Element pre) {
        String fenced = Listing.fenced(pre);
        if (fenced.lines().count() <= 3) {
            return fenced.isEmpty() ? "" : Listing.span(pre.text());
        }
        listings.add(fenced);
        return "(code " + listings.size() + " below)";
    }

    private static int span(Element cell, String attribute) {
        String value = cell.attr(attribute).strip();
        return value.matches("\\d{1,6}") ? Math.clamp(Integer.parseInt(value), 1, WIDEST_SPAN) : 1;
    }
}
