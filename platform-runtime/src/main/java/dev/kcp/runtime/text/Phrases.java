package dev.kcp.runtime.text;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** The wording that messages share. */
public final class Phrases {
    /** A terminal's code for a colour or a movement. */
    public static final Pattern COLOUR_CODE = Pattern.compile("\\e\\[[0-?]*+[ -/]*+[@-~]");

    private static final Pattern SPACE = Pattern.compile(COLOUR_CODE + "|([\\s\\p{Cntrl}\\x{80}-\\x{9f}]++)");

    private Phrases() {}

    /** The text on one line of bounded length, with nothing that a terminal would act on. */
    public static String oneLine(String text, int chars) {
        String line = SPACE.matcher(first(text, 20 * chars))
                .replaceAll(found -> found.group(1) == null ? "" : " ")
                .strip();
        return line.length() <= chars ? line : first(line, chars - 1) + "…";
    }

    /** At most so many characters, never half of one. */
    public static String first(String text, int chars) {
        return text.length() <= chars
                ? text
                : text.substring(0, Character.isLowSurrogate(text.charAt(chars)) ? chars - 1 : chars);
    }

    /** A number with commas between its thousands. */
    public static String number(long value) {
        var digits = new StringBuilder(Long.toString(value));
        for (int at = digits.length() - 3; at > (value < 0 ? 1 : 0); at -= 3) {
            digits.insert(at, ',');
        }
        return digits.toString();
    }

    /** Nanoseconds as milliseconds, to the microsecond. */
    public static double millis(long nanos) {
        return Math.round(nanos / 1e3) / 1e3;
    }

    /** A number with two decimals. */
    public static String decimal(double value) {
        return String.format(Locale.ROOT, "%,.2f", value);
    }

    /** Such as "1 line" or "5,000 lines". */
    public static String count(long value, String noun) {
        return number(value) + " " + noun + (value == 1 ? "" : "s");
    }

    /** What went wrong, on one line. */
    public static String cause(Throwable failure) {
        Throwable cause = failure;
        while (cause.getCause() != null
                && (cause.getMessage() == null
                        || cause.getMessage().equals(cause.getCause().toString()))) {
            cause = cause.getCause();
        }
        String message = cause.getMessage() == null ? "" : ": " + cause.getMessage();
        return oneLine(cause.getClass().getSimpleName() + message, 2_000);
    }

    /** The text as one word of a POSIX shell. */
    public static String shellWord(String text) {
        return text.matches("[\\w/.@+-]+") ? text : "'" + text.replace("'", "'\\''") + "'";
    }

    /** The known word that this one is most likely a slip for. */
    public static Optional<String> nearest(String word, Collection<String> known) {
        return known.stream()
                .filter(candidate ->
                        word.length() < 100 && distance(word, candidate) <= Math.max(2, candidate.length() / 6))
                .min(Comparator.comparingInt(candidate -> distance(word, candidate)));
    }

    /** How many characters must be added, dropped, changed or swapped to make one word the other. */
    public static int distance(String a, String b) {
        int[][] slips = new int[a.length() + 1][b.length() + 1];
        for (int i = 0; i <= a.length(); i++) {
            for (int j = 0; j <= b.length(); j++) {
                slips[i][j] = i == 0 || j == 0
                        ? i + j
                        : Math.min(
                                slips[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1),
                                Math.min(slips[i - 1][j], slips[i][j - 1]) + 1);
                if (i > 1 && j > 1 && a.charAt(i - 1) == b.charAt(j - 2) && a.charAt(i - 2) == b.charAt(j - 1)) {
                    slips[i][j] = Math.min(slips[i][j], slips[i - 2][j - 2] + 1);
                }
            }
        }
        return slips[a.length()][b.length()];
    }
}
