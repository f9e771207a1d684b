package dev.kcp.bench;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.function.DoubleFunction;

/**
 * One line of the benchmark's table.
 *
 * @param against what the figure is a ratio to; empty if it stands by itself
 * @param verdict the ratio, if any, and the target
 * @param rival context-mode's figure for the same work; empty if it does none
 */
record Row(String measure, String figure, String against, String verdict, String rival) {
    static final Row HEAD =
            new Row("Measure", "kcp", "Against", "%6s %8s".formatted("Ratio", "Target"), "context-mode");

    static Row plain(String measure, String figure) {
        return new Row(measure, figure, "", "", "");
    }

    /** A time that may be so many times another at most. */
    static Row ratio(String measure, double millis, String baseline, double baselineMillis, double most) {
        return ratio(measure, millis, baseline, baselineMillis, most, Row::time);
    }

    static Row memoryRatio(String measure, double megabytes, String baseline, double baselineMegabytes, double most) {
        return ratio(measure, megabytes, baseline, baselineMegabytes, most, value -> number(value) + " MB");
    }

    private static Row ratio(
            String measure,
            double value,
            String baseline,
            double baselineValue,
            double most,
            DoubleFunction<String> format) {
        double ratio = value / baselineValue;
        return new Row(
                measure,
                format.apply(value),
                baseline + ", " + format.apply(baselineValue),
                verdict("%.2f".formatted(ratio), "<=", most, ratio <= most),
                "");
    }

    static Row atMost(String measure, double value, String unit, double most) {
        return new Row(measure, number(value) + " " + unit, "", verdict("", "<=", most, value <= most), "");
    }

    static Row atLeast(String measure, double value, String unit, double least) {
        return new Row(measure, number(value) + " " + unit, "", verdict("", ">=", least, value >= least), "");
    }

    static String time(double millis) {
        return millis < 10_000 ? number(millis) + " ms" : number(millis / 1_000) + " s";
    }

    Row beside(String rivalsFigure) {
        return new Row(measure, figure, against, verdict, rivalsFigure);
    }

    void print() {
        System.out.println("%-58s %12s  %-30s %-23s %s"
                .formatted(measure, figure, against, verdict, rival)
                .stripTrailing());
    }

    private static String verdict(String ratio, String sign, double target, boolean met) {
        return "%6s %8s %s".formatted(ratio, sign + " " + number(target), met ? "" : "MISSED");
    }

    private static String number(double value) {
        return new BigDecimal(value)
                .round(new MathContext(value < 1_000 ? 3 : 7))
                .setScale(value < 100 ? 3 : 0, RoundingMode.HALF_UP)
                .stripTrailingZeros()
                .toPlainString();
    }
}
