package dev.kcp.plugins.webfetch.html;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;

/** Removes the line numbers of listings, whether they stand in each line, in a column or in the rows of a table. */
final class LineNumbers {
    private static final Pattern LINE_NUMBER = Pattern.compile("(?i)line[-_]?(no|num|nr)");
    private static final Pattern GUTTER = Pattern.compile(
            "(?i)line[-_]?(no|num|nr)|gutter|(blob|ln|code|row)[-_]num|select-none|no-?select|unselectable|(^|\\s)(ln|lnt|lnr|lno)($|\\s)");
    private static final Pattern UNSELECTABLE = Pattern.compile("(?i)user-select\\s*:\\s*none");
    private static final Pattern NUMBERS = Pattern.compile("[\\s\\p{Z}]*+\\d[\\d\\s\\p{Z}.:|│]*+");
    private static final Pattern NUMBER = Pattern.compile("\\d{1,9}");

    private LineNumbers() {}

    static void remove(Element body) {
        body.select("table").forEach(LineNumbers::fromTable);
        body.select("div, code, ol").forEach(LineNumbers::fromRows);
        body.select("div.fragment:has(> div.line)").tagName("pre");
        for (Element pre : DomCleanup.outermost(body, element -> element.nameIs("pre"))) {
            String all = pre.text();
            DomCleanup.remove(
                    pre,
                    part -> isGutter(part) && isNumbers(part) && !part.text().equals(all),
                    _ -> true);
            removeUnmarked(pre);
            removeColumn(pre);
        }
    }

    private static boolean isGutter(Element element) {
        return GUTTER.matcher(element.className()).find()
                || UNSELECTABLE.matcher(element.attr("style")).find()
                || element.hasAttr("data-nosnippet")
                || element.attr("aria-hidden").equals("true");
    }

    private static boolean isNumbers(Element element) {
        return NUMBERS.matcher(element.text()).matches();
    }

    /** A column of numbers stands beside the listing, or beside its wrapper. */
    private static void removeColumn(Element pre) {
        Element parent = pre.parent();
        for (Element code : parent == null ? List.of(pre) : List.of(pre, parent)) {
            for (Element beside : new Element[] {code.previousElementSibling(), code.nextElementSibling()}) {
                if (beside != null
                        && isGutter(beside)
                        && isNumbers(beside)
                        && (!beside.nameIs("pre") || isSequence(beside))) {
                    beside.empty();
                }
            }
        }
    }

    private static boolean isSequence(Element element) {
        return isSequence(NUMBER.matcher(element.text())
                .results()
                .map(number -> Integer.valueOf(number.group()))
                .toList());
    }

    private static boolean isSequence(List<Integer> numbers) {
        for (int i = 1; i < numbers.size(); i++) {
            if (numbers.get(i) != numbers.get(i - 1) + 1) {
                return false;
            }
        }
        return !numbers.isEmpty();
    }

    /**
     * Removes line numbers that have no class. Each line must begin with the next number, in a text node of its own,
     * and at least one number must run straight into a word, which never happens in code.
     */
    private static void removeUnmarked(Element pre) {
        var starts = new ArrayList<TextNode>();
        boolean lineStart = true;
        boolean afterNumber = false;
        boolean glued = false;
        for (Node node : pre.nodeStream().toList()) {
            if (node instanceof Element element && (element.nameIs("br") || CodeBlocks.isLine(element))) {
                lineStart = true;
            } else if (node instanceof TextNode text && !text.getWholeText().isEmpty()) {
                String words = text.getWholeText();
                glued |= afterNumber && !lineStart && Character.isLetter(words.charAt(0));
                afterNumber = lineStart && NUMBER.matcher(words.strip()).matches();
                if (afterNumber) {
                    starts.add(text);
                    afterNumber = Character.isDigit(words.charAt(words.length() - 1));
                } else if (!words.isBlank() && (lineStart || words.strip().contains("\n"))) {
                    return;
                }
                lineStart = words.endsWith("\n") || (lineStart && words.isBlank());
            }
        }
        List<Integer> numbers = starts.stream()
                .map(start -> Integer.valueOf(start.getWholeText().strip()))
                .toList();
        if (glued && numbers.size() > 1 && isSequence(numbers)) {
            starts.forEach(start -> start.text(""));
        }
    }

    /** A listing without {@code pre} is a series of rows that each begin with their number. */
    private static void fromRows(Element listing) {
        List<Element> rows = listing.children();
        boolean numbered = rows.size() > 1
                && rows.stream()
                        .allMatch(row -> row.childrenSize() > 0
                                && LINE_NUMBER.matcher(row.child(0).className()).find()
                                && isNumbers(row.child(0)));
        if (numbered && listing.closest("pre") == null && listing.selectFirst("pre") == null) {
            rows.forEach(row -> row.child(0).empty());
            String lines = rows.stream().map(CodeBlocks::text).collect(Collectors.joining("\n"));
            listing.empty().tagName("pre").appendText(lines);
        }
    }

    private static void fromTable(Element table) {
        List<Element> rows = Tags.rows(table);
        if (rows.isEmpty()
                || rows.stream()
                        .anyMatch(row -> row.childrenSize() < 2 || row.child(0).nameIs("th"))) {
            return;
        }
        Element first = rows.getFirst().child(0);
        Element code = rows.getFirst().child(rows.getFirst().childrenSize() - 1);
        if (rows.size() == 1 && code.selectFirst("pre") != null) {
            if (isNumbers(first) && (isGutter(first) || isSequence(first))) {
                first.empty();
                table.attr("role", "presentation");
            }
        } else if (rows.stream().allMatch(LineNumbers::isNumberedLine)) {
            String lines = rows.stream().map(LineNumbers::line).collect(Collectors.joining("\n"));
            table.empty().tagName("pre").appendText(lines);
        }
    }

    private static boolean isNumberedLine(Element row) {
        Element cell = row.child(0);
        return isNumberCell(cell)
                && (cell.hasText()
                        || row.select("[data-line-number], [data-linenumber]").size() > 0);
    }

    private static boolean isNumberCell(Element cell) {
        return (isGutter(cell) || cell.hasAttr("data-line-number")) && (!cell.hasText() || isNumbers(cell));
    }

    /** A diff may have the sign of a line in an attribute, from which a style sheet draws it. */
    private static String line(Element row) {
        Element last = row.child(row.childrenSize() - 1);
        return row.children().stream()
                .filter(cell -> cell.equals(last) || !isNumberCell(cell))
                .map(cell -> String.join("", cell.select("[data-code-marker]").eachAttr("data-code-marker"))
                        + CodeBlocks.text(cell))
                .collect(Collectors.joining(" "));
    }
}
