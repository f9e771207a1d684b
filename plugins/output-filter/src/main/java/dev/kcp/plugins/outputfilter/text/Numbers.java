package dev.kcp.plugins.outputfilter.text;

import java.util.Arrays;

/** Reads the measurements in output. It runs on every cell of every long output, so it scans by hand. */
public final class Numbers {
    private static final int MAX_INTEGER_DIGITS = 15;
    private static final int MAX_FRACTION_DIGITS = 20;
    private static final int MAX_EXPONENT_DIGITS = 2;
    private static final int MAX_UNIT_LENGTH = 3;

    private Numbers() {}

    /** The value of a cell that is one number, perhaps with a currency or a unit, such as {@code $4.50} or {@code 12ms}; otherwise NaN. */
    public static double ofCell(String cell) {
        char first = charAt(cell, 0);
        int start = first == '$' || first == '€' || first == '£' ? 1 : 0;
        if (start == 0 && first > '9') {
            return Double.NaN;
        }
        int digits = afterSign(cell, start);
        int integerEnd = afterDigits(cell, digits);
        if (integerEnd == digits || integerEnd - digits > MAX_INTEGER_DIGITS) {
            return Double.NaN;
        }
        if (digits == 0 && integerEnd == cell.length()) {
            return (double) Long.parseLong(cell);
        }
        int end = afterFraction(cell, integerEnd);
        if (end - integerEnd > 1 + MAX_FRACTION_DIGITS) {
            return Double.NaN;
        }
        int exponent = afterSign(cell, end + 1);
        if ((charAt(cell, end) == 'e' || charAt(cell, end) == 'E') && isDigit(cell, exponent)) {
            end = Math.min(afterDigits(cell, exponent), exponent + MAX_EXPONENT_DIGITS);
        }
        return isUnit(cell, end) ? Double.parseDouble(cell.substring(start, end)) : Double.NaN;
    }

    /** The first numbers of a line that stand alone, and so are no part of a name, a path, a version or a time of day. */
    public static float[] inLine(String text, int limit) {
        var found = new float[limit];
        int count = 0;
        for (int at = 0; at < text.length() && count < limit; ) {
            if (!isDigit(text, at)) {
                at++;
                continue;
            }
            boolean negative = charAt(text, at - 1) == '-';
            int before = at - (negative ? 2 : 1);
            boolean alone = " \t=([,|$".indexOf(charAt(text, before)) >= 0
                    || (charAt(text, before) == ':' && !isDigit(text, before - 1));
            double value = 0;
            for (; isDigit(text, at) || isThousands(text, at); at++) {
                value = isDigit(text, at) ? 10 * value + (text.charAt(at) - '0') : value;
            }
            if (charAt(text, at) == '.' && isDigit(text, at + 1)) {
                double unit = 0.1;
                for (at++; isDigit(text, at); at++, unit /= 10) {
                    value += unit * (text.charAt(at) - '0');
                }
            }
            if (charAt(text, at) == 'e' && "+-".indexOf(charAt(text, at + 1)) >= 0 && isDigit(text, at + 2)) {
                int sign = text.charAt(at + 1) == '-' ? -1 : 1;
                double exponent = 0;
                for (at += 2; isDigit(text, at); at++) {
                    exponent = 10 * exponent + (text.charAt(at) - '0');
                }
                value *= Math.pow(10, sign * exponent);
            }
            while (Character.isLetter(charAt(text, at))) {
                at++;
            }
            if (alone && !isDigit(text, at) && !(".:-".indexOf(charAt(text, at)) >= 0 && isDigit(text, at + 1))) {
                found[count++] = (float) Math.min(value, Float.MAX_VALUE / 2) * (negative ? -1 : 1);
            }
        }
        return Arrays.copyOf(found, count);
    }

    private static boolean isUnit(String text, int from) {
        boolean unit = text.length() - from <= MAX_UNIT_LENGTH;
        for (int at = from; unit && at < text.length(); at++) {
            unit = text.charAt(at) == '%' || LineClassifier.isLetter(text.charAt(at));
        }
        return unit;
    }

    private static int afterSign(String text, int at) {
        return charAt(text, at) == '-' || charAt(text, at) == '+' ? at + 1 : at;
    }

    private static int afterFraction(String text, int at) {
        return charAt(text, at) == '.' && isDigit(text, at + 1) ? afterDigits(text, at + 1) : at;
    }

    static int afterDigits(String text, int from) {
        int at = from;
        while (at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9') {
            at++;
        }
        return at;
    }

    private static boolean isThousands(String text, int at) {
        return charAt(text, at) == ','
                && isDigit(text, at + 1)
                && isDigit(text, at + 2)
                && isDigit(text, at + 3)
                && " )".indexOf(charAt(text, at + 4)) >= 0;
    }

    static boolean isDigit(String text, int at) {
        char c = charAt(text, at);
        return c >= '0' && c <= '9';
    }

    /** Gives a space for an index outside the text. */
    static char charAt(String text, int at) {
        return at >= 0 && at < text.length() ? text.charAt(at) : ' ';
    }
}
