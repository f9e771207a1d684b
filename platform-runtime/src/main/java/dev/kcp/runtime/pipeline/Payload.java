package dev.kcp.runtime.pipeline;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kcp.api.hook.Session;
import dev.kcp.api.hook.ToolCall;
import dev.kcp.runtime.base.Mappers;
import dev.kcp.runtime.store.project.Checkouts;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What Claude Code sends to a hook. An absent field reads as empty. */
record Payload(JsonNode json) {
    static Payload parse(byte[] bytes) throws IOException {
        JsonNode json = Mappers.SHARED.readTree(bytes);
        if (!json.isObject()) {
            throw new IOException("a payload must be a JSON object");
        }
        return new Payload(json);
    }

    /** From the arguments of {@code kcp_hook}, where the client has written each object as a JSON string. */
    static Payload parseArguments(byte[] bytes) throws IOException {
        Payload payload = parse(bytes);
        var fields = (ObjectNode) payload.json();
        for (String name : List.of("tool_input", "tool_response", "context_window")) {
            // An MCP tool's response may be a real string, which only looks like JSON.
            boolean fromMcp =
                    name.equals("tool_response") && payload.text("tool_name").startsWith("mcp__");
            decode(fields.path(name))
                    .filter(value -> !fromMcp || value.path(0).has("type"))
                    .ifPresent(value -> fields.set(name, value));
        }
        return payload;
    }

    private static Optional<JsonNode> decode(JsonNode field) {
        String text = field.isTextual() ? field.textValue() : "";
        try {
            return text.startsWith("{") || text.startsWith("[")
                    ? Optional.of(Mappers.SHARED.readTree(text))
                    : Optional.empty();
        } catch (JsonProcessingException _) {
            return Optional.empty();
        }
    }

    String event() {
        return text("hook_event_name");
    }

    String text(String field) {
        return json.path(field).asText("");
    }

    JsonNode response() {
        return json.path("tool_response");
    }

    /** What the tool returned, as text; empty before it has run. */
    String result() {
        return new ToolResponse(text("tool_name"), response()).text().orElse(text("error"));
    }

    /** The same payload, naming no transcript that the stages would read. */
    Payload withoutTranscript() {
        return new Payload(((ObjectNode) json).without("transcript_path"));
    }

    Duration duration() {
        return Duration.ofMillis(json.path("duration_ms").asLong());
    }

    int window() {
        return json.path("context_window").path("context_window_size").asInt();
    }

    Session session(Path callersFolder) {
        String agent = text("agent_id");
        String transcript = text("transcript_path");
        if (Math.max(text("cwd").length(), transcript.length()) > Checkouts.MAX_PATH_LENGTH) {
            throw new InvalidPathException("", "a path has over 4,096 characters");
        }
        return new Session(
                text("session_id"),
                agent.isEmpty() ? null : agent,
                callersFolder.resolve(text("cwd")),
                transcript.isEmpty() ? null : Path.of(transcript));
    }

    ToolCall call() {
        return new ToolCall(text("tool_use_id"), text("tool_name"), fields(json.path("tool_input")));
    }

    private static Map<String, Object> fields(JsonNode object) {
        var fields = new HashMap<String, Object>();
        object.forEachEntry((name, node) -> {
            if (!node.isNull()) {
                fields.put(name, value(node));
            }
        });
        return Map.copyOf(fields);
    }

    private static Object value(JsonNode node) {
        return switch (node.getNodeType()) {
            case OBJECT -> fields(node);
            case ARRAY ->
                node.valueStream()
                        .filter(item -> !item.isNull())
                        .map(Payload::value)
                        .toList();
            case BOOLEAN -> node.booleanValue();
            case NUMBER -> node.numberValue();
            default -> node.asText();
        };
    }
}
