package dev.kcp.runtime.plugin;

import static java.util.Objects.requireNonNull;

import dev.kcp.api.text.Text;
import dev.kcp.api.text.Times;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs one plugin's code on another thread, so that neither what it throws nor how long it takes can hurt the caller, and
 * counts the plugin's faults. Each part of the plugin, such as its retriever, has a {@link CircuitBreaker} of its own.
 */
final class Guard implements FaultListener {
    /** The usual limit: for a start, a stop, a search or a health check. */
    static final Duration TIME_LIMIT = Duration.ofSeconds(5);

    /** The limit for work that writes, or loads a model. */
    static final Duration LONG_LIMIT = Duration.ofMinutes(1);

    /** The plugin's code threw, did not return in time, or was not run. */
    static final class Failure extends Exception {
        enum Kind {
            THREW,
            TIMED_OUT,
            INTERRUPTED,
            SUSPENDED
        }

        private final Kind kind;

        Failure(Kind kind, String what, @Nullable Throwable cause) {
            super(what, cause);
            this.kind = kind;
        }

        Kind kind() {
            return kind;
        }

        /** Such as "threw an error: no" or "took over 1,000 ms". */
        String what() {
            return String.valueOf(getMessage());
        }
    }

    /** A call that has begun. */
    interface Pending<T> {
        T await(Duration limit) throws Failure;
    }

    /** Plugin code without a result. */
    interface Action {
        void run() throws Exception;
    }

    private static final int MAX_LOGGED_FAULTS = 10;
    private static final long SPIN_NANOS = 300_000;

    private final String pluginId;
    private final ClassLoader loader;
    private final InstantSource clock;
    private final Consumer<String> log;
    private final Map<String, CircuitBreaker> breakers = new ConcurrentHashMap<>();
    private final AtomicLong faults = new AtomicLong();
    private final AtomicLong misses = new AtomicLong();
    private volatile String lastFault = "";
    private volatile String lastMiss = "";

    Guard(String pluginId, ClassLoader loader, InstantSource clock, Consumer<String> log) {
        this.pluginId = pluginId;
        this.loader = loader;
        this.clock = clock;
        this.log = log;
    }

    String pluginId() {
        return pluginId;
    }

    ClassLoader loader() {
        return loader;
    }

    /** Runs code, and waits for it. Whether a failure is a {@link #fault} is for the caller to say. */
    <T> T call(String part, Duration limit, Callable<T> code) throws Failure {
        return begin(part, code).await(limit);
    }

    /** Runs code, and waits for it. A failure is a fault of the plugin, and gives no result. */
    <T> Optional<T> attempt(String part, Duration limit, Callable<T> code) {
        return attempt(part, limit, begin(part, () -> requireNonNull(code.call(), "it returned null")));
    }

    /** Waits for a call. A failure is a fault of the plugin, and gives no result. */
    <T> Optional<T> attempt(String part, Duration limit, Pending<T> call) {
        try {
            return Optional.of(call.await(limit));
        } catch (Failure e) {
            fault(part, e);
            return Optional.empty();
        }
    }

    /** Begins to run code, unless that part of the plugin is resting. */
    <T> Pending<T> begin(String part, Callable<T> code) {
        CircuitBreaker breaker = breakers.computeIfAbsent(part, _ -> new CircuitBreaker(clock));
        if (breaker.isSuspended()) {
            return _ -> {
                throw new Failure(Failure.Kind.SUSPENDED, CircuitBreaker.SUSPENDED, null);
            };
        }
        Callable<T> inZone = Times.keepingZone(code);
        var result = new FutureTask<>(() -> breaker.track(() -> inContext(loader, inZone)));
        PluginThreads.atCallersPriority(result);
        return limit -> await(result, limit, breaker);
    }

    /** Counts a failure against the plugin, unless its code was not run or the caller gave up. */
    void fault(String part, Failure failure) {
        if (failure.kind() == Failure.Kind.THREW) {
            fault("its " + part + " " + failure.what());
        } else if (failure.kind() == Failure.Kind.TIMED_OUT) {
            late("its " + part + " " + failure.what());
        }
    }

    @Override
    public void fault(String what) {
        lastFault = Text.oneLine(what, 300);
        count(faults, what);
    }

    @Override
    public void late(String what) {
        lastMiss = Text.oneLine(what, 300);
        count(misses, what);
    }

    /** Whether the plugin has thrown, or a part that this guards is resting. */
    boolean isFaulty() {
        return faults.get() > 0 || breakers.values().stream().anyMatch(CircuitBreaker::isSuspended);
    }

    /** Such as "2 faults; the last: stage x threw ...", and likewise for missed deadlines; or empty. */
    String faultSummary() {
        var summary = new StringJoiner("; and ");
        if (faults.get() > 0) {
            summary.add(Text.count(faults.get(), "fault") + "; the last: " + lastFault);
        }
        if (misses.get() > 0) {
            summary.add(Text.count(misses.get(), "missed deadline") + "; the last: " + lastMiss);
        }
        return summary.toString();
    }

    private void count(AtomicLong counter, String what) {
        if (counter.incrementAndGet() <= MAX_LOGGED_FAULTS) {
            log.accept("plugin " + pluginId + ": " + what);
        }
    }

    static Callable<Boolean> callable(Action action) {
        return () -> {
            action.run();
            return true;
        };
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

    /** Runs code on this thread with the context class loader that the plugin's libraries expect. */
    static <T> T inContext(ClassLoader loader, Callable<T> code) throws Exception {
        Thread thread = Thread.currentThread();
        ClassLoader before = thread.getContextClassLoader();
        thread.setContextClassLoader(loader);
        try {
            return code.call();
        } finally {
            thread.setContextClassLoader(before);
        }
    }

    private static <T> T await(Future<T> result, Duration limit, CircuitBreaker breaker) throws Failure {
        spin(result);
        try {
            T answer = result.get(limit.toMillis(), TimeUnit.MILLISECONDS);
            breaker.answered();
            return answer;
        } catch (ExecutionException e) {
            throw new Failure(Failure.Kind.THREW, "threw an error: " + Text.cause(e), e.getCause());
        } catch (TimeoutException e) {
            result.cancel(true);
            breaker.missed();
            throw new Failure(Failure.Kind.TIMED_OUT, tookOver(limit), e);
        } catch (InterruptedException e) {
            result.cancel(true);
            Thread.currentThread().interrupt();
            throw new Failure(Failure.Kind.INTERRUPTED, "was interrupted", e);
        }
    }
}
