package dev.kcp.plugins.outputfilter.text;

import static dev.kcp.plugins.outputfilter.text.Numbers.afterDigits;
import static dev.kcp.plugins.outputfilter.text.Numbers.charAt;
import static dev.kcp.plugins.outputfilter.text.Numbers.isDigit;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Masks what differs between two runs that did the same: addresses, process ids, times of day and running times. It runs
 * on every line of every long output, so a pattern is tried only where a cheap test says that it may match.
 */
public final class VolatileValues {
    private static final String ADDRESS = "(?<=at |by |pc |bp |sp |ddress |\\+)0x\\p{XDigit}{2,}+";
    private static final String PROCESS = "(?<===)\\d++(?===)|(?<=pid=|tid=)\\d++|(?<=' \\()\\d++(?=\\) panicked)";
    private static final Pattern CERTAIN_ID = Pattern.compile(ADDRESS + "|" + PROCESS);
    private static final Pattern LONG_HEX = Pattern.compile("0x\\p{XDigit}{9,15}+\\b");

    private static final Set<String> UNITS =
            Set.of("s", "ms", "µs", "us", "ns", "sec", "secs", "second", "seconds", "min");
    private static final List<String> DURATION_LABELS = List.of("Time", "time", "Elapsed", "elapsed", "Duration");
    private static final int MAX_SPACES_AFTER_LABEL = 12;
    private static final int MAX_SPACES_AFTER_BRACKET = 3;
    private static final Pattern MILLISECONDS = Pattern.compile("[\\d.]++");

    private static final Pattern CLOCK =
            Pattern.compile("(?:\\d{4}-\\d\\d-\\d\\d[T ])?\\d\\d:\\d\\d:\\d\\d(?:[.,]\\d++)?");

    /** Matches a line on which a test compares values. A time or a hexadecimal number there is such a value. */
    private static final Pattern COMPARISON = Pattern.compile(
            "(?i)assert|expect|received|actual|\\b(?:got|want|left|right):? | [!=]= |^\\s*+(?:[-+]|E) ");

    /** A match of {@link #COMPARISON} holds one of these, in lower case, or else is a mark that opens the line. */
    private static final List<String> COMPARISON_SIGNS =
            List.of("assert", "expect", "received", "actual", "got", "want", "left", "right", "= ");

    private VolatileValues() {}

    /** The line without its timestamp, and with a NUL in place of each incidental value. */
    public static String mask(String line) {
        String text = Timestamps.strip(line);
        String masked = mask(text, false);
        return !masked.equals(text) && comparesValues(text) ? mask(text, true) : masked;
    }

    private static String mask(String text, boolean onlyIds) {
        StringBuilder masked = null;
        int from = 0;
        for (int at = 0; at < text.length(); at++) {
            char c = text.charAt(at);
            if (c < '0' || c > '9' || (at > 0 && Character.isLetterOrDigit(text.charAt(at - 1)))) {
                continue;
            }
            int end = onlyIds ? endOfId(text, at) : endOfIncidental(text, at);
            if (end > at) {
                masked = masked == null ? new StringBuilder(text.length()) : masked;
                masked.append(text, from, at).append('\0');
                from = end;
                at = end - 1;
            }
        }
        return masked == null ? text : masked.append(text, from, text.length()).toString();
    }

    /** Where the incidental value that begins with the digit at this index ends; -1 if there is none. */
    private static int endOfIncidental(String text, int at) {
        char before = charAt(text, at - 1);
        int end = charAt(text, at + 1) == 'x' ? endOf(LONG_HEX, text, at) : -1;
        if (end < 0) {
            end = endOfId(text, at);
        }
        if (end < 0 && introducesDuration(text, at)) {
            end = endOfDuration(text, at);
        }
        if (end < 0 && before == ' ' && endsAt(text, charAt(text, at - 2) == ':' ? at - 2 : at - 1, "duration_ms")) {
            end = endOf(MILLISECONDS, text, at);
        }
        return end < 0 && (charAt(text, at + 2) == ':' || charAt(text, at + 4) == '-') ? endOf(CLOCK, text, at) : end;
    }

    private static int endOfId(String text, int at) {
        char before = charAt(text, at - 1);
        return charAt(text, at + 1) == 'x' || before == '=' || before == '(' ? endOf(CERTAIN_ID, text, at) : -1;
    }

    /** Reads such forms as {@code 63 ms}, {@code 1.5s}, {@code 3:04 min} and {@code 1m 20s}. */
    private static int endOfDuration(String text, int start) {
        int at = afterDigits(text, start);
        int seconds = charAt(text, at + 1) == ' ' ? at + 2 : at + 1;
        if (charAt(text, at) == 'm' && isDigit(text, seconds)) {
            at = afterDigits(text, seconds);
        }
        if ((charAt(text, at) == '.' || charAt(text, at) == ':') && isDigit(text, at + 1)) {
            at = afterDigits(text, at + 1);
        }
        int unit = at < text.length() && text.charAt(at) == ' ' ? at + 1 : at;
        int end = charAt(text, unit) == 'µ' ? unit + 1 : unit;
        while (isInWord(charAt(text, end))) {
            end++;
        }
        return UNITS.contains(text.substring(unit, end)) ? end : -1;
    }

    /** A duration counts only where a runner reports its own. Elsewhere it may be a setting or a measurement. */
    private static boolean introducesDuration(String text, int at) {
        int end = at;
        while (end > 0 && text.charAt(end - 1) == ' ') {
            end--;
        }
        int spaces = at - end;
        char before = charAt(text, end - 1);
        if (before == '\t' || before == '(' || before == '[') {
            return spaces <= (before == '\t' ? 0 : MAX_SPACES_AFTER_BRACKET);
        }
        if (before == 'k' || (before == 'n' && charAt(text, end - 2) == 'i')) {
            return spaces == 1 && (before == 'k' ? endsAt(text, end, "took") : !isInWord(charAt(text, end - 3)));
        }
        for (int n = 0; spaces > 0 && spaces <= MAX_SPACES_AFTER_LABEL && n < DURATION_LABELS.size(); n++) {
            if (endsAt(text, before == ':' ? end - 1 : end, DURATION_LABELS.get(n))) {
                return true;
            }
        }
        return false;
    }

    private static boolean comparesValues(String text) {
        String lower = text.toLowerCase(Locale.ROOT).stripLeading();
        boolean possible = lower.startsWith(" ", 1) && "-+e".indexOf(lower.charAt(0)) >= 0;
        for (int n = 0; !possible && n < COMPARISON_SIGNS.size(); n++) {
            possible = lower.contains(COMPARISON_SIGNS.get(n));
        }
        return possible
                && !text.contains(" is located ")
                && COMPARISON.matcher(text).find();
    }

    private static int endOf(Pattern pattern, String text, int at) {
        Matcher matcher = pattern.matcher(text).useTransparentBounds(true).region(at, text.length());
        return matcher.lookingAt() ? matcher.end() : -1;
    }

    private static boolean endsAt(String text, int end, String suffix) {
        return end > 0
                && text.charAt(end - 1) == suffix.charAt(suffix.length() - 1)
                && text.startsWith(suffix, end - suffix.length());
    }

    private static boolean isInWord(char c) {
        return c == '_' || (c < 128 && Character.isLetterOrDigit(c));
    }
}
