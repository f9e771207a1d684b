package dev.kcp.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.BufferedReader;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Talks to {@code kcp mcp} as Claude Code does. */
public final class McpClient implements AutoCloseable {
    public final List<String> notifications = new ArrayList<>();

    private final Process process;
    private final BufferedReader replies;
    private int lastId;

    public McpClient(Sandbox sandbox) throws IOException {
        this(sandbox, Sandbox.command("mcp"));
    }

    /** For another server than kcp. */
    public McpClient(Sandbox sandbox, List<String> command) throws IOException {
        process = sandbox.builder(command)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        replies = process.inputReader(UTF_8);
    }

    public long pid() {
        return process.pid();
    }

    public JsonNode initialize() throws IOException {
        return initialize("test");
    }

    public JsonNode initialize(String clientName) throws IOException {
        return request("initialize", Payloads.JSON.readTree("""
                {"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": {"name": "%s", "version": "1"}}""".formatted(clientName)))
                .get("result");
    }

    public JsonNode request(String method, JsonNode parameters) throws IOException {
        JsonNode reply = Payloads.JSON.readTree(exchange(line(method, parameters)));
        while (reply.has("method")) {
            notifications.add(reply.get("method").asText());
            reply = Payloads.JSON.readTree(replies.readLine());
        }
        assertThat(reply.get("id").asInt()).isEqualTo(lastId);
        return reply;
    }

    /** Waits for a message that answers no request, and returns its method. */
    public String nextNotification() throws IOException {
        return Payloads.JSON.readTree(replies.readLine()).get("method").asText();
    }

    public JsonNode tools() throws IOException {
        return request("tools/list", Payloads.JSON.createObjectNode()).at("/result/tools");
    }

    /** The result of a tool call. */
    public JsonNode call(String tool, Map<String, ?> arguments) throws IOException {
        return request("tools/call", Payloads.JSON.valueToTree(Map.of("name", tool, "arguments", arguments)))
                .get("result");
    }

    public String text(String tool, Map<String, ?> arguments) throws IOException {
        return call(tool, arguments).at("/content/0/text").asText();
    }

    /** The reply of an {@code mcp_tool} hook. */
    public JsonNode hook(JsonNode payload) throws IOException {
        return Payloads.JSON.readTree(request("tools/call", hookCall(payload))
                .at("/result/content/0/text")
                .asText());
    }

    /** A hook's request, ready for {@link #exchange}. */
    public byte[] hookLine(JsonNode payload) {
        return line("tools/call", hookCall(payload));
    }

    /** Sends a line and returns the next that comes back. */
    public String exchange(byte[] line) throws IOException {
        process.getOutputStream().write(line);
        process.getOutputStream().flush();
        return replies.readLine();
    }

    private byte[] line(String method, JsonNode parameters) {
        return (Payloads.JSON
                                .createObjectNode()
                                .put("method", method)
                                .<ObjectNode>set("params", parameters)
                                .put("jsonrpc", "2.0")
                                .put("id", ++lastId)
                        + "\n")
                .getBytes(UTF_8);
    }

    /** The client sends every field as a string. */
    private static JsonNode hookCall(JsonNode payload) {
        ObjectNode call = Payloads.JSON.createObjectNode().put("name", "kcp_hook");
        ObjectNode arguments = call.putObject("arguments");
        payload.forEachEntry(
                (name, value) -> arguments.put(name, value.isTextual() ? value.textValue() : value.toString()));
        return call;
    }

    @Override
    public void close() throws IOException {
        process.getOutputStream().close();
        assertThat(process.onExit()).succeedsWithin(Duration.ofSeconds(60));
    }
}
