package dev.kcp.plugins.claudecode.hook;

import static java.util.stream.Collectors.joining;

import dev.kcp.api.hook.ToolResult;
import dev.kcp.api.json.JsonValue;
import dev.kcp.api.text.Text;
import dev.kcp.plugins.claudecode.client.ToolNames;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The text inside a tool's response, and how to put other text there. The client ignores a reply of another shape. */
record ToolResponse(String tool, JsonValue json) {
    /** The field that holds each tool's text. A Read has it inside {@code file}. */
    private static final Map<String, String> TEXT_FIELDS =
            Map.of("Bash", "stdout", "Read", "content", "Grep", "content", "WebFetch", "result");

    private static final String SAVED_PATH = "persistedOutputPath";

    /** The text, if this is a response whose text can be replaced. */
    Optional<String> text() {
        String field = TEXT_FIELDS.get(tool);
        if (field != null && json.string().isEmpty()) {
            return json.get("isImage").isTrue()
                    ? Optional.empty()
                    : (isRead() ? json.get("file") : json).get(field).string();
        }
        if (field == null && !ToolNames.isMcp(tool)) {
            return Optional.empty();
        }
        return json.isArray()
                        && json.items().stream()
                                .allMatch(block -> block.get("text").string().isPresent())
                ? Optional.of(json.items().stream()
                        .map(block -> block.get("text").text())
                        .collect(joining("\n")))
                : json.string();
    }

    boolean isRead() {
        return tool.equals("Read");
    }

    /** The file to which the client has saved the whole output, if the payload holds only its start. */
    Optional<Path> savedTo() {
        return json.has(SAVED_PATH) ? Optional.of(Path.of(json.get(SAVED_PATH).text())) : Optional.empty();
    }

    /** The id of the task, if the command runs on in the background. */
    Optional<String> backgroundTask() {
        return json.get("backgroundTaskId").string();
    }

    ToolResult.Status status() {
        return backgroundTask().isPresent()
                ? ToolResult.Status.BACKGROUND
                : json.get("interrupted").isTrue() ? ToolResult.Status.INTERRUPTED : ToolResult.Status.SUCCEEDED;
    }

    /** The client calls exit code 1 of {@code grep} and {@code diff} a success, and says what it meant. */
    int exitCode() {
        return json.has("returnCodeInterpretation") || json.has("exitMeaning") ? 1 : 0;
    }

    /** A copy of the response with other text, and all its other fields. */
    JsonValue withText(String text) {
        String field = TEXT_FIELDS.get(tool);
        if (field == null || json.string().isPresent()) {
            return json.isArray()
                    ? new JsonValue(List.of(JsonValue.EMPTY_OBJECT
                            .with("type", "text")
                            .with("text", text)
                            .fields()))
                    : new JsonValue(text);
        }
        JsonValue file = json.get("file").with(field, text);
        JsonValue copy = isRead()
                ? json.with(
                        "file",
                        file.has("numLines") ? file.with("numLines", Text.newlines(text, 0, text.length()) + 1) : file)
                : json.with(field, text);
        // With these left in, the client would show the new text as a preview of the saved file.
        return copy.without(SAVED_PATH).without("persistedOutputSize");
    }
}
