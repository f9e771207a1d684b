package dev.kcp.plugins.webfetch.html;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;
import org.jsoup.select.NodeFilter;

/** Takes out what a reader never sees as text, and turns imitations of tables and code into the real elements. */
final class DomCleanup {
    private static final Set<String> NON_TEXT_TAGS = Tags.words("""
            script style noscript template svg canvas iframe object embed video audio input select textarea button
            dialog rt rp rustdoc-toolbar""");

    /** Links to sources, labels that repeat a listing's language, and words for screen readers. */
    private static final Set<String> READING_AIDS = Tags.words("""
            viewcode-link hideme mw-editsection mw-jump-link language-name sr-only visually-hidden visuallyhidden
            screen-reader-text""");

    private static final List<String> WARNINGS = List.of("Warning", "Caution", "Danger");

    private DomCleanup() {}

    /** Cleans a body. A story's tabs and folded sections hold other stories, so they are left closed. */
    static void apply(Element body, boolean story) {
        Map<String, Element> ids = new LinkedHashMap<>();
        body.select("[id]").forEach(element -> ids.putIfAbsent(element.id(), element));
        ids.remove("");
        HiddenContent.showBody(body, ids);
        Formulas.linearize(body);
        Headings.normalize(body);
        body.select("div.summary-table, div.details-table").forEach(DomCleanup::gridToTable);
        if (!story) {
            HiddenContent.showCollapsed(body, ids);
            Tabs.open(body, ids);
        }
        LineNumbers.remove(body);
        // An icon that is all of a cell is its value, as in a table of what is supported.
        body.select("td svg").stream()
                .filter(icon -> icon.parents().stream()
                        .filter(above -> above.nameIs("td"))
                        .limit(1)
                        .anyMatch(cell -> cell.text().equals(icon.text())))
                .forEach(icon -> icon.replaceWith(new TextNode(
                        icon.hasAttr("aria-label")
                                ? icon.attr("aria-label")
                                : icon.select("title").text())));
        body.select("li input[type=checkbox][disabled]")
                .forEach(box -> box.tagName("span").text(box.hasAttr("checked") ? "[x] " : "[ ] "));
        body.select("p > button").stream()
                .filter(button -> !button.parents().getFirst().ownText().isEmpty())
                .forEach(Element::unwrap);
        remove(body, DomCleanup::isNoise);
        body.select("div[class*=language-] > span.lang").remove();
        body.select("div[class], aside[class]").forEach(DomCleanup::labelWarning);
        body.select("div.member-signature, div.type-signature").tagName("pre");
        body.select("span.stab").forEach(label -> label.prependText(" "));
        // rustdoc puts an item's version before its heading, where it would belong to the item above.
        body.select("section > .rightside")
                .forEach(note -> Objects.requireNonNull(note.parent()).appendChild(note));
    }

    /** Whether it is a script, a control or a medium. */
    static boolean isNeverText(Element element) {
        return NON_TEXT_TAGS.contains(element.normalName());
    }

    /** The elements below {@code root} that match, without those inside another that does. */
    static List<Element> outermost(Element root, Predicate<Element> wanted) {
        var found = new ArrayList<Element>();
        root.filter((node, depth) -> {
            if (depth > 0 && node instanceof Element element && wanted.test(element)) {
                found.add(element);
                return NodeFilter.FilterResult.SKIP_ENTIRELY;
            }
            return NodeFilter.FilterResult.CONTINUE;
        });
        return found;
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

    private static boolean isNoise(Element element) {
        if (isNeverText(element)) {
            return true;
        }
        if (element.hasAttr("class") && element.classNames().stream().anyMatch(READING_AIDS::contains)) {
            return !element.nameIs("table") && element.selectFirst("pre code, .code") == null;
        }
        if (element.nameIs("a")
                && (Headings.isPermalink(element)
                        ? element.closest("pre") == null
                        : element.hasClass("src") && element.text().equalsIgnoreCase("source"))) {
            return true;
        }
        // A closed tab is still content.
        return HiddenContent.isHidden(element)
                && !element.attr("role").equals("tabpanel")
                && element.selectFirst("pre, table, main") == null;
    }

    /** A box that only its colour marks as a warning gets a label that says so. */
    private static void labelWarning(Element box) {
        for (String word : WARNINGS) {
            if (box.hasClass(word)
                    && box.hasText()
                    && box.selectFirst("[class*=title], [class*=heading], strong, b, h3, h4") == null
                    && !box.text().regionMatches(true, 0, word, 0, word.length())) {
                box.prependElement("p").text(word);
            }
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
