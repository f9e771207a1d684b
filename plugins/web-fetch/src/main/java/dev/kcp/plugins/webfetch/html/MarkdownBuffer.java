package dev.kcp.plugins.webfetch.html;

import dev.kcp.plugins.webfetch.net.FetchException;
import java.util.ArrayList;
import java.util.List;

/** Collects lines of Markdown, and adds the marks of the lists and quotations that they stand in. */
final class MarkdownBuffer {
    /** Links and merged cells grow when they are written out, so the page's size is no bound. */
    static final int MAX_CHARS = 20_000_000;

    private static final int MAX_DEPTH = 10;

    /** What begins the first line of a list item or quotation, and what begins the others. */
    private record Margin(String first, String rest) {}

    private final StringBuilder text = new StringBuilder();
    private final List<Margin> margins = new ArrayList<>();
    private boolean tight;

    /** How many of the margins have had their first line. */
    private int begun;

    static void checkLength(int length) {
        if (length > MAX_CHARS) {
            throw new FetchException("its text has over " + MAX_CHARS / 1_000_000 + " million characters");
        }
    }

    void block(String lines) {
        if (!text.isEmpty() && !tight) {
            text.append(margin(begun).stripTrailing()).append('\n');
        }
        tight = false;
        lines.lines().forEach(this::line);
    }

    /** The next block follows without an empty line. */
    void tighten(boolean on) {
        tight = on;
    }

    void indented(String first, String rest, Runnable content) {
        if (margins.size() == MAX_DEPTH) {
            content.run();
            return;
        }
        margins.add(new Margin(first, rest));
        content.run();
        margins.removeLast();
        begun = Math.min(begun, margins.size());
    }

    int length() {
        return text.length();
    }

    private void line(String line) {
        String margin = margin(margins.size());
        begun = margins.size();
        text.append(line.isEmpty() ? margin.stripTrailing() : margin + line).append('\n');
        checkLength(text.length());
    }

    private String margin(int depth) {
        var margin = new StringBuilder();
        for (int i = 0; i < depth; i++) {
            margin.append(i < begun ? margins.get(i).rest : margins.get(i).first);
        }
        return margin.toString();
    }

    @Override
    public String toString() {
        return text.toString();
    }
}
