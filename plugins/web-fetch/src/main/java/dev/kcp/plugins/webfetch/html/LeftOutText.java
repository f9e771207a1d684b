package dev.kcp.plugins.webfetch.html;

import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.TextNode;

/** Finds the text that extraction left out, by comparing its result with an earlier copy of the page. */
final class LeftOutText {
    /** Left-out text is kept from this many letters outside links, if that is also a fifth of the content. */
    private static final int MIN_LETTERS = 200;

    private static final int CONTENT_DIVISOR = 5;

    /** This many letters outside links are kept on a page of any length. */
    private static final int ALWAYS_KEPT_LETTERS = 2_000;

    private final List<TextNode> originals;
    private final Element copy;

    LeftOutText(Element body) {
        originals = body.nodeStream(TextNode.class).toList();
        copy = body.clone();
        copy.setBaseUri(body.baseUri());
    }

    /** All that is neither in {@code content} nor navigation, as Markdown; empty if there is little. */
    String without(Element content) {
        Set<TextNode> kept = Collections.newSetFromMap(new IdentityHashMap<>());
        content.nodeStream(TextNode.class).forEach(kept::add);
        List<TextNode> copies = copy.nodeStream(TextNode.class).toList();
        for (int i = 0; i < copies.size(); i++) {
            if (kept.contains(originals.get(i))) {
                copies.get(i).text("");
            }
        }
        var before = new Weights(copy);
        DomCleanup.removeOutsideCode(
                copy,
                element -> element.nameIs("img")
                        || (Tags.isBlock(element)
                                && !element.nameIs("td")
                                && before.of(element).text() == 0)
                        || ((Boilerplate.isLandmark(element)
                                        || (Tags.isBlock(element) && Boilerplate.isNavigation(element)))
                                && before.of(element).prose() == 0));
        Weights.Weight left = new Weights(copy).of(copy);
        int letters = left.text() - left.linked();
        int shown = new Weights(content).of(content).text();
        boolean much = letters >= Math.clamp(shown / CONTENT_DIVISOR, MIN_LETTERS, ALWAYS_KEPT_LETTERS);
        return much ? MarkdownWriter.of(copy) : "";
    }
}
