package dev.kcp.plugins.webfetch.html;

import java.util.List;
import java.util.regex.Pattern;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;

/**
 * Finds the content of a documentation page. Short lines and lists of links are content there, so all of the main
 * region is kept but for its navigation.
 */
final class Manual {
    private static final Pattern GENERATORS = Pattern.compile(
            "(?i)sphinx|docutils|mkdocs|docusaurus|javadoc|rustdoc|doxygen|vitepress|starlight|antora|asciidoctor|docfx|exdoc|pdoc");
    private static final List<String> REGIONS =
            List.of("[role=main]", "main", "article", "#main-content", "#content", "div.body");

    private static final int NOTICE_CHARS = 400;

    private Manual() {}

    /** Whether the page says that it is one. Ask before {@link Tidy}, which takes the signs away. */
    static boolean isDeclared(Document page) {
        return page.select("meta[name=generator]").stream()
                        .anyMatch(
                                meta -> GENERATORS.matcher(meta.attr("content")).find())
                || page.selectFirst("a.headerlink, a.hash-link, a.header-anchor, script[src*=documentation_options]")
                        != null;
    }

    /** Whether it has code outside readers' comments and sidebars, which makes it worth keeping whole. */
    static boolean hasCode(Element body) {
        return body.select("pre").stream()
                .filter(Element::hasText)
                .anyMatch(pre -> pre.parents().stream()
                        .filter(parent -> !parent.nameIs("body") && !parent.nameIs("html"))
                        .noneMatch(parent -> parent.nameIs("footer") || Furniture.isDiscussion(parent)));
    }

    static Element content(Element body) {
        var weights = new Weights(body);
        Element region = region(body, weights);
        int all = weights.of(region).text();
        boolean wholePage = region.nameIs("body");
        Tidy.removeOutsideCode(region, element -> {
            Weights.Weight weight = weights.of(element);
            boolean around = Furniture.inManual(element) || (wholePage && isAround(element, weight));
            boolean wrapper = weight.text() > all / 2 && !element.nameIs("nav") && !isNotice(element, weight);
            return around && !wrapper && !weight.hasCodeOrTable();
        });
        return region;
    }

    /** A footer or a banner can be most of a page whose text a script writes. */
    private static boolean isNotice(Element element, Weights.Weight weight) {
        return weight.text() < NOTICE_CHARS && element.selectFirst("h1, main, article") == null;
    }

    /** Without a main region, the page's head and sidebars have to be told by their links. */
    private static boolean isAround(Element element, Weights.Weight weight) {
        return (element.nameIs("header") || element.className().contains("sidebar") || Furniture.inArticle(element))
                && Tags.isBlock(element)
                && (weight.linkShare() > 0.3 || element.hasClass("footer"));
    }

    /** The smallest marked region that has all the code and most of the prose. */
    private static Element region(Element body, Weights weights) {
        Element region = body;
        for (String query : REGIONS) {
            Weights.Weight outer = weights.of(region);
            boolean first = region.nameIs("body");
            region = region.select(query).stream()
                    .filter(inner -> holdsContent(weights.of(inner), outer, first))
                    .findFirst()
                    .orElse(region);
        }
        return region;
    }

    private static boolean holdsContent(Weights.Weight inner, Weights.Weight outer, boolean ofPage) {
        return inner.text() > 0
                && inner.listings() == outer.listings()
                && (ofPage || inner.tables() == outer.tables())
                && inner.prose() >= outer.prose() * (ofPage ? 0.3 : 0.8);
    }
}
