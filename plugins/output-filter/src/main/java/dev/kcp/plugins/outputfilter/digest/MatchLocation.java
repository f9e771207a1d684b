package dev.kcp.plugins.outputfilter.digest;

import org.jspecify.annotations.Nullable;

/**
 * Where a search found a line, as it says before the line's text.
 *
 * @param file empty in a search of one file
 * @param line 0 if it gives no numbers
 */
record MatchLocation(String file, int line) {
    private static final int MAX_PATH_LENGTH = 300;
    private static final int MAX_DIGITS = 9;

    /** From {@code file:12:}, {@code file:} or {@code 12:}. */
    static @Nullable MatchLocation of(String text) {
        int colon = text.indexOf(':', 0, Math.min(text.length(), MAX_PATH_LENGTH));
        if (colon <= 0) {
            return null;
        }
        String first = text.substring(0, colon);
        if (number(first) > 0) {
            return new MatchLocation("", number(first));
        }
        int next = text.indexOf(':', colon + 1, Math.min(text.length(), colon + 2 + MAX_DIGITS));
        int line = next < 0 ? 0 : number(text.substring(colon + 1, next));
        boolean path = first.contains("/")
                || first.contains(".")
                || (line > 0 && first.chars().allMatch(Character::isLetter));
        return path && !first.contains(" ") ? new MatchLocation(first, line) : null;
    }

    private static int number(String text) {
        return !text.isEmpty() && text.length() <= MAX_DIGITS && text.chars().allMatch(c -> c >= '0' && c <= '9')
                ? Integer.parseInt(text)
                : 0;
    }
}
