package dev.kcp.plugins.knowledgesync;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.commonmark.node.Code;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.HtmlBlock;
import org.commonmark.node.HtmlInline;
import org.commonmark.node.Image;
import org.commonmark.node.IndentedCodeBlock;
import org.commonmark.node.Node;
import org.commonmark.parser.IncludeSourceSpans;
import org.commonmark.parser.Parser;

/**
 * A note's body without its code and HTML.
 *
 * @param text the body with dots in their place, so that every line keeps its number
 * @param links its Markdown links to other files
 */
record MarkdownBody(String text, List<Link> links) {
    private static final Parser PARSER = Parser.builder()
            .includeSourceSpans(IncludeSourceSpans.BLOCKS_AND_INLINES)
            .build();
    private static final Pattern NOT_A_FILE = Pattern.compile("[A-Za-z][\\w+.-]*+:|//");

    static MarkdownBody of(String body, int firstLine) {
        char[] text = body.toCharArray();
        var links = new ArrayList<Link>();
        var pending = new ArrayDeque<Node>(List.of(PARSER.parse(body)));
        while (!pending.isEmpty()) {
            Node node = pending.pop();
            int line = firstLine
                    + (node.getSourceSpans().isEmpty()
                            ? 0
                            : node.getSourceSpans().getFirst().getLineIndex());
            switch (node) {
                case Code _, FencedCodeBlock _, IndentedCodeBlock _, HtmlBlock _, HtmlInline _ ->
                    node.getSourceSpans()
                            .forEach(span -> Arrays.fill(
                                    text, span.getInputIndex(), span.getInputIndex() + span.getLength(), '.'));
                case org.commonmark.node.Link link ->
                    toFile(link.getDestination(), false, line).ifPresent(links::add);
                case Image image -> toFile(image.getDestination(), true, line).ifPresent(links::add);
                default -> {}
            }
            for (Node child = node.getLastChild(); child != null; child = child.getPrevious()) {
                pending.push(child);
            }
        }
        return new MarkdownBody(new String(text), links);
    }

    private static Optional<Link> toFile(String address, boolean embed, int line) {
        return NOT_A_FILE.matcher(address).lookingAt()
                ? Optional.empty()
                : Link.of(
                        URLDecoder.decode(
                                address.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), UTF_8),
                        embed,
                        true,
                        line);
    }
}
