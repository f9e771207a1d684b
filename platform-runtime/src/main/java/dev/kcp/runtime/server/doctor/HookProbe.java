package dev.kcp.runtime.server.doctor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kcp.api.file.PrivateFiles;
import dev.kcp.api.hook.ToolOutput;
import dev.kcp.api.text.Text;
import dev.kcp.runtime.base.Invocation;
import dev.kcp.runtime.base.Mappers;
import dev.kcp.runtime.base.config.RuntimeSettings;
import dev.kcp.runtime.pipeline.Footer;
import dev.kcp.runtime.plugin.Plugins;
import dev.kcp.runtime.server.Platform;
import dev.kcp.runtime.store.Originals;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Sends made-up output through the installed launcher, by the two ways that Claude Code uses, and reads it back. */
record HookProbe(Platform platform, Invocation caller) {
    private static final String COMMAND = "./kcp-doctor-probe";
    private static final String ERROR = "error: the probe's one error";
    private static final String OUTPUT = IntStream.rangeClosed(1, 900)
            .mapToObj(n -> n == 850 ? ERROR : "probe step " + n + " is done")
            .collect(joining("\n", "", "\n"));
    private static final Duration TIMEOUT = Duration.ofSeconds(20);
    private static final String FIX =
            "Mend the faults above, or see logs/faults.log in kcp's folder; then run: kcp daemon stop";

    List<Finding> run() throws IOException {
        if (platform.config().current().syntaxError() != null) {
            return List.of(Finding.warning(
                    "hooks", "everything passes through while the config cannot be read", "Mend the config."));
        }
        if (platform.pipeline().stagesOf(ToolOutput.class).on().isEmpty()) {
            return List.of(Finding.warning(
                    "hooks",
                    "no stage shapes output, so all of it passes through",
                    "See 'kcp plugins list' and 'kcp pipeline'."));
        }
        Path scratch = Files.createTempDirectory(platform.home().run(), "probe");
        try {
            return List.of(success(scratch), failure(scratch));
        } finally {
            PrivateFiles.delete(scratch);
        }
    }

    private Finding success(Path scratch) throws IOException {
        ObjectNode request = Mappers.SHARED
                .createObjectNode()
                .put("jsonrpc", "2.0")
                .put("id", 1)
                .put("method", "tools/call");
        ObjectNode response = Mappers.SHARED
                .createObjectNode()
                .put("stdout", OUTPUT)
                .put("stderr", "")
                .put("interrupted", false);
        request.putObject("params")
                .put("name", "kcp_hook")
                .set("arguments", payload("PostToolUse").put("tool_response", response.toString()));
        Path output = scratch.resolve("mcp.out");
        launch(List.of(platform.hooks().launcher().toString(), "mcp"), request + "\n", output, scratch);
        try {
            String reply = Mappers.SHARED
                    .readTree(Files.readString(output))
                    .at("/result/content/0/text")
                    .asText("{}");
            return judge(
                    "hooks",
                    "through 'kcp mcp'",
                    Mappers.SHARED
                            .readTree(reply)
                            .at("/hookSpecificOutput/updatedToolOutput/stdout")
                            .asText(OUTPUT));
        } catch (JsonProcessingException _) {
            return Finding.fault(
                    "hooks", "'kcp mcp' printed: " + Text.oneLine(Files.readString(output), 200), "Install kcp again.");
        }
    }

    private Finding failure(Path scratch) throws IOException {
        if (!platform.config().get(RuntimeSettings.SHORTEN_FAILURES)) {
            return Finding.ok("trap", "off, by hooks.shorten_failures");
        }
        Path environmentFile = scratch.resolve("environment.sh");
        launch(
                List.of(platform.hooks().launcher().toString(), "hook"),
                payload("SessionStart") + "\n" + payload("PreToolUse"),
                scratch.resolve("hook.out"),
                scratch);
        PrivateFiles.replaceScript(scratch.resolve(COMMAND), "#!/bin/sh\ncat\nexit 3\n");
        Path output = scratch.resolve("claude-0/project/session/tasks/probe.output");
        String shell = caller.variable("SHELL")
                .filter(path -> path.endsWith("/zsh") || path.endsWith("/bash"))
                .orElse("bash");
        int exitCode = launch(
                List.of(shell, "-c", ". " + Text.shellWord(environmentFile.toString()) + "; eval '" + COMMAND + "'"),
                OUTPUT,
                output,
                scratch);
        return exitCode == 3
                ? judge("trap", "of a failing command in " + shell, Files.readString(output))
                : Finding.fault(
                        "trap",
                        "a command that exits with 3 gave " + exitCode + " in " + shell,
                        "Run: kcp config set hooks.shorten_failures false");
    }

    private Finding judge(String check, String way, String shown) {
        Optional<String> id = Footer.idIn(shown);
        if (id.isEmpty()) {
            boolean asShipped = platform.plugins().jars().stream().allMatch(Plugins.Jar::bundled)
                    && !Files.exists(platform.home().config());
            return asShipped
                    ? Finding.fault(check, "900 lines " + way + " came back whole", FIX)
                    : Finding.warning(
                            check,
                            "900 lines " + way + " came back whole",
                            "Nothing, if your config or plugins mean that. Otherwise: " + FIX);
        }
        Originals originals = platform.stores().originals();
        boolean intact =
                originals.read(id.get()).map(bytes -> new String(bytes, UTF_8)).equals(Optional.of(OUTPUT));
        originals.remove(id.get());
        return intact && shown.contains(ERROR)
                ? Finding.ok(
                        check,
                        "900 lines " + way + " came back as " + shown.lines().count()
                                + ", with their error, and were read back whole")
                : Finding.fault(
                        check,
                        "900 lines " + way + " lost " + (intact ? "their error" : "their original"),
                        "See 'kcp pipeline' for the stages of ToolOutput.");
    }

    private static ObjectNode payload(String event) {
        ObjectNode payload = Mappers.SHARED
                .createObjectNode()
                .put("hook_event_name", event)
                .put("session_id", "kcp-doctor")
                .put("cwd", "/")
                .put("tool_name", "Bash")
                .put("tool_use_id", "kcp-doctor");
        payload.putObject("tool_input").put("command", COMMAND);
        return payload;
    }

    private int launch(List<String> command, String input, Path output, Path scratch) throws IOException {
        var builder = new ProcessBuilder(command)
                .directory(scratch.toFile())
                .redirectInput(
                        Files.writeString(scratch.resolve("input"), input).toFile())
                .redirectOutput(ProcessBuilder.Redirect.appendTo(
                        PrivateFiles.touch(output).toFile()))
                .redirectErrorStream(true);
        builder.environment()
                .putAll(Map.of(
                        Invocation.PROBE,
                        "1",
                        "TMPDIR",
                        scratch.toString(),
                        "CLAUDE_ENV_FILE",
                        scratch.resolve("environment.sh").toString()));
        Process process;
        try {
            process = builder.start();
        } catch (IOException e) {
            Files.writeString(output, Text.cause(e));
            return 127;
        }
        try {
            return process.waitFor(TIMEOUT) ? process.exitValue() : -1;
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("doctor was interrupted");
        } finally {
            process.destroyForcibly();
        }
    }
}
