package dev.kcp.plugins.outputfilter.text;

import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;

/**
 * The numbers of one column, in the order printed, with the tests by which one of them stands out.
 *
 * <p>Records are in no known order, so they are judged by their values: {@link #outliers} and {@link #spikes}. The lines of a
 * log are a time series that may drift, so they are judged by the steps between them: {@link #leaps}.
 */
public final class NumericColumn {
    /** A spike is compared with so many numbers on each side. */
    private static final int NEIGHBOURS = 3;

    private static final double SPIKE_FACTOR = 5;

    /** Tukey's factor for "far out". */
    private static final double FENCE_FACTOR = 3;

    /** A step is a leap if it is so many times the usual one, and this share of the value. */
    private static final double LEAP_FACTOR = 10;

    private static final double LEAP_SHARE = 0.25;

    /** A negative number is a leap if at most one in so many is negative. */
    private static final int NEGATIVE_ONE_IN = 50;

    /** Receives a number that stands out. */
    @FunctionalInterface
    public interface Finding {
        /** Takes the number's index, and a score that is higher the further it stands out. */
        void accept(int index, double score);
    }

    private final double[] values;

    /** Takes at least two numbers, and keeps the array. */
    public NumericColumn(double[] values) {
        this.values = values;
    }

    /** Reports the numbers outside Tukey's fences around the middle nine tenths, and stray negative ones. Scores are from 0 to 2. */
    public void outliers(Finding finding) {
        double[] sorted = sorted(values);
        int tail = Math.max(1, sorted.length / 20);
        double low = sorted[tail];
        double high = sorted[sorted.length - 1 - tail];
        double spread = high - low;
        for (int n = 0; n < values.length; n++) {
            double beyond = Math.max(low - values[n], values[n] - high);
            if (beyond > FENCE_FACTOR * spread || (values[n] < 0 && low >= 0)) {
                finding.accept(n, 2 * beyond / (beyond + 10 * spread + Math.abs(high)));
            }
        }
    }

    /** The indexes of the numbers that dwarf all their neighbours; none if several do, and over one in a hundred. */
    public IntStream spikes() {
        int[] spikes = IntStream.range(NEIGHBOURS, values.length - NEIGHBOURS)
                .filter(this::isSpike)
                .toArray();
        return spikes.length * 100 <= Math.max(100, values.length) ? IntStream.of(spikes) : IntStream.empty();
    }

    /** Whether nine steps in ten go up by one. */
    public boolean isCounter() {
        return IntStream.range(1, values.length).filter(n -> step(n) == 1).count() >= 0.9 * (values.length - 1);
    }

    /**
     * Reports the numbers that leap from the one before, scored by how many usual steps they span, and stray negative ones.
     *
     * @param afterGap the indexes before which lines are missing, where a counter may leap
     */
    public void leaps(BitSet afterGap, Finding finding) {
        double[] sizes = sorted(IntStream.range(1, values.length)
                .mapToDouble(n -> Math.abs(step(n)))
                .toArray());
        // The two steps of a single spike must not pass for usual, also in a short series.
        double usual = sizes[Math.max(0, Math.min(sizes.length - 3, sizes.length * 9 / 10))];
        boolean counter = isCounter();
        for (int n = 1; n < values.length; n++) {
            double size = Math.abs(step(n));
            double larger = Math.max(Math.abs(values[n]), Math.abs(values[n - 1]));
            double smaller = Math.min(Math.abs(values[n]), Math.abs(values[n - 1]));
            boolean restarts = counter && (values[n] <= 1 || afterGap.get(n));
            boolean ticks = size == 1 && values[n] * values[n - 1] > 0;
            if (!restarts && !ticks && size > LEAP_FACTOR * usual && size > LEAP_SHARE * larger) {
                finding.accept(n, size / Math.max(usual, Math.max(smaller, larger / 1e4)));
            }
        }
        int[] negative =
                IntStream.range(0, values.length).filter(n -> values[n] < 0).toArray();
        if (negative.length * NEGATIVE_ONE_IN <= values.length) {
            IntStream.of(negative).forEach(n -> finding.accept(n, LEAP_FACTOR));
        }
    }

    /** The step up to a number, at the precision of {@link Numbers#inLine}, so that 0.1 to 1.1 is a step of 1. */
    private float step(int index) {
        return (float) (values[index] - values[index - 1]);
    }

    private boolean isSpike(int index) {
        for (int n = index - NEIGHBOURS; n <= index + NEIGHBOURS; n++) {
            if (n != index && Math.abs(values[index]) <= SPIKE_FACTOR * Math.abs(values[n])) {
                return false;
            }
        }
        return true;
    }

    private static double[] sorted(double[] numbers) {
        double[] copy = numbers.clone();
        Arrays.sort(copy);
        return copy;
    }
}
