package dev.kcp.runtime.client;

import dev.kcp.api.file.PrivateFiles;
import dev.kcp.runtime.base.Deadline;
import dev.kcp.runtime.base.FileStamp;
import dev.kcp.runtime.base.Home;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Lets a daemon leave between calls. A tool call or a command may have effects, so it cannot be sent again if its daemon
 * goes, as a hook can.
 *
 * <p>An empty file stands for the line of time. A call locks the byte for the moment at which it began, from before it
 * connects until it has its answer. So a daemon can see whether an old call is under way without holding up anyone, and
 * can hold back new calls, by locking the future, while the young ones end. A killed process leaves no lock behind.
 */
public final class CallLocks {
    /** How long new calls are held back at most, and the age from which a call is not waited for. */
    private static final Duration BRIEF = Duration.ofSeconds(1);

    private static final long BYTES_PER_MILLISECOND = 1_000;
    private static final int POLL_MILLIS = 10;

    private final Path file;

    /** Stays open: closing any handle of the file would drop the locks of all of this process's calls. */
    private @Nullable FileChannel shared;

    private String sharedIdentity = "";
    private long latest;

    public CallLocks(Home home) {
        file = home.run().resolve("calls.lock");
    }

    /** Marks a call as under way until the result is closed. A call that cannot be marked in time goes ahead without. */
    Closeable begin(Deadline deadline) throws InterruptedException {
        try {
            for (; !deadline.hasPassed(); Thread.sleep(POLL_MILLIS)) {
                FileLock lock = tryBegin();
                if (lock != null) {
                    return lock::release;
                }
            }
        } catch (IOException _) {
            // Under a sandbox the home may be out of reach while the socket is not.
        }
        return () -> {};
    }

    /** For the daemon: if no call is under way, or none after a brief wait, holds back new ones until the result is closed. */
    public Optional<Closeable> holdBack() throws IOException, InterruptedException {
        FileChannel channel = FileChannel.open(PrivateFiles.touch(file), StandardOpenOption.WRITE);
        boolean quiet = false;
        try {
            long now = now();
            long recent = now - BRIEF.toMillis() * BYTES_PER_MILLISECOND;
            if (channel.tryLock(0, recent, false) != null
                    && channel.tryLock(now, Long.MAX_VALUE - now, false) != null) {
                for (Deadline deadline = Deadline.in(BRIEF); !deadline.hasPassed(); Thread.sleep(POLL_MILLIS)) {
                    if (channel.tryLock(recent, now - recent, false) != null) {
                        quiet = true;
                        return Optional.of(channel);
                    }
                }
            }
            return Optional.empty();
        } finally {
            if (!quiet) {
                channel.close();
            }
        }
    }

    private synchronized @Nullable FileLock tryBegin() throws IOException {
        // After an uninstall and a new install the file is another, and no daemon sees a lock on the deleted one.
        if (shared == null || !FileStamp.of(file).identity().equals(sharedIdentity)) {
            shared = FileChannel.open(PrivateFiles.touch(file), StandardOpenOption.READ);
            sharedIdentity = FileStamp.of(file).identity();
        }
        // One process's locks may not overlap.
        latest = Math.max(latest + 1, now());
        return shared.tryLock(latest, 1, true);
    }

    private static long now() {
        return System.currentTimeMillis() * BYTES_PER_MILLISECOND;
    }
}
