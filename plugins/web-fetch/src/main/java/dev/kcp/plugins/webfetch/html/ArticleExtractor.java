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
 * widens while that adds much prose and little else. A class such as "sidebar" removes only an element that does not hold
 * the core, because wrappers of the whole page have such classes too.
 */
final class ArticleExtractor {
    /** With less prose than this, a page is an index or a notice, and has no article to find. */
    private static final int MIN_PROSE = 200;

    /** The share of a paragraph's score that goes to its parent, its grandparent and so on. */
    private static final double[] ANCESTOR_WEIGHTS = {1, 0.6, 0.3};

    private static final double BOILERPLATE_FACTOR = 0.5;
    private static final double DISCUSSION_FACTOR = 0.15;

    /** The share of prose that a wider element must add. */
    private static final double MIN_WIDENING_GAIN = 0.25;

    private static final double MOSTLY_LINKS = 0.6;

    /** How a pointer to another article begins, unless it is all in capitals. */
    private static final Pattern READ_MORE = Pattern.compile(
            "(?i:\\W*(read (more|also|next)|see more|also read|related|more\\b|don.t miss))|(?=.*\\p{Lu}{4} )\\P{Ll}*+$");

    private static final Pattern ADVERTISEMENT =
            Pattern.compile("(?i)\\W*(advert(isement)?|sponsored|anzeige|publicidade?|publicité)\\W*");

    private static final int MAX_LABEL_LETTERS = 20;
    private static final int MIN_TEASERS = 3;
    private static final int MAX_TEASER_LETTERS = 400;
    private static final int MIN_HEADLINE_LETTERS = 20;

    private ArticleExtractor() {}

    static Element content(Element body) {
        var before = new Weights(body);
        var scores = new LinkedHashMap<Element, Double>();
        score(body, 1, before, scores);
        Element core = scores.entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .orElse(body);
        if (before.of(core).prose() < MIN_PROSE) {
            return MainRegionExtractor.content(body, false);
        }
        Set<Element> coreAndAncestors = new HashSet<>(core.parents());
        coreAndAncestors.add(core);
        int half = before.of(core).prose() / 2;
        Set<Element> bulk = new HashSet<>(core.select("*").stream()
                .filter(inner -> before.of(inner).prose() > half)
                .toList());
        Set<Element> story = new HashSet<>(
                Objects.requireNonNullElse(core.closest("article"), core).getAllElements());
        boolean inArticle = core.closest("article") != null;
        DomCleanup.remove(
                body,
                element -> !coreAndAncestors.contains(element)
                        && !bulk.contains(element)
                        && (isExtra(element, before)
                                || (!story.contains(element)
                                        && ((inArticle && element.nameIs("article")) || isTeasers(element, before)))),
                element -> !element.nameIs("code") && !Tags.isDataTable(element));
        var weights = new Weights(body);
        Element root = widen(core, weights);
        DomCleanup.remove(
                root,
                element -> isLinkBox(element, weights.of(element)),
                element -> !Tags.isDataTable(element) && !isList(element));
        root.select("img").remove();
        return root;
    }

    private static void score(Element element, double multiplier, Weights weights, Map<Element, Double> scores) {
        int own = weights.of(element).own();
        Element holder = element.nameIs("div") || element.nameIs("td") || element.nameIs("body")
                ? (element.selectFirst("br") == null ? element.parent() : element)
                : element.parent();
        for (int i = 0; own > 0 && i < ANCESTOR_WEIGHTS.length && holder != null && !holder.nameIs("html"); i++) {
            scores.merge(holder, own * multiplier * ANCESTOR_WEIGHTS[i], Double::sum);
            holder = holder.parent();
        }
        for (Element child : element.children()) {
            if (weights.of(child).prose() > 0) {
                double factor = Boilerplate.isDiscussion(child)
                        ? DISCUSSION_FACTOR
                        : Boilerplate.isArticleBoilerplate(child) || isTeasers(child, weights) ? BOILERPLATE_FACTOR : 1;
                score(child, multiplier * factor, weights, scores);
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
        return (picture || Boilerplate.isArticleBoilerplate(element)) && !isQuotation(element, weights);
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
            if (addsTable || prose - other > now.prose() * MIN_WIDENING_GAIN) {
                root = wider;
            }
            if (wider.nameIs("body")) {
                break;
            }
        }
        return root;
    }

    /** Links that the author wrote into the text stay; boxes of them, and pointers to other articles, go. */
    private static boolean isLinkBox(Element element, Weight weight) {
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
                || READ_MORE.matcher(element.text()).lookingAt()
                || READ_MORE.matcher(before.text()).lookingAt();
    }

    private static boolean isList(Element element) {
        return element.nameIs("ul") || element.nameIs("ol");
    }
}
