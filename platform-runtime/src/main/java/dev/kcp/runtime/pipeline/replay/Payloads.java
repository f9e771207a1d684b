package dev.kcp.runtime.pipeline.replay;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kcp.runtime.base.Mappers;
import dev.kcp.runtime.pipeline.savings.Transcripts;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** Makes, from a transcript's records, the payloads that the client would have sent to the hooks. */
final class Payloads {
    private static final String REMINDER = "<system-reminder>";
    private static final String REMINDER_END = "</system-reminder>";
    private static final Pattern LINE_NUMBER = Pattern.compile("(?m)^ *+\\d++[→\\t]");

    private Payloads() {}

    static ObjectNode event(String name) {
        return Mappers.SHARED.createObjectNode().put("hook_event_name", name);
    }

    /** Takes a {@code tool_use} block. */
    static ObjectNode of(String name, JsonNode call) {
        return event(name)
                .put("tool_name", call.path("name").asText())
                .put("tool_use_id", call.path("id").asText())
                .set("tool_input", call.path("input"));
    }

    /** Takes the {@code tool_result} block too, and the tool's own response, which not every record has. */
    static ObjectNode after(JsonNode call, JsonNode result, JsonNode response) {
        String tool = call.path("name").asText();
        String seen = withoutReminders(Transcripts.textOf(result.path("content")));
        if (result.path("is_error").asBoolean()) {
            // Older clients do not name the exit code.
            boolean needsCode = tool.equals("Bash") && !seen.startsWith("Exit code ");
            return of("PostToolUseFailure", call).put("error", needsCode ? "Exit code 1\n" + seen : seen);
        }
        ObjectNode made = response.isObject() ? response.deepCopy() : Mappers.SHARED.createObjectNode();
        switch (tool) {
            case "Bash" -> {
                // Older clients keep the two streams apart. Where only a preview was shown, the whole may be gone by
                // now.
                if (!Files.isRegularFile(
                        Path.of(made.path("persistedOutputPath").asText("").replace('\0', ' ')))) {
                    made.put("stdout", seen).remove("persistedOutputPath");
                }
            }
            case "Read" -> {
                if (!response.isObject()) {
                    made.putObject("file")
                            .put("content", LINE_NUMBER.matcher(seen).replaceAll(""));
                }
            }
            case "Grep" -> made.put("content", seen);
            case "WebFetch" -> made.put("result", seen);
            default -> {
                return of("PostToolUse", call).put("tool_response", seen);
            }
        }
        return of("PostToolUse", call).set("tool_response", made);
    }

    /** The client adds these to a result, and no hook sees them. */
    private static String withoutReminders(String text) {
        int start = text.indexOf(REMINDER);
        return start >= 0 && text.stripTrailing().endsWith(REMINDER_END)
                ? text.substring(0, start).stripTrailing()
                : text;
    }
}
