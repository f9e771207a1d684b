package dev.kcp.plugins.outputfilter.records;

import dev.kcp.plugins.outputfilter.text.LineKind;
import dev.kcp.plugins.outputfilter.text.Template;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Orders records by how much a reader would miss them. */
final class Ranking {
    private static final int MAX_LINES = 200;
    private static final int FIRST = 2;

    /** What a plan or a dry run says of a step that cannot be undone. */
    private static final Pattern DESTRUCTIVE =
            Pattern.compile("(?i)(?<![\\w./-])(?:destroy(?:ed)?|replaced|deleted?)(?![\\w./-])");

    private final double[] scores;
    private final boolean areRows;

    Ranking(List<List<Row>> records) {
        var outliers = new Outliers(records.size());
        var alarms = new double[records.size()];
        var wordings = new HashMap<Integer, Integer>();
        int single = 0;
        for (int n = 0; n < records.size(); n++) {
            List<Row> lines = Rows.withWords(records.get(n), Integer.MAX_VALUE);
            single += lines.size() == 1 ? 1 : 0;
            for (int at = 0; at < lines.size(); at++) {
                Row row = lines.get(at);
                if (at == 0) {
                    outliers.addCells(n, row.words());
                } else if (at < MAX_LINES) {
                    addField(outliers, n, row.words());
                }
                double alarm = row.kind() == LineKind.ERROR ? 3 : row.kind() == LineKind.WARNING ? 0.9 : 0;
                if (alarm > 0) {
                    // The hundredth error of one wording says less than the first of another.
                    int seen = wordings.merge(Template.wording(row.text()), 1, Integer::sum);
                    alarms[n] = Math.max(alarms[n], seen <= FIRST ? Outliers.ODD + alarm / seen : alarm / 4);
                }
            }
            if (lines.size() > 1
                    && DESTRUCTIVE.matcher(lines.getFirst().words()).find()) {
                alarms[n] = Math.max(alarms[n], 3);
            }
        }
        scores = outliers.scores();
        for (int n = 0; n < scores.length; n++) {
            scores[n] = Math.max(scores[n], alarms[n]);
        }
        areRows = single * 2 > records.size();
    }

    /** Whether most records are single lines. */
    boolean areRows() {
        return areRows;
    }

    /** The records that stand out, the oddest first. */
    List<Integer> odd() {
        return byScore(all().filter(n -> scores[n] >= Outliers.ODD));
    }

    /** All records: the odd ones, then those in a minority, then the others from the start. */
    List<Integer> byScore() {
        return byScore(all());
    }

    private List<Integer> byScore(IntStream records) {
        return records.boxed()
                .sorted(Comparator.comparingDouble(n -> -scores[n]))
                .toList();
    }

    /** All records from both ends inwards. A log has its newest rows last, and a list its newest records first. */
    List<Integer> fromTheEnds() {
        int fromStartPerEnd = areRows ? 1 : 8;
        var order = new ArrayList<Integer>(scores.length);
        for (int first = 0, last = scores.length - 1; first <= last; ) {
            order.add(first <= (long) fromStartPerEnd * (scores.length - 1 - last) ? first++ : last--);
        }
        return order;
    }

    private IntStream all() {
        return IntStream.range(0, scores.length);
    }

    private static void addField(Outliers outliers, int record, String words) {
        int colon = words.indexOf(": ");
        int end = colon > 0 ? colon : words.indexOf(" = ");
        if (end > 0 && end < 40) {
            outliers.add(
                    record,
                    words.substring(0, end).strip(),
                    words.substring(end + 2).strip());
        }
    }
}
