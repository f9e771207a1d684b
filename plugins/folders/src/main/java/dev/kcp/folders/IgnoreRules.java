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
record IgnoreRules(List<Level> levels, boolean inRepository, boolean ignoreCase, Map<String, String> environment) {
    /**
     * The rules of one file.
     *
     * @param base the length of the path, with its slash, of the folder that the rules start from
     */
    private record Level(IgnoreNode rules, int base, boolean ignoreCase) {}

    /** Collects the rules from the folders above {@code root}. If they leave out the root itself, the user has overruled them by naming it. */
    static IgnoreRules above(Path root, Map<String, String> environment) throws IOException {
        var ignores = new IgnoreRules(List.of(), false, false, environment);
        Path top = root;
        while (top != null && !Files.exists(top.resolve(".git"))) {
            top = top.getParent();
        }
        for (Path folder = top; folder != null && !folder.equals(root); ) {
            ignores = ignores.inside(folder);
            folder = folder.resolve(root.getName(folder.getNameCount()));
            if (ignores.isIgnored(folder, true)) {
                return new IgnoreRules(List.of(), true, ignores.ignoreCase, environment);
            }
        }
        return ignores;
    }

    /** Adds a folder's own rules to these, which hold around it. A repository inside another has only its own. */
    IgnoreRules inside(Path folder) throws IOException {
        IgnoreRules ignores = this;
        Optional<GitDirs> git = GitDirs.of(folder);
        if (git.isPresent()) {
            var config = new GitConfig(folder, git.get(), environment);
            ignores = new IgnoreRules(inRepository ? List.of() : levels, true, config.ignoreCase(), environment);
            if (config.excludesFile().isPresent()) {
                ignores = ignores.with(folder, config.excludesFile().get());
            }
            ignores = ignores.with(folder, git.get().commonDir().resolve("info/exclude"));
        }
        Path file = folder.resolve(".gitignore");
        return Files.isSymbolicLink(file) ? ignores : ignores.with(folder, file);
    }

    boolean isIgnored(Path path, boolean isFolder) {
        for (Level level : levels) {
            Boolean ignored = level.rules.checkIgnored(
                    foldCase(path.toString().substring(level.base), level.ignoreCase), isFolder);
            if (ignored != null) {
                return ignored;
            }
        }
        return false;
    }

    private IgnoreRules with(Path folder, Path file) throws IOException {
        List<FastIgnoreRule> rules = foldCase(GitDirs.read(file), ignoreCase)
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
        return new IgnoreRules(all, inRepository, ignoreCase, environment);
    }

    private static String foldCase(String text, boolean ignoreCase) {
        return ignoreCase ? text.toLowerCase(Locale.ROOT) : text;
    }
}
