package dev.kcp.plugins.example;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.api.agent.Hook;
import dev.kcp.api.agent.HookInput;
import dev.kcp.api.hook.PostToolUse;
import dev.kcp.api.hook.PostToolUseFailure;
import dev.kcp.api.hook.Session;
import dev.kcp.api.json.JsonValue;
import dev.kcp.api.tool.Caller;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class ChatAgentTest {
    private static final JsonValue DONE = new JsonValue(Map.of(
            "signal",
            "action_done",
            "chat",
            "c1",
            "dir",
            "/shop",
            "action",
            "terminal",
            "target",
            "make",
            "printed",
            "built"));

    @Test
    void anActionInTheTerminalIsAShellCall() {
        Hook hook = read(DONE).orElseThrow();

        assertThat(hook.session()).isEqualTo(new Session("c1", null, Path.of("/shop"), null));
        assertThat(hook.output().call().bashCommand()).contains("make");
        assertThat(hook.event()).isInstanceOf(PostToolUse.class);
        assertThat(read(DONE.with("code", 2)).orElseThrow().event()).isInstanceOf(PostToolUseFailure.class);
    }

    @Test
    void theReplyHasTheAgentsOwnFields() {
        assertThat(read(DONE)
                        .orElseThrow()
                        .replier()
                        .reply(new Hook.Answer("short", "a hint", ""))
                        .fields())
                .isEqualTo(Map.of("show_instead", "short", "aside", "a hint"));
    }

    @Test
    void anotherAgentsPayloadIsLeftToThatAgent() {
        assertThat(read(DONE.without("signal"))).isEmpty();
    }

    private static Optional<Hook> read(JsonValue payload) {
        var caller = new Caller(new Session("", null, Path.of("/"), null), Map.of());
        return new ChatAgent().read(new HookInput(payload, HookInput.Channel.COMMAND, caller));
    }
}
