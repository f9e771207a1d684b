package dev.kcp.runtime.base;

import java.util.Locale;

/** Fractions, as reports print them. */
public final class Numbers {
    private Numbers() {}

    /** Nanoseconds as milliseconds, to the microsecond. */
    public static double millis(long nanos) {
        return Math.round(nanos / 1e3) / 1e3;
    }

    /** A number with two decimals. */
    public static String decimal(double value) {
        return String.format(Locale.ROOT, "%,.2f", value);
    }
}
