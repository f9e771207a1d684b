package dev.kcp.plugins.webfetch.html;

import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;

/** Takes out what a reader never sees as text, and turns imitations of tables and code into the real elements. */
final class Tidy {
    private static final Set<String> UNREAD = Tags.words("""
            script style noscript template svg canvas iframe object embed video audio input select textarea button
            dialog rt rp rustdoc-toolbar""");

    /** Line numbers, links to sources, and words for screen readers. */
    private static final Set<String> AIDS = Tags.words("""
            linenos lineno line-numbers-rows line-numbers-wrapper viewcode-link hideme
            mw-editsection sr-only visually-hidden visuallyhidden screen-reader-text katex-html""");

    private static final Pattern INVISIBLE = Pattern.compile("(?i)display\\s*:\\s*none|visibility\\s*:\\s*hidden");
    private static final Pattern PERMALINK = Pattern.compile("[\\s¶§#⚓🔗ⓘ\\p{Cf}\\p{Co}]*");

    /** A longer text for readers without JavaScript is the page itself, and no notice. */
    private static final int FALLBACK_CHARS = 500;

    private Tidy() {}

    static void apply(Element body) {
        body.select("math").forEach(Tidy::formula);
        body.select("h1 > button, h2 > button, h3 > button, h4 > button").stream()
                .filter(button -> button.parents().getFirst().text().equals(button.text()))
                .forEach(Element::unwrap);
        body.select("p > button").stream()
                .filter(button -> !button.parents().getFirst().ownText().isEmpty())
                .forEach(Element::unwrap);
        body.select("noscript").stream()
                .filter(fallback -> fallback.text().length() > FALLBACK_CHARS)
                .forEach(fallback -> fallback.tagName("div"));
        remove(body, Tidy::isUnread);
        body.select("div.summary-table, div.details-table").forEach(Tidy::gridToTable);
        body.select("div.member-signature, div.type-signature").tagName("pre");
        body.select("[role=tab], .tabbed-labels > label, span.stab").forEach(label -> label.prependText(" "));
        // rustdoc puts an item's version before its heading, where it would belong to the item above.
        body.select("section > .rightside")
                .forEach(note -> Objects.requireNonNull(note.parent()).appendChild(note));
    }

    /** Removes the outermost elements below {@code root} that match. The inside of code is left as it is. */
    static void removeOutsideCode(Element root, Predicate<Element> unwanted) {
        remove(root, unwanted, element -> !element.nameIs("pre") && !element.nameIs("code"));
    }

    private static void remove(Element root, Predicate<Element> unwanted) {
        remove(root, unwanted, _ -> true);
    }

    /** Children are replaced all at once, since jsoup renumbers the rest at each single removal. */
    static void remove(Element root, Predicate<Element> unwanted, Predicate<Element> enter) {
        List<Node> kept = root.childNodes().stream()
                .filter(node -> !(node instanceof Element element && unwanted.test(element)))
                .toList();
        if (kept.size() < root.childNodeSize()) {
            root.empty().appendChildren(kept);
        }
        for (Node node : kept) {
            if (node instanceof Element element && enter.test(element)) {
                remove(element, unwanted, enter);
            }
        }
    }

    private static boolean isUnread(Element element) {
        if (UNREAD.contains(element.normalName()) || (element.hasAttr("data-nosnippet") && isNumber(element))) {
            return true;
        }
        if (element.hasAttr("class") && element.classNames().stream().anyMatch(AIDS::contains)) {
            return !element.nameIs("table") && element.selectFirst("pre code, .code") == null;
        }
        if (element.nameIs("td") && element.className().contains("gutter")) {
            return element.text().matches("[\\d\\s]*");
        }
        if (element.nameIs("a")) {
            boolean symbol = element.attr("href").startsWith("#")
                    && PERMALINK.matcher(element.text()).matches()
                    && element.selectFirst("img") == null;
            if (symbol || (element.hasClass("src") && element.text().equalsIgnoreCase("source"))) {
                return true;
            }
        }
        boolean hidden = element.hasAttr("hidden")
                || INVISIBLE.matcher(element.attr("style")).find();
        // A tab that is not the open one is content all the same.
        return hidden && !element.attr("role").equals("tabpanel") && element.selectFirst("pre, table, main") == null;
    }

    private static boolean isNumber(Element element) {
        return element.childrenSize() == 0 && element.ownText().matches("\\d+");
    }

    private static void formula(Element math) {
        Element tex = math.selectFirst("annotation[encoding=application/x-tex]");
        String source = tex == null ? math.attr("alttext") : tex.text();
        if (!source.isBlank()) {
            math.empty().appendChild(new TextNode("$" + source + "$"));
        }
    }

    /** Javadoc lays out its tables as a flat list of cells, of which the first are the column heads. */
    private static void gridToTable(Element grid) {
        List<Element> cells = List.copyOf(grid.children());
        long columns =
                cells.stream().filter(cell -> cell.hasClass("table-header")).count();
        if (columns == 0) {
            return;
        }
        Element rows = grid.empty().tagName("table").appendElement("tbody");
        Element row = rows;
        for (int i = 0; i < cells.size(); i++) {
            if (i % columns == 0) {
                row = rows.appendElement("tr");
            }
            row.appendChild(cells.get(i).tagName(i < columns ? "th" : "td"));
        }
    }
}
