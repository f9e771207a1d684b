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
 * Which files of a folder are wanted, in any letter case. Commas divide patterns. One without a slash is matched against a file's name at any depth, and one with a slash against its path below the folder.
 */
public final class Glob {
    private static final int LONGEST = 1_000;
    private static final int MAX_STARS = 12;

    private final List<PathMatcher> matchers = new ArrayList<>();
    private final List<PathMatcher> dotted = new ArrayList<>();

    /**
     * Takes empty text for all files.
     *
     * @throws IllegalArgumentException with one line for the user
     */
    public Glob(String text) {
        if (text.length() > LONGEST) {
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
                        .forEach(name -> dotted.add(matcher(name)));
            } catch (PatternSyntaxException e) {
                throw new IllegalArgumentException(
                        "the glob '" + written + "' cannot be read (" + e.getDescription()
                                + "); write it like **/*.{md,txt}",
                        e);
            }
        }
    }

    /** Whether the file with this path below the folder is wanted. */
    public boolean takes(String name) {
        return matchers.isEmpty() || matches(matchers, name);
    }

    /** Whether it takes the file, and spells out each hidden name in its path. */
    public boolean covers(String name) {
        return takes(name) && Stream.of(name.split("/", -1)).allMatch(part -> !part.startsWith(".") || names(part));
    }

    /** Whether a pattern spells out this hidden file or folder, as {@code .github/**} does. */
    boolean names(String hidden) {
        return matches(dotted, hidden);
    }

    private static boolean matches(List<PathMatcher> any, String name) {
        Path lower = Path.of(name.toLowerCase(Locale.ROOT));
        return any.stream().anyMatch(matcher -> matcher.matches(lower));
    }

    /** To the JDK, two stars and a slash are at least one folder. */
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
