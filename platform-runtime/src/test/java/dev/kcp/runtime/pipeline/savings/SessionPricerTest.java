package dev.kcp.runtime.pipeline.savings;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.api.hook.Session;
import dev.kcp.api.monitor.Bill;
import dev.kcp.api.transcript.Entry;
import dev.kcp.api.transcript.Origin;
import dev.kcp.runtime.pipeline.savings.Change.Kind;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class SessionPricerTest {
    @Test
    void aChangeCountsInItsOwnContextFromTheNextRequestAndRequestsBeforeKcpDoNot() {
        var pricer = new SessionPricer(
                new Session("s", null, Path.of("/shop"), null),
                List.of(
                        noted("", 10, Kind.STARTED, 40),
                        noted("", 25, Kind.CUT, 300),
                        noted("helper", 35, Kind.CUT, 3_000),
                        noted("", 45, Kind.DEFERRED, 400),
                        noted("", 99, Kind.CUT, 30_000)));
        List.of(5, 20, 30, 50).forEach(second -> request(pricer, "", second));
        List.of(32, 40).forEach(second -> request(pricer, "helper", second));

        Bill bill = pricer.lines().toBill();
        assertThat(bill.requests()).isEqualTo(5);
        assertThat(bill.saved().cuts().tokens()).isEqualTo(2 * 100 + 1_000);
        assertThat(bill.saved().deferral().tokens()).isEqualTo(3 * 100);
        assertThat(bill.saved().added().tokens()).isEqualTo(5 * -10);
    }

    private static SessionPricer.Noted noted(String agent, int second, Kind kind, long chars) {
        return new SessionPricer.Noted(agent, Instant.ofEpochSecond(second), Change.of(kind, chars));
    }

    private static void request(SessionPricer pricer, String agent, int second) {
        var origin = new Origin("s", agent, "/shop", "", "", Instant.ofEpochSecond(second));
        assertThat(pricer.begin(origin, "")).isPresent();
        pricer.requested(new Entry.Usage(origin, "m" + second, 10_000, 0, 0, 0));
    }
}
