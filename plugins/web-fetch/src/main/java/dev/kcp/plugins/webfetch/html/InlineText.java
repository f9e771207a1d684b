package dev.kcp.plugins.webfetch.html;

import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;

/** Gathers running text with its links, code and emphasis. Blocks inside it become words of the same line. */
final class InlineText {
    private static final Pattern SPACE = Pattern.compile("[\\s\\p{Z}\\p{Cc}]+");
    private static final Pattern ZERO_WIDTH = Pattern.compile("[\\u200b\\u00ad\\ufeff]");
    private static final Pattern FOLLOWABLE = Pattern.compile("(?i)(https?|ftp|mailto):.{1,2000}");

    private final StringBuilder text = new StringBuilder();
    private final boolean withMarkup;
    private final Function<Element, String> listings;

    /**
     * Starts an empty line.
     *
     * @param withMarkup whether links and emphasis are written, or only their words
     * @param listings gives what stands for a code block
     */
    InlineText(boolean withMarkup, Function<Element, String> listings) {
        this.withMarkup = withMarkup;
        this.listings = listings;
    }

    InlineText(boolean withMarkup) {
        this(withMarkup, pre -> CodeBlocks.span(pre.text()));
    }

    InlineText addChildren(Element element) {
        element.childNodes().forEach(this::add);
        return this;
    }

    void add(Node node) {
        if (node instanceof TextNode part) {
            words(part.getWholeText());
        } else if (node instanceof Element element) {
            switch (element.normalName()) {
                case "br" -> text.append('\n');
                case "pre" -> words(" " + listings.apply(element) + " ");
                case "a" -> link(element);
                case "img" -> image(element);
                case "code", "kbd", "samp", "tt" -> code(element);
                case "strong", "b" -> emphasis(element, "**");
                case "em", "i" -> emphasis(element, "*");
                case "del", "s" -> emphasis(element, "~~");
                case "time", "relative-time", "label" -> apart(element);
                default -> {
                    String gap = Tags.isBlock(element) ? " " : "";
                    words(gap);
                    addChildren(element).words(gap);
                }
            }
        }
        MarkdownBuffer.checkLength(text.length());
    }

    /** Returns what was gathered, with a line for each break, and starts again. */
    String take() {
        String gathered = text.toString().strip();
        text.setLength(0);
        return gathered;
    }

    String takeLine() {
        return SPACE.matcher(take()).replaceAll(" ");
    }

    private void words(String raw) {
        String words = SPACE.matcher(ZERO_WIDTH.matcher(raw).replaceAll("")).replaceAll(" ");
        boolean afterSpace = text.isEmpty() || Character.isWhitespace(text.charAt(text.length() - 1));
        text.append(words, afterSpace && words.startsWith(" ") ? 1 : 0, words.length());
    }

    /** Style sheets set a date or a label off from the name before it, with no space in the text. */
    private void apart(Element element) {
        if (element.previousSibling() instanceof Element) {
            words(" ");
        }
        addChildren(element);
    }

    private void code(Element element) {
        Element link = element.selectFirst("a[href]");
        String code = ZERO_WIDTH.matcher(element.text()).replaceAll("");
        if (code.isEmpty()) {
            return;
        }
        String span = CodeBlocks.span(code);
        words(link != null && link.text().equals(code) ? linked(span, link.absUrl("href")) : span);
    }

    private void emphasis(Element element, String mark) {
        wrap(
                element,
                words -> withMarkup && !words.contains(mark) && !words.contains("\n") ? mark + words + mark : words);
    }

    private void link(Element element) {
        wrap(element, words -> linked(words.replace('\n', ' '), element.absUrl("href")));
    }

    private void image(Element element) {
        String alt = element.attr("alt").strip();
        String link = linked(alt, element.absUrl("src"));
        if (!alt.isEmpty()) {
            words(link.equals(alt) ? alt : "!" + link);
        }
    }

    private String linked(String words, String url) {
        if (!withMarkup || !FOLLOWABLE.matcher(url).matches()) {
            return words;
        }
        return "[" + words + "](" + url.replace(" ", "%20").replace("(", "%28").replace(")", "%29") + ")";
    }

    /** Marks go around the words, and the spaces at their ends stay outside. */
    private void wrap(Element element, UnaryOperator<String> marks) {
        int start = text.length();
        addChildren(element);
        String inner = text.substring(start);
        String words = inner.strip();
        if (!words.isEmpty()) {
            int from = start + inner.length() - inner.stripLeading().length();
            text.replace(from, from + words.length(), marks.apply(words));
        }
    }
}
