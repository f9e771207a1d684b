package dev.kcp.plugins.outputfilter.text;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class VolatileValuesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            17 passed in 63 ms             | 17 passed in #
            took 1m 20s                    | took #
            Total time:  3:04 min          | Total time:  #
            adds up (  12µs)               | adds up (  #)
            duration_ms: 0.25              | duration_ms: #
            done at 2026-01-02T12:30:45.5  | done at #
            ==4242== by 0x1f pid=7         | ==#== by # pid=#
            object 0x7ffe12345678          | object #
            Expected (5 ms) at 0x1f        | Expected (5 ms) at #
            """)
    void masksTimesAddressesAndProcessIds(String line, String masked) {
        assertThat(VolatileValues.mask(line).replace('\0', '#')).isEqualTo(masked);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"timeout 5s", "within 5 s", "in 5 steps", "in  5s", "mask 0x1f", "E took 5s", "got: 12:30:45"})
    void keepsSettingsAndComparedValues(String line) {
        assertThat(VolatileValues.mask(line)).isEqualTo(line);
    }
}
