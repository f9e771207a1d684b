package dev.kcp.plugins.example;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.api.hook.HookEvent;
import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.hook.ToolOutput;
import dev.kcp.testkit.Events;
import dev.kcp.testkit.FakeContext;
import dev.kcp.testkit.StageContract;
import java.util.List;
import org.junit.jupiter.api.Test;

class StagesTest extends StageContract {
    private static final String LOG = "begun\nheartbeat 1\nheartbeat 2\nheartbeat 3\ndone\n";

    @Override
    protected FakeContext start() {
        return new FakeContext()
                .start(new ExamplePlugin())
                .set("example.last_lines", "3")
                .set("pipeline.swap", "shorten=last-lines");
    }

    @Override
    protected List<HookEvent> samples(Events events) {
        return List.of(events.output(Events.bash("./job.sh"), LOG.repeat(2), 0), events.start("compact"));
    }

    @Test
    void aRunOfHeartbeatsIsCounted() {
        try (FakeContext kcp = start()) {
            ToolOutput output = kcp.events().output(Events.bash("./job.sh"), LOG, 0);
            assertThat(kcp.shape(output)).isEqualTo("begun\n[kcp: 3 lines not shown]\ndone\n");
        }
    }

    @Test
    void aVeryLongRunWithWindowsLineEndsIsCountedToo() {
        try (FakeContext kcp = start()) {
            ToolOutput output = kcp.events().output(Events.bash("./job.sh"), "heartbeat 1\r\n".repeat(200_000), 0);
            assertThat(kcp.shape(output)).isEqualTo("[kcp: 200000 lines not shown]\n");
        }
    }

    @Test
    void onlyTheLastLinesAreShownOnceTheSettingSaysHowMany() {
        try (FakeContext kcp = start()) {
            ToolOutput output = kcp.events().output(Events.bash("seq 5"), "1\n2\n3\n4\n5\n", 0);
            assertThat(kcp.shape(output)).isEqualTo("[kcp: only the end is shown]\n3\n4\n5\n");
            assertThat(kcp.set("example.last_lines", "0").shape(output)).isEqualTo(output.text());
        }
    }

    @Test
    void theLastLinesStageWaitsToBeSwappedIn() {
        try (FakeContext kcp = start().set("pipeline.swap")) {
            ToolOutput output = kcp.events().output(ToolCall.shell("seq 5"), "1\n2\n3\n4\n5\n", 0);
            assertThat(kcp.shape(output)).isEqualTo(output.text());
        }
    }
}
