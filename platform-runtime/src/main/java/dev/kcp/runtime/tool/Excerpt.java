package dev.kcp.runtime.tool;

import com.google.re2j.PatternSyntaxException;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.runtime.text.Phrases;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Takes a range of lines, or the lines that match, from stored text. */
public final class Excerpt {
    private static final Pattern RANGE = Pattern.compile("\\s*+(\\d{1,9})?\\s*+([-–:,])?\\s*+(\\d{1,9})?\\s*+");
    private static final Pattern REPEAT = Pattern.compile("(\\)|\\\\E|)\\{(?:\\d*+,)?(\\d{1,9}),?}");
    private static final int LONGEST_PATTERN = 1_000;
    private static final int LARGEST_PROGRAM = 100_000;

    private static final Pattern LINE_END = Pattern.compile("\r?\n$");

    private Excerpt() {}

    /**
     * The chosen lines, exactly as stored; with a pattern, each after its number.
     *
     * @param range such as {@code 10-20}, {@code 10-}, {@code -20} or {@code 10}; null for all
     * @param grep an RE2 pattern; null for all
     */
    public static String of(String text, @Nullable String range, @Nullable String grep) {
        int first = 1;
        int last = Integer.MAX_VALUE;
        if (range != null) {
            Matcher parts = RANGE.matcher(range);
            boolean valid = parts.matches()
                    && (parts.group(2) != null
                            ? parts.group(1) != null || parts.group(3) != null
                            : parts.group(1) != null && parts.group(3) == null);
            first = !valid ? 0 : parts.group(1) == null ? 1 : Integer.parseInt(parts.group(1));
            last = !valid || parts.group(2) == null
                    ? first
                    : parts.group(3) == null ? last : Integer.parseInt(parts.group(3));
            if (first < 1 || last < first) {
                throw new BadInputException("lines must be a range such as 10-20, counted from 1, not '"
                        + Phrases.oneLine(range, 40) + "'");
            }
        }
        Predicate<String> wanted = grep == null ? _ -> true : matcher(grep);
        var excerpt = new StringBuilder();
        int number = 0;
        for (int start = 0, end; start < text.length() && number < last; start = end) {
            int newline = text.indexOf('\n', start);
            end = newline < 0 ? text.length() : newline + 1;
            if (++number >= first && wanted.test(text.substring(start, end))) {
                excerpt.append(grep == null ? "" : number + ":").append(text, start, end);
            }
        }
        if (range != null && number < first) {
            throw new BadInputException(
                    "there is no line " + first + "; the text has " + Phrases.count(number, "line"));
        }
        return excerpt.toString();
    }

    /** No less than the size of a pattern with its counts written out, as RE2 writes them. */
    private static double expandedSize(String grep) {
        double atoms = grep.length();
        double groups = 1;
        for (Matcher repeat = REPEAT.matcher(grep); repeat.find(); ) {
            int count = Math.max(1, Integer.parseInt(repeat.group(2)));
            atoms += repeat.group(1).isEmpty() ? count : 0;
            groups *= repeat.group(1).isEmpty() ? 1 : count;
        }
        return atoms * groups;
    }

    private static Predicate<String> matcher(String grep) {
        if (grep.length() > LONGEST_PATTERN || expandedSize(grep) > LARGEST_PROGRAM) {
            throw new BadInputException("grep is too large; use at most 1,000 characters, and smaller {n} counts");
        }
        try {
            com.google.re2j.Pattern pattern = com.google.re2j.Pattern.compile(grep);
            return line ->
                    pattern.matcher(LINE_END.matcher(line).replaceFirst("")).find();
        } catch (PatternSyntaxException e) {
            throw new BadInputException("grep takes a regular expression in RE2 syntax, and '"
                    + Phrases.oneLine(grep, 60) + "' has: " + e.getDescription());
        }
    }
}
