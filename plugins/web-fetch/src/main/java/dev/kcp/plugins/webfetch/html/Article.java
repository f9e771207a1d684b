package dev.kcp.plugins.webfetch.html;

import dev.kcp.plugins.webfetch.html.Weights.Weight;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.jsoup.nodes.Element;

/**
 * Finds the content of an ordinary page. It starts at the core, the element with the most prose close below it, and
 * widens while that adds much prose and little else. Names such as "sidebar" are believed only of what does not hold
 * the core, because wrappers of the whole page bear them too.
 */
final class Article {
    /** With less prose than this, a page is an index or a notice, and has no article to find. */
    private static final int MIN_PROSE = 200;

    /** What a paragraph counts for its parent, its grandparent and so on. */
    private static final double[] NEARNESS = {1, 0.6, 0.3};

    private static final double IN_BOILERPLATE = 0.5;
    private static final double IN_DISCUSSION = 0.15;

    /** The share of prose that a wider element must add. */
    private static final double WORTH_WIDENING = 0.25;

    private static final double MOSTLY_LINKS = 0.6;

    /** How a pointer to another article begins, unless it is all in capitals. */
    private static final Pattern POINTER = Pattern.compile(
            "(?i:\\W*(read (more|also|next)|see more|also read|related|more\\b|don.t miss))|(?=.*\\p{Lu}{4} )\\P{Ll}*+$");

    private static final Pattern ADVERTISEMENT =
            Pattern.compile("(?i)\\W*(advert(isement)?|sponsored|anzeige|publicidade?|publicité)\\W*");

    private static final int MAX_LABEL_LETTERS = 20;
    private static final int MIN_TEASERS = 3;
    private static final int MAX_TEASER_LETTERS = 400;
    private static final int MIN_HEADLINE_LETTERS = 20;

    private Article() {}

    static Element content(Element body) {
        var before = new Weights(body);
        var scores = new LinkedHashMap<Element, Double>();
        score(body, 1, before, scores);
        Element core = scores.entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .orElse(body);
        if (before.of(core).prose() < MIN_PROSE) {
            return MainRegion.content(body, false);
        }
        Set<Element> spine = new HashSet<>(core.parents());
        spine.add(core);
        int most = before.of(core).prose() / 2;
        Set<Element> bulk = new HashSet<>(core.select("*").stream()
                .filter(inner -> before.of(inner).prose() > most)
                .toList());
        Set<Element> story = new HashSet<>(
                Objects.requireNonNullElse(core.closest("article"), core).getAllElements());
        boolean inArticle = core.closest("article") != null;
        Tidy.remove(
                body,
                element -> !spine.contains(element)
                        && !bulk.contains(element)
                        && (isExtra(element, before)
                                || (!story.contains(element)
                                        && ((inArticle && element.nameIs("article")) || isTeasers(element, before)))),
                element -> !element.nameIs("code") && !Tags.isDataTable(element));
        var weights = new Weights(body);
        Element root = widen(core, weights);
        Tidy.remove(
                root,
                element -> isLinks(element, weights.of(element)),
                element -> !Tags.isDataTable(element) && !isList(element));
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
                double factor = Boilerplate.isDiscussion(child)
                        ? IN_DISCUSSION
                        : Boilerplate.inArticle(child) || isTeasers(child, weights) ? IN_BOILERPLATE : 1;
                score(child, trust * factor, weights, scores);
            }
        }
    }

    private static boolean isExtra(Element element, Weights weights) {
        if (Boilerplate.isDiscussion(element)) {
            return true;
        }
        if (Tags.isBlock(element)
                && weights.of(element).text() < MAX_LABEL_LETTERS
                && ADVERTISEMENT.matcher(element.text()).matches()) {
            return true;
        }
        boolean picture = element.nameIs("figure") && !weights.of(element).hasCodeOrTable();
        return (picture || Boilerplate.inArticle(element)) && !isQuotation(element, weights);
    }

    /** Whether it lists other articles, each as a linked headline and a few lines of its text. */
    private static boolean isTeasers(Element element, Weights weights) {
        if (element.childrenSize() < MIN_TEASERS) {
            return false;
        }
        long teasers = element.children().stream()
                .filter(item -> isTeaser(item, weights))
                .count();
        return teasers >= MIN_TEASERS && teasers > element.childrenSize() * MOSTLY_LINKS;
    }

    private static boolean isTeaser(Element item, Weights weights) {
        Weight weight = weights.of(item);
        if (item.nameIs("p") || weight.text() > MAX_TEASER_LETTERS || weight.linked() < MIN_HEADLINE_LETTERS) {
            return false;
        }
        return item.select("a[href]").stream()
                .filter(link -> weights.of(link).text() >= MIN_HEADLINE_LETTERS)
                .anyMatch(link ->
                        link.closest("h2, h3, h4, h5") != null || item.text().startsWith(link.text()));
    }

    /** A quoted post is part of the article, although its wrapper is called "social" or "widget". */
    private static boolean isQuotation(Element element, Weights weights) {
        Element quotation = element.selectFirst("blockquote");
        return quotation != null
                && weights.of(quotation).text() > weights.of(element).text() / 2;
    }

    private static Element widen(Element core, Weights weights) {
        Element root = core;
        for (Element wider : core.parents()) {
            Weight now = weights.of(root);
            Weight then = weights.of(wider);
            int prose = then.prose() - now.prose();
            int other = then.text() - now.text() - prose;
            boolean addsTable = then.tables() > now.tables() && prose > other && wider.closest("article, main") != null;
            if (addsTable || prose - other > now.prose() * WORTH_WIDENING) {
                root = wider;
            }
            if (wider.nameIs("body")) {
                break;
            }
        }
        return root;
    }

    /** Links that the author wrote into the text stay; boxes of them, and pointers to other articles, go. */
    private static boolean isLinks(Element element, Weight weight) {
        if (!Tags.isBlock(element)
                || weight.hasCodeOrTable()
                || weight.linkShare() <= MOSTLY_LINKS
                || weight.prose() > 0) {
            return false;
        }
        boolean written = element.nameIs("p") || isList(element) || Tags.isHeading(element);
        Element before = element.previousElementSibling();
        return !written
                || element.hasAttr("class")
                || before == null
                || POINTER.matcher(element.text()).lookingAt()
                || POINTER.matcher(before.text()).lookingAt();
    }

    private static boolean isList(Element element) {
        return element.nameIs("ul") || element.nameIs("ol");
    }
}
