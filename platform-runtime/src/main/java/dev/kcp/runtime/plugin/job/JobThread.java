package dev.kcp.runtime.plugin.job;

import static java.util.Objects.requireNonNullElse;

import dev.kcp.api.job.Job;
import dev.kcp.api.monitor.Monitor;
import dev.kcp.api.text.Text;
import dev.kcp.runtime.base.Deadline;
import dev.kcp.runtime.base.Posix;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs one job on a thread of its own. */
public final class JobThread {
    /** Wake-ups that come within this time share one run, and the hook that sent them is answered first. */
    private static final Duration GATHER = Duration.ofMillis(50);

    /** Unless somebody asks for it, the first run waits this long: a hook may be waiting for the daemon's start. */
    private static final Duration FIRST_RUN = Duration.ofSeconds(1);

    private static final long NOT_RUNNING = Long.MAX_VALUE;

    /** Inherited, as a thread's niceness is. */
    private static final ThreadLocal<Boolean> IN_BACKGROUND = new InheritableThreadLocal<>();

    private record Step(long done, long total) {}

    private final Job job;
    private final Consumer<String> faults;
    private final Runnable activity;
    private final Thread thread;
    private final ReentrantLock lock = new ReentrantLock();
    private final Condition woken = lock.newCondition();
    private final Condition ran = lock.newCondition();
    private long nextRun = System.nanoTime() + FIRST_RUN.toNanos();
    private long started;
    private long finished;
    private volatile boolean stopped;
    private volatile long runningSince = NOT_RUNNING;
    private volatile @Nullable Step step;
    private volatile String failure = "";

    /** Takes where to report a failure, and what to call while the job makes progress. */
    public JobThread(Job job, ClassLoader loader, Consumer<String> faults, Runnable activity) {
        this.job = job;
        this.faults = faults;
        this.activity = activity;
        thread = Thread.ofPlatform().name("job-" + job.name()).daemon().unstarted(this::loop);
        thread.setContextClassLoader(loader);
    }

    /** Whether this thread works for a job, and so has a low priority. */
    public static boolean isInBackground() {
        return IN_BACKGROUND.get() != null;
    }

    /** Says that this thread, and those that it starts, work for a job. */
    public static void markAsBackground() {
        IN_BACKGROUND.set(true);
    }

    public void start() {
        thread.start();
    }

    public Job job() {
        return job;
    }

    /** Of the current run, such as "3 of 10"; empty between runs or if it reports none. */
    public String progress() {
        Step now = step;
        return now == null ? "" : Text.number(now.done()) + " of " + Text.number(now.total());
    }

    public Monitor.JobState state() {
        Step now = requireNonNullElse(step, new Step(0, 0));
        return new Monitor.JobState(job.name(), now.done(), now.total(), failure);
    }

    /** Whether the current run has already taken so long. */
    public boolean hasRunFor(Duration time) {
        return System.currentTimeMillis() - time.toMillis() > runningSince;
    }

    /** Of the last run; empty if that went well. */
    public String failure() {
        return failure;
    }

    /** Has the job run soon. */
    public void wake() {
        runWithin(GATHER);
    }

    /** Has the job run now, and waits until a run that began after this call has ended, or until the deadline. */
    public void runAndWait(Deadline deadline) {
        await(requestRun(), deadline);
    }

    /** Has the job run now, and passes its progress on until that run has ended. */
    public void runAndWatch(Job.Progress watcher) {
        long wanted = requestRun();
        while (!await(wanted, Deadline.in(Duration.ofMillis(100)))) {
            Optional.ofNullable(step).ifPresent(now -> watcher.report(now.done(), now.total()));
        }
    }

    private long requestRun() {
        lock.lock();
        try {
            runWithin(Duration.ZERO);
            return started + 1;
        } finally {
            lock.unlock();
        }
    }

    /** Returns false if the deadline came first. */
    private boolean await(long run, Deadline deadline) {
        lock.lock();
        try {
            // A job that searches would otherwise wait for itself.
            while (finished < run && !stopped && !thread.equals(Thread.currentThread())) {
                if (!ran.await(deadline.remaining(), TimeUnit.MILLISECONDS)) {
                    return false;
                }
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        } finally {
            lock.unlock();
        }
        return true;
    }

    /** Interrupts the job and waits for it, until the deadline at most. */
    public void stop(Deadline deadline) {
        stopped = true;
        thread.interrupt();
        try {
            thread.join(Math.max(1, deadline.remaining()));
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }

    private void runWithin(Duration delay) {
        lock.lock();
        try {
            long latest = System.nanoTime() + delay.toNanos();
            if (latest - nextRun < 0) {
                nextRun = latest;
                woken.signal();
            }
        } finally {
            lock.unlock();
        }
    }

    private void loop() {
        markAsBackground();
        while (!stopped) {
            try {
                awaitTurn();
                if (started == 1) {
                    Posix.lowerThreadPriority();
                }
                runOnce();
            } catch (InterruptedException _) {
                // Only stop() ends the thread, not an interrupt that the job left behind.
            }
        }
    }

    private void awaitTurn() throws InterruptedException {
        lock.lock();
        try {
            finished = started;
            ran.signalAll();
            for (long left = nextRun - System.nanoTime(); left > 0; left = nextRun - System.nanoTime()) {
                woken.awaitNanos(left);
            }
            nextRun = System.nanoTime() + Math.min(TimeUnit.NANOSECONDS.convert(job.interval()), Long.MAX_VALUE / 4);
            started++;
        } finally {
            lock.unlock();
        }
    }

    private void runOnce() {
        runningSince = System.currentTimeMillis();
        try {
            job.task().run((done, total) -> {
                step = new Step(done, total);
                activity.run();
            });
            failure = "";
        } catch (Throwable e) {
            String cause = Text.cause(e);
            if (!stopped && !cause.equals(failure)) {
                faults.accept("job " + job.name() + " failed: " + cause);
            }
            failure = cause;
        } finally {
            step = null;
            runningSince = NOT_RUNNING;
        }
    }
}
