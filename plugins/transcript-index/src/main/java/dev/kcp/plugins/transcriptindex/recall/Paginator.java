package dev.kcp.plugins.transcriptindex.recall;

import static java.util.stream.Collectors.joining;

import dev.kcp.api.search.Document;
import dev.kcp.api.text.Text;
import dev.kcp.api.text.Times;
import dev.kcp.plugins.transcriptindex.store.BlockType;
import dev.kcp.plugins.transcriptindex.store.RewoundBlocks;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Lays out the parts of a conversation for reading, in pages of bounded size. */
final class Paginator {
    private static final int CHARS = 12_000;
    private static final int FOLDED_LINES = 4;
    private static final int FOLDED_WIDTH = 200;

    /** How many lines are shown on each side of the one that was asked for, in a block that is folded otherwise. */
    private static final int CONTEXT_LINES = 15;

    private static final int CONTEXT_WIDTH = 1_000;

    private final boolean full;
    private final String targetPart;
    private final int targetLine;
    private int targetPage = 1;
    private final List<StringBuilder> pages = new ArrayList<>(List.of(new StringBuilder()));

    /**
     * Takes the place to find the page of.
     *
     * @param full whether what tools were given and returned is shown whole
     * @param targetLine of that part, from 1; 0 for its start
     */
    Paginator(boolean full, String targetPart, int targetLine) {
        this.full = full;
        this.targetPart = targetPart;
        this.targetLine = targetLine;
    }

    void add(Document part) {
        String heading = "\n── " + part.id() + "  " + Times.minute(part.time()) + " ──\n";
        BitSet rewound = RewoundBlocks.of(part);
        List<String> blocks = BlockType.blocks(part.text());
        // The target's line in the block in hand, from 0. It is negative once it is passed.
        int line = part.id().equals(targetPart) ? Math.max(0, targetLine - 1) : -1;
        for (int at = 0; at < blocks.size(); at++) {
            String block = blocks.get(at);
            int lines = Text.newlines(block, 0, block.length()) + 1;
            boolean isTarget = line >= 0 && (line <= lines || at == blocks.size() - 1);
            int wanted = isTarget && targetLine > 0 ? Math.min(line, lines - 1) : -1;
            Excerpt excerpt = excerpt(block, wanted);
            String text = heading + render(BlockType.of(block), excerpt.text(), rewound.get(at));
            append(text, !isTarget ? -1 : wanted < 0 ? 0 : startOfLineFromEnd(text, excerpt.linesAfter()));
            line -= lines + 1;
            heading = "";
        }
    }

    int count() {
        return pages.size();
    }

    /** The page that has the target; the first if no part was it. */
    int targetPage() {
        return targetPage;
    }

    String text(int page) {
        return pages.get(page - 1).toString().stripTrailing();
    }

    /** Takes the index of the target in the text, or -1. */
    private void append(String text, int target) {
        for (int at = 0; at < text.length(); ) {
            int rest = text.length() - at;
            // A block that fits on a page is not divided.
            if (pages.getLast().length() + rest > CHARS && pages.getLast().length() > (rest > CHARS ? CHARS / 2 : 0)) {
                pages.add(new StringBuilder());
            }
            targetPage = at <= target ? pages.size() : targetPage;
            int end = Math.min(text.length(), at + CHARS - pages.getLast().length());
            int line = text.lastIndexOf('\n', end - 1) + 1;
            end = end == text.length()
                    ? end
                    : line > at + CHARS / 4 ? line : Character.isLowSurrogate(text.charAt(end)) ? end - 1 : end;
            pages.getLast().append(text, at, end);
            at = end;
        }
    }

    private static int startOfLineFromEnd(String text, int linesAfter) {
        int at = text.length() - 1;
        for (int line = 0; line <= linesAfter && at > 0; line++) {
            at = text.lastIndexOf('\n', at - 1);
        }
        return at + 1;
    }

    private static String render(BlockType type, String text, boolean rewound) {
        String mark = rewound ? " (rewound):\n" : ":\n";
        return switch (type) {
            case PROMPT -> "\nUser" + mark + text.indent(2);
            case ANSWER -> "\nAssistant" + mark + text.indent(2);
            case NOTE -> "\nNote:\n" + text.indent(2);
            case COMMAND -> "\n  $ " + text.indent(4).stripLeading();
            case CALL -> "\n  " + text.indent(4).stripLeading();
            case RESULT -> text.lines().map(line -> "    | " + line + "\n").collect(joining());
            case FAILURE -> text.lines().map(line -> "    ! " + line + "\n").collect(joining());
        };
    }

    /** What is shown of a block, and how many of those lines follow the one that is wanted. */
    private record Excerpt(String text, int linesAfter) {}

    /** Takes the line that must be shown, from 0, or -1. */
    private Excerpt excerpt(String block, int wanted) {
        String text = BlockType.textOf(block);
        if (full || BlockType.of(block) == BlockType.PROMPT || BlockType.of(block) == BlockType.ANSWER) {
            return new Excerpt(text, Text.newlines(text, 0, text.length()) - wanted);
        }
        if (wanted < 0) {
            return new Excerpt(fold(text), 0);
        }
        List<String> lines = List.of(text.split("\n", -1));
        int from = Math.max(0, wanted - CONTEXT_LINES);
        int to = Math.min(lines.size(), wanted + CONTEXT_LINES + 1);
        var shown = new ArrayList<String>();
        if (from > 0) {
            shown.add(gap(from));
        }
        lines.subList(from, to).forEach(line -> shown.add(Text.abbreviate(line, CONTEXT_WIDTH)));
        if (to < lines.size()) {
            shown.add(gap(lines.size() - to));
        }
        return new Excerpt(String.join("\n", shown), shown.size() - 1 - (wanted - from) - (from > 0 ? 1 : 0));
    }

    private static String gap(int lines) {
        return "[… " + Text.count(lines, "line") + "]";
    }

    /** The first lines and the last, which is where a command says how it ended. */
    private static String fold(String text) {
        List<String> lines = text.lines()
                .map(line -> line.length() > FOLDED_WIDTH ? Text.truncate(line, FOLDED_WIDTH) + "…" : line)
                .toList();
        return String.join(
                "\n",
                lines.size() <= FOLDED_LINES + 1
                        ? lines
                        : List.of(
                                String.join("\n", lines.subList(0, FOLDED_LINES - 1)),
                                gap(lines.size() - FOLDED_LINES),
                                lines.getLast()));
    }
}
