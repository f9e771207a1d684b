package dev.kcp.runtime.store.sqlite;

import java.util.concurrent.locks.ReentrantLock;
import java.util.function.IntFunction;

/** The locks of a database's two read connections. With two, a vector search can run beside a keyword search. */
final class ReadLocks {
    private final ReentrantLock first = new ReentrantLock();
    private final ReentrantLock second = new ReentrantLock();

    /** Runs work with the number of a connection that is its own meanwhile: 0 if that is free, since its cache is the warmer. */
    <T> T withOne(IntFunction<T> work) {
        boolean isFirst = !second.isHeldByCurrentThread() && first.tryLock();
        if (!isFirst) {
            second.lock();
        }
        try {
            return work.apply(isFirst ? 0 : 1);
        } finally {
            (isFirst ? first : second).unlock();
        }
    }

    /** Runs work while nobody else reads. */
    void withBoth(Runnable work) {
        first.lock();
        try {
            second.lock();
            try {
                work.run();
            } finally {
                second.unlock();
            }
        } finally {
            first.unlock();
        }
    }

    /** Runs work while nobody else reads, and skips it if that would mean waiting. */
    void withBothIfFree(Runnable work) {
        if (first.tryLock()) {
            try {
                if (second.tryLock()) {
                    try {
                        work.run();
                    } finally {
                        second.unlock();
                    }
                }
            } finally {
                first.unlock();
            }
        }
    }

    boolean isHeldByCurrentThread() {
        return first.isHeldByCurrentThread() || second.isHeldByCurrentThread();
    }
}
