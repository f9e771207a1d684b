package dev.kcp.plugins.webfetch.html;

import dev.kcp.plugins.webfetch.html.Weights.Weight;
import java.util.List;
import java.util.regex.Pattern;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.TextNode;

/**
 * Finds the content of a page of documentation or discussion. Short lines and lists of links are content there, so all
 * of the main region is kept but for what is known to be boilerplate.
 */
final class MainRegionExtractor {
    private static final List<String> LANDMARKS = List.of("[role=main]", "main");
    private static final List<String> WRAPPERS = List.of("#main-content", "#content", "div.body", "article");

    /** The share of the page's prose that a landmark must have, and that a wrapper with a likely name must have. */
    private static final double MIN_LANDMARK_PROSE = 0.3;

    private static final double MIN_WRAPPER_PROSE = 0.8;

    private static final int MAX_NOTICE_CHARS = 400;
    private static final int MAX_LABEL_CHARS = 40;
    private static final double MANY_LINKS = 0.3;
    private static final double MOSTLY_LINKS = 0.6;

    private static final Pattern ACTION = Pattern.compile(
            "(?i)reply|quote|parent|root|next|prev|share|edit|follow|flag|report|hide|favorite|permalink|copy link|add a comment|improve this \\w+|\\[[-–+]]");
    private static final Pattern SEPARATOR = Pattern.compile("[\\s\\p{Z}|·•]*");

    private MainRegionExtractor() {}

    static Element content(Element body, boolean discussion) {
        if (discussion) {
            // Forums arrange their posts in tables, whose cells would each become one line.
            body.select("table:has(div):not(:has(th))").attr("role", "presentation");
        }
        var weights = new Weights(body);
        Element region = region(body, weights, discussion);
        int all = weights.of(region).text();
        boolean wholePage = region.nameIs("body");
        DomCleanup.removeOutsideCode(region, element -> {
            Weight weight = weights.of(element);
            boolean around = isBoilerplate(element, weight, discussion, wholePage)
                    || (wholePage && isHeaderOrSidebar(element, weight, discussion));
            boolean wrapper = weight.text() > all / 2 && !element.nameIs("nav") && !isNotice(element, weight);
            boolean data = weight.listings() > 0 || (weight.tables() > 0 && !Boilerplate.isLandmark(element));
            return around && !wrapper && !data;
        });
        if (discussion) {
            removeControls(region, weights);
        }
        return region;
    }

    /** A name alone proves nothing, since a section on cookies or menus may bear it too. */
    private static boolean isBoilerplate(Element element, Weight weight, boolean discussion, boolean wholePage) {
        if (element.nameIs("footer")) {
            boolean signature = discussion && Boilerplate.isInPost(element);
            return Boilerplate.isLandmark(element)
                    && !signature
                    && (wholePage || weight.prose() < MAX_NOTICE_CHARS)
                    && element.selectFirst("[class*=footnote]") == null;
        }
        if (Boilerplate.isLandmark(element)) {
            return true;
        }
        if (!Tags.isBlock(element)
                || Tags.isHeading(element)
                || element.attr("role").equals("tabpanel")) {
            return false;
        }
        if (Boilerplate.isNavigation(element)) {
            return weight.prose() == 0
                    && element.selectFirst("h1, [role=tabpanel]") == null
                    && (weight.linkShare() > MANY_LINKS || (weight.text() < MAX_LABEL_CHARS && isPlain(element)));
        }
        if (Boilerplate.isPromotion(element)) {
            return wholePage || element.nameIs("form") || (isNotice(element, weight) && isPlain(element));
        }
        return Boilerplate.isSidebar(element) && weight.prose() == 0 && weight.linkShare() > MOSTLY_LINKS;
    }

    private static boolean isPlain(Element element) {
        return element.selectFirst("h2, h3, h4, code, dt, .admonition") == null;
    }

    /** A footer or a banner can be most of a page whose text a script writes. */
    private static boolean isNotice(Element element, Weight weight) {
        return weight.text() < MAX_NOTICE_CHARS && element.selectFirst("h1, main, article") == null;
    }

    /** Without a main region, the page's head and sidebars have to be told by their links. */
    private static boolean isHeaderOrSidebar(Element element, Weight weight, boolean discussion) {
        return Tags.isBlock(element)
                && !Tags.isHeading(element)
                && (element.nameIs("header")
                        || Boilerplate.isSidebar(element)
                        || Boilerplate.isArticleBoilerplate(element))
                && (weight.linkShare() > MANY_LINKS
                        || element.hasClass("footer")
                        || element.id().equals("footer"))
                && !(discussion && Boilerplate.isInPost(element));
    }

    /** Removes avatars, and the links beside each post that act on it. */
    private static void removeControls(Element region, Weights weights) {
        region.select("img[class*=avatar], [class*=avatar] img, img[alt^=@]").remove();
        for (Element link : region.select("a[href]")) {
            if (ACTION.matcher(link.text()).matches() && !isInSentence(link, weights)) {
                if (link.previousSibling() instanceof TextNode before) {
                    before.text(" ");
                }
                link.empty();
            }
        }
    }

    private static boolean isInSentence(Element link, Weights weights) {
        Element parent = link.parent();
        return (link.previousSibling() instanceof TextNode before && !isSeparator(before))
                || (link.nextSibling() instanceof TextNode after && !isSeparator(after))
                || link.closest("pre, code") != null
                || link.selectFirst("code") != null
                || (parent != null && weights.of(parent).own() > 0);
    }

    private static boolean isSeparator(TextNode text) {
        return SEPARATOR.matcher(text.getWholeText()).matches();
    }

    /** The page's main landmark or, if it has none, a wrapper with all the code and nearly all the prose. */
    private static Element region(Element body, Weights weights, boolean discussion) {
        Element main = narrow(body, LANDMARKS, MIN_LANDMARK_PROSE, weights);
        if (discussion) {
            // The replies may stand beside the landmark, and the first post may look like a wrapper.
            boolean repliesOutside =
                    DomCleanup.outermost(body, part -> part.equals(main) || Boilerplate.isDiscussion(part)).stream()
                            .anyMatch(part ->
                                    !part.equals(main) && weights.of(part).prose() > 0);
            return repliesOutside ? body : main;
        }
        return main.equals(body) ? narrow(body, WRAPPERS, MIN_WRAPPER_PROSE, weights) : main;
    }

    private static Element narrow(Element body, List<String> queries, double share, Weights weights) {
        Element region = body;
        for (String query : queries) {
            Weight outer = weights.of(region);
            boolean ofPage = region.equals(body);
            region = region.select(query).stream()
                    .filter(candidate -> {
                        Weight inner = weights.of(candidate);
                        return inner.text() > 0
                                && inner.listings() == outer.listings()
                                && (ofPage || inner.tables() == outer.tables())
                                && inner.prose() >= outer.prose() * (ofPage ? share : 1);
                    })
                    .findFirst()
                    .orElse(region);
        }
        return region;
    }
}
