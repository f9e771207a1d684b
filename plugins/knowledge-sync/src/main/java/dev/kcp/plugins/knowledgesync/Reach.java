package dev.kcp.plugins.knowledgesync;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import java.nio.file.Path;
import java.util.Set;

/**
 * The part of a source that one sync looks at.
 *
 * @param names paths below the source, each with all that is under it; the empty one is the whole
 */
record Reach(Set<String> names) {
    static final Reach WHOLE = new Reach(Set.of(""));
    private static final int MAX_NAMES = 200;

    /** What a change of these paths can affect. */
    static Reach of(Path root, Set<Path> changed) {
        Set<String> names = changed.stream()
                .map(path -> path.endsWith(".gitignore") ? requireNonNull(path.getParent()) : path)
                .filter(path -> path.startsWith(root))
                .map(path -> root.relativize(path).toString())
                .collect(toSet());
        return names.size() > MAX_NAMES || names.contains("") ? WHOLE : new Reach(names);
    }

    boolean isWhole() {
        return names.contains("");
    }

    boolean covers(String name) {
        return names.stream().anyMatch(top -> top.isEmpty() || isWithin(name, top));
    }

    /** Whether it is covered, or on the way to something that is. */
    boolean touches(String name) {
        return names.stream().anyMatch(top -> isWithin(name, top) || isWithin(top, name));
    }

    static boolean isWithin(String name, String top) {
        return name.startsWith(top) && (name.length() == top.length() || name.charAt(top.length()) == '/');
    }
}
