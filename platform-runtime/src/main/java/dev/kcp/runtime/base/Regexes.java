package dev.kcp.runtime.base;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The limit on patterns that users write, which RE2 compiles. */
public final class Regexes {
    private static final Pattern REPEAT = Pattern.compile("(\\)|\\\\E|)\\{(?:\\d*+,)?(\\d{1,9}),?}");
    private static final int MAX_CHARS = 1_000;
    private static final int MAX_PROGRAM = 100_000;

    private Regexes() {}

    public static boolean isTooLarge(String regex) {
        return regex.length() > MAX_CHARS || expandedSize(regex) > MAX_PROGRAM;
    }

    /** No less than the size of a pattern with its counts written out, as RE2 writes them. */
    private static double expandedSize(String regex) {
        double atoms = regex.length();
        double groups = 1;
        for (Matcher repeat = REPEAT.matcher(regex); repeat.find(); ) {
            int count = Math.max(1, Integer.parseInt(repeat.group(2)));
            atoms += repeat.group(1).isEmpty() ? count : 0;
            groups *= repeat.group(1).isEmpty() ? 1 : count;
        }
        return atoms * groups;
    }

    /** Refuses a pattern that is unfit for masking, with an {@link IllegalArgumentException} that names the rule. */
    public static void checkMaskPattern(String regex) {
        if (isTooLarge(regex)) {
            throw new IllegalArgumentException("must be patterns of at most 1,000 characters, with smaller {n} counts");
        }
        try {
            if (com.google.re2j.Pattern.compile(regex).matcher("").find()) {
                throw new IllegalArgumentException("must be patterns that do not match empty text");
            }
        } catch (com.google.re2j.PatternSyntaxException e) {
            throw new IllegalArgumentException("must be patterns in RE2 syntax (" + e.getDescription() + ")", e);
        }
    }
}
