package dev.kcp.runtime.search.chunk;

import dev.kcp.api.search.IndexStore.Passage;
import java.util.ArrayList;
import java.util.List;

/** Divides Markdown at its headings. A code fence is a passage of its own, and a long section is divided by paragraphs. */
final class MarkdownChunker {
    /** A section this short is read better whole than by paragraphs. */
    private static final int WHOLE_SECTION = 1_200;

    private final String text;
    private final List<Passage> passages = new ArrayList<>();
    private int start;
    private int heading = -1;
    /** Whether there is more than headings and properties since {@link #start}. */
    private boolean hasBody;

    private MarkdownChunker(String text) {
        this.text = text;
    }

    static List<Passage> of(String text) {
        return new MarkdownChunker(text).divide();
    }

    private List<Passage> divide() {
        boolean inParagraph = false;
        for (int at = afterProperties(); at < text.length(); ) {
            Line line = Line.at(text, at);
            at = line.next();
            if (opensFence(line)) {
                endProse(line.start());
                at = afterFence(line);
                passages.addAll(CodeChunker.whole(text, start, at, heading));
                start = at;
                inParagraph = false;
            } else if (isHeading(line) || (!inParagraph && isUnderlined(line))) {
                endProse(line.start());
                heading = line.start();
                at = isHeading(line) ? at : Line.at(text, at).next();
                inParagraph = false;
            } else {
                inParagraph = !line.content().isEmpty();
                hasBody |= inParagraph;
            }
        }
        hasBody = passages.isEmpty() || !text.substring(start).isBlank();
        endProse(text.length());
        return passages;
    }

    private void endProse(int end) {
        if (hasBody) {
            passages.addAll(
                    end - start <= WHOLE_SECTION
                            ? List.of(new Passage(start, end, heading, false))
                            : TextChunker.of(text, start, end, heading, false));
            start = end;
            hasBody = false;
        }
    }

    /** YAML at the top has comments that look like headings, and its last line looks underlined. */
    private int afterProperties() {
        Line line = Line.at(text, 0);
        if (line.content().equals("---")) {
            while (line.next() < text.length()) {
                line = Line.at(text, line.next());
                if (line.content().equals("---")) {
                    return line.next();
                }
            }
        }
        return 0;
    }

    private static boolean isHeading(Line line) {
        int level = line.run('#');
        return line.indent() < 4 && level >= 1 && level <= 6 && line.content().startsWith(" ", level);
    }

    private boolean isUnderlined(Line line) {
        if (line.content().isEmpty() || !(text.startsWith("==", line.next()) || text.startsWith("--", line.next()))) {
            return false;
        }
        Line below = Line.at(text, line.next());
        return below.isOnly('=') || below.isOnly('-');
    }

    private static boolean opensFence(Line line) {
        return line.run('~') >= 3 || (line.run('`') >= 3 && line.content().indexOf('`', line.run('`')) < 0);
    }

    private int afterFence(Line opening) {
        char mark = opening.content().charAt(0);
        Line line = opening;
        while (line.next() < text.length()) {
            line = Line.at(text, line.next());
            if (line.isOnly(mark) && line.run(mark) >= opening.run(mark) && line.indent() < opening.indent() + 4) {
                break;
            }
        }
        return line.next();
    }
}
