package dev.kcp.runtime.server.http;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class BrowserTicketsTest {
    private Instant now = Instant.EPOCH;
    private final BrowserTickets passes = new BrowserTickets(() -> now, () -> Duration.ofMinutes(15));

    @Test
    void aTicketWorksOnceForItsOwnSiteWithinFiveMinutes() {
        String ticket = passes.ticket("one");
        String late = passes.ticket("one");
        assertThat(passes.opens(ticket, "/one/data", true)).isFalse();
        assertThat(passes.redeem("two", ticket)).isEmpty();
        assertThat(passes.redeem("one", ticket)).isPresent();
        assertThat(passes.redeem("one", ticket)).isEmpty();
        now = now.plusSeconds(301);
        assertThat(passes.redeem("one", late)).isEmpty();
    }

    @Test
    void aKeyOpensItsOwnSiteForAsLongAsItIsUsed() {
        String key = passes.redeem("one", passes.ticket("one")).orElseThrow();
        for (int n = 0; n < 3; n++) {
            now = now.plus(Duration.ofMinutes(14));
            assertThat(passes.opens(key, "/one/data", true)).isTrue();
        }
        now = now.plus(Duration.ofMinutes(14));
        assertThat(passes.opens(key, "/one-more/data", true)).isFalse();
        assertThat(passes.opens(key, "/one/data", false))
                .as("a poll, which is no use")
                .isTrue();
        now = now.plus(Duration.ofMinutes(2));
        assertThat(passes.anyValid()).isFalse();
        assertThat(passes.opens(key, "/one/data", true)).isFalse();
    }
}
