package dev.kcp.plugins.webfetch.html;

import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jsoup.nodes.Element;

/** Recognises the parts around a page's content by their tags, their roles and the words in their names. */
final class Boilerplate {
    private static final Pattern BETWEEN_WORDS = Pattern.compile("[^A-Za-z]+|(?<=[a-z])(?=[A-Z])");

    /** Classes that state a fact about the content, such as {@code tag-social} or {@code has-sidebar}. */
    private static final Pattern MODIFIER_CLASS =
            Pattern.compile("(?i)(tag|category|has|with|no|is|format|topic)[-_].*|.*[:\\[].*|(?-i:.*[a-z]With[A-Z].*)");

    private static final Set<String> ROLES =
            Tags.words("navigation banner contentinfo search dialog alertdialog menu menubar toolbar");
    private static final Set<String> NAVIGATION = Tags.words(
            "nav navbar navigation subnav menu breadcrumb breadcrumbs pagination pager toc toolbar skip share sharing");
    private static final Set<String> PROMOTION =
            Tags.words("cookie cookies consent gdpr newsletter advert advertisement ads feedback");
    private static final Set<String> NAVIGATION_TABLES = Tags.words("navheader navfooter navbox");
    private static final Set<String> SIDEBARS = Tags.words("sidebar");
    private static final Set<String> POSTS = Tags.words("post answer question message reply issue");
    private static final Set<String> DISCUSSION = Tags.words("comment comments commentlist disqus replies respond");
    private static final Set<String> EXTRAS = Tags.words("""
            ad adsense advertising author banner bio byline caption carousel copyright credit credits cta date dateline
            disclaimer follow footer gallery hidden latest likes login masthead meta metadata modal more next overlay
            popular popup prev previous print promo promotion rail rating recirc recommendations recommended related
            search sharedaddy sidebar signup slideshow social sponsor sponsored subscribe subscription tags teaser
            timestamp tools tooltip trending widget ticker rollover popover hovercard""");

    private Boilerplate() {}

    /** Only classes count here, since a manual's ids come from its headings and may be any word. */
    static boolean isNavigation(Element element) {
        return hasWord(element.className(), NAVIGATION);
    }

    /** Whether its class names a banner, an advertisement or a survey. */
    static boolean isPromotion(Element element) {
        return !element.hasClass("admonition") && hasWord(element.className(), PROMOTION);
    }

    static boolean isSidebar(Element element) {
        return isNamed(element, SIDEBARS);
    }

    /** Whether it is a post of a discussion or a part of one, such as the line with its author. */
    static boolean isInPost(Element element) {
        return Stream.iterate(element, part -> part != null && !part.nameIs("body"), Element::parent)
                .anyMatch(part -> part.nameIs("article") || isDiscussion(part) || isNamed(part, POSTS));
    }

    static boolean isNamed(Element element, Set<String> words) {
        return hasWord(names(element), words);
    }

    /** Whether it counts as boilerplate on a page that is an article. */
    static boolean isArticleBoilerplate(Element element) {
        String names = names(element);
        return isLandmark(element)
                || element.nameIs("aside")
                || element.nameIs("figcaption")
                || element.attr("role").equals("complementary")
                || hasWord(names, NAVIGATION)
                || hasWord(names, PROMOTION)
                || hasWord(names, DISCUSSION)
                || hasWord(names, EXTRAS);
    }

    /** Whether it holds readers' comments, which are prose too, and often more of it than the article. */
    static boolean isDiscussion(Element element) {
        return hasWord(names(element), DISCUSSION);
    }

    static boolean isLandmark(Element element) {
        return element.nameIs("nav")
                || (element.nameIs("footer") && !element.parents().is("blockquote"))
                || element.classNames().stream().anyMatch(NAVIGATION_TABLES::contains)
                || ROLES.contains(element.attr("role"));
    }

    private static String names(Element element) {
        Element first = element.firstElementChild();
        boolean namedAfterHeading =
                Tags.isHeading(element) || (element.nameIs("section") && first != null && Tags.isHeading(first));
        return element.className() + " " + (namedAfterHeading ? "" : element.id()) + " " + element.attr("itemprop");
    }

    private static boolean hasWord(String names, Set<String> words) {
        return !names.isBlank()
                && names.replace(' ', '\n')
                        .lines()
                        .filter(name -> !MODIFIER_CLASS.matcher(name).matches())
                        .flatMap(BETWEEN_WORDS::splitAsStream)
                        .anyMatch(word -> words.contains(word.toLowerCase(Locale.ROOT)));
    }
}
