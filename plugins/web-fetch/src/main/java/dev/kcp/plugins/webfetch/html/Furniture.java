package dev.kcp.plugins.webfetch.html;

import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.jsoup.nodes.Element;

/** Tells the parts around a page's content by their tags, their roles and the words in their names. */
final class Furniture {
    private static final Pattern BETWEEN_WORDS = Pattern.compile("[^A-Za-z]+|(?<=[a-z])(?=[A-Z])");

    /** Classes that state a fact about the content, such as {@code tag-social} or {@code has-sidebar}. */
    private static final Pattern FACT =
            Pattern.compile("(?i)(tag|category|has|with|no|is|format|topic)[-_].*|.*[:\\[].*");

    private static final Set<String> ROLES =
            Tags.words("navigation banner contentinfo search dialog alertdialog menu menubar toolbar");
    private static final Set<String> NAVIGATION = Tags.words("""
            nav navbar navigation subnav menu breadcrumb breadcrumbs pagination pager toc toolbar skip cookie cookies
            consent gdpr newsletter advert advertisement ads feedback share sharing comments disqus""");
    private static final Set<String> DISCUSSION = Tags.words("comment comments commentlist disqus replies respond");
    private static final Set<String> EXTRAS = Tags.words("""
            ad adsense advertising author banner bio byline caption carousel copyright credit credits cta date dateline
            disclaimer follow footer gallery hidden latest likes login masthead meta metadata modal more next overlay
            popular popup prev previous print promo promotion rail rating recirc recommendations recommended related
            search sharedaddy sidebar signup slideshow social sponsor sponsored subscribe subscription tags teaser
            timestamp tools tooltip trending widget""");

    private Furniture() {}

    /** What is no content even in a manual, whose ids come from its headings and may be any word. */
    static boolean inManual(Element element) {
        return isLandmark(element) || (Tags.isBlock(element) && hasWord(element.className(), NAVIGATION));
    }

    /** What is no part of an article. */
    static boolean inArticle(Element element) {
        String names = names(element);
        return isLandmark(element)
                || element.nameIs("aside")
                || element.nameIs("figcaption")
                || element.attr("role").equals("complementary")
                || hasWord(names, NAVIGATION)
                || hasWord(names, DISCUSSION)
                || hasWord(names, EXTRAS);
    }

    /** Readers' comments, which are prose too, and often more of it than the article. */
    static boolean isDiscussion(Element element) {
        return hasWord(names(element), DISCUSSION);
    }

    private static boolean isLandmark(Element element) {
        return element.nameIs("nav")
                || (element.nameIs("footer") && !element.parents().is("blockquote"))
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
                        .filter(name -> !FACT.matcher(name).matches())
                        .flatMap(BETWEEN_WORDS::splitAsStream)
                        .anyMatch(word -> words.contains(word.toLowerCase(Locale.ROOT)));
    }
}
