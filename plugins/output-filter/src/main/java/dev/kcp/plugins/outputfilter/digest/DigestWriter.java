package dev.kcp.plugins.outputfilter.digest;

import dev.kcp.plugins.outputfilter.text.Terminal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The lines of a digest, within a budget of characters. */
public final class DigestWriter {
    private final StringJoiner text = new StringJoiner("\n");
    private final int budget;

    public DigestWriter(int budget) {
        this.budget = budget;
    }

    /** Adds a line of the output, if there is room for it. */
    public boolean line(String line) {
        boolean fits = line.length() < room();
        if (fits) {
            text.add(line);
        }
        return fits;
    }

    /** Adds a line for which the caller has left room. */
    public void add(String line) {
        text.add(line);
    }

    /** Adds a marked summary, if there is room for it. */
    public boolean note(String summary) {
        return line(marked(summary));
    }

    /** Adds a short summary that must not be missing. */
    public void always(String summary) {
        text.add(marked(summary));
    }

    public int room() {
        return budget - text.length();
    }

    @Override
    public String toString() {
        return text.toString();
    }

    /** The first of some items, with commas, in about so many characters, and how many more there are. */
    public static String list(List<String> items, int chars) {
        var list = new StringJoiner(", ");
        int count = 0;
        while (count < items.size() && list.length() + items.get(count).length() <= chars) {
            list.add(items.get(count++));
        }
        return count == items.size()
                ? list.toString()
                : list.add("+" + (items.size() - count) + " more").toString();
    }

    /** Each value with its count, the commonest first. */
    public static List<String> tally(Stream<String> values) {
        return values
                .collect(Collectors.groupingBy(value -> value, LinkedHashMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .map(value -> value.getKey() + (value.getValue() == 1 ? "" : " ×" + value.getValue()))
                .toList();
    }

    private static String marked(String summary) {
        return "[kcp: " + Terminal.inNote(summary, summary.length()) + "]";
    }
}
