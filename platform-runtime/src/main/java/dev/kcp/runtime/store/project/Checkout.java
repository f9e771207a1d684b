package dev.kcp.runtime.store.project;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kcp.runtime.base.Digests;
import dev.kcp.runtime.store.path.PathVariants;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A working copy as it is on disk now.
 *
 * @param marks by kind; two checkouts that share one are of the same repository. They are digests
 */
record Checkout(Path root, Map<String, String> marks) {
    private static final Pattern ORIGIN =
            Pattern.compile("(?im)^\\s*\\[remote \"origin\"][^\\[]*?^\\s*url\\s*=\\s*\"?([^\\s\"]+)");
    private static final int MAX_BYTES = 256 * 1024;

    /**
     * The checkout that holds the folder, or else the folder itself. A home that is under git holds no projects.
     *
     * @param worktreeFolders where agents make worktrees, which are often gone by the time their sessions are read
     */
    static Checkout of(Path given, Path userHome, List<String> worktreeFolders) {
        String path = given.normalize().toString();
        int end = worktreeFolders.stream()
                .mapToInt(name -> path.indexOf("/" + name + "/", 1))
                .filter(at -> at > 0)
                .min()
                .orElse(path.length());
        Path folder = PathVariants.onDisk(Path.of(path.substring(0, end)));
        for (Path top = folder; top != null && top.isAbsolute() && !top.equals(userHome); top = top.getParent()) {
            if (Files.exists(top.resolve(".git"))) {
                return new Checkout(top, marks(top));
            }
        }
        return new Checkout(folder, Map.of());
    }

    /** The root, and where it really is if a link leads there. */
    Set<Path> places() {
        try {
            return Set.copyOf(List.of(root, root.toRealPath()));
        } catch (IOException _) {
            return Set.of(root);
        }
    }

    private static Map<String, String> marks(Path top) {
        var marks = new HashMap<String, String>();
        try {
            Path git = top.resolve(".git");
            if (Files.isRegularFile(git)) {
                git = top.resolve(read(git).replaceFirst("^gitdir:", "").strip());
                git = git.resolve(read(git.resolve("commondir")).strip());
            }
            marks.put("git", identity(git));
            Matcher origin = ORIGIN.matcher(read(git.resolve("config")));
            if (origin.find()) {
                marks.put("origin", Digests.of(plain(origin.group(1), top)));
                // A clone of a folder on this machine belongs with that folder.
                Path source = top.resolve(origin.group(1).replaceFirst("^file://", ""))
                        .resolve(".git");
                if (Files.isDirectory(source)) {
                    marks.put("source", identity(source));
                }
            }
        } catch (IOException | InvalidPathException _) {
            // A checkout that cannot be read is still a project, though not one with others.
        }
        return marks;
    }

    /** Identifies a folder by inode and creation time, which survive a rename. An inode alone is reused after a deletion. */
    private static String identity(Path folder) throws IOException {
        BasicFileAttributes attributes = Files.readAttributes(folder, BasicFileAttributes.class);
        return Digests.of(attributes.fileKey() + " " + attributes.creationTime());
    }

    /** Normalizes a remote's URL, dropping the scheme, the user, the port and {@code .git}. */
    private static String plain(String url, Path top) {
        return (url.startsWith(".") ? top.resolve(url).normalize().toString() : url)
                .toLowerCase(Locale.ROOT)
                .replaceFirst("^[a-z+]+://", "")
                .replaceFirst("^[^/]*@", "")
                .replaceFirst("^([^/:]+):(\\d+/|/)?", "$1/")
                .replaceFirst("/?(\\.git)?/?$", "");
    }

    private static String read(Path file) throws IOException {
        if (!Files.isRegularFile(file)) {
            return "";
        }
        try (InputStream in = Files.newInputStream(file)) {
            return new String(in.readNBytes(MAX_BYTES), UTF_8);
        }
    }
}
