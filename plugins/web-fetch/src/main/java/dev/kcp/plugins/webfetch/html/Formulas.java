package dev.kcp.plugins.webfetch.html;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;

/** Writes formulas, powers and indices on one line, so that their digits do not run together into another number. */
final class Formulas {
    /** Renderers put a formula in these twice, once to be seen and once to be read aloud. */
    private static final String RENDERED = ".katex, .mwe-math-element, mjx-container, .MathJax";

    private static final Pattern ATOM = Pattern.compile("[-−]?\\d+(\\.\\d+)?|\\p{L}+|.");
    private static final Pattern NOT_AN_EXPONENT = Pattern.compile("st|nd|rd|th|er|re|ème|TM|SM|[™®©°ºª*†‡]*|\\[.*");
    private static final Pattern INVISIBLE_OPERATOR = Pattern.compile("[\\u2061-\\u2064\\u200b]");

    /** Longer text that stands apart from the word before it is small print. */
    private static final int MAX_DETACHED_CHARS = 4;

    private Formulas() {}

    static void linearize(Element body) {
        for (Element script : body.select("script[type^=math/tex]")) {
            Element shown = script.previousElementSibling();
            for (int i = 0; i < 2 && shown != null && shown.className().startsWith("MathJax"); i++) {
                shown = shown.empty().previousElementSibling();
            }
            replace(script, "$" + script.data().strip() + "$");
        }
        for (Element math : DomCleanup.outermost(body, element -> element.nameIs("math"))) {
            Element rendered = math.closest(RENDERED);
            Element tex = math.selectFirst("annotation[encoding=application/x-tex]");
            String source = tex == null ? math.attr("alttext") : tex.text();
            replace(rendered == null ? math : rendered, source.isBlank() ? mathMl(math) : "$" + source + "$");
        }
        body.select(".katex-html")
                .forEach(html -> replace(html, html.previousElementSibling() == null ? katex(html) : ""));
        body.select("img.math[alt], img.latex[alt], .math > img[alt], .math > p > img[alt]")
                .forEach(picture -> replace(picture, "$" + picture.attr("alt") + "$"));
        body.select("sup, sub").reversed().forEach(Formulas::mark);
    }

    private static void replace(Element element, String text) {
        boolean block = element.attr("display").equals("block");
        element.clearAttributes();
        element.empty().tagName(block ? "div" : "span").appendText(text);
    }

    private static void mark(Element script) {
        String text = script.text();
        if (NOT_AN_EXPONENT.matcher(text).matches() || (text.length() > MAX_DETACHED_CHARS && !isAttached(script))) {
            return;
        }
        boolean runsOn = script.nextSibling() instanceof TextNode next
                && !next.getWholeText().isEmpty()
                && Character.isLetterOrDigit(next.getWholeText().charAt(0));
        String sign = script.nameIs("sup") ? "^" : "_";
        if (ATOM.matcher(text).matches() && !runsOn) {
            script.prependText(sign);
        } else {
            script.prependText(sign + "(").appendText(")");
        }
    }

    private static boolean isAttached(Element script) {
        Node before = script.previousSibling();
        if (before instanceof TextNode text) {
            String words = text.getWholeText();
            return !words.isEmpty() && !Character.isWhitespace(words.charAt(words.length() - 1));
        }
        return before instanceof Element element && element.hasText() && !Tags.isBlock(element);
    }

    private static String mathMl(Element element) {
        if (element.childrenSize() == 0) {
            return element.nameIs("mspace")
                    ? " "
                    : INVISIBLE_OPERATOR.matcher(element.text()).replaceAll(" ");
        }
        List<String> parts = element.children().stream().map(Formulas::mathMl).toList();
        String base = operand(parts, 0);
        return switch (element.normalName()) {
            case "semantics", "maction" -> parts.getFirst();
            case "mphantom" -> "";
            case "mfrac" ->
                element.attr("linethickness").matches("0[a-z]*")
                        ? base + " over " + operand(parts, 1)
                        : base + "/" + operand(parts, 1);
            case "msup", "mover" -> base + "^" + operand(parts, 1);
            case "msub", "munder" -> base + "_" + operand(parts, 1);
            case "msubsup", "munderover" -> base + "_" + operand(parts, 1) + "^" + operand(parts, 2);
            case "msqrt" -> "sqrt(" + row(element, parts) + ")";
            case "mroot" -> base + "^(1/" + operand(parts, 1) + ")";
            case "mfenced" ->
                (element.hasAttr("open") ? element.attr("open") : "(")
                        + String.join(", ", parts)
                        + (element.hasAttr("close") ? element.attr("close") : ")");
            case "mtable" -> "[" + String.join("; ", parts) + "]";
            case "mtr", "mlabeledtr" -> String.join(", ", parts);
            case "mmultiscripts" -> String.join(" ", parts);
            default -> row(element, parts);
        };
    }

    /** Joins the parts of a row, with a space where they would otherwise read as one number or word. */
    private static String row(Element element, List<String> parts) {
        var row = new StringBuilder(parts.getFirst());
        for (int i = 1; i < parts.size(); i++) {
            Element left = element.child(i - 1);
            Element right = element.child(i);
            boolean compound = left.childrenSize() + right.childrenSize() > 0;
            boolean apart = (compound && !left.nameIs("mo") && !right.nameIs("mo"))
                    || (left.nameIs("mn") && right.nameIs("mn"))
                    || left.nameIs("mtext")
                    || right.nameIs("mtext");
            row.append(apart ? " " : "").append(parts.get(i));
        }
        return row.toString();
    }

    private static String operand(List<String> parts, int index) {
        return index < parts.size() ? grouped(parts.get(index)) : "";
    }

    private static String grouped(String text) {
        return ATOM.matcher(text).matches() ? text : "(" + text + ")";
    }

    /** KaTeX without MathML stacks the parts of a fraction or of an index in a list, the lowest first. */
    private static String katex(Element element) {
        Element stack = element.hasClass("mfrac") || element.hasClass("msupsub") ? element.selectFirst(".vlist") : null;
        if (stack == null) {
            String inner = element.childNodes().stream()
                    .map(node -> node instanceof Element part
                            ? katex(part)
                            : node instanceof TextNode text ? text.text().replace("\u200b", "") : "")
                    .collect(Collectors.joining());
            return element.hasClass("sqrt") ? "sqrt(" + inner + ")" : inner;
        }
        List<String> parts = stack.children().stream()
                .map(Formulas::katex)
                .filter(part -> !part.isBlank())
                .toList();
        if (element.hasClass("mfrac")) {
            return "(" + operand(parts, 1) + "/" + operand(parts, 0) + ")";
        }
        if (parts.size() > 1) {
            return "_" + operand(parts, 0) + "^" + operand(parts, 1) + " ";
        }
        return (element.selectFirst("> .vlist-t2") == null ? "^" : "_") + operand(parts, 0) + " ";
    }
}
