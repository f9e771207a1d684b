package dev.kcp.runtime.plugin;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Lets a thread that has just ended a task take the next one without going to sleep. One hook makes several calls in a
 * row, and waking a thread on an idle core takes longer than most of them do.
 */
final class SpinningHandoff {
    private static final Runnable AWAITED = () -> {};

    private final long spinNanos;

    /** Null while no thread spins, {@link #AWAITED} while one does, and then the task that it is given. */
    private final AtomicReference<@Nullable Runnable> slot = new AtomicReference<>();

    SpinningHandoff(Duration spin) {
        spinNanos = spin.toNanos();
    }

    /** Gives a task to the thread that spins. Returns false if none does. */
    boolean offer(Runnable task) {
        return slot.compareAndSet(AWAITED, task);
    }

    /** Runs a task, and then each that is offered soon after the one before. */
    void runFrom(Runnable first) {
        for (Runnable task = first; task != null; task = awaitNext()) {
            // The interrupt that cancelled a task is not meant for the next.
            var _ = Thread.interrupted();
            task.run();
        }
    }

    @SuppressWarnings("ThreadPriorityCheck")
    private @Nullable Runnable awaitNext() {
        if (!slot.compareAndSet(null, AWAITED)) {
            return null;
        }
        for (long start = System.nanoTime(); AWAITED.equals(slot.get()) && System.nanoTime() - start < spinNanos; ) {
            Thread.yield();
        }
        Runnable task = slot.getAndSet(null);
        return AWAITED.equals(task) ? null : task;
    }
}
