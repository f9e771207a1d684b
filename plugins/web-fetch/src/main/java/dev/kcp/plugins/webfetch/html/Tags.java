package dev.kcp.plugins.webfetch.html;

import java.util.List;
import java.util.Set;
import org.jsoup.nodes.Element;

/** What HTML's own vocabulary says of an element. */
final class Tags {
    /** Selects the main landmark. */
    static final String MAIN = "main, [role=main]";

    private static final Set<String> BLOCKS = words("""
            address article aside blockquote body caption center dd details div dl dt fieldset figcaption figure footer
            form h1 h2 h3 h4 h5 h6 header hgroup hr legend li main menu nav ol p pre section summary table tbody td
            tfoot th thead tr ul""");
    private static final Set<String> HEADINGS = words("h1 h2 h3 h4 h5 h6");
    private static final int MAX_CELL_LENGTH = 1_500;

    private Tags() {}

    static Set<String> words(String text) {
        return Set.of(text.strip().split("\\s+"));
    }

    static boolean isBlock(Element element) {
        return BLOCKS.contains(element.normalName());
    }

    static boolean isHeading(Element element) {
        return HEADINGS.contains(element.normalName());
    }

    /** Whether it is a table of data, and not one that arranges the page or a listing. */
    static boolean isDataTable(Element element) {
        if (!element.nameIs("table") || element.attr("role").equals("presentation")) {
            return false;
        }
        List<Element> rows = rows(element);
        if (rows.stream().anyMatch(row -> row.children().stream().anyMatch(cell -> cell.nameIs("th")))) {
            return true;
        }
        return rows.stream().anyMatch(row -> row.childrenSize() > 1)
                && rows.stream().flatMap(row -> row.children().stream()).allMatch(Tags::isPlainCell);
    }

    /** The table's own rows, without those of tables inside it. */
    static List<Element> rows(Element table) {
        return table.children().stream()
                .flatMap(part -> part.children().stream())
                .filter(row -> row.nameIs("tr") && row.childrenSize() > 0)
                .toList();
    }

    private static boolean isPlainCell(Element cell) {
        return cell.stream().noneMatch(inner -> inner.nameIs("table") || inner.nameIs("pre") || isHeading(inner))
                && cell.text().length() <= MAX_CELL_LENGTH;
    }
}
