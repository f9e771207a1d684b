package dev.kcp.runtime.server.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.runtime.base.Invocation;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.Test;

class StepDisplayTest {
    private final ByteArrayOutputStream err = new ByteArrayOutputStream();
    private Instant now = Instant.EPOCH;

    @Test
    void aPipeGetsPlainLinesAndNoLongSilence() {
        StepDisplay steps = display(Map.of());
        steps.start("Copying").report(1, 2);
        pass(25, steps);
        steps.end();
        pass(25, steps);
        assertThat(err.toString(UTF_8)).isEqualTo("Copying...\n  still at it, after 10 s\n  still at it, after 20 s\n");
    }

    @Test
    void onATerminalAMovingBarIsEnough() {
        StepDisplay steps = display(Map.of("KCP_TERMINAL", "1"));
        steps.start("Reading", Duration.ofSeconds(20));
        pass(15, steps);
        assertThat(err.toString(UTF_8))
                .startsWith("Reading, for up to 20 s...\n")
                .contains("75%")
                .doesNotContain("still");
    }

    private StepDisplay display(Map<String, String> variables) {
        var caller = new Invocation(Path.of("/"), variables);
        return new StepDisplay(
                new Console(caller, InputStream.nullInputStream(), OutputStream.nullOutputStream(), err), () -> now);
    }

    private void pass(int seconds, StepDisplay steps) {
        for (int n = 0; n < seconds; n++) {
            now = now.plusSeconds(1);
            steps.tick();
        }
    }
}
