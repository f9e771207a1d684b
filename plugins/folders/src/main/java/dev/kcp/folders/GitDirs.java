package dev.kcp.folders;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/**
 * Where git keeps the state of one checkout.
 *
 * @param gitDir the folder with the checkout's {@code HEAD}
 * @param commonDir the folder that all worktrees of the repository share
 */
record GitDirs(Path gitDir, Path commonDir) {
    private static final int MAX_FILE_BYTES = 1 << 20;

    /**
     * Finds git's folders, if {@code top} is the top of a checkout. In a linked worktree or a submodule, {@code .git}
     * is a file that names them.
     */
    static Optional<GitDirs> of(Path top) throws IOException {
        Path dotGit = top.resolve(".git");
        if (!Files.exists(dotGit)) {
            return Optional.empty();
        }
        Path gitDir = Files.isDirectory(dotGit)
                ? dotGit
                : top.resolve(firstLine(dotGit).replaceFirst("^gitdir: *", ""));
        Path commonDir = gitDir.resolve(firstLine(gitDir.resolve("commondir")));
        return Optional.of(new GitDirs(realPath(gitDir), realPath(commonDir)));
    }

    /** The branch that is checked out; empty if there is none. */
    String branch() throws IOException {
        String head = firstLine(gitDir.resolve("HEAD"));
        String prefix = "ref: refs/heads/";
        return head.startsWith(prefix) ? head.substring(prefix.length()) : "";
    }

    /** The text of one of git's files; empty if it is not there. */
    static String read(Path file) throws IOException {
        if (!Files.isRegularFile(file)) {
            return "";
        }
        if (Files.size(file) > MAX_FILE_BYTES) {
            throw new IOException(file + " is over 1 MB");
        }
        if (!Files.isReadable(file)) {
            throw new IOException(file + " cannot be read, so what git ignores is unknown; check its mode");
        }
        byte[] bytes = Files.readAllBytes(file);
        try {
            return TextFile.decode(bytes);
        } catch (CharacterCodingException _) {
            // Git compares bytes, so the rules still hold beside a comment or an author's name in Latin-1.
            return new String(bytes, UTF_8).replace("\r\n", "\n");
        }
    }

    /** Resolves the links in a path, or returns it as it is if it does not exist. */
    static Path realPath(Path path) throws IOException {
        return Files.exists(path) ? path.toRealPath() : path;
    }

    private static String firstLine(Path file) throws IOException {
        return read(file).replace("\0", "").lines().findFirst().orElse("").strip();
    }
}
