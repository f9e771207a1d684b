package dev.kcp.plugins.outputfilter.records;

import dev.kcp.plugins.outputfilter.text.Terminal;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Names records by what tells them from their siblings. */
final class Keys {
    /** Two names for one record: {@code brief} only identifies it, and {@code full} adds what it is about. */
    record Key(String full, String brief) {}

    private static final int MAX_KEY = 100;
    private static final int MAX_LINES = 40;
    private static final Pattern NAME = Pattern.compile("(?i)(?:- )?\"?(?:name|title)\"? *+[:=] *+\\S.*");
    private static final Pattern KIND = Pattern.compile("(?:- )?kind: \\S+");
    private static final Pattern HASH = Pattern.compile("(?:^commit )?\\b([0-9a-f]{10})[0-9a-f]{30,54}\\b");
    private static final Pattern SPACES = Pattern.compile("\\s{2,}");
    private static final Pattern CELL_END = Pattern.compile(" *[|\t]|,(?! )|  ");

    /** How many records have each line among their first ones. */
    private final Map<String, Integer> counts = new HashMap<>();

    Keys(List<List<Row>> records) {
        for (List<Row> record : records) {
            lines(record).map(Row::words).distinct().forEach(words -> counts.merge(words, 1, Integer::sum));
        }
    }

    /** Both names are empty for a fragment, whose first line is unknown. */
    Key of(List<Row> record) {
        List<Row> lines = lines(record).toList();
        if (lines.isEmpty() || record.getFirst().type() == Row.Type.GAP) {
            return new Key("", "");
        }
        Row head = lines.getFirst();
        if (lines.size() == 1) {
            String words = head.words().replaceFirst("^\\| *", "");
            String cell = tidy(CELL_END.split(words, 2)[0]);
            return new Key(cell, cell);
        }
        if (isUnique(head) && head.words().chars().anyMatch(Character::isLetterOrDigit)) {
            String brief = tidy(head.words());
            return new Key(brief + subject(record, head).map(text -> " " + text).orElse(""), brief);
        }
        String kind = lines.stream()
                .map(Row::words)
                .filter(KIND.asMatchPredicate())
                .findFirst()
                .map(words -> value(words) + " ")
                .orElse("");
        Optional<String> name = lines.stream()
                .filter(row -> NAME.matcher(row.words()).matches())
                .min(Comparator.comparingInt(Row::depth))
                .map(row -> tidy(value(row.words())));
        String brief = name.orElseGet(() ->
                tidy(lines.stream().filter(this::isUnique).findFirst().orElse(head).words()));
        return new Key(kind + brief, brief);
    }

    /** The first indented line after a blank one, as the subject of a commit is. */
    private static Optional<String> subject(List<Row> record, Row head) {
        for (int at = 1; at < Math.min(record.size(), MAX_LINES); at++) {
            if (record.get(at).hasWords() && record.get(at).depth() > head.depth()) {
                return record.get(at - 1).text().isBlank()
                        ? Optional.of(tidy(record.get(at).words()))
                        : Optional.empty();
            }
        }
        return Optional.empty();
    }

    private boolean isUnique(Row row) {
        return counts.getOrDefault(row.words(), 0) == 1;
    }

    private static Stream<Row> lines(List<Row> record) {
        return record.stream().filter(Row::hasWords).limit(MAX_LINES);
    }

    private static String value(String field) {
        return field.replaceFirst("^[^:=]*[:=] *", "").replaceFirst(",$", "");
    }

    private static String tidy(String text) {
        String start = text.substring(0, Math.min(text.length(), 3 * MAX_KEY));
        return Terminal.inNote(
                SPACES.matcher(HASH.matcher(start).replaceAll("$1")).replaceAll(" "), MAX_KEY);
    }
}
