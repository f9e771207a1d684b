package dev.kcp.plugins.transcriptindex;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kcp.api.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;

/** Writes a session as Claude Code does, a record at a time. */
public final class SessionFile {
    public final String id;
    public final Path file;
    private final Json json;
    private final Map<String, Object> envelope = new HashMap<>();
    private Instant time = Instant.parse("2026-03-01T12:00:00Z");
    private int records;
    private String parent = "";

    /** Its id is made of the name. */
    public SessionFile(Json json, Path config, String name) {
        this.json = json;
        id = UUID.nameUUIDFromBytes(name.getBytes(UTF_8)).toString();
        file = config.resolve("projects/-project/" + id + ".jsonl");
        envelope.putAll(Map.of("sessionId", id, "cwd", History.PROJECT.toString(), "gitBranch", "main"));
    }

    private SessionFile(SessionFile parent, String agentId) {
        json = parent.json;
        id = parent.id;
        file = parent.file.resolveSibling(id + "/subagents/agent-" + agentId + ".jsonl");
        time = parent.time;
        envelope.putAll(parent.envelope);
        envelope.putAll(Map.of("isSidechain", true, "agentId", agentId));
    }

    /** The id that kcp prints. */
    public String key() {
        return id.substring(0, 8);
    }

    public SessionFile subagent(String agentId) {
        return new SessionFile(this, agentId);
    }

    public SessionFile after(Duration pause) {
        time = time.plus(pause);
        return this;
    }

    /** Sets a field of the records that follow. */
    public SessionFile with(String field, Object value) {
        envelope.put(field, value);
        return this;
    }

    /** The id of the last record. */
    public String last() {
        return parent;
    }

    /** Has the next record go on from that one, or from none if the id is empty. */
    public SessionFile from(String record) {
        parent = record;
        return this;
    }

    /** An operation on the queue of prompts, which names no prompt if the text is empty. */
    public SessionFile queue(String operation, String text) throws IOException {
        time = time.plusMillis(1);
        var record = new TreeMap<String, Object>(Map.of(
                "type",
                "queue-operation",
                "operation",
                operation,
                "sessionId",
                id,
                "timestamp",
                time,
                "content",
                text));
        record.remove("content", "");
        return append(json.write(record) + "\n");
    }

    /** The record in which the model is given a prompt during a turn. */
    public SessionFile attach(String prompt) throws IOException {
        with("attachment", Map.of("type", "queued_command", "prompt", prompt)).append(line("attachment", Map.of()));
        envelope.remove("attachment");
        return this;
    }

    public SessionFile rename(String name) throws IOException {
        return append(json.write(Map.of("type", "custom-title", "customTitle", name, "sessionId", id)) + "\n");
    }

    public SessionFile prompt(String text) throws IOException {
        return append(line("user", Map.of("content", text)));
    }

    public SessionFile answer(String text) throws IOException {
        return reply(file + "/" + records, 20, Map.of("type", "text", "text", text));
    }

    /** One block of a reply that took 10 tokens in. */
    public SessionFile reply(String messageId, int output, Map<String, ?> block) throws IOException {
        Map<String, Integer> usage = Map.of("input_tokens", 10, "output_tokens", output);
        return append(line("assistant", Map.of("id", messageId, "content", List.of(block), "usage", usage)));
    }

    public SessionFile call(String tool, Map<String, ?> input, String output, boolean failed) throws IOException {
        String call = "toolu_" + records;
        reply(file + "/" + records, 20, Map.of("type", "tool_use", "id", call, "name", tool, "input", input));
        Map<String, ?> result =
                Map.of("type", "tool_result", "tool_use_id", call, "content", output, "is_error", failed);
        return append(line("user", Map.of("content", List.of(result))));
    }

    /** Two commands side by side, of which the second fails, and does so first. */
    public SessionFile overtaken(String slow, String output, String failing, String error) throws IOException {
        for (String command : List.of(slow, failing)) {
            reply(
                    file + "/" + records,
                    20,
                    Map.of("type", "tool_use", "id", command, "name", "Bash", "input", Map.of("command", command)));
        }
        for (Map<String, ?> result : List.of(
                Map.of(
                        "type",
                        "tool_result",
                        "tool_use_id",
                        failing,
                        "content",
                        "Exit code 1\n" + error,
                        "is_error",
                        true),
                Map.of("type", "tool_result", "tool_use_id", slow, "content", output))) {
            append(line("user", Map.of("content", List.of(result))));
        }
        return this;
    }

    public SessionFile bash(String command, String output) throws IOException {
        return call("Bash", Map.of("command", command), output, false);
    }

    public SessionFile fails(String command, String output) throws IOException {
        return call("Bash", Map.of("command", command), "Exit code 1\n" + output, true);
    }

    /** Takes a path in the project. */
    public SessionFile edit(String path) throws IOException {
        return call("Edit", Map.of("file_path", History.PROJECT.resolve(path).toString()), "Updated.", false);
    }

    /** The next record, with its line end. */
    public String line(String type, Map<String, ?> message) {
        time = time.plusSeconds(1);
        var record = new TreeMap<>(envelope);
        record.putAll(Map.of("type", type, "uuid", "record-" + ++records, "timestamp", time, "message", message));
        if (!parent.isEmpty()) {
            record.put("parentUuid", parent);
        }
        parent = "record-" + records;
        return json.write(record) + "\n";
    }

    public SessionFile append(String text) throws IOException {
        Files.createDirectories(file.getParent());
        Files.writeString(file, text, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        return this;
    }
}
