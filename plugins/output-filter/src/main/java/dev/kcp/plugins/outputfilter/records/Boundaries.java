package dev.kcp.plugins.outputfilter.records;

import java.util.ArrayList;
import java.util.BitSet;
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
                .filter(at -> rows.get(at).hasWords() && !isCloser(rows.get(at).words()))
                .toArray();
        int depth = IntStream.of(openers).map(at -> rows.get(at).depth()).min().orElse(0);
        outermost = IntStream.of(openers)
                .filter(at -> rows.get(at).depth() == depth)
                .toArray();
    }

    /** Splits rows into the outermost records, which together hold all of them. */
    static List<List<Row>> split(List<Row> rows) {
        var records = new ArrayList<List<Row>>();
        int from = 0;
        int firstWords = IntStream.range(0, rows.size())
                .filter(at -> rows.get(at).hasWords())
                .findFirst()
                .orElse(0);
        var starts = new BitSet(rows.size());
        IntStream.of(new Boundaries(rows).starts()).forEach(starts::set);
        IntStream.range(0, rows.size())
                .filter(at -> rows.get(at).type() == Row.Type.GAP)
                .forEach(starts::set);
        for (int start = starts.nextSetBit(firstWords + 1); start >= 0; start = starts.nextSetBit(start + 1)) {
            if (continuesAStack(rows, from, start)) {
                continue;
            }
            records.add(rows.subList(from, start));
            from = start;
        }
        records.add(rows.subList(from, rows.size()));
        return records;
    }

    private static boolean isCloser(String words) {
        return "})]E".indexOf(words.charAt(0)) >= 0 && CLOSER.matcher(words).matches();
    }

    /** Python names the exception below its frames, and Java goes on with the causes. */
    private static boolean continuesAStack(List<Row> rows, int record, int next) {
        boolean belowFrames = rows.get(next - 1).depth() > rows.get(next).depth();
        return belowFrames
                && (rows.get(record).words().startsWith("Traceback ")
                        || rows.get(next).words().startsWith("Caused by"));
    }

    private int[] starts() {
        int[] documents = outermost(at -> rows.get(at).text().startsWith("---")
                && SEPARATOR.matcher(rows.get(at).text()).matches());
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
        List<int[]> repeated = byWord.values().stream()
                .filter(places -> places.size() >= MIN_HEADERS && places.size() * 200 >= outermost.length)
                .limit(20)
                .map(places -> places.stream().mapToInt(Integer::intValue).toArray())
                .toList();
        for (int[] places : repeated) {
            boolean spansMost = places[places.length - 1] - places[0] >= rows.size() / 2;
            if (spansMost && repeated.stream().anyMatch(others -> alternate(places, others))) {
                return places;
            }
        }
        return new int[0];
    }

    /** Whether 19 in 20 of the places are followed by one of the others before the next place. */
    private static boolean alternate(int[] places, int[] others) {
        int misses = 0;
        for (int n = 0, other = 0; n < places.length && misses * 20 <= places.length; n++) {
            while (other < others.length && others[other] <= places[n]) {
                other++;
            }
            boolean between = other < others.length && (n + 1 == places.length || others[other] < places[n + 1]);
            misses += between ? 0 : 1;
        }
        return misses * 20 <= places.length && others.length * 19 <= places.length * 20;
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
