package dev.kcp.plugins.webfetch.html;

import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;

/** Writes an element as Markdown. Only what would begin a heading, quotation or code block by accident is escaped. */
final class MarkdownWriter {
    private static final Pattern LOOKS_LIKE_MARKUP = Pattern.compile("#{1,6}( .*)?|>.*|```[^`]*|~~~.*|=+|-+");
    private static final Pattern PARAGRAPH_BREAK = Pattern.compile("\n\\s*\n");

    private final MarkdownBuffer out = new MarkdownBuffer();
    private final InlineText inline = new InlineText(true);
    private final Set<Element> holdingBlocks = new HashSet<>();

    private MarkdownWriter() {}

    static String of(Element root) {
        var markdown = new MarkdownWriter();
        markdown.findBlocks(root);
        markdown.write(root);
        markdown.flush();
        return markdown.out.toString();
    }

    /** Notes which elements hold blocks. A link around a card of text stays one link, and one around code or a table is dropped. */
    private boolean findBlocks(Element element) {
        boolean found = false;
        for (Element child : element.children()) {
            found |= findBlocks(child);
        }
        if (found && !(element.nameIs("a") && element.hasAttr("href") && element.selectFirst("pre, table") == null)) {
            holdingBlocks.add(element);
        }
        return found || Tags.isBlock(element);
    }

    private void write(Node node) {
        if (!(node instanceof Element element)) {
            inline.add(node);
        } else if (Tags.isBlock(element)) {
            flush();
            block(element);
            flush();
        } else if (holdingBlocks.contains(element)) {
            children(element);
        } else {
            inline.add(element);
        }
    }

    private void children(Element element) {
        element.childNodes().forEach(this::write);
        flush();
    }

    private void block(Element element) {
        switch (element.normalName()) {
            case "h1", "h2", "h3", "h4", "h5", "h6" -> heading(element);
            case "pre" -> put(CodeBlocks.fenced(element));
            case "ul", "ol", "menu" -> list(element);
            case "blockquote" -> out.indented("> ", "> ", () -> children(element));
            case "table" -> table(element);
            default -> children(element);
        }
    }

    private void heading(Element element) {
        Element link = element.selectFirst("a[href]:not([href^=#])");
        boolean leadsAway = link != null && link.text().equals(element.text());
        String words = new InlineText(leadsAway).addChildren(element).takeLine();
        if (!words.isEmpty()) {
            put("#".repeat(element.normalName().charAt(1) - '0') + " " + words);
        }
    }

    private void list(Element list) {
        if (list.nameIs("ul") && list.selectFirst("> li > section, > li > div > table, > li > h3, > li > h4") != null) {
            // Its items are the page's sections, as in Javadoc.
            children(list);
            return;
        }
        String start = list.attr("start");
        int number = start.matches("\\d{1,8}") ? Integer.parseInt(start) : 1;
        int before = out.length();
        boolean nested = list.parent() != null && list.parent().nameIs("li");
        for (Node node : list.childNodes()) {
            if (node instanceof Element item && item.nameIs("li")) {
                String mark = list.nameIs("ol") ? number++ + ". " : "- ";
                flush();
                out.tighten(nested || out.length() > before);
                out.indented(mark, " ".repeat(mark.length()), () -> children(item));
                out.tighten(false);
            } else {
                write(node);
            }
        }
    }

    private void table(Element table) {
        if (!Tags.isDataTable(table)) {
            children(table);
        } else if (table.hasText()) {
            table.children().stream().filter(part -> part.nameIs("caption")).forEach(this::children);
            TableWriter.write(table, out);
        }
    }

    private void flush() {
        PARAGRAPH_BREAK
                .splitAsStream(inline.take())
                .forEach(paragraph -> put(paragraph
                        .lines()
                        .map(String::strip)
                        .map(line -> LOOKS_LIKE_MARKUP.matcher(line).matches() ? "\\" + line : line)
                        .collect(Collectors.joining("\n"))));
    }

    private void put(String block) {
        if (!block.isEmpty()) {
            out.block(block);
        }
    }
}
