package dev.kcp.plugins.claudecode.install;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kcp.api.file.PrivateFiles;
import dev.kcp.api.install.Installation;
import dev.kcp.api.text.Text;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The files by which Claude Code knows kcp: a local marketplace with one plugin, under {@code $KCP_HOME/claude}. */
record Marketplace(Installation kcp) {
    /** The client's name for the plugin's MCP server. */
    static final String SERVER = "plugin:kcp:kcp";

    private static final List<String> COMMON_FIELDS =
            List.of("hook_event_name", "session_id", "transcript_path", "cwd", "agent_id");

    /** The events that go through the running MCP server, each with the fields that are its own. */
    private static final Map<String, List<String>> THROUGH_MCP = Map.of(
            "UserPromptSubmit", List.of("prompt"),
            "PreToolUse", List.of("tool_name", "tool_input", "tool_use_id"),
            "PostToolUse",
                    List.of("tool_name", "tool_input", "tool_use_id", "tool_response", "duration_ms", "context_window"),
            "PostToolUseFailure",
                    List.of(
                            "tool_name",
                            "tool_input",
                            "tool_use_id",
                            "error",
                            "is_interrupt",
                            "duration_ms",
                            "context_window"),
            "PreCompact", List.of("trigger"),
            "Stop", List.of(),
            "SubagentStop", List.of());

    /** At these two, the client has no MCP server connected. */
    private static final List<String> THROUGH_COMMAND = List.of("SessionStart", "SessionEnd");

    /** The mod's sources, its entry first. The client runs TypeScript as it is. */
    private static final List<String> MOD_FILES = List.of(
            "register.ts",
            "protocol.ts",
            "relay.ts",
            "results.ts",
            "defer.ts",
            "fold.ts",
            "contexts.ts",
            "stubs.ts",
            "threshold.ts");

    private static final int TIMEOUT_SECONDS = 15;

    Path folder() {
        return kcp.home().resolve("claude");
    }

    /** The folder from which these settings have the client load kcp. */
    static Optional<Path> registeredIn(ClaudeSettings settings) {
        return Optional.ofNullable(settings.tree()
                        .at("/extraKnownMarketplaces/kcp/source/path")
                        .textValue())
                .map(Path::of);
    }

    /** Whether every file is as {@link #write} would leave it. */
    boolean isIntact() throws IOException {
        for (Map.Entry<Path, String> file : files().entrySet()) {
            if (!holds(file.getKey(), file.getValue())) {
                return false;
            }
        }
        return true;
    }

    void write() throws IOException {
        for (Map.Entry<Path, String> file : files().entrySet()) {
            if (!holds(file.getKey(), file.getValue())) {
                PrivateFiles.replace(file.getKey(), file.getValue());
            }
        }
        // The client puts a plugin's bin folder on the PATH of its Bash tool, so that "kcp show" works there.
        kcp.writeLauncher(folder().resolve("kcp/bin/kcp"));
    }

    private Map<Path, String> files() throws IOException {
        ObjectNode about = Jackson.MAPPER
                .createObjectNode()
                .put("name", "kcp")
                .put("description", "Keeps the context small and the memory long.");
        ObjectNode catalogue = Jackson.MAPPER.createObjectNode().put("name", "kcp");
        catalogue.putObject("owner").put("name", "kcp");
        catalogue.putArray("plugins").add(about.deepCopy().put("source", "./kcp"));
        ObjectNode servers = Jackson.MAPPER.createObjectNode();
        // With "args" the client uses no shell, so the path needs no quoting.
        ObjectNode server = servers.putObject("mcpServers").putObject("kcp");
        server.put("command", kcp.launcher().toString()).putArray("args").add("mcp");
        server.putObject("env").put("KCP_CARRIES_HOOKS", "1");
        var files = new HashMap<>(Map.of(
                folder().resolve(".claude-plugin/marketplace.json"),
                text(catalogue),
                folder().resolve("kcp/.claude-plugin/plugin.json"),
                text(about.put("version", kcp.version())),
                folder().resolve("kcp/.mcp.json"),
                text(servers),
                folder().resolve("kcp/hooks/hooks.json"),
                text(hooks())));
        for (String name : MOD_FILES) {
            try (InputStream in = requireNonNull(Marketplace.class.getResourceAsStream("/mod/" + name))) {
                files.put(folder().resolve("kcp/hooks/" + name), new String(in.readAllBytes(), UTF_8));
            }
        }
        return files;
    }

    /** Every event and every tool, since a jar that is dropped in later may want any of them. */
    private ObjectNode hooks() {
        ObjectNode file = Jackson.MAPPER.createObjectNode();
        file.putArray("modules").add("./" + MOD_FILES.getFirst());
        ObjectNode events = file.putObject("hooks");
        THROUGH_COMMAND.forEach(event -> runHook(handler(events, event, "command")));
        new TreeMap<>(THROUGH_MCP).forEach((event, fields) -> {
            ObjectNode input = handler(events, event, "mcp_tool")
                    .put("server", SERVER)
                    .put("tool", "kcp_hook")
                    .putObject("input");
            Stream.concat(COMMON_FIELDS.stream(), fields.stream())
                    .forEach(field -> input.put(field, "${" + field + "}"));
        });
        return file;
    }

    private static ObjectNode handler(ObjectNode events, String event, String type) {
        return events.putArray(event)
                .addObject()
                .putArray("hooks")
                .addObject()
                .put("type", type)
                .put("timeout", TIMEOUT_SECONDS);
    }

    /**
     * An open session keeps its hooks after an uninstall or a move, and would report a missing launcher as an error. The payload
     * is read, so that the client meets no broken pipe. It is one line for the shell, since clients before 2.1.139 ignore {@code args}.
     */
    private void runHook(ObjectNode entry) {
        String launcher = Text.shellWord(kcp.launcher().toString());
        entry.put("command", "[ ! -x " + launcher + " ] || exec " + launcher + " hook; cat >/dev/null; echo '{}'");
    }

    private static String text(JsonNode json) {
        return json.toPrettyString() + "\n";
    }

    private static boolean holds(Path file, String content) throws IOException {
        return Files.exists(file) && Arrays.equals(Files.readAllBytes(file), content.getBytes(UTF_8));
    }
}
