package dev.kcp.plugins.outputfilter;

import static dev.kcp.plugins.outputfilter.Rig.lines;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.api.hook.PostToolUse;
import dev.kcp.api.hook.Session;
import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.hook.ToolResult;
import dev.kcp.testkit.Events;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ReadBacksTest {
    private static final String LOG = lines(900, "step %d of the build");
    private static final String ID = "o0123456789ab";

    private final Rig rig = new Rig();

    @AfterEach
    void close() {
        rig.kcp.close();
    }

    @Test
    void aSuccessStaysWholeInItsProjectAfterTwoReadBacks() {
        end(Events.bash("./report daily --all"), ID);
        end(Events.bash("kcp show " + ID), null);
        assertThat(isCut("./report daily")).isTrue();

        end(new ToolCall("", "show", Map.of("id", ID), ToolCall.Kind.KCP, "kcp_show"), null);

        assertThat(isCut("cd . && ./report daily -v")).isFalse();
        assertThat(isCut("./report weekly")).isTrue();
        assertThat(rig.failing("./report daily", LOG)).isNotEqualTo(LOG);
        rig.session = new Session("other", null, Path.of("/garden"), null);
        assertThat(isCut("./report daily")).isTrue();
    }

    @Test
    void theSameCallCountsOnlyStraightAfterTheCut() {
        for (int n = 0; n < 3; n++) {
            end(Events.bash("./report"), ID);
            end(Events.call("Edit", Map.of()), null);
        }
        assertThat(isCut("./report")).isTrue();
        for (int n = 0; n < 3; n++) {
            end(Events.bash("./report"), ID);
        }
        assertThat(isCut("./report")).isFalse();
    }

    @Test
    void forgettingTheSessionOrAResetUndoesIt() {
        readBackTwice();
        rig.kcp.call("manifest reset", new Tuner.Arguments(null));
        assertThat(isCut("./report")).isTrue();
        readBackTwice();
        rig.kcp.forget("s");
        assertThat(isCut("./report")).isTrue();
    }

    private void readBackTwice() {
        end(Events.bash("./report"), ID);
        end(Events.bash("kcp show " + ID), null);
        end(Events.bash("kcp show " + ID), null);
        assertThat(isCut("./report")).isFalse();
    }

    private boolean isCut(String command) {
        return !rig.shape(Events.bash(command), LOG, 0).equals(LOG);
    }

    private void end(ToolCall call, @Nullable String originalId) {
        rig.raise(new PostToolUse(
                rig.session, call, new ToolResult(ToolResult.Status.SUCCEEDED, 0, "text", Duration.ZERO, originalId)));
        rig.kcp.runJobs();
    }
}
