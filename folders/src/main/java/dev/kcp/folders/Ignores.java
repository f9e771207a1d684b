package dev.kcp.folders;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import org.eclipse.jgit.ignore.FastIgnoreRule;
import org.eclipse.jgit.ignore.IgnoreNode;
import org.jspecify.annotations.Nullable;

/**
 * The {@code .gitignore} files that hold in a folder, the nearest first.
 *
 * @param base the length of the path, with its slash, of the folder that these rules are in
 */
record Ignores(IgnoreNode rules, int base, @Nullable Ignores outer) {
    static final String FILE = ".gitignore";
    private static final int LARGEST_FILE = 1 << 20;
    private static final Ignores NONE = new Ignores(new IgnoreNode(), 0, null);

    /** Those of the repository around {@code root}. If they leave out the root itself, the user has overruled them by naming it. */
    static Ignores above(Path root) throws IOException {
        Path top = root;
        while (top != null && !Files.exists(top.resolve(".git"))) {
            top = top.getParent();
        }
        if (top == null) {
            return NONE;
        }
        Ignores ignores = NONE.with(top, top.resolve(".git/info/exclude"));
        for (Path folder = top; !folder.equals(root); ) {
            ignores = ignores.with(folder, folder.resolve(FILE));
            folder = folder.resolve(root.getName(folder.getNameCount()));
            if (ignores.leaveOut(folder, true)) {
                return NONE;
            }
        }
        return ignores;
    }

    /** These and the rules in {@code file}, if it is there. */
    Ignores with(Path folder, Path file) throws IOException {
        if (!Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
            return this;
        }
        if (Files.size(file) > LARGEST_FILE) {
            throw new IOException("its " + file.getFileName() + " is over 1 MB");
        }
        List<FastIgnoreRule> more = TextFile.decode(Files.readAllBytes(file))
                .lines()
                .map(FastIgnoreRule::new)
                .filter(rule -> !rule.isEmpty())
                .toList();
        return new Ignores(
                new IgnoreNode(more),
                folder.getNameCount() == 0 ? 1 : folder.toString().length() + 1,
                this);
    }

    boolean leaveOut(Path path, boolean isFolder) {
        for (Ignores level = this; level != null && level.outer != null; level = level.outer) {
            Boolean ignored = level.rules.checkIgnored(path.toString().substring(level.base), isFolder);
            if (ignored != null) {
                return ignored;
            }
        }
        return false;
    }
}
