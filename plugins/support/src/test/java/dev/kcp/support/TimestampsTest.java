package dev.kcp.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class TimestampsTest {
    @Test
    void anOffsetIsReadWithOrWithoutAColon() {
        for (String text : List.of(
                "2026-03-01T10:00:00.000Z",
                "2026-03-01T10:00:00",
                "2026-03-01T12:00:00+02:00",
                "2026-03-01T12:00:00.000+0200",
                "2026-03-01T12:00:00+02",
                "2026-03-01T04:30:00-0530",
                "2026-03-01 12:00:00 +0200",
                "2026-03-01T10:00:00+0000",
                "2026-03-01T11:00:00+01:00[Europe/Oslo]")) {
            assertThat(Timestamps.parse(text)).as(text).isEqualTo(Instant.parse("2026-03-01T10:00:00Z"));
        }
        assertThat(Timestamps.parse("yesterday")).isNull();
    }
}
