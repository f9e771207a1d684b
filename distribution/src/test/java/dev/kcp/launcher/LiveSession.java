package dev.kcp.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.kcp.harness.Payloads;
import dev.kcp.harness.Sandbox;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** A {@code kcp mcp} of the installed version, every call of which must succeed. */
final class LiveSession implements AutoCloseable {
    private final Process server;

    LiveSession(Sandbox box) throws IOException {
        server = box.builder(List.of(box.installedLauncher().toString(), "mcp"))
                .redirectErrorStream(true)
                .start();
    }

    /** The version of the daemon that answers. */
    String version() throws IOException {
        Map<String, ?> client = Map.of("name", "test", "version", "1");
        return ask(
                        "initialize",
                        Map.of("protocolVersion", "2025-11-25", "capabilities", Map.of(), "clientInfo", client))
                .at("/serverInfo/version")
                .asText();
    }

    String call(String tool, Object arguments) throws IOException {
        JsonNode result = ask("tools/call", Map.of("name", tool, "arguments", arguments));
        assertThat(result.path("isError").asBoolean(true)).as("%s", result).isFalse();
        return result.at("/content/0/text").asText();
    }

    private JsonNode ask(String method, Object parameters) throws IOException {
        Map<String, ?> request = Map.of("jsonrpc", "2.0", "id", 1, "method", method, "params", parameters);
        server.outputWriter(UTF_8)
                .append(Payloads.JSON.writeValueAsString(request))
                .append('\n')
                .flush();
        return Payloads.JSON.readTree(server.inputReader(UTF_8).readLine()).path("result");
    }

    @Override
    public void close() throws IOException {
        server.outputWriter(UTF_8).close();
        assertThat(server.onExit()).succeedsWithin(Duration.ofMinutes(1));
    }
}
