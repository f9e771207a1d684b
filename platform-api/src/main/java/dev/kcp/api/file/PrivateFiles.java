package dev.kcp.api.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Writes files that only their owner can read. Nothing is masked here, so users' text goes through the plugin's storage.
 *
 * @apiNote Experimental.
 * @since 1.1
 */
public final class PrivateFiles {
    private PrivateFiles() {}

    /** Makes {@code folder} and the folders above it, unless they are there, and returns it. */
    public static Path createFolders(Path folder) throws IOException {
        return Files.isDirectory(folder)
                ? folder
                : Files.createDirectories(
                        folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    }

    /** Makes an empty file, and the folders above it, unless it is there. */
    public static Path touch(Path file) throws IOException {
        if (!Files.exists(file)) {
            createFolders(folderOf(file));
            Files.newByteChannel(
                            file,
                            Set.of(StandardOpenOption.CREATE, StandardOpenOption.WRITE),
                            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")))
                    .close();
        }
        return file;
    }

    /** Appends in one write, so that other programs' lines do not mix with it. An interrupt does not tear it. */
    public static void append(Path file, byte[] content) throws IOException {
        try (var out = new FileOutputStream(touch(file).toFile(), true)) {
            out.write(content);
        }
    }

    /** Replaces a file in one step. An existing file keeps its permissions, and a symbolic link stays one. */
    public static void replace(Path file, String content) throws IOException {
        Path target = Files.exists(file) ? file.toRealPath() : file;
        replace(
                target,
                content,
                Files.exists(target)
                        ? Files.getPosixFilePermissions(target)
                        : PosixFilePermissions.fromString("rw-------"));
    }

    /** Replaces a script in one step. */
    public static void replaceScript(Path file, String content) throws IOException {
        replace(file, content, PosixFilePermissions.fromString("rwx------"));
    }

    private static void replace(Path file, String content, Set<PosixFilePermission> permissions) throws IOException {
        Path draft = Files.createTempFile(createFolders(folderOf(file)), ".kcp-", ".tmp");
        try {
            try (var out = new FileOutputStream(draft.toFile())) {
                out.write(content.getBytes(UTF_8));
                out.getFD().sync();
            }
            Files.setPosixFilePermissions(draft, permissions);
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    /** Deletes a file, or a folder with all in it, following no link. */
    public static void delete(Path root) throws IOException {
        if (Files.isDirectory(root, LinkOption.NOFOLLOW_LINKS)) {
            for (Path child : list(root)) {
                delete(child);
            }
        }
        Files.deleteIfExists(root);
    }

    /** The entries of a folder by name; none if there is no such folder. */
    public static List<Path> list(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.sorted().toList();
        }
    }

    private static Path folderOf(Path file) {
        return requireNonNull(file.toAbsolutePath().getParent());
    }
}
