package dev.kcp.plugins.outputfilter.records;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Finds where records begin, by structure alone: separators, a repeated header, blank lines, or else indentation. */
final class Boundaries {
    private static final Pattern SEPARATOR = Pattern.compile("--- *");
    private static final Pattern CLOSER = Pattern.compile("[})\\]]++[,;]?(?: -> null)?|EOT");
    private static final int MIN_HEADERS = 3;

    /** A longer run of outermost lines without a blank one is a table or a log, whose rows are the records. */
    private static final int MAX_PARAGRAPH = 25;

    private final List<Row> rows;

    /** The indexes of the least indented lines. */
    private final int[] outermost;

    private Boundaries(List<Row> rows) {
        this.rows = rows;
        int[] openers = IntStream.range(0, rows.size())
                .filter(at -> rows.get(at).hasWords()
                        && !CLOSER.matcher(rows.get(at).words()).matches())
                .toArray();
        int depth = IntStream.of(openers).map(at -> rows.get(at).depth()).min().orElse(0);
        outermost = IntStream.of(openers)
                .filter(at -> rows.get(at).depth() == depth)
                .toArray();
    }

    /** Splits rows into the outermost records, which together hold all of them. */
    static List<List<Row>> split(List<Row> rows) {
        int[] gaps = IntStream.range(0, rows.size())
                .filter(at -> rows.get(at).type() == Row.Type.GAP)
                .toArray();
        var records = new ArrayList<List<Row>>();
        int from = 0;
        int firstWords = IntStream.range(0, rows.size())
                .filter(at -> rows.get(at).hasWords())
                .findFirst()
                .orElse(0);
        int[] starts = IntStream.concat(IntStream.of(new Boundaries(rows).starts()), IntStream.of(gaps))
                .filter(at -> at > firstWords)
                .sorted()
                .distinct()
                .toArray();
        for (int start : starts) {
            if (continuesAStack(rows, from, start)) {
                continue;
            }
            records.add(rows.subList(from, start));
            from = start;
        }
        records.add(rows.subList(from, rows.size()));
        return records;
    }

    /** Python names the exception below its frames, and Java goes on with the causes. */
    private static boolean continuesAStack(List<Row> rows, int record, int next) {
        boolean belowFrames = rows.get(next - 1).depth() > rows.get(next).depth();
        return belowFrames
                && (rows.get(record).words().startsWith("Traceback ")
                        || rows.get(next).words().startsWith("Caused by"));
    }

    private int[] starts() {
        int[] documents = outermost(at -> SEPARATOR.matcher(rows.get(at).text()).matches());
        if (IntStream.of(documents).anyMatch(at -> at > outermost[0]) && documents.length > 1) {
            return documents;
        }
        int[] headers = headers();
        return headers.length > 0 ? headers : paragraphs();
    }

    /**
     * A header is the first of some words that open outermost lines equally often, as {@code commit}, {@code Author:}
     * and {@code Date:} do, and take turns.
     */
    private int[] headers() {
        var byWord = new LinkedHashMap<String, List<Integer>>();
        for (int at : outermost) {
            String words = rows.get(at).words();
            int end = 0;
            while (end < words.length() && words.charAt(end) > ' ' && !Character.isDigit(words.charAt(end))) {
                end++;
            }
            byWord.computeIfAbsent(words.substring(0, end), _ -> new ArrayList<>())
                    .add(at);
        }
        byWord.remove("");
        List<List<Integer>> repeated = byWord.values().stream()
                .filter(places -> places.size() >= MIN_HEADERS && places.size() * 200 >= outermost.length)
                .limit(20)
                .toList();
        for (List<Integer> places : repeated) {
            boolean spansMost = places.getLast() - places.getFirst() >= rows.size() / 2;
            if (spansMost && repeated.stream().anyMatch(others -> alternate(places, others))) {
                return places.stream().mapToInt(Integer::intValue).toArray();
            }
        }
        return new int[0];
    }

    /** Whether nearly every one of the places is followed by one of the others before the next. */
    private static boolean alternate(List<Integer> places, List<Integer> others) {
        int followed = 0;
        for (int n = 0, other = 0; n < places.size(); n++) {
            while (other < others.size() && others.get(other) <= places.get(n)) {
                other++;
            }
            boolean between =
                    other < others.size() && (n + 1 == places.size() || others.get(other) < places.get(n + 1));
            followed += between ? 1 : 0;
        }
        return followed * 20 >= places.size() * 19 && others.size() * 19 <= places.size() * 20;
    }

    private int[] paragraphs() {
        IntStream.Builder starts = IntStream.builder();
        int paragraphs = 0;
        for (int from = 0, to = 1; from < outermost.length; from = to++, paragraphs++) {
            while (to < outermost.length && !followsBlank(outermost[to])) {
                to++;
            }
            for (int n = from; n < (to - from > MAX_PARAGRAPH ? to : from + 1); n++) {
                starts.add(outermost[n]);
            }
        }
        return paragraphs > 1 ? starts.build().toArray() : outermost;
    }

    private boolean followsBlank(int at) {
        return at > 0 && !rows.get(at - 1).hasWords() && rows.get(at - 1).type() == Row.Type.LINE;
    }

    private int[] outermost(IntPredicate test) {
        return IntStream.of(outermost).filter(test).toArray();
    }
}
