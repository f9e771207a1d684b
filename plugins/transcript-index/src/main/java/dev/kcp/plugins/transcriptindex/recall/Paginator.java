package dev.kcp.plugins.transcriptindex.recall;

import static java.util.stream.Collectors.joining;

import dev.kcp.api.search.Document;
import dev.kcp.api.text.Text;
import dev.kcp.plugins.transcriptindex.store.BlockType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Lays out the parts of a conversation for reading, in pages of bounded size. */
final class Paginator {
    private static final int CHARS = 12_000;
    private static final int FOLDED_LINES = 4;
    private static final int FOLDED_WIDTH = 200;

    private final boolean full;
    private final List<StringBuilder> pages = new ArrayList<>(List.of(new StringBuilder()));
    private final Map<String, Integer> firstPages = new HashMap<>();

    /** Takes whether what tools were given and returned is shown whole. */
    Paginator(boolean full) {
        this.full = full;
    }

    void add(Document part) {
        String heading = "\n── " + part.id() + "  " + Formats.minute(part.time()) + " ──\n";
        for (String block : BlockType.blocks(part.text())) {
            append(heading + render(block), part.id());
            heading = "";
        }
    }

    int count() {
        return pages.size();
    }

    /** The page on which a part begins; the first for any other id. */
    int numberOf(String id) {
        return firstPages.getOrDefault(id, 1);
    }

    String text(int page) {
        return pages.get(page - 1).toString().stripTrailing();
    }

    private void append(String text, String part) {
        for (int at = 0; at < text.length(); ) {
            int rest = text.length() - at;
            // A block that fits on a page is not divided.
            if (pages.getLast().length() + rest > CHARS && pages.getLast().length() > (rest > CHARS ? CHARS / 2 : 0)) {
                pages.add(new StringBuilder());
            }
            firstPages.putIfAbsent(part, pages.size());
            int end = Math.min(text.length(), at + CHARS - pages.getLast().length());
            int line = text.lastIndexOf('\n', end - 1) + 1;
            end = end == text.length()
                    ? end
                    : line > at + CHARS / 4 ? line : Character.isLowSurrogate(text.charAt(end)) ? end - 1 : end;
            pages.getLast().append(text, at, end);
            at = end;
        }
    }

    private String render(String block) {
        String text = BlockType.textOf(block);
        return switch (BlockType.of(block)) {
            case PROMPT -> "\nUser:\n" + text.indent(2);
            case ANSWER -> "\nAssistant:\n" + text.indent(2);
            case NOTE -> "\nNote:\n" + fold(text).indent(2);
            case COMMAND -> "\n  $ " + fold(text).indent(4).stripLeading();
            case CALL -> "\n  " + fold(text).indent(4).stripLeading();
            case RESULT ->
                fold(text).lines().map(line -> "    | " + line + "\n").collect(joining());
            case FAILURE ->
                fold(text).lines().map(line -> "    ! " + line + "\n").collect(joining());
        };
    }

    /** The first lines and the last, which is where a command says how it ended. */
    private String fold(String text) {
        if (full) {
            return text;
        }
        List<String> lines = text.lines()
                .map(line -> line.length() > FOLDED_WIDTH ? Text.truncate(line, FOLDED_WIDTH) + "…" : line)
                .toList();
        return String.join(
                "\n",
                lines.size() <= FOLDED_LINES + 1
                        ? lines
                        : List.of(
                                String.join("\n", lines.subList(0, FOLDED_LINES - 1)),
                                "[… " + Text.count(lines.size() - (long) FOLDED_LINES, "line") + "]",
                                lines.getLast()));
    }
}
