package dev.kcp.support;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.api.tool.Permissions;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ShellPermissionsTest {
    private final Permissions rules = new ShellPermissions("Otter");

    @Test
    void aRefusalGivesTheTrueReasonAndNamesNoRule() {
        for (ToolCall call :
                List.of(ToolCall.shell("ls"), ToolCall.read("/a"), ToolCall.fetch("https://example.org"))) {
            assertThatThrownBy(() -> rules.refusing(call))
                    .isInstanceOf(BadInputException.class)
                    .hasMessageContaining("outside Otter's sandbox and approvals")
                    .hasMessageNotContaining("rule");
        }
        assertThat(rules.sandbox()).isEmpty();
        assertThat(rules.refusing(ToolCall.Kind.EDIT)).isNotEmpty();
    }

    @Test
    void whatIsStoredStaysWithinReach() {
        assertThat(rules.refusing(ToolCall.Kind.READ)).isEmpty();
        assertThat(rules.refusingRead(Path.of("/a"))).isEmpty();
        assertThat(rules.refusing(new ToolCall("", "old", Map.of(), ToolCall.Kind.KCP, "new")))
                .isEmpty();
    }
}
