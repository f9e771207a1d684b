package dev.kcp.plugins.outputfilter.records;

import dev.kcp.plugins.outputfilter.text.Terminal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Names records by what tells them from their siblings. */
final class Keys {
    /**
     * The names of one record.
     *
     * @param full identifies it and says what it is about
     * @param brief only identifies it
     * @param group what the first lines of many records say after the brief name, such as "will be created"; or empty
     */
    record Key(String full, String brief, String group) {
        static final Key NONE = new Key("", "", "");
    }

    private static final int MAX_GROUPS = 6;
    private static final int MAX_WORDS = 12;
    private static final int SAMPLE = 200;
    private static final int MAX_KEY = 100;
    private static final int MAX_LINES = 40;
    private static final int HASH_LENGTH = 40;
    private static final Pattern NAME = Pattern.compile("(?i)(?:- )?\"?(?:name|title)\"? *+[:=] *+\\S.*");
    private static final Pattern KIND = Pattern.compile("(?:- )?kind: \\S+");
    private static final Pattern HASH = Pattern.compile("(?:^commit )?\\b([0-9a-f]{10})[0-9a-f]{30,54}\\b");
    private static final Pattern SPACES = Pattern.compile("\\s{2,}");
    private static final Pattern NAME_OR_ID = Pattern.compile("(?![0-9a-f]{20})\\W{0,3}[\\p{L}_].*|#?\\d+");
    private static final Pattern STATEMENT = Pattern.compile("(?:\\W+ )?(\\S+) (\\p{L}[\\p{L} -]+)");
    private static final Pattern LABEL = Pattern.compile("^\\p{L}+:\\s+(?=\\S)");

    /** How many records have each line among their first ones. */
    private final Map<String, Integer> counts = new HashMap<>();

    /** Which word tells the rows of a table apart; negative if none does. */
    private final int keyWord;

    private final boolean grouped;

    Keys(List<List<Row>> records) {
        var tableRows = new ArrayList<List<String>>();
        var statements = new ArrayList<String>();
        // Only a record of several lines is named by a line of its own, so a table needs no counts.
        boolean isTable = records.stream().allMatch(record -> record.size() == 1);
        for (List<Row> record : records) {
            List<Row> lines = lines(record);
            if (lines.size() == 1 && tableRows.size() < SAMPLE) {
                tableRows.add(words(lines.getFirst()));
            }
            if (!isTable && !lines.isEmpty()) {
                lines.stream().map(Row::words).distinct().forEach(words -> counts.merge(words, 1, Integer::sum));
                Matcher statement = STATEMENT.matcher(lines.getFirst().words());
                if (statement.matches()) {
                    statements.add(statement.group(2));
                }
            }
        }
        keyWord = keyWord(tableRows);
        grouped =
                statements.size() * 2 > records.size() && Set.copyOf(statements).size() <= MAX_GROUPS;
    }

    /** A fragment, whose first line is unknown, has no key. */
    Key of(List<Row> record) {
        List<Row> lines = lines(record);
        if (lines.isEmpty() || record.getFirst().type() == Row.Type.GAP) {
            return Key.NONE;
        }
        Row head = lines.getFirst();
        if (lines.size() == 1) {
            List<String> words = keyWord < 0 ? List.of() : words(head);
            String word = keyWord >= 0 && keyWord < words.size() ? tidy(words.get(keyWord)) : "";
            return new Key(word, word, "");
        }
        if (isUnique(head) && head.words().chars().anyMatch(Character::isLetterOrDigit)) {
            String line = tidy(head.words());
            Matcher statement = STATEMENT.matcher(line);
            return grouped && statement.matches()
                    ? new Key(line, statement.group(1), statement.group(2))
                    : new Key(
                            line + subject(record, head).map(text -> " " + text).orElse(""),
                            LABEL.matcher(line).replaceFirst(""),
                            "");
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
        String brief = name.orElseGet(() -> tidy(
                lines.stream().filter(this::isUnique).findFirst().orElse(head).words()));
        return new Key(kind + brief, brief, "");
    }

    /** The first place at which nearly every row has a name or an id of its own. */
    private static int keyWord(List<List<String>> rows) {
        for (int place = 0; place < MAX_WORDS; place++) {
            var distinct = new HashSet<String>();
            for (List<String> words : rows) {
                if (place < words.size()) {
                    distinct.add(words.get(place));
                }
            }
            if (distinct.size() * 10 < rows.size() * 9) {
                continue;
            }
            distinct.removeIf(NAME_OR_ID.asMatchPredicate().negate());
            // Further along a row, numbers that differ are sizes or times.
            long numbers = distinct.stream()
                    .filter(word -> Character.isDigit(word.charAt(0)))
                    .count();
            boolean isKey = place == 0 || numbers * 2 < distinct.size();
            if (isKey && distinct.size() * 10 >= rows.size() * 9) {
                return place;
            }
        }
        return -1;
    }

    /** The first words of a row, between white space, bars and commas. */
    private static List<String> words(Row row) {
        String text = row.words();
        var words = new ArrayList<String>();
        for (int start = 0, at = 0; at <= text.length() && words.size() < MAX_WORDS; at++) {
            char c = at == text.length() ? ' ' : text.charAt(at);
            if (c == ' ' || c == '|' || c == ',' || (c >= '\t' && c <= '\r')) {
                if (at > start) {
                    words.add(text.substring(start, at));
                }
                start = at + 1;
            }
        }
        return words;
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

    private static List<Row> lines(List<Row> record) {
        return Rows.withWords(record, MAX_LINES);
    }

    private static String value(String field) {
        return field.replaceFirst("^[^:=]*[:=] *", "").replaceFirst(",$", "");
    }

    private static String tidy(String text) {
        String start = text.substring(0, Math.min(text.length(), 3 * MAX_KEY));
        String hashed =
                start.length() < HASH_LENGTH ? start : HASH.matcher(start).replaceAll("$1");
        return Terminal.inNote(SPACES.matcher(hashed).replaceAll(" "), MAX_KEY);
    }
}
