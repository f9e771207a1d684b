package dev.kcp.runtime.pipeline;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.kcp.runtime.base.Mappers;
import dev.kcp.runtime.store.large.RawOutput;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The text inside a tool's response, and how to put other text there. The client ignores a reply of another shape. */
record ToolResponse(String tool, JsonNode json) {
    private static final Map<String, JsonPointer> TEXT_FIELDS = Map.of(
            "Bash", JsonPointer.compile("/stdout"),
            "Read", JsonPointer.compile("/file/content"),
            "Grep", JsonPointer.compile("/content"),
            "WebFetch", JsonPointer.compile("/result"));

    private static final String SAVED_PATH = "persistedOutputPath";

    /** The text, if this is a response whose text can be replaced. */
    Optional<String> text() {
        JsonPointer field = TEXT_FIELDS.get(tool);
        if (field != null && !json.isTextual()) {
            return json.path("isImage").asBoolean()
                    ? Optional.empty()
                    : Optional.ofNullable(json.at(field).textValue());
        }
        if (field == null && !tool.startsWith("mcp__")) {
            return Optional.empty();
        }
        boolean allText = json.isArray()
                && json.valueStream().allMatch(block -> block.path("text").isTextual());
        return allText
                ? Optional.of(json.valueStream()
                        .map(block -> block.path("text").textValue())
                        .collect(joining("\n")))
                : Optional.ofNullable(json.textValue());
    }

    /** Whether the payload holds only the start of the output, and the client has saved the whole to a file. */
    boolean isSaved() {
        return json.has(SAVED_PATH);
    }

    /** The whole output; empty if the saved file cannot be read or is too large. */
    Optional<RawOutput> whole(String text, OutputFiles files) {
        return isSaved() ? files.saved(Path.of(json.path(SAVED_PATH).asText())) : Optional.of(RawOutput.of(text));
    }

    /** The id of the task, if the command runs on in the background. */
    Optional<String> backgroundTask() {
        return Optional.ofNullable(json.path("backgroundTaskId").textValue());
    }

    /** The client calls exit code 1 of {@code grep} and {@code diff} a success, and says what it meant. */
    int exitCode() {
        return json.has("returnCodeInterpretation") || json.has("exitMeaning") ? 1 : 0;
    }

    boolean wasInterrupted() {
        return json.path("interrupted").asBoolean();
    }

    /** The same response with other text, and all its other fields. */
    JsonNode withText(String text) {
        JsonPointer field = TEXT_FIELDS.get(tool);
        if (field == null || json.isTextual()) {
            return json.isArray()
                    ? Mappers.SHARED
                            .createArrayNode()
                            .add(Mappers.SHARED
                                    .createObjectNode()
                                    .put("type", "text")
                                    .put("text", text))
                    : TextNode.valueOf(text);
        }
        ObjectNode copy = json.deepCopy();
        ((ObjectNode) copy.at(field.head())).put(field.last().getMatchingProperty(), text);
        if (copy.path("file") instanceof ObjectNode file && file.has("numLines")) {
            file.put("numLines", text.split("\n", -1).length);
        }
        // With these left in, the client would show the new text as a preview of the saved file.
        return copy.remove(List.of(SAVED_PATH, "persistedOutputSize"));
    }
}
