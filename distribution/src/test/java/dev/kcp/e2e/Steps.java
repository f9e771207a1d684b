package dev.kcp.e2e;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kcp.harness.Payloads;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** What the scripted model and the scripted user do. */
public final class Steps {
    private Steps() {}

    public static ObjectNode bash(String command) {
        return call("Bash", Map.of("command", command));
    }

    static ObjectNode read(Path file) {
        return call("Read", Map.of("file_path", file.toString()));
    }

    /** A call of one of kcp's tools, such as {@code kcp_show}. */
    static ObjectNode kcp(String tool, Map<String, ?> input) {
        return call("mcp__plugin_kcp_kcp__" + tool, input);
    }

    static ObjectNode call(String tool, Map<String, ?> input) {
        return step(Map.of("tool", tool, "input", input));
    }

    /** Several calls in one reply. The client runs at once those that only read. */
    static ObjectNode together(ObjectNode... calls) {
        return step(Map.of("calls", List.of(calls)));
    }

    static ObjectNode subagent(ObjectNode... steps) {
        ObjectNode call = call(
                "Agent",
                Map.of(
                        "description", "Help",
                        "prompt", "Help with it.",
                        "subagent_type", "general-purpose",
                        "run_in_background", false));
        call.putArray("steps").addAll(List.of(steps));
        return call;
    }

    /** The model ends its turn. */
    static ObjectNode say(String text) {
        return step(Map.of("say", text));
    }

    static ObjectNode user(String text) {
        return step(Map.of("user", text));
    }

    /** In a terminal, the user enters a line and waits until the screen matches. */
    static ObjectNode user(String text, String until) {
        return user(text).put("until", until);
    }

    /** Likewise for a key, by its name in tmux. */
    static ObjectNode key(String name, String until) {
        return step(Map.of("keys", List.of(name), "until", until));
    }

    /** The user runs a command in another terminal. */
    static ObjectNode elsewhere(String command) {
        return step(Map.of("run", command));
    }

    private static ObjectNode step(Map<String, ?> fields) {
        return Payloads.JSON.valueToTree(fields);
    }
}
