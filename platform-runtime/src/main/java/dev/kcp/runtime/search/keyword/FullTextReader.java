package dev.kcp.runtime.search.keyword;

import dev.kcp.runtime.store.sqlite.Sqlite;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;

/** Reads passage keys from the full-text table. They come as one string, since a JDBC call for each costs ten times more. */
record FullTextReader(Sqlite database, FilteredDocuments scope, FrequencyCache frequencies) {
    /** How many matches are read to estimate a term query's frequency. */
    private static final int SAMPLE = 200;

    /** About how many passages of the whole index answer, judged by how far back the newest few reach. */
    int estimate(String expression) {
        return frequencies.get(expression, scope.endOfIndex(), SAMPLE, this::sample);
    }

    private int sample(String expression) {
        int[] sample = newestPage(expression, 0, Integer.MAX_VALUE, SAMPLE);
        return sample.length < SAMPLE
                ? sample.length
                : (int) ((long) SAMPLE * scope.endOfIndex() / Math.max(SAMPLE, scope.endOfIndex() - sample[0]));
    }

    /** Each occurrence of a term in the whole index; empty if there are more than so many. */
    Optional<int[]> occurrences(String term, int most) {
        return Optional.of(keys(
                        "SELECT group_concat(doc) AS keys FROM (SELECT doc FROM occurrences WHERE term = ? LIMIT ?)",
                        term,
                        most + 1))
                .filter(keys -> keys.length <= most);
    }

    /** Every passage from the scope's first to its last that answers. */
    int[] all(String expression) {
        return keys(
                "SELECT group_concat(rowid) AS keys FROM words WHERE words MATCH ? AND rowid >= ? AND rowid < ?",
                expression,
                scope.firstKey(),
                scope.endKey());
    }

    /** The newest passages that answer: at least so many that are in the scope, if there are. */
    int[] newest(String expression, int wanted) {
        int[] found = {};
        int before = scope.endKey();
        for (int size = wanted, inScope = 0; inScope < wanted; size *= 4) {
            int[] page = newestPage(expression, scope.firstKey(), before, size);
            found = IntStream.concat(IntStream.of(page), IntStream.of(found)).toArray();
            if (page.length < size) {
                break;
            }
            inScope += (int) IntStream.of(page)
                            .filter(key -> scope.itemOf(key) != null)
                            .count()
                    * 2;
            before = page[0];
        }
        return found;
    }

    private int[] newestPage(String expression, int from, int before, int size) {
        return keys(
                "SELECT group_concat(rowid) AS keys FROM (SELECT rowid FROM words WHERE words MATCH ? AND rowid >= ? AND rowid < ? ORDER BY rowid DESC LIMIT ?)",
                expression,
                from,
                before,
                size);
    }

    private int[] keys(String sql, Object... arguments) {
        byte[] digits =
                database.select(sql, row -> row.bytes("keys"), arguments).getFirst();
        int count = digits.length == 0 ? 0 : 1;
        for (byte digit : digits) {
            count += digit == ',' ? 1 : 0;
        }
        var keys = new int[count];
        int at = 0;
        for (byte digit : digits) {
            if (digit == ',') {
                at++;
            } else {
                keys[at] = keys[at] * 10 + digit - '0';
            }
        }
        Arrays.sort(keys);
        return keys;
    }
}
