package dev.kcp.folders;

import dev.kcp.api.text.Text;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * The files below a folder that are worth indexing. It follows no link, and leaves out what git ignores,
 * credentials, {@code .git}, {@code node_modules}, and hidden names that the glob does not spell out.
 *
 * @param files by name
 * @param folders all that were entered, the root first
 * @param unreadable the files and folders that could not be looked into
 * @param links the symbolic links that stand where a file or folder would have been read, by their paths below the root
 */
public record Walk(List<File> files, List<Path> folders, List<Unreadable> unreadable, List<String> links) {
    /** The most files that a walk finds. */
    public static final int MAX_FILES = 500_000;

    private static final Set<String> SKIPPED_NAMES = Set.of(".git", "node_modules");

    /** A regular file, and its path below the root as {@code name}. */
    public record File(Path path, String name, long size, FileTime modified) {}

    /** What could not be read, by its path below the root, and why. */
    public record Unreadable(String name, String cause) {
        /** Takes the cause from a failure. */
        public Unreadable(String name, IOException failure) {
            this(
                    name,
                    failure instanceof AccessDeniedException
                            ? "permission denied"
                            : failure instanceof FileSystemException known
                                    ? Objects.requireNonNullElse(known.getReason(), "it is gone")
                                    : String.valueOf(failure.getMessage()));
        }
    }

    /** Narrows a walk, and is told which folders it enters. */
    public interface Visitor {
        /** Whether to look at this file or folder at all. */
        default boolean wants(Path path) {
            return true;
        }

        /** Called before a folder is listed. */
        default void entering(Path folder) {}
    }

    private record Pending(Path folder, String prefix, IgnoreRules ignores) {}

    /**
     * Walks from where the root's links lead.
     *
     * @param environment the variables by which git would find the user's config
     * @throws IOException if the root cannot be read or has too many files, or the thread is interrupted
     */
    public static Walk of(Path root, Glob glob, Map<String, String> environment) throws IOException {
        return of(root, glob, environment, new Visitor() {});
    }

    /** Walks only the files and folders that the visitor wants. */
    public static Walk of(Path root, Glob glob, Map<String, String> environment, Visitor visitor) throws IOException {
        Path real = root.toRealPath();
        var walk = new Walk(new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        var pending = new ArrayDeque<Pending>();
        walk.enter(new Pending(real, "", IgnoreRules.above(real, environment)), glob, visitor, pending);
        while (!pending.isEmpty() && walk.files.size() <= MAX_FILES) {
            if (Thread.currentThread().isInterrupted()) {
                throw new InterruptedIOException("the walk was stopped");
            }
            Pending next = pending.pop();
            try {
                walk.enter(next, glob, visitor, pending);
            } catch (NoSuchFileException _) {
                // The folder was removed after it was listed.
            } catch (IOException e) {
                walk.unreadable.add(new Unreadable(next.prefix.substring(0, next.prefix.length() - 1), e));
            }
        }
        if (walk.files.size() > MAX_FILES) {
            throw new IOException(
                    "it has more than " + Text.count(MAX_FILES, "file") + "; name a smaller folder, or give a glob");
        }
        walk.files.sort(Comparator.comparing(File::name));
        walk.links.sort(Comparator.naturalOrder());
        return walk;
    }

    private void enter(Pending here, Glob glob, Visitor visitor, Deque<Pending> pending) throws IOException {
        visitor.entering(here.folder);
        IgnoreRules ignores = here.ignores.inside(here.folder);
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(here.folder)) {
            folders.add(here.folder);
            for (Path path : entries) {
                if (files.size() > MAX_FILES) {
                    return;
                }
                String fileName = path.toString().substring(path.toString().lastIndexOf('/') + 1);
                if (SKIPPED_NAMES.contains(fileName)
                        || (fileName.startsWith(".") && !glob.namesHidden(fileName))
                        || !visitor.wants(path)) {
                    continue;
                }
                String name = here.prefix + fileName;
                try {
                    var attributes = Files.readAttributes(path, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
                    if (attributes.isDirectory() && !Credentials.isFolder(fileName) && !ignores.isIgnored(path, true)) {
                        pending.push(new Pending(path, name + "/", ignores));
                    } else if (attributes.isRegularFile()
                            && glob.matches(name)
                            && !Credentials.isNamed(fileName)
                            && !ignores.isIgnored(path, false)) {
                        // A path keeps its text once that has been asked for, which would be a third of a walk's
                        // memory.
                        Path bare = here.folder.resolve(path.getFileName());
                        files.add(new File(bare, name, attributes.size(), attributes.lastModifiedTime()));
                    } else if (attributes.isSymbolicLink()
                            && !Credentials.isNamed(fileName)
                            && !ignores.isIgnored(path, false)
                            && (Files.isDirectory(path) ? !ignores.isIgnored(path, true) : glob.matches(name))) {
                        links.add(name);
                    }
                } catch (NoSuchFileException _) {
                    // The file went after it was listed, as an editor's temporary file does.
                } catch (IOException e) {
                    unreadable.add(new Unreadable(name, e));
                }
            }
        } catch (DirectoryIteratorException e) {
            throw Objects.requireNonNull(e.getCause());
        }
    }
}
