package dev.kcp.plugins.claudecode.doctor;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kcp.api.agent.AgentContext;
import dev.kcp.api.agent.Checkup;
import dev.kcp.api.install.Finding;
import dev.kcp.api.text.Text;
import dev.kcp.api.tool.Caller;
import dev.kcp.plugins.claudecode.hook.HookSettings;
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
    private static final Duration TIMEOUT = Duration.ofSeconds(12);
    private static final JsonMapper JSON = new JsonMapper();

    /** On a busy machine a sound stage may be late once, so only what fails twice is reported. */
    public List<Finding> run() throws IOException {
        List<Finding> first = List.of(success(), failure());
        return first.stream().allMatch(finding -> finding.level() == Finding.Level.OK)
                ? first
                : List.of(success(), failure());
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
        if (!context.config().get(HookSettings.SHORTEN_FAILURES)) {
            return Finding.ok("failures", "not shortened, by hooks.shorten_failures");
        }
        ObjectNode result = payload("ModResult").put("is_error", true).put("tool_use_id", "kcp-doctor-failure");
        result.put("text", "Exit code 3\n" + probe.output());
        Path output = probe.scratch().resolve("hook.out");
        launch(List.of(context.launcher().toString(), "hook"), result + "\n" + payload("SessionEnd"), output);
        return probe.judge(
                "failures",
                "of a failing command through 'kcp hook'",
                JSON.readTree(Files.readString(output)).path("text").asText(probe.output()));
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

    private int launch(List<String> command, String input, Path output) throws IOException {
        Files.deleteIfExists(output);
        var environment = new HashMap<>(probe.variables());
        environment.putAll(Map.of(
                "PATH", user.variable("PATH").orElse("/usr/bin:/bin"),
                "HOME", user.userHome().toString(),
                "KCP_HOME", context.home().toString(),
                "TMPDIR", probe.scratch().toString()));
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
