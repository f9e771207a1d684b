package dev.kcp.plugins.claudecode.transcript;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.kcp.api.json.JsonSyntaxException;
import dev.kcp.api.json.JsonValue;
import dev.kcp.support.LineSource;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.util.function.Consumer;

/** Reads the conversation out of the client's transcripts. */
record Transcripts(JsonValue.Parser json) {
    /** Hands on each message of a file. A line that is not JSON is passed over. */
    void read(Path file, Consumer<JsonValue> reader) throws IOException {
        try (var lines = new LineSource(file, false)) {
            for (LineSource.Line line = lines.next(); line != null; line = lines.next()) {
                if (Thread.currentThread().isInterrupted()) {
                    throw new InterruptedIOException();
                }
                JsonValue record = parse(requireNonNullElse(line.text(), ""));
                if (record.get("type").text().matches("user|assistant")) {
                    reader.accept(record);
                }
            }
        }
    }

    /** The subagent that a record belongs to; empty for the main conversation. */
    static String agentOf(JsonValue record) {
        return record.get("isSidechain").isTrue()
                ? record.get("agentId").string().orElse("subagent")
                : "";
    }

    /** The text of a message's or a result's content, which is a string or a list of blocks. */
    static String textOf(JsonValue content) {
        return content.isArray()
                ? content.items().stream()
                        .filter(block -> block.has("text"))
                        .map(block -> block.get("text").text())
                        .collect(joining("\n"))
                : content.text();
    }

    private JsonValue parse(String line) {
        try {
            return json.parse(line);
        } catch (JsonSyntaxException _) {
            return JsonValue.NULL;
        }
    }
}
