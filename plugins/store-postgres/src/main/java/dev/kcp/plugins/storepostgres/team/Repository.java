package dev.kcp.plugins.storepostgres.team;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What the disk says of the repository in a folder. Commits and the reflog are no evidence of where it was, since they
 * come along with a copy.
 *
 * @param created when this checkout was cloned, initialised or copied
 * @param arrived when it came to this folder, as far as the disk still shows
 * @param origin the URL of that remote; empty if there is none
 */
record Repository(Instant created, Instant arrived, String origin) {
    private static final Pattern ORIGIN = Pattern.compile("(?i)\\[remote \"origin\"][^\\[]*?\\surl\\s*=\\s*(\\S+)");

    /** Empty if the folder is not the top of a checkout. */
    static Optional<Repository> at(Path top) throws IOException {
        Path git = top.resolve(".git");
        if (Files.notExists(git) || !Files.isDirectory(top)) {
            return Optional.empty();
        }
        // Git writes this file once, so its time also serves on a file system that keeps no times of birth.
        Path description = git.resolve("description");
        BasicFileAttributes first =
                Files.readAttributes(Files.exists(description) ? description : git, BasicFileAttributes.class);
        Instant created =
                (first.creationTime().toMillis() > 0 ? first.creationTime() : first.lastModifiedTime()).toInstant();
        // A rename sets a folder's ctime and leaves its mtime, which shows until one of its entries changes.
        Instant changed = changed(top);
        boolean moved = changed.isAfter(Files.getLastModifiedTime(top).toInstant()) && changed.isAfter(created);
        Path config = git.resolve("config");
        Matcher origin = ORIGIN.matcher(Files.isRegularFile(config) ? Files.readString(config, ISO_8859_1) : "");
        return Optional.of(new Repository(created, moved ? changed : created, origin.find() ? origin.group(1) : ""));
    }

    /** The folder's ctime. The folder has had its place and its entries at least since then. */
    static Instant changed(Path folder) throws IOException {
        return ((FileTime) Files.getAttribute(folder, "unix:ctime")).toInstant();
    }
}
