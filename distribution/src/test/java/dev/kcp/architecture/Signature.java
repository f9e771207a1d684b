package dev.kcp.architecture;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * What other people's code can rely on, as lines of text by the name of their type. A later signature is compatible if
 * it keeps every line, and asks no more of those who implement a type.
 */
record Signature(SortedMap<String, SortedSet<String>> types) {
    static final String ABSTRACT = "abstract ";

    /** The line of a type that plugins may implement or extend. */
    static final String OPEN = "(open to plugins)";

    private static final String INDENT = "    ";

    static Signature parse(String text) {
        var types = new TreeMap<String, SortedSet<String>>();
        var lines = new TreeSet<String>();
        for (String line : text.replace("\uFEFF", "").lines().toList()) {
            if (line.isBlank() || line.startsWith("#")) {
                continue;
            }
            if (Character.isWhitespace(line.charAt(0))) {
                lines.add(line.strip());
            } else {
                lines = new TreeSet<>();
                types.put(line.strip(), lines);
            }
        }
        return new Signature(types);
    }

    String text() {
        return types.entrySet().stream()
                .map(type -> type.getValue().stream()
                        .map(line -> INDENT + line + "\n")
                        .collect(joining("", "\n" + type.getKey() + "\n", "")))
                .collect(joining());
    }

    /** How the later signature would break code that was built against this one. */
    List<String> breaksIn(Signature later) {
        var breaks = new ArrayList<String>();
        types.forEach((type, before) -> {
            Set<String> after = later.types().get(type);
            if (after == null) {
                breaks.add(type + " is gone, or no longer public");
                return;
            }
            before.stream()
                    .filter(line -> !isKept(line, after))
                    .forEach(line -> breaks.add(type + " has lost: " + line));
            after.stream()
                    .filter(line -> before.contains(OPEN) && line.startsWith(ABSTRACT) && !before.contains(line))
                    .forEach(line -> breaks.add(type + " asks more of those who implement it: " + line));
        });
        return breaks;
    }

    /** An abstract method may gain a body. */
    private static boolean isKept(String line, Set<String> lines) {
        return lines.contains(line) || (line.startsWith(ABSTRACT) && lines.contains(line.substring(ABSTRACT.length())));
    }
}
