package dev.kcp.plugins.webfetch.html;

import java.util.regex.Pattern;
import org.jsoup.nodes.Element;

/** Frees headings from the links and buttons that documentation wraps them in. */
final class Headings {
    private static final String ALL = "h1, h2, h3, h4, h5, h6";
    private static final Pattern SYMBOL = Pattern.compile("[\\s\\p{Z}¶§#⚓🔗ⓘ\\p{Cf}\\p{Co}]*");

    private Headings() {}

    /** Whether the heading has a link to a place on its own page, in it or around it. */
    static boolean hasAnchor(Element heading) {
        Element parent = heading.parent();
        return (parent != null && isAnchor(parent))
                || heading.select("a").stream().anyMatch(Headings::isAnchor);
    }

    /** Whether it is a link to a place on the page that shows only a sign, such as a pilcrow. */
    static boolean isPermalink(Element link) {
        return link.attr("href").contains("#")
                && SYMBOL.matcher(link.text()).matches()
                && link.selectFirst("img") == null;
    }

    static void normalize(Element body) {
        for (Element heading : body.select("div[role=heading], p[role=heading], span[role=heading]")) {
            String level = heading.attr("aria-level");
            heading.tagName(level.matches("[1-6]") ? "h" + level : "h2");
        }
        for (Element heading : body.select(ALL)) {
            Element parent = heading.parent();
            if (parent != null && (isAnchor(parent) || parent.nameIs("button"))) {
                parent.tagName("div");
            }
            for (Element child : heading.children()) {
                if (child.nameIs("button") && child.text().equals(heading.text())) {
                    child.tagName("span");
                }
            }
            heading.select("a").stream()
                    .filter(link -> isAnchor(link) && !isPermalink(link))
                    .forEach(link -> link.tagName("span"));
        }
    }

    private static boolean isAnchor(Element element) {
        String target = element.attr("href");
        return element.nameIs("a")
                && (target.startsWith("#")
                        ? target.length() > 1
                        : target.contains("#") && element.absUrl("href").startsWith(element.baseUri() + "#"));
    }
}
