package dev.kcp.runtime.server.daemon;

import dev.kcp.api.file.PrivateFiles;
import dev.kcp.runtime.base.App;
import dev.kcp.runtime.base.Deadline;
import dev.kcp.runtime.base.FileStamp;
import dev.kcp.runtime.base.Home;
import dev.kcp.runtime.base.Versions;
import dev.kcp.runtime.client.CallLocks;
import dev.kcp.runtime.server.install.OldVersions;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;

/**
 * Decides when a daemon makes way for another version. Only a change on disk brings that about, never a client, and
 * clients then start the version in force. So no two versions can take turns.
 */
final class UpgradeHandover implements Closeable {
    private static final Duration SWEEP_INTERVAL = Duration.ofMinutes(1);

    private final App app;
    private final Versions versions;
    private final Optional<App> installedAtStart;
    private final FileStamp launcherAtStart;
    private final Closeable inUse;
    private Optional<Closeable> heldBack = Optional.empty();
    private Deadline nextSweep = new Deadline(0);

    UpgradeHandover(Home home, App app) throws IOException {
        this.app = app;
        versions = new Versions(home);
        installedAtStart = versions.current();
        launcherAtStart = FileStamp.of(app.launcher());
        inUse = Versions.markInUse(app);
    }

    /** Whether the daemon before this one left for an upgrade. The note of that is deleted, so it is true only once. */
    boolean followsUpgrade() throws IOException {
        return Files.deleteIfExists(note());
    }

    /** Whether to exit now: the home is gone, or this program has been replaced and no call is under way. New calls then wait for {@link #close}. */
    boolean isDue() throws InterruptedException {
        // Taking a lock would make the folders of a deleted or moved home again.
        if (!Files.isDirectory(versions.home().run())) {
            return true;
        }
        try {
            if (isReplaced()) {
                heldBack = new CallLocks(versions.home()).holdBack();
                if (heldBack.isPresent() && versions.current().isPresent()) {
                    PrivateFiles.touch(note());
                }
            } else if (nextSweep.hasPassed()) {
                nextSweep = Deadline.in(SWEEP_INTERVAL);
                new OldVersions(versions.home(), app).sweep();
            }
        } catch (IOException e) {
            System.getLogger("kcp").log(System.Logger.Level.WARNING, "an upgrade could not be completed", e);
        }
        return heldBack.isPresent();
    }

    /** A build or an unpacked archive counts as replaced when it is rebuilt or deleted, or when another is installed. */
    private boolean isReplaced() {
        return versions.isOutdated(app)
                || !FileStamp.of(app.launcher()).equals(launcherAtStart)
                || !versions.current().equals(installedAtStart);
    }

    private Path note() {
        return versions.home().run().resolve("handover");
    }

    @Override
    public void close() throws IOException {
        try (inUse) {
            if (heldBack.isPresent()) {
                heldBack.get().close();
            }
        }
    }
}
