package dev.kcp.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** Writes a session as Claude Code does, a record at a time. */
public final class Transcript {
    public final String id;
    public final Path file;

    private final ObjectNode envelope = Payloads.JSON.createObjectNode();
    private Instant time = Instant.parse("2026-03-01T12:00:00Z");
    private int records;
    private Map<String, Integer> sent = Map.of("input_tokens", 10);

    /** Its id is made of the name. */
    public Transcript(Sandbox sandbox, String name, Path folder) {
        id = UUID.nameUUIDFromBytes(name.getBytes(UTF_8)).toString();
        file = sandbox.settings().resolveSibling("projects/-project/" + id + ".jsonl");
        envelope.put("sessionId", id)
                .put("cwd", folder.toString())
                .put("gitBranch", "main")
                .put("isSidechain", false);
    }

    private Transcript(Transcript parent, String agentId) {
        id = parent.id;
        file = parent.file.resolveSibling(id + "/subagents/agent-" + agentId + ".jsonl");
        time = parent.time;
        envelope.setAll(parent.envelope);
        envelope.put("isSidechain", true).put("agentId", agentId);
    }

    /** The id that kcp prints. */
    public String key() {
        return id.substring(0, 8);
    }

    public Transcript subagent(String agentId) {
        return new Transcript(this, agentId);
    }

    public Transcript at(Instant next) {
        time = next;
        return this;
    }

    /** Sets the size of the requests that follow. What they do not read from the cache, they write to it. */
    public Transcript sending(int tokens, int cached) {
        sent = Map.of("cache_read_input_tokens", cached, "cache_creation_input_tokens", tokens - cached);
        return this;
    }

    /** Sets a field of the records that follow. */
    public Transcript with(String field, Object value) {
        envelope.set(field, Payloads.JSON.valueToTree(value));
        return this;
    }

    public Transcript prompt(String text) throws IOException {
        return append(line("user", Map.of("role", "user", "content", text)));
    }

    public Transcript answer(String text) throws IOException {
        return reply("msg_" + UUID.randomUUID(), 20, Map.of("type", "text", "text", text));
    }

    /** One block of a reply. It took 10 tokens in, unless {@link #sending} says otherwise. */
    public Transcript reply(String messageId, int outputTokens, Map<String, ?> block) throws IOException {
        var usage = new HashMap<>(sent);
        usage.put("output_tokens", outputTokens);
        return append(line(
                "assistant",
                Map.of("id", messageId, "model", "claude-test", "content", List.of(block), "usage", usage)));
    }

    public Transcript call(String tool, Map<String, ?> input, String output, boolean failed) throws IOException {
        String callId = "toolu_" + records;
        reply("msg_" + UUID.randomUUID(), 20, Map.of("type", "tool_use", "id", callId, "name", tool, "input", input));
        return append(line(
                "user",
                Map.of(
                        "content",
                        List.of(Map.of(
                                "type",
                                "tool_result",
                                "tool_use_id",
                                callId,
                                "content",
                                output,
                                "is_error",
                                failed)))));
    }

    public Transcript bash(String command, String output) throws IOException {
        return call("Bash", Map.of("command", command), output, false);
    }

    public Transcript fails(String command, String output) throws IOException {
        return call("Bash", Map.of("command", command), "Exit code 1\n" + output, true);
    }

    public Transcript edit(Path path) throws IOException {
        return call(
                "Edit", Map.of("file_path", path.toString(), "old_string", "a", "new_string", "b"), "Updated.", false);
    }

    /** The next record, with its line end. */
    public String line(String type, Map<String, ?> message) {
        time = time.plusSeconds(1);
        return envelope.deepCopy()
                        .put("type", type)
                        .put("uuid", "record-" + ++records)
                        .put("timestamp", time.toString())
                        .set("message", Payloads.JSON.valueToTree(message))
                + "\n";
    }

    public Transcript append(String text) throws IOException {
        Files.createDirectories(file.getParent());
        Files.writeString(file, text, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        return this;
    }
}
