package dev.kcp.runtime.pipeline.replay;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DigestSetTest {
    @Test
    void knowsEachTextAgainAfterItHasGrown() {
        var set = new DigestSet();

        assertThat(IntStream.range(0, 20_000).filter(n -> set.add("record " + n)))
                .hasSize(20_000);
        assertThat(IntStream.range(0, 20_001).filter(n -> set.add("record " + n)))
                .containsExactly(20_000);
    }
}
