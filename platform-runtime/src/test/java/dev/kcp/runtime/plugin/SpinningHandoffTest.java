package dev.kcp.runtime.plugin;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class SpinningHandoffTest {
    @Test
    void takesNoTaskWhileNoThreadSpins() {
        var handoff = new SpinningHandoff(Duration.ZERO);
        handoff.runFrom(() -> assertThat(handoff.offer(() -> {})).isFalse());

        assertThat(handoff.offer(() -> {})).isFalse();
    }

    @Test
    void theThreadThatSpinsRunsTheNextTaskWithoutTheInterruptOfTheLast() throws Exception {
        var handoff = new SpinningHandoff(Duration.ofSeconds(1));
        var undisturbedOn = new CompletableFuture<Thread>();
        Thread worker = Thread.ofPlatform()
                .daemon()
                .start(() -> handoff.runFrom(() -> Thread.currentThread().interrupt()));

        while (worker.isAlive()
                && !handoff.offer(() -> undisturbedOn.complete(Thread.interrupted() ? null : Thread.currentThread()))) {
            Thread.onSpinWait();
        }

        assertThat(undisturbedOn.get(1, TimeUnit.MINUTES)).isSameAs(worker);
    }
}
