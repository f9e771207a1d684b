package dev.kcp.plugins.gemini.hook;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.api.agent.Hook;
import dev.kcp.api.agent.HookInput;
import dev.kcp.api.hook.PostToolUse;
import dev.kcp.api.hook.PostToolUseFailure;
import dev.kcp.api.hook.PreToolUse;
import dev.kcp.api.hook.Session;
import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.hook.ToolResult;
import dev.kcp.api.hook.UserPromptSubmit;
import dev.kcp.api.json.JsonValue;
import dev.kcp.api.tool.Caller;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;

class HookRouterTest {
    private final HookRouter router = new HookRouter();

    @Test
    void aHintFromBeforeACommandArrivesOnceWithThatCommandsResult() {
        Hook before = read(shell("BeforeTool", "tar x"));
        assertThat(reply(before, "a hint")).isEqualTo(JsonValue.EMPTY_OBJECT);

        assertThat(context(read(ended("ls", "Output: a")), "")).isEmpty();
        Hook after = read(ended("tar x", "Output: a"));

        assertThat(context(after, "a pointer")).isEqualTo("a hint\na pointer");
        assertThat(after.output().call().id())
                .isNotEmpty()
                .isEqualTo(((PreToolUse) before.event()).call().id());
        assertThat(context(read(ended("tar x", "Output: a")), "")).isEmpty();
    }

    @Test
    void aHintStaysInItsSession() {
        reply(read(shell("BeforeTool", "tar x").with("session_id", "other")), "a hint");

        assertThat(context(read(ended("tar x", "Output: a")), "")).isEmpty();
    }

    @Test
    void aFailureHasItsExitCodeAndIsNeverReplaced() {
        Hook hook = read(ended(
                "make",
                "<untrusted_context>\nOutput: no rule\nExit Code: 2\nProcess Group PGID: 7\n</untrusted_context>"));

        assertThat(((PostToolUseFailure) hook.event()).result())
                .extracting(ToolResult::exitCode, ToolResult::text)
                .containsExactly(2, "no rule");
        assertThat(hook.output().obstacle()).isNotEmpty();
    }

    @Test
    void aCommandThatCouldNotStartHasNoExitCode() {
        Hook hook = read(shell("AfterTool", "make")
                .with("tool_response", Map.of("llmContent", "", "error", Map.of("message", "no shell"))));

        assertThat(((PostToolUseFailure) hook.event()).result())
                .extracting(ToolResult::exitCode, ToolResult::text)
                .containsExactly(null, "no shell");
    }

    @Test
    void kcpKnowsItsOwnTools() {
        Hook hook = read(event("AfterTool").with("tool_name", "mcp_kcp_kcp_show"));

        assertThat(((PostToolUse) hook.event()).call())
                .extracting(ToolCall::kind, ToolCall::subject)
                .containsExactly(ToolCall.Kind.KCP, "kcp_show");
    }

    @Test
    void theBriefIsNoPartOfThePromptThatFollowsIt() {
        assertThat(context(read(event("SessionStart")), "a brief")).isEqualTo("a brief");

        Hook hook = read(event("BeforeAgent").with("prompt", "<hook_context>a brief</hook_context>\n\nmend it"));

        assertThat(((UserPromptSubmit) hook.event()).prompt()).isEqualTo("mend it");
    }

    @Test
    void preCompressBeginsNoNewContext() {
        assertThat(read(event("PreCompress")).event()).isNull();
    }

    private Hook read(JsonValue payload) {
        var caller = new Caller(new Session("", null, Path.of("/"), null), Map.of());
        return router.read(new HookInput(payload, HookInput.Channel.COMMAND, caller))
                .orElseThrow();
    }

    private static JsonValue event(String name) {
        return JsonValue.EMPTY_OBJECT
                .with("hook_event_name", name)
                .with("session_id", "s")
                .with("cwd", "/src");
    }

    private static JsonValue shell(String name, String command) {
        return event(name).with("tool_name", "run_shell_command").with("tool_input", Map.of("command", command));
    }

    private static JsonValue ended(String command, String result) {
        return shell("AfterTool", command).with("tool_response", Map.of("llmContent", result));
    }

    private static JsonValue reply(Hook hook, String context) {
        return hook.replier().reply(new Hook.Answer(null, context, ""));
    }

    private static String context(Hook hook, String context) {
        return reply(hook, context)
                .get("hookSpecificOutput")
                .get("additionalContext")
                .text();
    }
}
