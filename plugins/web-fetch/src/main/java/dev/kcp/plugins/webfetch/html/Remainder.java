package dev.kcp.plugins.webfetch.html;

import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.TextNode;

/** Finds the text that extraction left out, in a copy of the page from before it. */
final class Remainder {
    /** The fewest letters outside links that are much, if they are also a fifth of the content's. */
    private static final int MIN_LETTERS = 200;

    private static final int CONTENT_SHARE = 5;

    /** So many letters outside links are much on a page of any length. */
    private static final int MANY_LETTERS = 2_000;

    private final List<TextNode> originals;
    private final Element copy;

    Remainder(Element body) {
        originals = body.nodeStream(TextNode.class).toList();
        copy = body.clone();
        copy.setBaseUri(body.baseUri());
    }

    /** All that is neither in {@code content} nor navigation, as Markdown; empty unless it is much. */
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
        Tidy.removeOutsideCode(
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
        boolean much = letters >= Math.clamp(shown / CONTENT_SHARE, MIN_LETTERS, MANY_LETTERS);
        return much ? Markdown.of(copy) : "";
    }
}
