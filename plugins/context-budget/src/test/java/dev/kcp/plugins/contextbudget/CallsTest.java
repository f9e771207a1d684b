package dev.kcp.plugins.contextbudget;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.api.hook.ToolCall;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CallsTest {
    @Test
    void aCountOfNoErrorsIsNotTheError() {
        assertThat(Calls.errorLine("Tests run: 3, Failures: 0, Errors: 0\n2 passed, 0 failed\n[ERROR] no gasket\nbye"))
                .isEqualTo("[ERROR] no gasket");
    }

    @Test
    void aCommandIsTheSameWhicheverToolRunsIt() {
        assertThat(Calls.commandOf(new ToolCall("", "kcp_execute", Map.of("label", "tests", "command", "make"))))
                .contains("$ make");
        assertThat(Calls.commandOf(new ToolCall(
                        "",
                        "kcp_batch_execute",
                        Map.of("commands", List.of(Map.of("command", "a"), Map.of("command", "b"))))))
                .contains("$ a; b");
    }
}
