package dev.kcp.plugins.outputfilter.digest;

import static java.util.stream.Collectors.joining;

import dev.kcp.plugins.outputfilter.records.Outliers;
import dev.kcp.plugins.outputfilter.text.Terminal;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes the items of a JSON list as rows, with as many of their fields as fit. */
final class JsonRows {
    private static final String MEMBER = "(key)";
    private static final int MAX_COLUMNS = 300;
    private static final int MAX_ITEMS_READ = 20_000;
    private static final int MAX_CELL = 100;
    private static final int MIN_CELL = 24;
    private static final int MIN_ROW = 70;
    private static final int MARKER_CHARS = 36;

    /** The endings of field names, from those that name an item to those that say least about it. */
    private static final List<Pattern> RANKS = List.of(
            Pattern.compile("\\(key\\)|name|title|summary|subject|instanceid|identifier"),
            Pattern.compile("number|id|key|sha|path|file"),
            Pattern.compile("state|status|phase|conclusion|severity|level|result|reason"),
            Pattern.compile("body|message|text|description|line|version|type|kind|login"));

    private static final Pattern LINK = Pattern.compile("(?:url|href|link|uid|node_?id|etag)$");
    private static final Pattern ID = Pattern.compile("(?:[a-z]Id|[a-z]ID|_id)$");
    private static final int ORDINARY = 4;

    /** The rank of a field such as an item's own body. */
    private static final int PROSE = 3 * ORDINARY;

    /** What is known of one field over all items. */
    private static final class Column {
        final String path;
        final String first;
        final int rank;

        /** The hashes of its values. It stays short of the count once a value has recurred. */
        final Set<Integer> values = new HashSet<>();

        boolean varies;
        int count;
        long chars;
        long clippedChars;
        int limit;

        Column(String path, String first) {
            this.path = path;
            this.first = first;
            this.rank = rank(path);
            this.limit = rank <= PROSE ? MAX_CELL : MAX_CELL / 2;
        }
    }

    private final List<JsonSpan> items;
    private final DigestWriter notes;
    private final Map<String, Column> columns = new LinkedHashMap<>();
    private final Outliers outliers;

    /** The items that are read: all, or both ends of a huge list. */
    private final int[] read;

    private final double[] scores;

    JsonRows(List<JsonSpan> items, DigestWriter notes) throws IOException {
        this.items = items;
        this.notes = notes;
        read = IntStream.range(0, items.size())
                .filter(n -> n < MAX_ITEMS_READ / 2 || n >= items.size() - MAX_ITEMS_READ / 2)
                .toArray();
        outliers = new Outliers(read.length);
        for (int n = 0; n < read.length; n++) {
            for (Map.Entry<String, String> field : fields(n).entrySet()) {
                add(n, field.getKey(), field.getValue());
            }
        }
        scores = outliers.scores();
    }

    String render() throws IOException {
        List<Column> byRank = columns.values().stream()
                .filter(column -> !isConstant(column))
                .sorted(Comparator.<Column>comparingInt(column -> column.count * 2 < read.length ? 1 : 0)
                        .thenComparingInt(column -> column.rank)
                        .thenComparingLong(column -> column.chars))
                .toList();
        // A row that nothing tells from the others could not be asked about, so a field that does comes first.
        List<Column> ranked = Stream.concat(
                        byRank.stream()
                                .filter(column -> column.values.size() == read.length
                                        && column.rank != PROSE
                                        && width(column) < MIN_ROW)
                                .limit(1),
                        byRank.stream())
                .distinct()
                .toList();
        List<String> constant = columns.values().stream()
                .filter(this::isConstant)
                .sorted(Comparator.comparingInt(column -> column.rank))
                .map(column -> label(column) + " = " + Terminal.inNote(column.first, MAX_CELL))
                .toList();
        if (!constant.isEmpty()) {
            notes.always("in every item: " + DigestWriter.list(constant, notes.room() / 12));
        }
        int forRows = notes.room() * 5 / 6;
        boolean allFit = !ranked.isEmpty() && width(ranked.getFirst()) * read.length <= forRows;
        List<Column> chosen = choose(ranked, allFit ? forRows / read.length : MIN_ROW);
        List<String> others = ranked.stream()
                .filter(column -> !chosen.contains(column))
                .map(JsonRows::label)
                .toList();
        if (!others.isEmpty()) {
            notes.always("other fields: " + DigestWriter.list(others, notes.room() / 14));
        }
        if (!chosen.isEmpty()) {
            notes.always("each row: " + chosen.stream().map(JsonRows::label).collect(joining(" | ")));
            writeRows(chosen, allFit);
        }
        return notes.toString();
    }

    private void writeRows(List<Column> chosen, boolean allFit) throws IOException {
        // Text fields grow into the room that the short ones leave.
        double spare = (double) notes.room() * 7 / 8 / read.length
                - chosen.stream().mapToDouble(this::width).sum();
        long clipped = chosen.stream()
                .filter(column -> column.chars > column.clippedChars)
                .count();
        int extra = clipped == 0 || spare < 0 ? 0 : (int) (spare / clipped);
        List<Integer> order = IntStream.range(0, read.length)
                .boxed()
                .sorted(Comparator.<Integer>comparingDouble(n -> scores[n] >= Outliers.ODD ? -scores[n] : 0)
                        .thenComparingLong(n -> Math.min(n, 4L * (read.length - 1 - n))))
                .toList();
        var rows = new TreeMap<Integer, String>();
        int room = notes.room() - MARKER_CHARS;
        int forOdd = allFit ? room / 8 : room / 2;
        for (int n : order) {
            Map<String, String> fields = fields(n);
            String row =
                    chosen.stream().map(column -> cell(fields, column, extra)).collect(joining(" | "));
            String reason = outliers.reason(n);
            if (scores[n] >= Outliers.ODD && forOdd > 0) {
                String why = chosen.stream().anyMatch(column -> column.path.equals(reason))
                        ? ""
                        : " | " + reason + " = " + Terminal.inNote(fields.getOrDefault(reason, ""), MAX_CELL);
                row += why;
                forOdd -= allFit ? why.length() : row.length() + MARKER_CHARS;
            } else if (scores[n] >= Outliers.ODD && !allFit) {
                continue;
            }
            boolean splitsAGap = !allFit && !rows.containsKey(read[n] - 1) && !rows.containsKey(read[n] + 1);
            room -= row.length() + 1 + (splitsAGap ? MARKER_CHARS : 0);
            if (room < 0) {
                break;
            }
            rows.put(read[n], row);
        }
        int next = 0;
        for (Map.Entry<Integer, String> row : rows.entrySet()) {
            skip(next, row.getKey());
            notes.add(row.getValue());
            next = row.getKey() + 1;
        }
        skip(next, items.size());
    }

    private void skip(int from, int to) {
        if (to > from) {
            notes.always(
                    to - from == 1
                            ? "item [" + from + "] not shown"
                            : "items [%d] to [%d] not shown".formatted(from, to - 1));
        }
    }

    private List<Column> choose(List<Column> ranked, double rowChars) {
        var chosen = new ArrayList<Column>();
        double left = rowChars;
        for (Column column : ranked) {
            if (column.rank == PROSE && left >= MIN_CELL && width(column) > left) {
                column.limit = (int) left - 5;
                column.clippedChars = (column.limit + 1L) * read.length;
            }
            if (chosen.isEmpty() || (width(column) <= left && column.count * 2 >= read.length && chosen.size() < 12)) {
                chosen.add(column);
                left -= width(column);
            }
        }
        return chosen;
    }

    private void add(int item, String path, String value) {
        Column column = columns.size() < MAX_COLUMNS
                ? columns.computeIfAbsent(path, _ -> new Column(path, value))
                : columns.get(path);
        if (column != null) {
            if (column.values.size() == column.count) {
                column.values.add(value.hashCode());
            }
            column.count++;
            column.varies |= !value.equals(column.first) || value.endsWith("…");
            column.chars += value.length();
            column.clippedChars += Math.min(value.length(), column.limit + 1);
        }
        outliers.add(item, path, value);
    }

    private Map<String, String> fields(int item) throws IOException {
        JsonSpan span = items.get(read[item]);
        Map<String, String> fields = span.fields();
        if (!span.name().isEmpty()) {
            fields.put(MEMBER, Terminal.inNote(span.name(), MAX_CELL));
        }
        return fields;
    }

    private boolean isConstant(Column column) {
        return !column.varies && column.count == items.size();
    }

    /** The mean size of its cell, with the bar before it. */
    private double width(Column column) {
        return (double) column.clippedChars / read.length + 3;
    }

    private static String cell(Map<String, String> fields, Column column, int extra) {
        return Terminal.inNote(fields.getOrDefault(column.path, ""), column.limit + extra);
    }

    private static String label(Column column) {
        return column.path.isEmpty() ? "(value)" : column.path;
    }

    /** Lower is better. A deep field ranks after a shallow one, since it names a part of the item, such as its author. */
    private static int rank(String path) {
        String lower = path.toLowerCase(Locale.ROOT).replaceFirst("^(?:metadata|fields|node|attributes)\\.", "");
        String name = lower.substring(lower.lastIndexOf('.') + 1);
        int depth = (int) lower.chars().filter(c -> c == '.' || c == '[').count();
        int kind = IntStream.range(0, RANKS.size())
                .filter(n -> RANKS.get(n).matcher(name).matches() || (n == 0 && depth == 0 && name.endsWith("name")))
                .findFirst()
                .orElse(LINK.matcher(name).find() ? 3 * ORDINARY : ORDINARY);
        kind = kind == ORDINARY && ID.matcher(path).find() ? 1 : kind;
        boolean isState = kind == 2 && depth <= 1;
        return ORDINARY * (depth == 0 || isState ? kind : Math.max(kind, 3)) + (isState ? 0 : 3 * depth);
    }
}
