package dev.kcp.runtime.plugin;

import static java.util.Objects.requireNonNull;

import dev.kcp.api.text.Text;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;

/** Runs a plugin's code on another thread, so that neither what it throws nor how long it takes can hurt the caller. */
public final class Guard {
    /** The plugin's code threw, or did not return in time. */
    public static final class Failure extends Exception {
        private final boolean timedOut;

        Failure(String what, boolean timedOut, Throwable cause) {
            super(what, cause);
            this.timedOut = timedOut;
        }

        /** Such as "threw IllegalStateException: no" or "took over 1,000 ms". */
        public String what() {
            return String.valueOf(getMessage());
        }

        /** What the plugin's code threw, or else why the wait for it ended. */
        public Throwable thrown() {
            Throwable cause = requireNonNull(getCause());
            return cause instanceof ExecutionException ? requireNonNull(cause.getCause()) : cause;
        }

        public boolean timedOut() {
            return timedOut;
        }
    }

    private static final AtomicReference<ExecutorService> THREADS = new AtomicReference<>(newThreads());

    private static final long SPIN_NANOS = 300_000;

    private Guard() {}

    public static <T> T call(ClassLoader loader, Duration limit, Callable<T> code) throws Failure {
        return await(begin(loader, code), limit);
    }

    static <T> Future<T> begin(ClassLoader loader, Callable<T> code) {
        while (true) {
            try {
                return THREADS.get().submit(() -> inContext(loader, code));
            } catch (RejectedExecutionException _) {
                // The threads were renewed just now.
            }
        }
    }

    /** Retires the threads, each after its present call: what a stopped plugin left in thread-locals would pin its classes. */
    static void renewThreads() {
        THREADS.getAndSet(newThreads()).shutdown();
    }

    /** Platform threads, since a virtual one that spins would hold up all the others. */
    private static ExecutorService newThreads() {
        return Executors.newCachedThreadPool(work -> {
            Thread thread = Thread.ofPlatform()
                    .name("plugin-call")
                    .daemon()
                    .inheritInheritableThreadLocals(false)
                    .unstarted(work);
            thread.setContextClassLoader(Guard.class.getClassLoader());
            return thread;
        });
    }

    /** Waits a moment without sleeping: most calls are done sooner than a sleeping thread could be woken. */
    @SuppressWarnings("ThreadPriorityCheck")
    static void spin(Future<?> result) {
        for (long start = System.nanoTime(); !result.isDone() && System.nanoTime() - start < SPIN_NANOS; ) {
            Thread.yield();
        }
    }

    static String tookOver(Duration limit) {
        return "took over " + Text.number(limit.toMillis()) + " ms";
    }

    static <T> T await(Future<T> result, Duration limit) throws Failure {
        spin(result);
        try {
            return result.get(limit.toMillis(), TimeUnit.MILLISECONDS);
        } catch (ExecutionException e) {
            throw new Failure("threw " + Text.cause(e), false, e);
        } catch (TimeoutException e) {
            result.cancel(true);
            throw new Failure(tookOver(limit), true, e);
        } catch (InterruptedException e) {
            result.cancel(true);
            Thread.currentThread().interrupt();
            throw new Failure("was interrupted", false, e);
        }
    }

    /** Runs code on this thread with the context class loader that the plugin's libraries expect. */
    public static <T> T inContext(ClassLoader loader, Callable<T> code) throws Exception {
        Thread thread = Thread.currentThread();
        ClassLoader before = thread.getContextClassLoader();
        thread.setContextClassLoader(loader);
        try {
            return code.call();
        } finally {
            thread.setContextClassLoader(before);
        }
    }
}
