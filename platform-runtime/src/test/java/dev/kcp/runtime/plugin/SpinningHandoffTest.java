package dev.kcp.runtime.plugin;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class SpinningHandoffTest {
    @Test
    void takesNoTaskWhileNoThreadSpins() {
        var handoff = new SpinningHandoff(Duration.ZERO);
        handoff.runFrom(() -> assertThat(handoff.offer(() -> {})).isFalse());

        assertThat(handoff.offer(() -> {})).isFalse();
    }

    @Test
    void everyTaskThatIsTakenRunsOnceAndWithoutTheInterruptOfAnother() {
        var handoff = new SpinningHandoff(Duration.ofNanos(20_000));
        var ranUndisturbed = new AtomicInteger();
        Runnable task = () -> {
            ranUndisturbed.addAndGet(Thread.currentThread().isInterrupted() ? 0 : 1);
            Thread.currentThread().interrupt();
        };

        try (ExecutorService pool = Executors.newFixedThreadPool(2)) {
            for (int n = 0; n < 5_000; n++) {
                if (!handoff.offer(task)) {
                    pool.execute(() -> handoff.runFrom(task));
                }
            }
        }

        assertThat(ranUndisturbed).hasValue(5_000);
    }
}
