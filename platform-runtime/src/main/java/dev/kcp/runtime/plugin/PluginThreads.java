package dev.kcp.runtime.plugin;

import dev.kcp.runtime.plugin.job.JobThread;
import java.time.Duration;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;

/**
 * The pools on which plugins' code runs. They are platform threads, since a virtual one that spins would hold up all the others.
 *
 * <p>On Linux a thread inherits the niceness of the thread that starts it, and cannot undo that. So calls from jobs have a
 * pool of their own, and the threads of the other pool are all started by one thread of normal priority.
 */
final class PluginThreads {
    private static final ThreadPoolExecutor STARTER =
            new ThreadPoolExecutor(1, 1, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), named("plugin-starter"));
    private static final AtomicReference<ThreadPoolExecutor> FOREGROUND = new AtomicReference<>(pool("plugin-call"));
    private static final AtomicReference<ThreadPoolExecutor> BACKGROUND =
            new AtomicReference<>(pool("plugin-call-for-job"));

    private static final SpinningHandoff HANDOFF = new SpinningHandoff(Duration.ofNanos(150_000));

    private PluginThreads() {}

    /** Call it from a thread of normal priority, before any job runs. */
    static void prepare() {
        STARTER.prestartCoreThread();
    }

    /** Runs work at normal priority, whoever asks. */
    static void inForeground(Runnable work) {
        if (HANDOFF.offer(work)) {
            return;
        }
        Runnable andNext = () -> HANDOFF.runFrom(work);
        // The queue takes work only if an idle thread is waiting for it.
        if (!FOREGROUND.get().getQueue().offer(andNext)) {
            STARTER.execute(() -> execute(FOREGROUND, andNext));
        }
    }

    /** Runs work at the priority of the calling thread. */
    static void atCallersPriority(Runnable work) {
        if (JobThread.isInBackground()) {
            execute(BACKGROUND, () -> {
                JobThread.markAsBackground();
                work.run();
            });
        } else {
            inForeground(work);
        }
    }

    /** Retires the threads, each after its present call: what a stopped plugin left in thread-locals would pin its classes. */
    static void renew() {
        FOREGROUND.getAndSet(pool("plugin-call")).shutdown();
        BACKGROUND.getAndSet(pool("plugin-call-for-job")).shutdown();
    }

    private static void execute(AtomicReference<ThreadPoolExecutor> pool, Runnable work) {
        while (true) {
            try {
                pool.get().execute(work);
                return;
            } catch (RejectedExecutionException _) {
                // The pool was renewed just now.
            }
        }
    }

    private static ThreadPoolExecutor pool(String name) {
        return new ThreadPoolExecutor(0, Integer.MAX_VALUE, 1, TimeUnit.MINUTES, new SynchronousQueue<>(), named(name));
    }

    private static ThreadFactory named(String name) {
        return work -> {
            Thread thread = Thread.ofPlatform()
                    .name(name)
                    .daemon()
                    .inheritInheritableThreadLocals(false)
                    .unstarted(work);
            thread.setContextClassLoader(PluginThreads.class.getClassLoader());
            return thread;
        };
    }
}
