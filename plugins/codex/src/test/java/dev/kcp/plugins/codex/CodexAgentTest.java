package dev.kcp.plugins.codex;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kcp.api.agent.AgentContext;
import dev.kcp.api.agent.Hook;
import dev.kcp.api.agent.HookInput;
import dev.kcp.api.config.Config;
import dev.kcp.api.hook.PostToolUse;
import dev.kcp.api.hook.PostToolUseFailure;
import dev.kcp.api.hook.Session;
import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.json.JsonValue;
import dev.kcp.api.project.Projects;
import dev.kcp.api.tool.Caller;
import dev.kcp.api.tool.Permissions;
import dev.kcp.testkit.FakeContext;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class CodexAgentTest {
    @AutoClose
    final FakeContext context = new FakeContext();

    final CodexAgent agent = new CodexAgent(new Lent(context));

    @Test
    void aCommandsOutcomeComesFromTheRolloutAndItsOutputStays() throws IOException {
        Hook failed = afterCommand("failed", HookInput.Channel.COMMAND);

        assertThat(failed.event())
                .isInstanceOfSatisfying(
                        PostToolUseFailure.class,
                        end -> assertThat(end.result().exitCode()).isEqualTo(2));
        assertThat(failed.output().obstacle()).isNotEmpty();
        assertThat(context.json()
                        .write(failed.replier()
                                .reply(new Hook.Answer(null, "Hint", ""))
                                .raw()))
                .isEqualTo(
                        "{\"hookSpecificOutput\":{\"hookEventName\":\"PostToolUse\",\"additionalContext\":\"Hint\"}}");
        assertThat(afterCommand("passed", HookInput.Channel.COMMAND).event()).isInstanceOf(PostToolUse.class);
    }

    @Test
    void anOutcomeThatIsNotKnownRaisesNoEvent() throws IOException {
        assertThat(afterCommand("torn", HookInput.Channel.COMMAND).event()).isNull();
        assertThat(afterCommand("failed", HookInput.Channel.UNTRUSTED).event()).isNull();
    }

    @Test
    void itsShellMayOnlyUseWhatIsStored() {
        Map<String, String> shell = Map.of("CODEX_SESSION_ID", "s1", "CODEX_THREAD_ID", "a1");
        Permissions rules = agent.permissions(caller(shell)).orElseThrow();

        assertThat(agent.sessionIn(shell)).contains("s1");
        assertThatThrownBy(() -> rules.refusing(ToolCall.shell("ls"))).hasMessageContaining("Codex's shell");
        assertThat(agent.sessionIn(Map.of("CODEX_SESSION_ID", "", "CODEX_THREAD_ID", "a1")))
                .contains("a1");
        assertThat(agent.sessionIn(Map.of("CODEX_SANDBOX", "seatbelt"))).contains("");
        assertThat(rules.refusesReadAsWritten(Path.of("/a"))).isFalse();
        assertThat(agent.permissions(caller(Map.of("CODEX_HOME", "/c", "CODEX_SANDBOX", "", "CLAUDECODE", "1"))))
                .isEmpty();
    }

    private Hook afterCommand(String id, HookInput.Channel channel) throws IOException {
        Path rollout = Files.writeString(context.home().resolve("rollout-1.jsonl"), """
                {"payload":{"item":{"id":"failed","exit_code":2}}}
                {"payload":{"item":{"id":"passed","exit_code":0,"aggregated_output":"failed torn %s"}}}
                {"payload":{"item":{"id":"torn","exit_code":1""".formatted("x".repeat(100_000)));
        JsonValue payload =
                context.json().parse("""
                        {"hook_event_name":"PostToolUse","session_id":"s1","tool_name":"Bash","tool_input":{"command":"make"},"tool_response":"out"}""").with("tool_use_id", id).with("transcript_path", rollout.toString());
        return agent.read(new HookInput(payload, channel, caller(Map.of()))).orElseThrow();
    }

    private static Caller caller(Map<String, String> environment) {
        return new Caller(new Session("", null, Path.of("/src"), null), environment);
    }

    private record Lent(FakeContext context) implements AgentContext {
        @Override
        public Path home() {
            return context.home();
        }

        @Override
        public Path launcher() {
            return home().resolve("kcp");
        }

        @Override
        public Config config() {
            return context.config();
        }

        @Override
        public Projects projects() {
            return context.projects();
        }

        @Override
        public JsonValue.Parser json() {
            return context.json();
        }

        @Override
        public void fault(String what) {
            throw new AssertionError(what);
        }
    }
}
