package dev.kcp.runtime.plugin;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Rests plugin code that hangs. After two missed deadlines in a row it is skipped for a minute, so that it does not slow
 * every call, and for as long as those calls are stuck, so that it is given no more threads.
 */
final class CircuitBreaker {
    static final String SUSPENDED = "is resting after it hung";

    private static final int MISSES_BEFORE_REST = 2;
    private static final Duration REST = Duration.ofMinutes(1);
    private static final int MAX_CALLS_AT_ONCE = 64;

    private final InstantSource clock;
    private final AtomicInteger misses = new AtomicInteger();
    private final AtomicInteger underWay = new AtomicInteger();
    private volatile Instant restsUntil = Instant.MIN;

    CircuitBreaker(InstantSource clock) {
        this.clock = clock;
    }

    /** A breaker that starts as this one is now, and whose misses do not count here. */
    CircuitBreaker detached() {
        var copy = new CircuitBreaker(clock);
        copy.restsUntil = isSuspended() ? Instant.MAX : Instant.MIN;
        return copy;
    }

    boolean isSuspended() {
        int stuck = underWay.get();
        return clock.instant().isBefore(restsUntil)
                || stuck >= MAX_CALLS_AT_ONCE
                || (misses.get() >= MISSES_BEFORE_REST && stuck >= MISSES_BEFORE_REST);
    }

    /** Runs code on this thread, and counts it as under way until it returns. */
    <T> T track(Callable<T> code) throws Exception {
        underWay.incrementAndGet();
        try {
            return code.call();
        } finally {
            underWay.decrementAndGet();
        }
    }

    void answered() {
        misses.set(0);
    }

    void missed() {
        if (misses.incrementAndGet() >= MISSES_BEFORE_REST) {
            restsUntil = clock.instant().plus(REST);
        }
    }
}
