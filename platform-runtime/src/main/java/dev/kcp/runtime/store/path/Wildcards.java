package dev.kcp.runtime.store.path;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Expands the braces and wildcards of a shell word. */
final class Wildcards {
    private static final int MAX_EXPANSIONS = 200;
    private static final Pattern BRACES = Pattern.compile("(?<!\\$)\\{([^{},]*+,[^{}]*+)}");

    private Wildcards() {}

    /** The words that {@code a{b,c}} stands for. */
    static List<String> alternatives(String word) {
        var words = new ArrayList<>(List.of(word));
        for (int n = 0; n < words.size() && words.size() < MAX_EXPANSIONS; n++) {
            String next = words.get(n);
            Matcher braces = BRACES.matcher(next);
            if (next.indexOf('{') >= 0 && braces.find()) {
                for (String choice : braces.group(1).split(",", -1)) {
                    words.add(next.substring(0, braces.start()) + choice + next.substring(braces.end()));
                }
            }
        }
        return words;
    }

    /** What a shell would put in place of a path with wildcards. */
    static List<Path> matching(Path pattern) {
        if (pattern.toString().indexOf('*') < 0 && pattern.toString().indexOf('?') < 0) {
            return List.of();
        }
        return PathVariants.expand(pattern, Wildcards::below, MAX_EXPANSIONS);
    }

    private static Stream<Path> below(Path folder, String name) {
        if (name.indexOf('*') < 0 && name.indexOf('?') < 0) {
            return Stream.of(folder.resolve(name));
        }
        return Stream.of(requireNonNullElse(folder.toFile().list(), new String[0]))
                .filter(entry -> (!entry.startsWith(".") || name.startsWith(".")) && fits(name, entry))
                .map(folder::resolve);
    }

    /** The usual two-pointer match of {@code *} and {@code ?}, which never backtracks further than the last star. */
    private static boolean fits(String wildcards, String name) {
        int at = 0;
        int star = -1;
        int retry = 0;
        for (int in = 0; in < name.length(); ) {
            if (at < wildcards.length() && wildcards.charAt(at) == '*') {
                star = at++;
                retry = in;
            } else if (at < wildcards.length()
                    && (wildcards.charAt(at) == '?' || wildcards.charAt(at) == name.charAt(in))) {
                at++;
                in++;
            } else if (star >= 0) {
                at = star + 1;
                in = ++retry;
            } else {
                return false;
            }
        }
        return wildcards.substring(at).chars().allMatch(c -> c == '*');
    }
}
