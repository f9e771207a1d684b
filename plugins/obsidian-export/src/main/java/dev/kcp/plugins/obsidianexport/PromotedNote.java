package dev.kcp.plugins.obsidianexport;

import dev.kcp.api.store.Storage;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;

/** The layout of a promoted note: a heading and a query for each promotion, and under them its excerpts. */
final class PromotedNote {
    static final String HEADING = "## Promoted Content";
    static final String QUERY = "Query: ";

    private PromotedNote() {}

    /**
     * The id of a note. Its name may have been cut short, so a checksum of the whole name keeps two long names apart.
     */
    static String id(String project, String name, String checksum) {
        return Vault.PROMOTED_ID_PREFIX + (project + "/" + name).toLowerCase(Locale.ROOT) + "/" + checksum;
    }

    static List<Citation> citations(List<String> body) {
        return split(body, "### ").stream()
                .flatMap(lines -> Citation.of(lines).stream())
                .toList();
    }

    /** The body without some excerpts, and without the queries that found them. */
    static List<String> without(List<String> body, Predicate<Citation> unwanted) {
        var kept = new ArrayList<String>();
        for (List<String> promotion : split(body, HEADING)) {
            List<List<String>> all = split(promotion, "### ");
            List<List<String>> left = all.stream()
                    .filter(lines -> Citation.of(lines).filter(unwanted).isEmpty())
                    .toList();
            if (left.size() == all.size()) {
                kept.addAll(promotion);
            } else if (left.size() > 1) {
                left.getFirst()
                        .forEach(line ->
                                kept.add(line.startsWith(QUERY) ? QUERY + Markdown.inline(Storage.FORGOTTEN) : line));
                left.stream().skip(1).forEach(kept::addAll);
            }
        }
        return kept;
    }

    /** Starts a new part at the empty line before each such heading that is not in a block of code. */
    private static List<List<String>> split(List<String> lines, String heading) {
        var parts = new ArrayList<List<String>>();
        BitSet code = Markdown.fenced(lines);
        int start = 0;
        for (int at = 0; at < lines.size(); at++) {
            if (!code.get(at) && lines.get(at).startsWith(heading)) {
                int end = at > start && lines.get(at - 1).isBlank() ? at - 1 : at;
                parts.add(lines.subList(start, end));
                start = end;
            }
        }
        parts.add(lines.subList(start, lines.size()));
        return parts;
    }
}
