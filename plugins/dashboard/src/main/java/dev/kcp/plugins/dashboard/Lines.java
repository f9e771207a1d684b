package dev.kcp.plugins.dashboard;

import dev.kcp.api.text.Ansi;
import dev.kcp.api.text.Text;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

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

    /** Returns a line as {@link #readable} does. */
    String get(int number) {
        return readable(text.substring(number == 1 ? 0 : ends[number - 2] + 1, ends[number - 1] + 1), "");
    }

    /**
     * Returns a line as a terminal would leave it, cut to a length that a page can show. Of the states that carriage returns
     * drew over each other it is the last, unless the model was shown another.
     */
    static String readable(String raw, String shown) {
        List<String> states = Stream.of(Ansi.render(raw.stripTrailing()).split("\r", -1))
                .map(String::stripTrailing)
                .filter(state -> !state.isEmpty())
                .toList();
        String line = states.contains(shown.stripTrailing())
                ? shown.stripTrailing()
                : states.isEmpty() ? "" : states.getLast();
        return line.length() <= MAX_LINE_CHARS
                ? line
                : Text.truncate(line, MAX_LINE_CHARS) + " … ('kcp show' prints the rest of this line)";
    }
}
