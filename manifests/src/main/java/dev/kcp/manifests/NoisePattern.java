package dev.kcp.manifests;

import com.google.re2j.PatternSyntaxException;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A regular expression for lines to leave out. A repository may supply it, so it runs in linear time, on RE2. */
public final class NoisePattern {
    private static final int MAX_PATTERN_LENGTH = 500;
    private static final int MAX_LINE_LENGTH = 2_000;
    private static final int MAX_PROGRAM_BYTES = 5_000;
    private static final Pattern REPEAT = Pattern.compile("(\\)|\\\\E|)\\{(?:\\d*,)?(\\d{1,9}),?}");

    private final String source;
    private final String reason;
    private final boolean trusted;
    private volatile @Nullable Predicate<String> engine;

    /** Text with which every match begins its line. It spares the engine most lines, at a hundredth of the cost. */
    private final String prefix;

    private final boolean prefixIsAll;

    /**
     * Compiles a pattern.
     *
     * @param trusted whether it may use what only Java's engine has, such as lookaround
     * @throws IllegalArgumentException if it is malformed, too large, or needs backtracking
     */
    NoisePattern(String source, String reason, boolean trusted) {
        this.source = source;
        this.reason = reason;
        this.trusted = trusted;
        if (source.length() > MAX_PATTERN_LENGTH || expandedSize(source) > MAX_PROGRAM_BYTES) {
            throw new IllegalArgumentException("is too large; use fewer than 500 characters and smaller {n} counts");
        }
        engine = compile(source, trusted);
        var literal = new StringBuilder();
        int end = source.startsWith("^") && !hasOuterAlternative(source) ? readLiteral(source, literal) : 0;
        prefix = literal.toString();
        prefixIsAll =
                end > 0 && (end == source.length() || source.substring(end).equals(".*"));
    }

    /** Whether the pattern is found in the line. A line of over 2,000 characters is never noise. */
    public boolean matches(String line) {
        return line.length() <= MAX_LINE_LENGTH && line.startsWith(prefix) && (prefixIsAll || engine().test(line));
    }

    /** Why such lines say nothing; may be empty. */
    public String reason() {
        return reason;
    }

    @Override
    public String toString() {
        return source;
    }

    /** Drops the compiled form until it is next needed. Most manifests are loaded only for their hints. */
    void release() {
        engine = null;
    }

    private Predicate<String> engine() {
        Predicate<String> compiled = engine;
        if (compiled == null) {
            compiled = compile(source, trusted);
            engine = compiled;
        }
        return compiled;
    }

    private static Predicate<String> compile(String source, boolean trusted) {
        try {
            var linear = com.google.re2j.Pattern.compile(source);
            return line -> linear.matcher(line).find();
        } catch (PatternSyntaxException e) {
            Pattern backtracking;
            try {
                backtracking = Pattern.compile(source);
            } catch (IllegalArgumentException _) {
                throw new IllegalArgumentException("is no regular expression (" + e.getDescription() + ")", e);
            }
            if (!trusted) {
                throw new IllegalArgumentException(
                        "is not RE2 syntax (" + e.getDescription()
                                + "); a project's manifest cannot use lookaround or backreferences",
                        e);
            }
            return new BacktrackingPattern(backtracking);
        }
    }

    /** Copies the plain characters after the {@code ^}, and returns where they end in the pattern. */
    private static int readLiteral(String source, StringBuilder literal) {
        int at = 1;
        while (at < source.length()) {
            boolean escaped = source.charAt(at) == '\\';
            int next = at + (escaped ? 2 : 1);
            char c = source.charAt(next - 1);
            boolean special = escaped ? Character.isLetterOrDigit(c) : ".[()*+?{^$|".indexOf(c) >= 0;
            boolean repeated = next < source.length() && "*+?{".indexOf(source.charAt(next)) >= 0;
            if (special || repeated || Character.isSurrogate(c)) {
                break;
            }
            literal.append(c);
            at = next;
        }
        return at;
    }

    /** Whether a {@code |} may stand outside all groups. With classes or quoting about, it assumes so. */
    private static boolean hasOuterAlternative(String source) {
        int depth = 0;
        for (int at = 0; at < source.length(); at++) {
            char c = source.charAt(at);
            if (c == '[' || source.startsWith("\\Q", at)) {
                return source.indexOf('|', at) >= 0;
            }
            if (c == '|' && depth == 0) {
                return true;
            }
            depth += c == '(' ? 1 : c == ')' ? -1 : 0;
            at += c == '\\' ? 1 : 0;
        }
        return false;
    }

    /** An upper bound on the compiled size: the engine writes out counted repeats, and nested ones multiply. */
    private static double expandedSize(String source) {
        double atoms = source.length();
        double groups = 1;
        for (Matcher repeat = REPEAT.matcher(source); repeat.find(); ) {
            int count = Math.max(1, Integer.parseInt(repeat.group(2)));
            if (repeat.group(1).isEmpty()) {
                atoms += count;
            } else {
                groups *= count;
            }
        }
        return atoms * groups;
    }
}
