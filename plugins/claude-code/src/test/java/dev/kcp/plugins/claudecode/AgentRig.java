package dev.kcp.plugins.claudecode;

import dev.kcp.api.agent.Agent;
import dev.kcp.api.agent.AgentContext;
import dev.kcp.api.agent.Hook;
import dev.kcp.api.agent.HookInput;
import dev.kcp.api.config.Config;
import dev.kcp.api.hook.Session;
import dev.kcp.api.json.JsonValue;
import dev.kcp.api.project.Projects;
import dev.kcp.api.tool.Caller;
import dev.kcp.testkit.FakeContext;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** The started plugin's agent in a throwaway home, and payloads for it. */
final class AgentRig implements AutoCloseable {
    final FakeContext kcp;
    final Path home;
    final Path project;
    final Map<String, String> variables = new HashMap<>();
    final Agent agent;

    AgentRig(Path root) throws IOException {
        home = Files.createDirectories(root.resolve("home"));
        project = Files.createDirectories(root.resolve("project"));
        variables.putAll(Map.of("HOME", home.toString(), "TMPDIR", root.toString()));
        var plugin = new ClaudeCodePlugin();
        kcp = new FakeContext(home.resolve(".kcp")).start(plugin);
        agent = plugin.agents(new AgentContext() {
                    @Override
                    public Path home() {
                        return kcp.home();
                    }

                    @Override
                    public Path launcher() {
                        return kcp.home().resolve("bin/kcp");
                    }

                    @Override
                    public Config config() {
                        return kcp.config();
                    }

                    @Override
                    public Projects projects() {
                        return kcp.projects();
                    }

                    @Override
                    public JsonValue.Parser json() {
                        return kcp.json();
                    }

                    @Override
                    public void fault(String what) {
                        throw new AssertionError(what);
                    }
                })
                .getFirst();
    }

    Caller caller() {
        return new Caller(new Session("s", null, project, null), Map.copyOf(variables));
    }

    JsonValue event(String name) {
        return JsonValue.EMPTY_OBJECT
                .with("hook_event_name", name)
                .with("session_id", "s")
                .with("cwd", project.toString());
    }

    /** An event of the one Bash call. */
    JsonValue bash(String name) {
        return event(name)
                .with("tool_name", "Bash")
                .with("tool_use_id", "t")
                .with("tool_input", Map.of("command", "./build.sh"));
    }

    JsonValue success(String output) {
        return bash("PostToolUse").with("tool_response", Map.of("stdout", output, "stderr", "", "interrupted", false));
    }

    JsonValue relayed(String text, boolean failed) {
        return bash("ModResult").with("text", text).with("is_error", failed);
    }

    Hook read(JsonValue payload) throws Exception {
        return agent.read(new HookInput(payload, HookInput.Channel.COMMAND, caller()))
                .orElseThrow();
    }

    /** The reply to a payload for which no stage has anything to say. */
    JsonValue reply(JsonValue payload) throws Exception {
        return read(payload).replier().reply(new Hook.Answer(null, "", ""));
    }

    Path write(String name, String content) throws IOException {
        Path file = home.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, content);
    }

    @Override
    public void close() {
        kcp.close();
    }
}
