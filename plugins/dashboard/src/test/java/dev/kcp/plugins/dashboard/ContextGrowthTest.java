package dev.kcp.plugins.dashboard;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.api.transcript.SessionCatalog.ContextSize;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ContextGrowthTest {
    @Test
    void aLongSessionKeepsItsEndsItsPeakAndItsFalls() {
        ContextGrowth growth = ContextGrowth.of(IntStream.range(0, 50_000)
                .mapToObj(n -> new ContextSize(1 + n / 10, 1_000 + n % 20_011))
                .toList());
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
        assertThat(ContextGrowth.of(List.of())).isEqualTo(new ContextGrowth(0, 0, List.of()));
    }
}
