package dev.kcp.plugins.webfetch.html;

import dev.kcp.plugins.webfetch.html.Weights.Weight;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jsoup.nodes.Element;

/**
 * Finds the content of an ordinary page. It starts at the core, the element with the most prose close below it, and
 * widens while that adds much prose and little else. Names such as "sidebar" are believed only of what does not hold
 * the core, because wrappers of the whole page bear them too.
 */
final class Article {
    /** With less prose than this, a page is an index or a notice, and has no article to find. */
    private static final int LEAST_PROSE = 200;

    /** What a paragraph counts for its parent, its grandparent and so on. */
    private static final double[] NEARNESS = {1, 0.6, 0.3};

    private static final double IN_FURNITURE = 0.5;
    private static final double IN_DISCUSSION = 0.15;

    /** The share of prose that a wider element must add. */
    private static final double WORTH_WIDENING = 0.25;

    private static final double MOSTLY_LINKS = 0.6;

    private Article() {}

    static Element content(Element body) {
        var before = new Weights(body);
        var scores = new LinkedHashMap<Element, Double>();
        score(body, 1, before, scores);
        Element core = scores.entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .orElse(body);
        if (before.of(core).prose() < LEAST_PROSE) {
            return Manual.content(body);
        }
        Set<Element> spine = new HashSet<>(core.parents());
        spine.add(core);
        int most = before.of(core).prose() / 2;
        Set<Element> bulk = new HashSet<>(core.select("*").stream()
                .filter(inner -> before.of(inner).prose() > most)
                .toList());
        Tidy.remove(
                body,
                element -> !spine.contains(element) && !bulk.contains(element) && isExtra(element, before.of(element)),
                element -> !element.nameIs("code") && !Tags.isDataTable(element));
        var weights = new Weights(body);
        Element root = widen(core, weights);
        Tidy.remove(root, element -> isLinks(element, weights.of(element)), element -> !Tags.isDataTable(element));
        root.select("img").remove();
        return root;
    }

    private static void score(Element element, double trust, Weights weights, Map<Element, Double> scores) {
        int own = weights.of(element).own();
        Element holder = element.nameIs("div") || element.nameIs("td") || element.nameIs("body")
                ? (element.selectFirst("br") == null ? element.parent() : element)
                : element.parent();
        for (int i = 0; own > 0 && i < NEARNESS.length && holder != null && !holder.nameIs("html"); i++) {
            scores.merge(holder, own * trust * NEARNESS[i], Double::sum);
            holder = holder.parent();
        }
        for (Element child : element.children()) {
            if (weights.of(child).prose() > 0) {
                double factor = Furniture.isDiscussion(child) ? IN_DISCUSSION : Furniture.inArticle(child) ? IN_FURNITURE : 1;
                score(child, trust * factor, weights, scores);
            }
        }
    }

    private static boolean isExtra(Element element, Weight weight) {
        if (element.nameIs("figure")) {
            return !weight.hasCodeOrTable() && element.selectFirst("blockquote") == null;
        }
        return Furniture.inArticle(element) && element.selectFirst("blockquote") == null;
    }

    private static Element widen(Element core, Weights weights) {
        Element root = core;
        for (Element wider : core.parents()) {
            Weight now = weights.of(root);
            Weight then = weights.of(wider);
            int prose = then.prose() - now.prose();
            int other = then.text() - now.text() - prose;
            if (prose - other > now.prose() * WORTH_WIDENING) {
                root = wider;
            }
            if (wider.nameIs("body")) {
                break;
            }
        }
        return root;
    }

    private static boolean isLinks(Element element, Weight weight) {
        return Tags.isBlock(element)
                && !weight.hasCodeOrTable()
                && weight.linkShare() > MOSTLY_LINKS
                && weight.prose() == 0;
    }
}
