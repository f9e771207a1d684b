package dev.kcp.plugins.outputfilter.read;

import dev.kcp.plugins.outputfilter.text.Lines;
import dev.kcp.plugins.outputfilter.text.Terminal;
import java.util.Collection;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Lines picked from a file within a budget, each written after its number. */
final class Excerpt {
    static final int WHOLE = Integer.MAX_VALUE;

    private final Lines lines;
    private final int first;
    private final SortedMap<Integer, String> entries = new TreeMap<>();
    private int room;

    /** Takes the first line that is not shown anyway. */
    Excerpt(Lines lines, int first, int room) {
        this.lines = lines;
        this.first = first;
        this.room = room;
    }

    int room() {
        return room;
    }

    boolean has(int line) {
        return line < first || entries.containsKey(line);
    }

    /** Adds lines until one does not fit. */
    void add(IntStream wanted, int maxLength) {
        for (int line : wanted.toArray()) {
            if (!lines.isBlank(line) && !add(line, Terminal.clip(lines.text(line), maxLength))) {
                return;
            }
        }
    }

    /** Returns whether there was room. */
    boolean add(int line, String text) {
        return has(line) || put(line, lines.number(line) + ": " + text);
    }

    /** Adds a summary in the place of a line that is not shown. Returns whether there was room. */
    boolean note(int line, String summary) {
        return has(line) || put(line, "[kcp: " + summary + "]");
    }

    Collection<String> entries() {
        return entries.values();
    }

    private boolean put(int line, String entry) {
        boolean fits = entry.length() < room;
        if (fits) {
            entries.put(line, entry);
            room -= entry.length() + 1;
        }
        return fits;
    }
}
