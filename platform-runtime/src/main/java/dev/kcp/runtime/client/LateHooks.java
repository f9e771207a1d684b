package dev.kcp.runtime.client;

import dev.kcp.runtime.base.Deadline;
import dev.kcp.runtime.client.wire.Connection;
import dev.kcp.runtime.client.wire.Frame;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Delivers, in their order and in the background, the hooks that could not wait for the daemon's start, so that no event is lost. */
final class LateHooks {
    private static final Duration FOR_THE_START = Duration.ofSeconds(30);
    private static final long MAX_BYTES = 16 << 20;

    private final DaemonLink link;
    private final Queue<byte[]> waiting = new ArrayDeque<>();
    private long bytes;
    private boolean delivering;

    LateHooks(DaemonLink link) {
        this.link = link;
    }

    synchronized void add(byte[] payload) {
        if (bytes + payload.length > MAX_BYTES) {
            return;
        }
        waiting.add(payload);
        bytes += payload.length;
        if (!delivering) {
            delivering = true;
            Thread.ofPlatform().name("late-hooks").daemon().start(this::deliver);
        }
    }

    synchronized void await() throws InterruptedException {
        while (delivering) {
            wait();
        }
    }

    private void deliver() {
        try (Connection connection = link.connect(Deadline.in(FOR_THE_START))) {
            for (byte[] payload = next(false); payload != null; payload = next(false)) {
                Deadline deadline = Deadline.in(Deadline.FOR_A_HOOK);
                connection.send(Frame.of(Frame.Kind.LATE_HOOK, deadline.encode(), payload), deadline);
                connection.receive(deadline);
            }
        } catch (IOException | RuntimeException | LinkageError _) {
            // The missed start is in the fault log already.
            var _ = next(true);
        }
    }

    /** Null ends the delivery. */
    private synchronized byte @Nullable [] next(boolean giveUp) {
        if (giveUp) {
            waiting.clear();
        }
        byte[] payload = waiting.poll();
        bytes = payload == null ? 0 : bytes - payload.length;
        delivering = payload != null;
        notifyAll();
        return payload;
    }
}
