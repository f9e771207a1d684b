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
record SyncScope(Set<String> names) {
    static final SyncScope WHOLE = new SyncScope(Set.of(""));
    private static final int MAX_NAMES = 200;

    /** The scope that covers changes of these paths. A changed {@code .gitignore} affects its whole folder. */
    static SyncScope of(Path root, Set<Path> changed) {
        Set<String> names = changed.stream()
                .map(path -> path.endsWith(".gitignore") ? requireNonNull(path.getParent()) : path)
                .filter(path -> path.startsWith(root))
                .map(path -> root.relativize(path).toString())
                .collect(toSet());
        return names.size() > MAX_NAMES || names.contains("") ? WHOLE : new SyncScope(names);
    }

    boolean isWhole() {
        return names.contains("");
    }

    boolean covers(String name) {
        return names.stream().anyMatch(top -> top.isEmpty() || isWithin(name, top));
    }

    /** Whether a path is covered, or is a folder above one that is. */
    boolean touches(String name) {
        return names.stream().anyMatch(top -> isWithin(name, top) || isWithin(top, name));
    }

    static boolean isWithin(String name, String top) {
        return name.startsWith(top) && (name.length() == top.length() || name.charAt(top.length()) == '/');
    }
}
