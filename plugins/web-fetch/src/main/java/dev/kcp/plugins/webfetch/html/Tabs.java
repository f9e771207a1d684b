package dev.kcp.plugins.webfetch.html;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jsoup.nodes.Element;
import org.jspecify.annotations.Nullable;

/** Opens every tab, and moves its label from the strip to its panel. */
final class Tabs {
    private static final Set<String> STRIPS = Tags.words("tab tabs tabbed tablist");
    private static final Set<String> LABELS = Tags.words("label button li a");

    /** How many wrappers may stand around a strip, or around its panels. */
    private static final int MAX_WRAPPERS = 4;

    private Tabs() {}

    static void open(Element body, Map<String, Element> ids) {
        for (Element element : body.getAllElements()) {
            List<Element> labels = labels(element);
            if (labels.stream().anyMatch(Element::hasText)) {
                open(element, labels, ids);
            }
        }
    }

    private static void open(Element strip, List<Element> labels, Map<String, Element> ids) {
        List<@Nullable Element> panels = new ArrayList<>();
        boolean shared = labels.stream().allMatch(label -> label.hasAttr("aria-controls"))
                && labels.stream()
                                .map(label -> label.attr("aria-controls"))
                                .distinct()
                                .count()
                        == 1;
        Element common = ids.get(labels.getFirst().attr("aria-controls"));
        if (shared && common != null && common.is("table, :has(table)")) {
            // These tabs only filter the rows of one table, which is there in full.
            labels.forEach(Element::empty);
            return;
        }
        labels.forEach(label -> panels.add(
                shared && labels.size() > 1 && !label.is("[aria-selected=true]") ? null : target(label, ids)));
        if (panels.stream().allMatch(Objects::isNull)) {
            List<Element> own = strip.children().stream().filter(Tabs::isPanel).toList();
            List<Element> following = own.isEmpty() ? following(strip, labels.size()) : own;
            for (int i = 0; i < labels.size(); i++) {
                if (following.size() == labels.size()) {
                    panels.set(i, following.get(i));
                } else if (following.size() == 1 && labels.get(i).is("[aria-selected=true]")) {
                    panels.set(i, following.getFirst());
                }
            }
        }
        if (panels.stream().allMatch(Objects::isNull)) {
            labels.forEach(label -> label.prependText(" "));
            return;
        }
        var absent = new ArrayList<String>();
        for (int i = 0; i < labels.size(); i++) {
            Element panel = panels.get(i);
            String label = labels.get(i).text();
            if (panel != null && (panel.hasText() || panel.selectFirst("img") != null)) {
                HiddenContent.show(panel.attr("role", "tabpanel"));
                Element title = new Element("p").appendChild(new Element("b").text(label));
                if (panel.nameIs("div") || panel.nameIs("section")) {
                    panel.prependChild(title);
                } else {
                    panel.before(title);
                }
            } else if (!label.isEmpty()) {
                absent.add(label);
            }
            labels.get(i).empty();
        }
        if (!absent.isEmpty()) {
            strip.before(
                    new Element("p").text("(Tabs whose text is not in the page: " + String.join(", ", absent) + ")"));
        }
    }

    /** The labels of a strip of tabs; empty if the element is none. */
    private static List<Element> labels(Element element) {
        if (element.attr("role").equals("tablist") && element.selectFirst("[role=tabpanel]") == null) {
            List<Element> tabs = element.select("[role=tab]");
            if (!tabs.isEmpty()) {
                return tabs;
            }
        }
        if (element.childrenSize() < 2) {
            return List.of();
        }
        List<Element> tabs = element.children().stream()
                .filter(child -> child.attr("role").equals("tab"))
                .toList();
        if (!tabs.isEmpty()
                || !(Boilerplate.isNamed(element, STRIPS)
                        || element.attr("role").equals("tablist"))) {
            return tabs;
        }
        List<Element> labels = element.children().stream()
                .filter(child -> !child.nameIs("input"))
                .toList();
        boolean plain = labels.stream()
                .allMatch(label -> LABELS.contains(label.normalName())
                        && label.selectFirst("pre, p, a[href]:not([href^=#])") == null);
        return plain && labels.size() > 1 ? labels : List.of();
    }

    /** The panel that a label names. Pages repeat ids, so a panel that has a label already is not taken again. */
    private static @Nullable Element target(Element label, Map<String, Element> ids) {
        return label.stream()
                .flatMap(part -> Stream.of("aria-controls", "data-bs-target", "data-target", "href")
                        .map(part::attr))
                .map(id -> id.startsWith("#") ? id.substring(1) : id)
                .filter(id -> ids.containsKey(id) && !label.parents().contains(ids.get(id)))
                .findFirst()
                .map(ids::remove)
                .orElse(null);
    }

    /** The panels that follow a strip, directly or in a wrapper. */
    private static List<Element> following(Element strip, int count) {
        Element from = strip;
        for (int i = 0; i < MAX_WRAPPERS && from != null; i++, from = from.parent()) {
            List<Element> next = Stream.iterate(
                            from.nextElementSibling(), Objects::nonNull, Element::nextElementSibling)
                    .limit(2L * count + 1)
                    .filter(sibling -> !DomCleanup.isNeverText(sibling) && (sibling.hasText() || isPanel(sibling)))
                    .toList();
            if (!next.isEmpty()) {
                return panels(next, count);
            }
        }
        return List.of();
    }

    private static List<Element> panels(List<Element> siblings, int count) {
        List<Element> level = siblings;
        for (int i = 0; i < MAX_WRAPPERS && !level.isEmpty(); i++) {
            List<Element> marked =
                    level.stream().takeWhile(Tabs::isPanel).limit(count).toList();
            if (!marked.isEmpty()) {
                return marked;
            }
            String tag = level.getFirst().normalName();
            if (level.size() == count
                    && !tag.equals("p")
                    && level.stream().allMatch(panel -> panel.nameIs(tag) && Tags.isBlock(panel))
                    && (i > 0
                            || level.getFirst().childrenSize() != count
                            || Boilerplate.isNamed(level.getLast(), STRIPS))) {
                return level;
            }
            level = level.getFirst().children();
        }
        return List.of();
    }

    private static boolean isPanel(Element element) {
        return element.attr("role").equals("tabpanel");
    }
}
