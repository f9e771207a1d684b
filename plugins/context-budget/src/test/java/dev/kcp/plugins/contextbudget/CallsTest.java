package dev.kcp.plugins.contextbudget;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.api.hook.ToolCall;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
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

    @Test
    void aSourceIsNamedByTheKindOfItsCall() {
        assertThat(Stream.of(
                        new ToolCall("", "run", Map.of(), ToolCall.Kind.SHELL, "make"),
                        new ToolCall("", "open", Map.of(), ToolCall.Kind.READ, "/a.txt"),
                        new ToolCall("", "find", Map.of(), ToolCall.Kind.SEARCH, "tax"),
                        new ToolCall("", "own.kcp_show", Map.of("id", "o12"), ToolCall.Kind.KCP, "kcp_show"),
                        new ToolCall("", "mcp__db__ask", Map.of("query", "rates"), ToolCall.Kind.MCP, ""),
                        new ToolCall("", "plan", Map.of())))
                .map(Calls::sourceOf)
                .containsExactly("$ make", "/a.txt", "find tax", "kcp_show o12", "ask rates", "plan");
    }
}
