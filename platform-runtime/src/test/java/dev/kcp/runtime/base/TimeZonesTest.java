package dev.kcp.runtime.base;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TimeZonesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Asia/Tokyo                 | +09:00
            :Europe/Oslo               | +02:00
            JST-9                      | +09:00
            UTC+3                      | -03:00
            <+0545>-5:45               | +05:45
            CET-1CEST,M3.5.0,M10.5.0/3 | +02:00
            EST5EDT,M3.2.0,M11.1.0     | -04:00
            Nowhere/Land               | Z
            XXX99                      | Z
            ''                         | Z
            """)
    void readsEachFormOfTz(String given, String inJuly) {
        assertThat(TimeZones.parse(given).getRules().getOffset(Instant.parse("2026-07-01T00:00:00Z")))
                .hasToString(inJuly);
    }
}
