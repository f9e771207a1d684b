package dev.kcp.plugins.dashboard;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.commonmark.ext.gfm.tables.TableBlock;
import org.commonmark.ext.gfm.tables.TableBody;
import org.commonmark.ext.gfm.tables.TableCell;
import org.commonmark.ext.gfm.tables.TableHead;
import org.commonmark.ext.gfm.tables.TableRow;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.node.BlockQuote;
import org.commonmark.node.BulletList;
import org.commonmark.node.Code;
import org.commonmark.node.Emphasis;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.HardLineBreak;
import org.commonmark.node.Heading;
import org.commonmark.node.HtmlBlock;
import org.commonmark.node.HtmlInline;
import org.commonmark.node.Image;
import org.commonmark.node.IndentedCodeBlock;
import org.commonmark.node.Link;
import org.commonmark.node.ListItem;
import org.commonmark.node.Node;
import org.commonmark.node.OrderedList;
import org.commonmark.node.Paragraph;
import org.commonmark.node.SoftLineBreak;
import org.commonmark.node.StrongEmphasis;
import org.commonmark.node.Text;
import org.commonmark.node.ThematicBreak;
import org.commonmark.parser.IncludeSourceSpans;
import org.commonmark.parser.Parser;

/** Parses Markdown into a tree of a few kinds, from which the page builds elements. HTML stays text, and an image becomes a link. */
final class Markdown {
    private static final int MAX_CHARS = 200_000;
    private static final int MAX_NESTING = 20;
    private static final Pattern WEB_ADDRESS = Pattern.compile("(?i)https?://\\S+");
    private static final Parser PARSER = Parser.builder()
            .extensions(List.of(TablesExtension.create()))
            .includeSourceSpans(IncludeSourceSpans.BLOCKS_AND_INLINES)
            .maxOpenBlockParsers(MAX_NESTING)
            .maxInlineNesting(MAX_NESTING)
            .build();

    enum Kind {
        TEXT,
        BREAK,
        SPAN,
        EMPHASIS,
        STRONG,
        CODE,
        LINK,
        PARAGRAPH,
        HEADING,
        CODE_BLOCK,
        QUOTE,
        RULE,
        BULLETS,
        NUMBERS,
        ITEM,
        TABLE,
        ROW,
        HEADER_CELL,
        CELL
    }

    /**
     * A node of the tree.
     *
     * @param value the words of a text, the address of a link, or the first number of a list
     * @param line of the source on which a text begins, from 0
     */
    record Element(Kind kind, String value, int line, List<Element> children) {}

    private Markdown() {}

    /** Empty if the text is too long to be anything but pasted data. */
    static List<Element> parse(String source) {
        return source.length() > MAX_CHARS ? List.of() : childrenOf(PARSER.parse(source), 0);
    }

    private static List<Element> childrenOf(Node parent, int parentLine) {
        var elements = new ArrayList<Element>();
        for (Node node = parent.getFirstChild(); node != null; node = node.getNext()) {
            int line = node.getSourceSpans().isEmpty()
                    ? parentLine
                    : node.getSourceSpans().getFirst().getLineIndex();
            if (node instanceof TableHead || node instanceof TableBody) {
                elements.addAll(childrenOf(node, line));
            } else {
                elements.add(elementOf(node, line, childrenOf(node, line)));
            }
        }
        return elements;
    }

    private static Element elementOf(Node node, int line, List<Element> children) {
        return switch (node) {
            case Text text -> text(text.getLiteral(), line);
            case HtmlInline html -> text(html.getLiteral(), line);
            case HtmlBlock html -> literal(Kind.PARAGRAPH, html.getLiteral(), line);
            case Code code -> literal(Kind.CODE, code.getLiteral(), line);
            case IndentedCodeBlock code ->
                literal(Kind.CODE_BLOCK, code.getLiteral().stripTrailing(), line);
            case FencedCodeBlock code ->
                literal(Kind.CODE_BLOCK, code.getLiteral().stripTrailing(), line + 1);
            case Link link -> link(link.getDestination(), line, children);
            case Image image ->
                link(
                        image.getDestination(),
                        line,
                        Stream.concat(Stream.of(text("Image: ", line)), children.stream())
                                .toList());
            case OrderedList list ->
                new Element(Kind.NUMBERS, String.valueOf(list.getMarkerStartNumber()), line, children);
            default -> new Element(kindOf(node), "", line, children);
        };
    }

    private static Kind kindOf(Node node) {
        return switch (node) {
            case SoftLineBreak _, HardLineBreak _ -> Kind.BREAK;
            case Emphasis _ -> Kind.EMPHASIS;
            case StrongEmphasis _ -> Kind.STRONG;
            case Paragraph _ -> Kind.PARAGRAPH;
            case Heading _ -> Kind.HEADING;
            case BlockQuote _ -> Kind.QUOTE;
            case ThematicBreak _ -> Kind.RULE;
            case BulletList _ -> Kind.BULLETS;
            case ListItem _ -> Kind.ITEM;
            case TableBlock _ -> Kind.TABLE;
            case TableRow _ -> Kind.ROW;
            case TableCell cell -> cell.isHeader() ? Kind.HEADER_CELL : Kind.CELL;
            default -> Kind.SPAN;
        };
    }

    /** Only an address on the web is a link. Any other, such as a file's, follows its words as text. */
    private static Element link(String address, int line, List<Element> children) {
        return WEB_ADDRESS.matcher(address).matches()
                ? new Element(Kind.LINK, address, line, children.isEmpty() ? List.of(text(address, line)) : children)
                : new Element(
                        Kind.SPAN,
                        "",
                        line,
                        Stream.concat(children.stream(), Stream.of(text(" (" + address + ")", line)))
                                .toList());
    }

    private static Element literal(Kind kind, String words, int line) {
        return new Element(kind, "", line, List.of(text(words, line)));
    }

    private static Element text(String words, int line) {
        return new Element(Kind.TEXT, words, line, List.of());
    }
}
