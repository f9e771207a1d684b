package dev.kcp.plugins.dashboard;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.api.monitor.Monitor;
import dev.kcp.api.transcript.SessionCatalog.ContextSize;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.groups.Tuple;
import org.junit.jupiter.api.Test;

class ContextGrowthTest {
    @Test
    void aLongSessionKeepsItsEndsItsPeakAndItsFalls() {
        ContextGrowth growth = ContextGrowth.of(
                IntStream.range(0, 50_000)
                        .mapToObj(n -> new ContextSize(1 + n / 10, 1_000 + n % 20_011))
                        .toList(),
                List.of());
        assertThat(growth.falls()).isEqualTo(2);
        assertThat(growth.points())
                .hasSizeLessThanOrEqualTo(402)
                .startsWith(new ContextGrowth.Point(1, 1, 1_000))
                .contains(
                        new ContextGrowth.Point(20_011, 2_002, 21_010), new ContextGrowth.Point(20_012, 2_002, 1_000));
        assertThat(growth.points().getLast().reply()).isEqualTo(50_000);
    }

    @Test
    void aSessionWithoutSizesHasNoPoints() {
        assertThat(ContextGrowth.of(List.of(), List.of())).isEqualTo(new ContextGrowth(0, 0, List.of(), List.of()));
    }

    @Test
    void aFoldLiesBetweenTheRepliesAroundItAndIsNoSummary() {
        List<ContextSize> sizes = IntStream.range(0, 5_000)
                .mapToObj(n -> new ContextSize(1, 1_000 + n % 3_001, Instant.ofEpochSecond(2L * n)))
                .toList();
        ContextGrowth growth = ContextGrowth.of(
                sizes,
                Stream.of(6_001, 20_000)
                        .map(second -> new Monitor.FoldState(Instant.ofEpochSecond(second), List.of()))
                        .toList());

        assertThat(growth.falls()).isZero();
        assertThat(growth.folds())
                .extracting(ContextGrowth.Fold::before, ContextGrowth.Fold::after)
                .containsExactly(
                        Tuple.tuple(new ContextGrowth.Point(3_001, 1, 4_000), new ContextGrowth.Point(3_002, 1, 1_000)),
                        Tuple.tuple(growth.points().getLast(), null));
    }
}
