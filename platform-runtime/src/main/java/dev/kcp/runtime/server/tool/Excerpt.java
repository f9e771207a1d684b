package dev.kcp.runtime.server.tool;

import com.google.re2j.PatternSyntaxException;
import dev.kcp.api.text.Text;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.runtime.base.Regexes;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Takes a range of lines, or the lines that match, from stored text. */
final class Excerpt {
    private static final Pattern RANGE = Pattern.compile("\\s*+(\\d{1,9})?\\s*+([-–:,])?\\s*+(\\d{1,9})?\\s*+");
    private static final Pattern LINE_END = Pattern.compile("\r?\n$");

    static final int MAX_CONTEXT = 1_000;

    private final int context;
    private final int firstLine;
    private final int lastLine;
    private final boolean ranged;
    private final @Nullable Predicate<String> wanted;

    /** The line that the text so far has reached, and whether it has ended. */
    private int number;

    private boolean inMidLine;

    /** The latest lines that did not match, which are the context of the next that does. */
    private final Deque<String> before = new ArrayDeque<>();

    /** The last line that matched, and the last that was chosen; 0 for none. */
    private int matched;

    private int chosen;

    /**
     * Chooses lines, exactly as stored; with a pattern, each after its number.
     *
     * @param range such as {@code 10-20}, {@code 10-}, {@code -20} or {@code 10}; null for all
     * @param grep an RE2 pattern; null for all
     * @param context how many lines before and after each match are chosen too, marked as {@code grep -C} does
     */
    Excerpt(@Nullable String range, @Nullable String grep, int context) {
        if (context < 0 || context > MAX_CONTEXT) {
            throw new BadInputException("context must be from 0 to 1,000 lines, not " + context);
        }
        this.context = context;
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
                throw new BadInputException(
                        "lines must be a range such as 10-20, counted from 1, not '" + Text.oneLine(range, 40) + "'");
            }
        }
        firstLine = first;
        lastLine = last;
        ranged = range != null;
        wanted = grep == null ? null : matcher(grep);
    }

    /** Whether it chooses every line. */
    boolean isWhole() {
        return !ranged && wanted == null;
    }

    /** What is chosen of the next piece of the text. Of a line that spans pieces, a pattern is tried on each part. */
    String of(String piece) {
        var excerpt = new StringBuilder();
        for (int start = 0, end; start < piece.length() && (number < lastLine || inMidLine); start = end) {
            int newline = piece.indexOf('\n', start);
            end = newline < 0 ? piece.length() : newline + 1;
            number += inMidLine ? 0 : 1;
            inMidLine = newline < 0;
            if (number >= firstLine && wanted == null) {
                excerpt.append(piece, start, end);
            } else if (number >= firstLine && wanted != null) {
                String line = piece.substring(start, end);
                grep(line, wanted.test(line), excerpt);
            }
        }
        return excerpt.toString();
    }

    private void grep(String line, boolean matches, StringBuilder excerpt) {
        if (matches) {
            if (context > 0 && chosen > 0 && number - before.size() > chosen + 1) {
                excerpt.append("--\n");
            }
            before.forEach(excerpt::append);
            before.clear();
            matched = number;
        }
        if (matches || (matched > 0 && number > matched && number - matched <= context)) {
            excerpt.append(number).append(matches ? ':' : '-').append(line);
            chosen = number;
        } else if (context > 0) {
            before.addLast(number + "-" + line);
            if (before.size() > context) {
                before.removeFirst();
            }
        }
    }

    /** Refuses a range that begins after the end of the text. Call it after the last piece. */
    void finish() {
        if (ranged && number < firstLine) {
            throw new BadInputException(
                    "there is no line " + firstLine + "; the text has " + Text.count(number, "line"));
        }
    }

    private static Predicate<String> matcher(String grep) {
        if (Regexes.isTooLarge(grep)) {
            throw new BadInputException("grep is too large; use at most 1,000 characters, and smaller {n} counts");
        }
        try {
            com.google.re2j.Pattern pattern = com.google.re2j.Pattern.compile(grep);
            return line ->
                    pattern.matcher(LINE_END.matcher(line).replaceFirst("")).find();
        } catch (PatternSyntaxException e) {
            throw new BadInputException("grep takes a regular expression in RE2 syntax, and '" + Text.oneLine(grep, 60)
                    + "' has: " + e.getDescription());
        }
    }
}
