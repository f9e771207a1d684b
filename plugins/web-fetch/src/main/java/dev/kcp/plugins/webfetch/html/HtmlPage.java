package dev.kcp.plugins.webfetch.html;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;

/**
 * The text and links of an HTML page.
 *
 * @param markdown its main content; empty if it has none
 * @param rest the text that is not in {@code markdown}; empty if there is little
 * @param links where all its links lead, those of the navigation too
 * @param scripted whether it has scripts, which may be what writes its text
 * @param forward where it sends the reader at once, as a moved page of a static site does
 */
public record HtmlPage(
        String title, String markdown, String rest, List<String> links, boolean scripted, Optional<String> forward) {
    private static final Pattern REFRESH =
            Pattern.compile("(?i)\\s*[0-5]\\s*[;,]\\s*url\\s*=\\s*['\"]?([^'\"]+)['\"]?\\s*");

    /** Reads a page. This changes the document, which cannot be read again. */
    public static HtmlPage of(Document page) {
        List<String> links = page.select("a[href]").stream()
                .map(link -> link.absUrl("href"))
                .distinct()
                .toList();
        boolean scripted = page.selectFirst("script") != null;
        Optional<String> forward = forward(page);
        Element body = page.body();
        var placeholder = new Placeholder(body);
        PageKind declared = PageKind.declared(page);
        boolean story = declared == PageKind.ARTICLE && PageKind.isStory(page);
        DomCleanup.apply(body, story && body.selectFirst("pre") == null);
        PageKind kind = declared == PageKind.ARTICLE ? PageKind.inferred(body, story) : declared;
        var remainder = new LeftOutText(body);
        Element heading = body.selectFirst("h1");
        String title = page.title().isBlank() && heading != null ? heading.text() : page.title();
        Optional<Element> headline = headline(body, title);
        Element content = kind == PageKind.ARTICLE
                ? ArticleExtractor.content(body)
                : MainRegionExtractor.content(body, kind == PageKind.DISCUSSION);
        if (content.hasText() && content.selectFirst("h1") == null) {
            headline.ifPresent(found -> content.prependElement("h1").text(found.text()));
        }
        String markdown = MarkdownWriter.of(content);
        String rest = remainder.without(content);
        if (scripted && placeholder.isAllOf(content, markdown)) {
            return new HtmlPage(title, "", "", links, scripted, forward);
        }
        return new HtmlPage(title, markdown, rest, links, scripted, forward);
    }

    /** Finds the heading that the title repeats, which often stands outside the content. A short match is only the site's name. */
    private static Optional<Element> headline(Element body, String title) {
        return body.select("h1").stream()
                .filter(heading -> heading.text().length() > title.length() / 3 && title.contains(heading.text()))
                .findFirst();
    }

    private static Optional<String> forward(Document page) {
        return page.select("meta[http-equiv=refresh]:not(noscript *)").stream()
                .map(meta -> REFRESH.matcher(meta.attr("content")))
                .filter(Matcher::matches)
                .map(found -> found.group(1).strip())
                .findFirst();
    }
}
