package dev.kcp.runtime.client;

import dev.kcp.api.file.PrivateFiles;
import dev.kcp.runtime.base.App;
import dev.kcp.runtime.base.Deadline;
import dev.kcp.runtime.base.Invocation;
import dev.kcp.runtime.client.wire.Connection;
import dev.kcp.runtime.client.wire.Frame;
import java.io.IOException;
import java.net.ConnectException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Optional;

/** Ends the daemon: by asking, and if it does not answer, by its process id. */
public record DaemonStopper(DaemonLink link, DaemonLock lock) {
    private static final Duration TO_ANSWER = Duration.ofSeconds(3);
    private static final Duration TO_EXIT = Duration.ofSeconds(20);

    public static DaemonStopper of(Invocation invocation, App app) {
        return new DaemonStopper(new DaemonLink(invocation, app), new DaemonLock(invocation.home()));
    }

    /** Returns once the daemon has ended, and says whether one was running. */
    public boolean stop() throws IOException, InterruptedException {
        if (!lock.isHeld()) {
            return false;
        }
        Optional<ProcessHandle> daemon = lock.holder();
        boolean asked = ask();
        if (!asked) {
            daemon.ifPresent(ProcessHandle::destroy);
        }
        if (!ended(daemon, asked ? TO_EXIT : TO_ANSWER)) {
            daemon.ifPresent(ProcessHandle::destroyForcibly);
            if (!ended(daemon, TO_ANSWER)) {
                throw new IOException("the daemon does not stop; end the process named in " + lock.file());
            }
        }
        return true;
    }

    /** Work on the files that a daemon would have open. */
    public interface Work<T> {
        T run() throws IOException;
    }

    /** Stops the daemon, and lets none start until the work is done. Clients wait for that, each until its deadline. */
    public <T> T whileStopped(Work<T> work) throws IOException, InterruptedException {
        try (FileChannel starts =
                        FileChannel.open(PrivateFiles.touch(lock.home().startLock()), StandardOpenOption.WRITE);
                FileLock _ = starts.lock()) {
            for (Deadline deadline = Deadline.in(TO_EXIT); !deadline.hasPassed(); Thread.sleep(10)) {
                stop();
                Optional<FileChannel> held = lock.acquire();
                if (held.isPresent()) {
                    try (FileChannel _ = held.get()) {
                        return work.run();
                    }
                }
            }
            throw new IOException("something keeps starting the daemon; end the process named in " + lock.file());
        }
    }

    private boolean ask() {
        try (Connection connection =
                link.connectIfRunning(Deadline.in(TO_ANSWER)).orElseThrow(ConnectException::new)) {
            connection.send(Frame.of(Frame.Kind.STOP), Deadline.in(TO_ANSWER));
            return true;
        } catch (IOException _) {
            return false;
        }
    }

    /** Waits for a daemon's end. A live session may start the next one at once, so a lock in other hands also counts. */
    public boolean ended(Optional<ProcessHandle> daemon, Duration timeout) throws IOException, InterruptedException {
        for (Deadline deadline = Deadline.in(timeout); !deadline.hasPassed(); Thread.sleep(10)) {
            if (!lock.isHeld() || (daemon.isPresent() && !lock.holder().equals(daemon))) {
                return true;
            }
        }
        return false;
    }
}
