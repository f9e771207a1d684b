package dev.kcp.plugins.outputfilter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kcp.api.hook.Rewind;
import dev.kcp.api.hook.Session;
import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.hook.ToolOutput;
import dev.kcp.api.tool.Caller;
import dev.kcp.testkit.Events;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the filter is offered, and leaves alone. */
class ScopeTest {
    private static final String LOG = Rig.lines(900, "[INFO] compiling unit %d");

    @TempDir
    Path home;

    @Test
    void theResultsOfOtherKindsOfToolStayWhole() {
        var rig = new Rig();
        assertThat(rig.passing("./build.sh", LOG)).isNotEqualTo(LOG);
        assertThat(rig.call("Agent", Map.of("prompt", "Build it."), LOG.repeat(3), 0))
                .isEqualTo(LOG.repeat(3));
        assertThat(rig.call("Edit", Map.of("file_path", "/a"), LOG, 1)).isEqualTo(LOG);
    }

    @Test
    void aPreviewStaysWholeAndAPartOfAFailureIsNeverTheSameAsBefore() {
        var rig = new Rig();
        String text = Rig.lines(80, "value_%1$d = compute(%1$d)");
        for (int exitCode : List.of(0, 0, 1, 1)) {
            ToolCall call = Events.bash("./run");
            String shown = rig.kcp.shape(new ToolOutput(
                    rig.session,
                    call,
                    text,
                    text,
                    exitCode,
                    text.length(),
                    rig.kcp.clock().instant(),
                    true));
            rig.end(call, shown, false);
            assertThat(shown).isEqualTo(text);
        }
    }

    @Test
    void afterARewindNothingIsAsBefore() {
        var rig = new Rig();
        String file = Rig.lines(200, "value_%1$d = compute(%1$d)");
        rig.passing("cat a.py", file);
        rig.raise(new Rewind(rig.session));
        assertThat(rig.passing("cat a.py", file)).isEqualTo(file);
        assertThat(rig.passing("cat a.py", file)).contains("the same as");
    }

    @Test
    void aKeptCommandStaysWholeInItsProjectUntilThatIsUndone() {
        var rig = new Rig(home);
        var caller = new Caller(rig.session, Map.of());
        assertThatThrownBy(() -> rig.kcp.call("keep", new KeptCommands.Arguments(null, false), caller))
                .hasMessageStartingWith("no command of this session");
        assertThat(rig.passing("./build.sh all", LOG)).isNotEqualTo(LOG);

        assertThat(rig.kcp
                        .call("keep", new KeptCommands.Arguments(null, false), caller)
                        .text())
                .contains("'build.sh all' stays whole in /shop");

        assertThat(rig.passing("./build.sh all --fast", LOG)).isEqualTo(LOG);
        assertThat(rig.failing("./build.sh all", LOG)).isEqualTo(LOG);
        assertThat(rig.passing("./test.sh", LOG)).isNotEqualTo(LOG);
        rig.session = new Session("t", null, Path.of("/other"), null);
        assertThat(rig.passing("./build.sh all", LOG)).isNotEqualTo(LOG);

        rig.kcp.call("keep", new KeptCommands.Arguments("./build.sh all", true), caller);
        rig.session = caller.session();
        assertThat(rig.passing("./build.sh all -q", LOG)).isNotEqualTo(LOG);
    }
}
