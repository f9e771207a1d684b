package dev.kcp.plugins.webfetch.html;

import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jsoup.nodes.Comment;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;

/** Shows the text that a browser would show once its scripts had run, or after a click. */
final class HiddenContent {
    private static final Pattern INVISIBLE = Pattern.compile("(?i)display\\s*:\\s*none|visibility\\s*:\\s*hidden");

    /** React streams the segment {@code S:1} for the boundary {@code B:1} or the placeholder {@code P:1}. */
    private static final Pattern SEGMENT = Pattern.compile("(.*)S:(\\p{XDigit}+)");

    /** A {@code noscript} element with more text than this holds the page itself, not a notice. */
    private static final int MAX_NOTICE_CHARS = 500;

    private static final int MIN_BODY_PROSE = 150;

    private static final int MAX_SLOT_DEPTH = 200;

    private HiddenContent() {}

    static boolean isHidden(Element element) {
        return element.hasAttr("hidden")
                || (element.hasAttr("style")
                        && INVISIBLE.matcher(element.attr("style")).find());
    }

    static void show(Element element) {
        element.removeAttr("hidden").removeAttr("style");
    }

    /** Moves streamed parts to their places, and shows a body that is hidden as a whole. */
    static void showBody(Element body, Map<String, Element> ids) {
        ids.forEach((id, element) -> {
            Matcher segment = SEGMENT.matcher(id);
            if (segment.matches()) {
                Element boundary = ids.get(segment.group(1) + "B:" + segment.group(2));
                Element slot = boundary != null ? boundary : ids.get(segment.group(1) + "P:" + segment.group(2));
                if (slot != null && isInPlace(slot)) {
                    fill(slot, element);
                } else {
                    show(element);
                }
            }
        });
        body.select("noscript").stream()
                .filter(fallback -> fallback.text().length() > MAX_NOTICE_CHARS
                        || fallback.selectFirst("main, article, [role=main], [itemprop=text]") != null)
                .forEach(fallback -> fallback.tagName("div"));
        showBulk(body);
    }

    /** Opens the sections that a reader can unfold, and keeps the words on their buttons. */
    static void showCollapsed(Element body, Map<String, Element> ids) {
        body.select("[hidden=until-found], [role=region][aria-labelledby], details > [style], details > [hidden]")
                .forEach(HiddenContent::show);
        for (Element toggle : body.select("[aria-expanded][aria-controls]")) {
            Element section = ids.get(toggle.attr("aria-controls"));
            if (section != null && section.selectFirst("p, pre") != null && !Boilerplate.isLandmark(section)) {
                show(section);
                if (toggle.nameIs("button")) {
                    toggle.tagName("span");
                }
            }
        }
    }

    /** Rejects a slot inside a segment that has not been moved, since filling it could nest segments in a cycle or without limit. */
    private static boolean isInPlace(Element slot) {
        List<Element> parents = slot.parents();
        return !parents.isEmpty()
                && parents.size() < MAX_SLOT_DEPTH
                && parents.stream()
                        .noneMatch(parent -> SEGMENT.matcher(parent.id()).matches());
    }

    private static void fill(Element slot, Element segment) {
        if (slot.previousSibling() instanceof Comment start && start.getData().equals("$?")) {
            removeFallback(slot);
        }
        slot.tagName("span").removeAttr("id").appendChildren(List.copyOf(segment.childNodes()));
        if (segment.nameIs("tbody") || segment.nameIs("tr") || segment.nameIs("table") || isListPart(slot)) {
            slot.unwrap();
        }
    }

    private static boolean isListPart(Element slot) {
        return slot.children().is("li");
    }

    /** The fallback reaches to the comment that closes its boundary, and may have boundaries inside. */
    private static void removeFallback(Element slot) {
        int depth = 1;
        for (Node next = slot.nextSibling(); next != null && depth > 0; next = next.nextSibling()) {
            switch (next) {
                case Comment mark ->
                    depth += mark.getData().equals("/$") ? -1 : mark.getData().startsWith("$") ? 1 : 0;
                case TextNode text -> text.text("");
                case Element element -> element.empty().tagName("template");
                default -> {}
            }
        }
    }

    /** Shows the hidden parts if they hold nearly all the prose, since a script would have shown them. */
    private static void showBulk(Element body) {
        var weights = new Weights(body);
        List<Element> hidden = DomCleanup.outermost(
                body, element -> isHidden(element) || element.nameIs("template") || DomCleanup.isNeverText(element));
        int visible = weights.of(body).prose()
                - hidden.stream().mapToInt(part -> weights.of(part).prose()).sum();
        List<Element> bodies = hidden.stream()
                .filter(part -> part.nameIs("template") || !DomCleanup.isNeverText(part))
                .filter(part -> weights.of(part).prose() > 0 && !Boilerplate.isArticleBoilerplate(part))
                .toList();
        int waiting = bodies.stream().mapToInt(part -> weights.of(part).prose()).sum();
        if (waiting < MIN_BODY_PROSE || visible > 2 * MIN_BODY_PROSE || visible > waiting / 2) {
            return;
        }
        Element main = body.selectFirst(Tags.MAIN);
        for (Element part : bodies) {
            show(part.tagName("div"));
            if (main != null && part.closest(Tags.MAIN) == null && part.selectFirst(Tags.MAIN) == null) {
                main.appendElement("div").appendChildren(List.copyOf(part.childNodes()));
            }
        }
    }
}
