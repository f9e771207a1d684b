package dev.kcp.plugins.webfetch.html;

import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jspecify.annotations.Nullable;

/** What a page is, which decides how much of it is content. */
enum PageKind {
    /** A story or any other page, of which only the running text is content. */
    ARTICLE,
    /** A manual or a reference, in which short lines and lists of links are content too. */
    DOCUMENTATION,
    /** An issue, a question or a thread, whose replies matter as much as its first post. */
    DISCUSSION;

    private static final Pattern DOCUMENTATION_GENERATORS = Pattern.compile(
            "(?i)sphinx|docutils|mkdocs|zensical|docusaurus|javadoc|rustdoc|doxygen|vitepress|vuepress|starlight|antora|asciidoc|docfx|exdoc|pdoc|gitbook|honkit|mdbook|mediawiki|dokuwiki|docbook|texinfo|makeinfo|mintlify|nextra|pandoc|gtk-doc");
    private static final Pattern DISCUSSION_GENERATORS =
            Pattern.compile("(?i)discourse|phpbb|vbulletin|flarum|nodebb|mybb|mhonarc|hypermail|hyperkitty");
    private static final Pattern DISCUSSION_TYPES = Pattern.compile("\\b(QAPage|DiscussionForumPosting)\\b");
    private static final Pattern STORY_TYPES = Pattern.compile("NewsArticle\\b|\\bBlogPosting\\b");
    private static final Pattern DOCUMENTATION_URL = Pattern.compile(
            "(?i)//(docs?|developers?|learn|wiki|man)\\.|/(docs?|documentation|manual|reference|api|wiki|man)/");
    private static final Pattern DISCUSSION_URL = Pattern.compile(
            "(?i)//(forums?|discuss|community|lists)\\.|/(issues|pull|merge_requests|discussions|questions)/\\d|/(forums?|threads?|pipermail)/|/(viewtopic|showthread|show_bug)\\.");
    private static final String DOCUMENTATION_MARKUP =
            "a.headerlink, a.hash-link, a.header-anchor, script[src*=documentation_options]";
    private static final String REFERENCE_MARKUP =
            "dl > dt ~ dt, details > summary, [role=tabpanel], .admonition, .callout";
    private static final Set<String> POSTS = Tags.words("answer reply message msg post note");
    private static final Set<String> THREADS = Tags.words("issue question thread discussion forum topic timeline");

    /** Whether the page's metadata calls it a news story or a blog post. */
    static boolean isStory(Document page) {
        return page.selectFirst("meta[property=og:type][content=article], meta[property=article:published_time]")
                        != null
                || hasType(page, STORY_TYPES);
    }

    /** What the page's metadata, address and anchors say. {@link DomCleanup} removes those signs, so this comes first. */
    static PageKind declared(Document page) {
        String generators = String.join(" ", page.select("meta[name=generator]").eachAttr("content"));
        if (DISCUSSION_GENERATORS.matcher(generators).find() || hasType(page, DISCUSSION_TYPES)) {
            return DISCUSSION;
        }
        if (DOCUMENTATION_GENERATORS.matcher(generators).find() || page.selectFirst(DOCUMENTATION_MARKUP) != null) {
            return DOCUMENTATION;
        }
        if (hasType(page, STORY_TYPES)) {
            return ARTICLE;
        }
        if (DISCUSSION_URL.matcher(page.location()).find()) {
            return DISCUSSION;
        }
        long anchored =
                page.select("h2, h3").stream().filter(Headings::hasAnchor).count();
        return DOCUMENTATION_URL.matcher(page.location()).find() || anchored > 1 ? DOCUMENTATION : ARTICLE;
    }

    /** What a page that declares nothing looks like, after the clean-up. */
    static PageKind inferred(Element body, boolean story) {
        if (!story && isThread(body)) {
            return DISCUSSION;
        }
        return hasCode(body) || (!story && isReference(body)) ? DOCUMENTATION : ARTICLE;
    }

    private static boolean hasType(Document page, Pattern types) {
        return page.select("[itemtype], script[type=application/ld+json]").stream()
                .map(element -> element.nameIs("script") ? element.data() : element.attr("itemtype"))
                .anyMatch(declaration -> types.matcher(declaration).find());
    }

    /** Comments below an article that stands by itself make no thread. */
    private static boolean isThread(Element body) {
        var weights = new Weights(body);
        List<Element> replies = DomCleanup.outermost(body, element -> isReply(element, weights));
        int prose =
                replies.stream().mapToInt(reply -> weights.of(reply).prose()).sum();
        int all = weights.of(body).prose();
        if (replies.isEmpty()) {
            return false;
        }
        Set<Element> set = Set.copyOf(replies);
        List<Element> blocks = DomCleanup.outermost(
                body,
                element -> set.contains(element)
                        || (Tags.isBlock(element)
                                && weights.of(element).prose() > 0
                                && Boilerplate.isNamed(element, THREADS)));
        if (blocks.stream().anyMatch(block -> Boilerplate.isNamed(block, THREADS))) {
            return true;
        }
        boolean article =
                DomCleanup.outermost(body, element -> set.contains(element) || element.nameIs("article")).stream()
                        .anyMatch(element ->
                                !set.contains(element) && weights.of(element).prose() > (all - prose) / 2);
        return !article
                && (prose > all * 2 / 3 || replies.stream().anyMatch(reply -> reply.closest(Tags.MAIN) != null));
    }

    /** A post counts only beside another of its class, since a lone one is the page's article. */
    private static boolean isReply(Element element, Weights weights) {
        if (!Tags.isBlock(element)
                || (weights.of(element).prose() == 0 && !element.select("p").hasText())) {
            return false;
        }
        if (Boilerplate.isDiscussion(element) || element.hasClass("answer")) {
            return true;
        }
        return (element.nameIs("article") || Boilerplate.isNamed(element, POSTS))
                && (hasTwin(element, Element::nextElementSibling) || hasTwin(element, Element::previousElementSibling))
                && element.selectFirst("h2 a[href]:not([href*=#]), h3 a[href]:not([href*=#])") == null;
    }

    /** A rule or an anchor may stand between two posts. */
    private static boolean hasTwin(Element post, Function<Element, @Nullable Element> neighbour) {
        Element other = neighbour.apply(post);
        if (other != null && !other.hasText()) {
            other = neighbour.apply(other);
        }
        return other != null
                && other.nameIs(post.normalName())
                && firstClass(other).equals(firstClass(post));
    }

    private static String firstClass(Element element) {
        return element.classNames().stream().findFirst().orElse("");
    }

    /** Code outside readers' comments makes a page worth keeping whole. */
    private static boolean hasCode(Element body) {
        return DomCleanup.outermost(
                        body,
                        element ->
                                element.nameIs("pre") || element.nameIs("footer") || Boilerplate.isDiscussion(element))
                .stream()
                .anyMatch(element -> element.nameIs("pre") && element.hasText());
    }

    /** Stories nearly always have Open Graph metadata, so a page with sections and none of it is taken for a manual. */
    private static boolean isReference(Element body) {
        Element main = body.selectFirst(Tags.MAIN);
        boolean published = body.root().selectFirst("meta[property^=og:]") != null;
        return body.select("p code, li code, td code, dt code").size() > 2
                || (main != null && main.selectFirst(REFERENCE_MARKUP) != null)
                || (main != null && !published && main.selectFirst("h2") != null);
    }
}
