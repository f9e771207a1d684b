package dev.kcp.runtime.client;

import dev.kcp.runtime.base.Deadline;
import dev.kcp.runtime.base.Home;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.time.Duration;

/**
 * Says, in the start lock's file, which process is starting a daemon. A client that stops waiting releases that lock, and
 * the next one must not start a second daemon while the first has yet to take its own.
 */
final class StartRecord {
    /** A process that has not taken the daemon's lock by then is not going to, or its id is now a stranger's. */
    private static final Duration MAX_START = Duration.ofSeconds(30);

    private StartRecord() {}

    static void write(FileChannel startLock, Process starter) throws IOException {
        startLock.write(ByteBuffer.allocate(Long.BYTES).putLong(0, starter.pid()), 0);
    }

    static boolean isUnderWay(FileChannel startLock, Home home) throws IOException {
        long begun = home.startLock().toFile().lastModified();
        var pid = ByteBuffer.allocate(Long.BYTES);
        return begun > new DaemonLock(home).file().toFile().lastModified()
                && !new Deadline(begun + MAX_START.toMillis()).hasPassed()
                && startLock.read(pid, 0) == Long.BYTES
                && ProcessHandle.of(pid.getLong(0)).isPresent();
    }
}
