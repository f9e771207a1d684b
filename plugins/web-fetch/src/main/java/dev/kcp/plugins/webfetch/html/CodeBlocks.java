package dev.kcp.plugins.webfetch.html;

import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;

/** Writes code as Markdown, between more backticks than it holds. */
final class CodeBlocks {
    private static final Pattern BACKTICKS = Pattern.compile("`+");
    private static final Pattern LANGUAGE = Pattern.compile(
            "(?:^|\\s)(?:(?:language|lang|highlight-source|highlight)-|brush:\\s*|(?=rust\\b))([\\w+#]+)");
    private static final Set<String> NO_LANGUAGE = Tags.words("default none notranslate plaintext");

    /** Highlighters name the language on the block, or on a wrapper this near. */
    private static final int MAX_WRAPPERS = 6;

    private CodeBlocks() {}

    /** Writes a fenced block, or nothing if the element has no code. */
    static String fenced(Element pre) {
        String code = text(pre);
        String fence = "`".repeat(Math.max(3, longestRun(code) + 1));
        return code.isEmpty() ? "" : fence + language(pre) + "\n" + code + "\n" + fence;
    }

    /** The code in an element, without empty lines at its ends. */
    static String text(Element element) {
        var text = new StringBuilder();
        collect(element, text);
        return text.toString().stripTrailing().replaceFirst("\\A[\\r\\n]+", "");
    }

    /** Whether it holds a line of code, which a style sheet may end in place of a line break. */
    static boolean isLine(Element element) {
        return Tags.isBlock(element) || element.hasClass("line") || element.hasClass("code-line");
    }

    static String span(String code) {
        int run = longestRun(code);
        String mark = "`".repeat(run + 1);
        return run == 0 ? mark + code + mark : mark + " " + code + " " + mark;
    }

    private static void collect(Element element, StringBuilder text) {
        for (Node node : element.childNodes()) {
            if (node instanceof TextNode part) {
                text.append(part.getWholeText().replace('\u00a0', ' ').replace("\u200b", ""));
            } else if (node instanceof Element inner && inner.nameIs("br")) {
                text.append('\n');
            } else if (node instanceof Element inner) {
                endLineAt(inner, text);
                collect(inner, text);
                if (!(inner.nextSibling() instanceof TextNode next
                        && next.getWholeText().startsWith("\n"))) {
                    endLineAt(inner, text);
                }
            }
        }
    }

    private static void endLineAt(Element element, StringBuilder text) {
        if (isLine(element) && !text.isEmpty() && text.charAt(text.length() - 1) != '\n') {
            text.append('\n');
        }
    }

    private static String language(Element pre) {
        return Stream.of(
                        pre.children().stream().filter(child -> child.nameIs("code")),
                        Stream.of(pre),
                        pre.parents().stream()
                                .limit(MAX_WRAPPERS)
                                .filter(parent -> !parent.nameIs("body") && !parent.nameIs("html")))
                .flatMap(elements -> elements)
                .map(element ->
                        element.className() + " lang-" + element.attr("data-lang") + element.attr("data-language"))
                .flatMap(names -> LANGUAGE.matcher(names).results())
                .map(found -> found.group(1).toLowerCase(Locale.ROOT))
                .filter(name -> !NO_LANGUAGE.contains(name))
                .findFirst()
                .orElse("");
    }

    private static int longestRun(String code) {
        return BACKTICKS
                .matcher(code)
                .results()
                .map(MatchResult::group)
                .mapToInt(String::length)
                .max()
                .orElse(0);
    }
}
