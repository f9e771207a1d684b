package dev.kcp.plugins.outputfilter.choose;

import dev.kcp.plugins.outputfilter.text.Lines;
import dev.kcp.plugins.outputfilter.text.Numbers;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** The numbers in the lines of one wording, read as columns of measurements. */
final class Series {
    /** Fewer lines do not tell what a usual step is. */
    static final int MIN_LINES = 8;

    private static final int MAX_COLUMNS = 8;
    private static final int MAX_BREAKS = 6;

    /** A step breaks a series if it is so many times the usual one, and this share of the value. */
    private static final double BREAK_FACTOR = 10;

    private static final double BREAK_SHARE = 0.25;

    /** A negative value breaks a series in which no more than one in so many is. */
    private static final int RARE = 50;

    /** Two values are alike if neither is more than so many times the other. */
    private static final double ALIKE_FACTOR = 3;

    private final int[] members;
    private final float[][] rows;
    private final BitSet counters = new BitSet();

    /** The lines before which others are missing, so that a counter leaps there. */
    private final BitSet afterGap = new BitSet();

    /** For each line, how many usual steps its largest break spans; 0 if it has none. */
    private final double[] breaks;

    /** Takes the lines' indexes, first to last. */
    Series(Lines lines, int[] members) {
        this.members = members;
        rows = new float[members.length][];
        breaks = new double[members.length];
        int columns = 0;
        for (int n = 0; n < members.length; n++) {
            rows[n] = Numbers.inLine(lines.body(members[n]), MAX_COLUMNS);
            afterGap.set(
                    n, n > 0 && lines.number(members[n]) - lines.number(members[n - 1]) > members[n] - members[n - 1]);
            columns = Math.max(columns, rows[n].length);
        }
        for (int column = 0; column < columns; column++) {
            read(column);
        }
    }

    /** The lines at which a value leaps, or comes back. Of many, those with the largest leaps. */
    List<Integer> breaks() {
        return IntStream.range(0, members.length)
                .filter(n -> breaks[n] > 0)
                .boxed()
                .sorted(Comparator.comparingDouble(n -> -breaks[n]))
                .limit(MAX_BREAKS)
                .map(n -> members[n])
                .toList();
    }

    /** Whether each number of a line either counts the lines or is near that of the other line. */
    boolean isLike(int line, int other) {
        int n = Arrays.binarySearch(members, line);
        float[] row = rows[n];
        float[] otherRow = rows[Arrays.binarySearch(members, other)];
        boolean like = breaks[n] == 0 && row.length == otherRow.length;
        for (int column = 0; like && column < row.length; column++) {
            double ratio = row[column] == otherRow[column] ? 1 : row[column] / otherRow[column];
            like = counters.get(column) || (ratio >= 1 / ALIKE_FACTOR && ratio <= ALIKE_FACTOR);
        }
        return like;
    }

    private void read(int column) {
        var steps = new float[rows.length - 1];
        int ones = 0;
        for (int n = 1; n < rows.length; n++) {
            float step = value(n, column) - value(n - 1, column);
            steps[n - 1] = Math.abs(step);
            ones += step == 1 ? 1 : 0;
        }
        counters.set(column, ones >= 0.9 * steps.length);
        float[] sorted = steps.clone();
        Arrays.sort(sorted);
        // The two steps of a single spike must not pass for usual, also in a short series.
        double usual = sorted[Math.max(0, Math.min(sorted.length - 3, sorted.length * 9 / 10))];
        for (int n = 1; n < rows.length; n++) {
            float larger = Math.max(Math.abs(value(n, column)), Math.abs(value(n - 1, column)));
            float smaller = Math.min(Math.abs(value(n, column)), Math.abs(value(n - 1, column)));
            boolean restarts = counters.get(column) && (value(n, column) <= 1 || afterGap.get(n));
            boolean ticks = steps[n - 1] == 1 && value(n, column) * value(n - 1, column) > 0;
            if (!restarts && !ticks && steps[n - 1] > BREAK_FACTOR * usual && steps[n - 1] > BREAK_SHARE * larger) {
                breaks[n] = Math.max(breaks[n], steps[n - 1] / Math.max(usual, Math.max(smaller, larger / 1e4)));
            }
        }
        int[] negative = IntStream.range(0, rows.length)
                .filter(n -> value(n, column) < 0)
                .toArray();
        if (negative.length * RARE <= rows.length) {
            IntStream.of(negative).forEach(n -> breaks[n] = Math.max(breaks[n], BREAK_FACTOR));
        }
    }

    private float value(int row, int column) {
        return column < rows[row].length ? rows[row][column] : 0;
    }
}
