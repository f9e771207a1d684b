package dev.kcp.api.project;

import java.nio.file.Path;
import java.text.Normalizer;
import java.util.Set;

/**
 * A repository with all its known checkouts, or a folder that is in no repository.
 *
 * @param root the top of the checkout that was asked about
 * @param checkouts that one, and the clones, worktrees and former places of the same repository
 * @apiNote Stable.
 * @since 1.0
 */
public record Project(Path root, Set<Path> checkouts) {
    /** Keeps an unmodifiable copy of the checkouts. */
    public Project {
        checkouts = Set.copyOf(checkouts);
    }

    /** Whether the folder is one of the checkouts, or lies below one. Composed and decomposed Unicode are alike. */
    public boolean contains(String folder) {
        String inside = composed(folder + "/");
        return checkouts.stream()
                .anyMatch(top -> inside.startsWith(top.getNameCount() == 0 ? "/" : composed(top + "/")));
    }

    private static String composed(String path) {
        return Normalizer.normalize(path, Normalizer.Form.NFC);
    }
}
