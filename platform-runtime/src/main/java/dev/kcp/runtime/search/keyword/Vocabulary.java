package dev.kcp.runtime.search.keyword;

import dev.kcp.runtime.base.Mappers;
import dev.kcp.runtime.base.Typos;
import dev.kcp.runtime.search.analysis.Word;
import dev.kcp.runtime.store.sqlite.SqlSession;
import dev.kcp.runtime.store.sqlite.Sqlite;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Every word that was indexed, to be searched for what a query may have meant. */
record Vocabulary(Sqlite database) {
    /** A word, and the term under which the index has it. */
    record Known(String word, String term) {}

    static final int MIN_LENGTH = 3;

    private static final int MAX_LENGTH = 48;
    private static final int MAX_DIGITS = 4;
    private static final int MAX_FOUND = 24;

    /** A word of this length is still plain to see with two typos in it. */
    private static final int LONG_WORD = 9;

    /** Numbers and hashes would swell the list, and nobody mistypes them from memory. */
    static boolean takes(Word word) {
        String folded = word.folded();
        int digits = 0;
        for (int at = 0; at < folded.length(); at++) {
            digits += Character.isDigit(folded.charAt(at)) ? 1 : 0;
        }
        return word.kind() == Word.Kind.PLAIN
                && folded.length() >= MIN_LENGTH
                && folded.length() <= MAX_LENGTH
                && digits <= MAX_DIGITS
                && digits < folded.length()
                && Character.isLetterOrDigit(folded.charAt(folded.length() - 1));
    }

    static void add(SqlSession transaction, Map<String, String> termsByWord) {
        if (!termsByWord.isEmpty()) {
            long last = transaction.selectNumber("SELECT max(key) FROM vocabulary");
            transaction.update(
                    "INSERT OR IGNORE INTO vocabulary (word, term) SELECT key, value FROM json_each(?)",
                    Mappers.write(termsByWord));
            transaction.update(
                    "INSERT INTO trigrams (rowid, word) SELECT key, word FROM vocabulary WHERE key > ?", last);
        }
    }

    /** Drops the words that no text has any more, and those that are not wanted. */
    static void prune(SqlSession transaction, Predicate<String> unwanted) {
        transaction.script(
                "DELETE FROM vocabulary WHERE NOT EXISTS (SELECT 1 FROM occurrences WHERE occurrences.term = vocabulary.term)");
        for (String word :
                transaction.select("SELECT word FROM vocabulary WHERE word <> term", row -> row.text("word"))) {
            if (unwanted.test(word)) {
                transaction.update("DELETE FROM vocabulary WHERE word = ?", word);
            }
        }
        transaction.script("INSERT INTO trigrams (trigrams) VALUES ('rebuild')");
    }

    /** The shortest words that begin so. */
    List<Known> beginning(String prefix) {
        return select(
                "SELECT word, term FROM vocabulary WHERE word >= ?1 AND word < ?1 || char(1114111) ORDER BY length(word) LIMIT "
                        + MAX_FOUND,
                prefix);
    }

    /** The shortest words that hold this, which has at least {@link #MIN_LENGTH} letters or digits. */
    List<Known> containing(String part) {
        return holding(part, 0, MAX_LENGTH, MAX_FOUND);
    }

    /** The words at edit distance 1 or, if there are none and the word is long, 2. */
    List<Known> near(String word) {
        List<Known> found = select(
                "SELECT word, term FROM vocabulary WHERE word IN (SELECT value FROM json_each(?)) LIMIT " + MAX_FOUND,
                Mappers.write(edits(word)));
        if (!found.isEmpty() || word.length() < LONG_WORD) {
            return found;
        }
        // Two typos leave one third of a word as it was.
        return IntStream.range(0, 3)
                .mapToObj(n -> word.substring(n * word.length() / 3, (n + 1) * word.length() / 3))
                .flatMap(third -> holding(third, word.length() - 2, word.length() + 2, 5_000).stream())
                .filter(known -> Typos.distance(word, known.word()) <= 2)
                .distinct()
                .limit(MAX_FOUND)
                .toList();
    }

    private List<Known> holding(String part, int minLength, int maxLength, int limit) {
        return select("""
                SELECT word, term FROM vocabulary
                WHERE key IN (SELECT rowid FROM trigrams WHERE word GLOB ?) AND length(word) BETWEEN ? AND ?
                ORDER BY length(word) LIMIT ?""", "*" + part + "*", minLength, maxLength, limit);
    }

    private List<Known> select(String sql, Object... arguments) {
        return database.select(sql, row -> new Known(row.text("word"), row.text("term")), arguments);
    }

    /** With one letter dropped, added or changed, or with two swapped. */
    private static Set<String> edits(String word) {
        var letters = new TreeSet<Character>();
        // Alphabets lie in blocks, so a word's own letters tell which others to try.
        word.chars()
                .forEach(c -> IntStream.range(c & ~31, (c | 31) + 1)
                        .filter(Character::isLetter)
                        .forEach(letter -> letters.add((char) letter)));
        var edits = new HashSet<String>();
        for (int at = 0; at <= word.length(); at++) {
            String before = word.substring(0, at);
            String after = word.substring(Math.min(at + 1, word.length()));
            edits.add(before + after);
            if (!after.isEmpty()) {
                edits.add(before + after.charAt(0) + word.charAt(at) + after.substring(1));
            }
            for (char letter : letters) {
                edits.add(before + letter + after);
                edits.add(before + letter + word.substring(at));
            }
        }
        edits.remove(word);
        return edits;
    }
}
