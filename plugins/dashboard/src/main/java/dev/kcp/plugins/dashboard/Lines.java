package dev.kcp.plugins.dashboard;

import dev.kcp.api.text.Ansi;
import dev.kcp.api.text.Text;
import java.util.stream.IntStream;

/** A text by its lines, numbered from 1 as {@code kcp show} numbers them. A line is copied only when it is asked for. */
final class Lines {
    private static final int MAX_LINE_CHARS = 4_000;

    private final String text;
    private final int[] ends;

    Lines(String text) {
        this.text = text;
        ends = IntStream.range(0, text.length())
                .filter(at -> text.charAt(at) == '\n' || at == text.length() - 1)
                .toArray();
    }

    int count() {
        return ends.length;
    }

    /** Returns a line as a terminal would leave it: without colour codes, and without what a carriage return drew over. */
    String get(int number) {
        String raw = text.substring(number == 1 ? 0 : ends[number - 2] + 1, ends[number - 1] + 1);
        String plain = Ansi.strip(raw).stripTrailing();
        return plain.substring(plain.lastIndexOf('\r') + 1);
    }

    /** Returns a line as {@link #get} does, cut to a length that a page can show. */
    String clipped(int number) {
        String line = get(number);
        return line.length() <= MAX_LINE_CHARS
                ? line
                : Text.truncate(line, MAX_LINE_CHARS) + " … ('kcp show' prints the rest of this line)";
    }
}
