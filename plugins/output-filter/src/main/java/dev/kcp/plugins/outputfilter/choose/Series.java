package dev.kcp.plugins.outputfilter.choose;

import dev.kcp.plugins.outputfilter.text.Lines;
import dev.kcp.plugins.outputfilter.text.Numbers;
import dev.kcp.plugins.outputfilter.text.NumericColumn;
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
        var numbers = new NumericColumn(IntStream.range(0, rows.length)
                .mapToDouble(n -> value(n, column))
                .toArray());
        counters.set(column, numbers.isCounter());
        numbers.leaps(afterGap, (n, score) -> breaks[n] = Math.max(breaks[n], score));
    }

    private float value(int row, int column) {
        return column < rows[row].length ? rows[row][column] : 0;
    }
}
