package dev.kcp.plugins.gemini;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.tool.Permissions;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ShellPermissionsTest {
    @Test
    void fromTheClientsShellNothingIsRunReadOrFetchedAndNothingStoredIsHidden() {
        Permissions rules = ShellPermissions.of(Map.of("GEMINI_CLI", "1")).orElseThrow();

        assertThat(List.of(ToolCall.shell("ls"), ToolCall.read("/a"), ToolCall.fetch("https://example.org")))
                .allMatch(call -> rules.refusing(call).isPresent());
        assertThat(rules.refusing(ToolCall.Kind.READ)).isEmpty();
        assertThat(rules.refusingRead(Path.of("/a"))).isEmpty();
    }

    @Test
    void otherShellsHaveNoRules() {
        assertThat(ShellPermissions.of(Map.of("CLAUDECODE", "1", "GEMINI_CLI_HOME", "/a")))
                .isEmpty();
    }
}
