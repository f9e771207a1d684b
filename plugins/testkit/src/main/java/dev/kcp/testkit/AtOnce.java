package dev.kcp.testkit;

import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Does numbered work on threads that set off together. */
final class AtOnce {
    static final int THREADS = 8;

    private AtOnce() {}

    /** The results, by number. */
    static <T> List<T> run(IntFunction<T> work) {
        var ready = new CyclicBarrier(THREADS);
        List<Callable<T>> tasks = IntStream.range(0, THREADS)
                .<Callable<T>>mapToObj(n -> () -> {
                    ready.await();
                    return work.apply(n);
                })
                .toList();
        try (ExecutorService threads = Executors.newFixedThreadPool(THREADS)) {
            return Unchecked.call(() -> threads.invokeAll(tasks)).stream()
                    .map(result -> Unchecked.call(result::get))
                    .toList();
        }
    }
}
