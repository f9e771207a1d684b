package dev.kcp.folders;

import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;

/**
 * Chooses files of a folder by patterns, which commas divide and in which letter case does not count. A pattern without
 * a slash matches a file's name at any depth. One with a slash matches its path below the folder.
 */
public final class Glob {
    private static final int MAX_LENGTH = 1_000;
    private static final int MAX_STARS = 12;

    private final List<PathMatcher> matchers = new ArrayList<>();
    private final List<PathMatcher> hiddenNames = new ArrayList<>();

    /**
     * Compiles the patterns. Empty text matches all files.
     *
     * @throws IllegalArgumentException with one line for the user
     */
    public Glob(String text) {
        if (text.length() > MAX_LENGTH) {
            throw new IllegalArgumentException("the glob has over 1,000 characters; shorten it");
        }
        for (String written : patterns(text.toLowerCase(Locale.ROOT))) {
            String pattern = written.replaceFirst("^\\.?/", "");
            try {
                if (pattern.chars().filter(c -> c == '*').count() > MAX_STARS) {
                    throw new PatternSyntaxException("more than " + MAX_STARS + " stars", pattern, 0);
                }
                matchers.add(
                        matcher((written.contains("/") ? "" : "**/") + pattern + (pattern.endsWith("/") ? "**" : "")));
                Stream.of(pattern.split("/(?![^{]*})", -1))
                        .filter(name -> name.startsWith("."))
                        .forEach(name -> hiddenNames.add(matcher(name)));
            } catch (PatternSyntaxException e) {
                throw new IllegalArgumentException(
                        "the glob '" + written + "' cannot be read (" + e.getDescription()
                                + "); write it like **/*.{md,txt}",
                        e);
            }
        }
    }

    /** Whether the file with this path below the folder is wanted. */
    public boolean matches(String name) {
        return matchers.isEmpty() || anyMatches(matchers, name);
    }

    /** Whether the glob matches the file, and also spells out each hidden name in its path. */
    public boolean covers(String name) {
        return matches(name)
                && Stream.of(name.split("/", -1)).allMatch(part -> !part.startsWith(".") || namesHidden(part));
    }

    /** Whether a pattern spells out this hidden file or folder, as {@code .github/**} does. */
    boolean namesHidden(String hidden) {
        return anyMatches(hiddenNames, hidden);
    }

    private static boolean anyMatches(List<PathMatcher> any, String name) {
        Path lower = Path.of(name.toLowerCase(Locale.ROOT));
        return any.stream().anyMatch(matcher -> matcher.matches(lower));
    }

    /** Lets two stars and a slash match no folder too, since the JDK takes them for at least one. */
    private static PathMatcher matcher(String pattern) {
        return FileSystems.getDefault().getPathMatcher("glob:" + pattern.replaceAll("\\*\\*/(?![^{]*})", "{,**/}"));
    }

    private static List<String> patterns(String text) {
        return Stream.of(text.split(",(?![^{]*})", -1))
                .map(String::strip)
                .filter(pattern -> !pattern.isEmpty())
                .toList();
    }
}
