package dev.kcp.folders;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.eclipse.jgit.ignore.FastIgnoreRule;
import org.eclipse.jgit.ignore.IgnoreNode;

/**
 * What git ignores in a folder. Outside a repository, only {@code .gitignore} files count.
 *
 * @param levels in git's order of precedence: the nearest {@code .gitignore} first, then {@code info/exclude}, then the global file
 */
record Ignores(List<Level> levels, boolean inRepository, boolean ignoreCase, Map<String, String> environment) {
    /**
     * The rules of one file.
     *
     * @param base the length of the path, with its slash, of the folder that the rules start from
     */
    private record Level(IgnoreNode rules, int base, boolean ignoreCase) {}

    /** Collects the rules from the folders above {@code root}. If they leave out the root itself, the user has overruled them by naming it. */
    static Ignores above(Path root, Map<String, String> environment) throws IOException {
        var ignores = new Ignores(List.of(), false, false, environment);
        Path top = root;
        while (top != null && !Files.exists(top.resolve(".git"))) {
            top = top.getParent();
        }
        for (Path folder = top; folder != null && !folder.equals(root); ) {
            ignores = ignores.inside(folder);
            folder = folder.resolve(root.getName(folder.getNameCount()));
            if (ignores.leaveOut(folder, true)) {
                return new Ignores(List.of(), true, ignores.ignoreCase, environment);
            }
        }
        return ignores;
    }

    /** The rules that hold inside a folder, given that these hold around it. A repository inside another has only its own. */
    Ignores inside(Path folder) throws IOException {
        Ignores ignores = this;
        Optional<GitFolder> git = GitFolder.of(folder);
        if (git.isPresent()) {
            var config = new GitConfig(folder, git.get(), environment);
            ignores = new Ignores(inRepository ? List.of() : levels, true, config.ignoreCase(), environment);
            if (config.excludesFile().isPresent()) {
                ignores = ignores.with(folder, config.excludesFile().get());
            }
            ignores = ignores.with(folder, git.get().common().resolve("info/exclude"));
        }
        Path file = folder.resolve(".gitignore");
        return Files.isSymbolicLink(file) ? ignores : ignores.with(folder, file);
    }

    boolean leaveOut(Path path, boolean isFolder) {
        for (Level level : levels) {
            Boolean ignored =
                    level.rules.checkIgnored(fold(path.toString().substring(level.base), level.ignoreCase), isFolder);
            if (ignored != null) {
                return ignored;
            }
        }
        return false;
    }

    private Ignores with(Path folder, Path file) throws IOException {
        List<FastIgnoreRule> rules = fold(GitFolder.read(file), ignoreCase)
                .lines()
                .map(FastIgnoreRule::new)
                .filter(rule -> !rule.isEmpty())
                .toList();
        if (rules.isEmpty()) {
            return this;
        }
        var all = new ArrayList<>(levels);
        all.addFirst(new Level(
                new IgnoreNode(rules),
                folder.getNameCount() == 0 ? 1 : folder.toString().length() + 1,
                ignoreCase));
        return new Ignores(all, inRepository, ignoreCase, environment);
    }

    private static String fold(String text, boolean ignoreCase) {
        return ignoreCase ? text.toLowerCase(Locale.ROOT) : text;
    }
}
