package dev.kcp.runtime.server.install;

import dev.kcp.api.file.PrivateFiles;
import dev.kcp.runtime.base.App;
import dev.kcp.runtime.base.Home;
import dev.kcp.runtime.base.Versions;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/**
 * Removes the copies of the program that an upgrade replaced, once no process runs from them.
 *
 * @param app the program that this process runs from, whose installed copy stays
 */
public record OldVersions(Home home, App app) {
    /** A process that was started just before an upgrade needs a moment to say that it uses its copy. */
    private static final Duration GRACE = Duration.ofMinutes(1);

    /** For the daemon. Does nothing during an install, or soon after one. */
    public void sweep() throws IOException {
        Path link = new Versions(home).link();
        if (!Files.isSymbolicLink(link)
                || Files.getLastModifiedTime(link, LinkOption.NOFOLLOW_LINKS)
                        .toInstant()
                        .isAfter(Instant.now().minus(GRACE))) {
            return;
        }
        try (FileChannel channel = ProgramInstaller.openLock(home);
                FileLock lock = channel.tryLock()) {
            if (lock != null) {
                removeUnused();
            }
        }
    }

    /** The caller holds the lock for installing. */
    void removeUnused() throws IOException {
        var versions = new Versions(home);
        Optional<App> current = versions.current();
        if (current.isEmpty()) {
            return;
        }
        for (App copy : new InstalledFiles(home).versions()) {
            if (!copy.equals(current.get()) && !copy.equals(versions.placeOf(app)) && !isInUse(copy)) {
                PrivateFiles.delete(copy.root());
            }
        }
    }

    private static boolean isInUse(App copy) throws IOException {
        if (!Files.exists(Versions.useMark(copy))) {
            return false;
        }
        try (FileChannel mark = FileChannel.open(Versions.useMark(copy), StandardOpenOption.WRITE)) {
            return mark.tryLock() == null;
        }
    }
}
