package dev.kcp.plugins.claudecode.doctor;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kcp.api.agent.AgentContext;
import dev.kcp.api.agent.Checkup;
import dev.kcp.api.file.PrivateFiles;
import dev.kcp.api.install.Finding;
import dev.kcp.api.text.Text;
import dev.kcp.api.tool.Caller;
import dev.kcp.plugins.claudecode.hook.Trap;
import dev.kcp.support.ChildProcess;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Sends made-up output through the installed launcher, by the two ways that the client uses. */
public record HookProbe(AgentContext context, Caller user, Checkup.Probe probe) {
    private static final Duration TIMEOUT = Duration.ofSeconds(20);
    private static final JsonMapper JSON = new JsonMapper();

    public List<Finding> run() throws IOException {
        return List.of(success(), failure());
    }

    private Finding success() throws IOException {
        ObjectNode request =
                JSON.createObjectNode().put("jsonrpc", "2.0").put("id", 1).put("method", "tools/call");
        ObjectNode response = JSON.createObjectNode()
                .put("stdout", probe.output())
                .put("stderr", "")
                .put("interrupted", false);
        request.putObject("params")
                .put("name", "kcp_hook")
                .set("arguments", payload("PostToolUse").put("tool_response", response.toString()));
        Path output = probe.scratch().resolve("mcp.out");
        launch(List.of(context.launcher().toString(), "mcp"), request + "\n", output);
        try {
            String reply = JSON.readTree(Files.readString(output))
                    .at("/result/content/0/text")
                    .asText("{}");
            return probe.judge(
                    "hooks",
                    "through 'kcp mcp'",
                    JSON.readTree(reply)
                            .at("/hookSpecificOutput/updatedToolOutput/stdout")
                            .asText(probe.output()));
        } catch (JsonProcessingException _) {
            return Finding.fault(
                    "hooks", "'kcp mcp' printed: " + Text.oneLine(Files.readString(output), 200), "Install kcp again.");
        }
    }

    private Finding failure() throws IOException {
        if (!context.config().get(Trap.ENABLED)) {
            return Finding.ok("trap", "off, by hooks.shorten_failures");
        }
        launch(
                List.of(context.launcher().toString(), "hook"),
                payload("SessionStart") + "\n" + payload("PreToolUse"),
                probe.scratch().resolve("hook.out"));
        PrivateFiles.replaceScript(probe.scratch().resolve(probe.command()), "#!/bin/sh\ncat\nexit 3\n");
        Path output = probe.scratch().resolve("claude-0/project/session/tasks/probe.output");
        String shell = user.variable("SHELL")
                .filter(path -> path.endsWith("/zsh") || path.endsWith("/bash"))
                .orElse("bash");
        int exitCode = launch(
                List.of(shell, "-c", ". " + Text.shellWord(environmentFile()) + "; eval '" + probe.command() + "'"),
                probe.output(),
                output);
        return exitCode == 3
                ? probe.judge("trap", "of a failing command in " + shell, Files.readString(output))
                : Finding.fault(
                        "trap",
                        "a command that exits with 3 gave " + exitCode + " in " + shell,
                        "Run: kcp config set hooks.shorten_failures false");
    }

    private ObjectNode payload(String event) {
        ObjectNode payload = JSON.createObjectNode()
                .put("hook_event_name", event)
                .put("session_id", "kcp-doctor")
                .put("cwd", "/")
                .put("tool_name", "Bash")
                .put("tool_use_id", "kcp-doctor");
        payload.putObject("tool_input").put("command", probe.command());
        return payload;
    }

    private String environmentFile() {
        return probe.scratch().resolve("environment.sh").toString();
    }

    private int launch(List<String> command, String input, Path output) throws IOException {
        var environment = new HashMap<>(probe.variables());
        environment.putAll(Map.of(
                "PATH", user.variable("PATH").orElse("/usr/bin:/bin"),
                "HOME", user.userHome().toString(),
                "KCP_HOME", context.home().toString(),
                "TMPDIR", probe.scratch().toString(),
                "CLAUDE_ENV_FILE", environmentFile()));
        try {
            return new ChildProcess(command, probe.scratch(), environment, TIMEOUT)
                    .input(input)
                    .run(output)
                    .code();
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("doctor was interrupted");
        }
    }
}
