package dev.kcp.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.kcp.harness.McpClient;
import dev.kcp.harness.Payloads;
import dev.kcp.harness.Sandbox;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class McpIT {
    @RegisterExtension
    final Sandbox box = new Sandbox();

    @Test
    void aSandboxedAgentGetsOnlyTheToolsThatKeepToTheStores() throws Exception {
        Path marker = box.project.resolve("ran");
        for (Map.Entry<List<String>, String> client : Map.of(
                        Sandbox.command("mcp", "--agent", "gemini"), "test",
                        Sandbox.command("mcp", "--agent=unknown"), "test",
                        Sandbox.command("mcp"), "codex-mcp-client")
                .entrySet()) {
            try (var mcp = new McpClient(box, client.getKey())) {
                assertThat(mcp.initialize(client.getValue()).get("instructions").asText())
                        .doesNotContain("kcp_execute");
                assertThat(listed(mcp))
                        .contains("kcp_search", "kcp_show", "kcp_memory_search")
                        .noneMatch(name -> name.matches(".*(execute|fetch|index).*"));
                for (String tool : List.of("kcp_execute", "bpx_execute")) {
                    JsonNode reply = mcp.request(
                            "tools/call",
                            Payloads.JSON.valueToTree(
                                    Map.of("name", tool, "arguments", Map.of("command", "touch " + marker))));
                    assertThat(reply.at("/error/message").asText()).contains(tool);
                }
            }
        }
        assertThat(marker).doesNotExist();
        try (var mcp = new McpClient(box)) {
            mcp.initialize();
            assertThat(listed(mcp)).contains("kcp_execute");
        }
    }

    @Test
    void listsItsToolsButNotTheHookAndAlwaysLoadsShow() throws Exception {
        try (var mcp = new McpClient(box)) {
            assertThat(mcp.request("server/discover", Payloads.JSON.createObjectNode())
                            .at("/error/code")
                            .asInt())
                    .isEqualTo(-32601);
            assertThat(mcp.initialize().get("instructions").asText())
                    .contains("kcp_search")
                    .hasSizeLessThan(250);
            JsonNode tools = mcp.tools();
            List<String> approved = Files.readAllLines(Sandbox.APP.resolve("libexec/read-only-tools"));
            assertThat(tools)
                    .filteredOn(tool -> tool.at("/annotations/readOnlyHint").asBoolean())
                    .map(tool -> tool.get("name").asText())
                    .as("just those that only read are pre-approved")
                    .isSubsetOf(approved);
            assertThat(annotations(tools, "kcp_memory_search")).isEqualTo("readOnly");
            assertThat(annotations(tools, "kcp_execute")).isEqualTo("destructive openWorld");
            assertThat(annotations(tools, "kcp_fetch_and_index")).isEqualTo("openWorld");
            assertThat(annotations(tools, "kcp_knowledge_remove")).isEqualTo("destructive idempotent");
            assertThat(tools.toString()).hasSizeLessThanOrEqualTo(12_000).doesNotContain("kcp_hook", "bpx_");
            assertThat(tools.at("/0/_meta").get("anthropic/alwaysLoad").asBoolean())
                    .isTrue();
            assertThat(box.kcp("stats", "--json").json().get("added_chars").asInt())
                    .as("the descriptions are a cost")
                    .isPositive();

            Files.createDirectories(box.home.resolve(".local/share/bpcontext/content"));
            assertThat(box.kcp("import").ok()).contains("mcp.list_aliases is now true");
            assertThat(listed(mcp)).contains("kcp_execute", "bpx_execute", "bpx_search");
            assertThat(mcp.tools())
                    .filteredOn(tool -> tool.at("/annotations/readOnlyHint").asBoolean())
                    .map(tool -> tool.get("name").asText())
                    .as("an old name is pre-approved just if its tool is")
                    .containsExactlyInAnyOrderElementsOf(approved);

            box.write("config.yaml", "general:\n  head_ratio: 0.5\n");
            assertThat(box.kcp("config", "show").err()).contains("config.yaml:2", "name for 'capture.head_ratio'");
            assertThat(box.kcp("config", "set", "cleanup.stale_db_days", "30").refusal())
                    .contains("originals.retention_days");
        }
    }

    @Test
    void theInstructionsNameOnlyToolsThatExistAlsoWithEveryCapabilityOff() throws Exception {
        try (var mcp = new McpClient(box)) {
            assertThat(toolsInInstructions(mcp)).hasSizeGreaterThan(2).isSubsetOf(listed(mcp));

            List<String> capabilities = box.kcp("plugins", "list", "--json")
                    .json()
                    .valueStream()
                    .map(plugin -> plugin.get("id").asText())
                    .filter(id -> !id.equals("claude-code"))
                    .toList();
            box.write("config.yaml", "plugins:\n  disabled: " + capabilities + "\n");

            assertThat(toolsInInstructions(mcp)).containsExactly("kcp_search");
            assertThat(listed(mcp)).containsExactlyInAnyOrder("kcp_show", "kcp_search");
        }
    }

    @Test
    void aClientWhoseHooksWaitIsConnectedWithoutTheDaemonAndToldOfTheToolsLater() throws Exception {
        box.environment.put("KCP_CARRIES_HOOKS", "1");
        Path run = Files.createDirectories(box.kcpHome().resolve("run"));
        try (var daemon = FileChannel.open(
                        run.resolve("daemon.lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
                var mcp = new McpClient(box)) {
            try (FileLock _ = daemon.lock()) {
                assertThat(mcp.initialize().at("/serverInfo/name").asText()).isEqualTo("kcp");
                assertThat(mcp.tools()).isEmpty();
            }
            assertThat(mcp.nextNotification()).isEqualTo("notifications/tools/list_changed");
            assertThat(mcp.tools().findValuesAsText("name")).contains("kcp_search");
        }
    }

    @Test
    void showReturnsALongOriginalInPagesAndRefusesBadArgumentsInOneLine() throws Exception {
        String log = Payloads.build(12_000);
        box.kcp("plugins", "list").ok();
        try (var mcp = new McpClient(box)) {
            String id = Payloads.idIn(
                    mcp.hook(Payloads.success(box.project, "./build.sh", log)).toString());
            String first = mcp.text("kcp_show", Map.of("id", id));
            int offset = first.lastIndexOf("\n[kcp: ");
            assertThat(first).endsWith("from offset " + offset + "]");
            assertThat(first.substring(0, offset) + mcp.text("kcp_show", Map.of("id", id, "offset", offset)))
                    .isEqualTo(log);
            assertThat(mcp.text("kcp_search", Map.of("query", "unit 11999"))).contains(id, "11999: ");

            for (Map<String, ?> bad : List.<Map<String, ?>>of(
                    Map.of(),
                    Map.of("id", "o0"),
                    Map.of("id", id, "grep", "("),
                    Map.of("id", id, "line", "1"),
                    Map.of("id", List.of(1)))) {
                JsonNode result = mcp.call("kcp_show", bad);
                assertThat(result.get("isError").asBoolean()).isTrue();
                assertThat(result.at("/content/0/text").asText())
                        .hasLineCount(1)
                        .doesNotContain("Exception");
            }
            protocolErrorsHaveTheirCodes(mcp);
        }
    }

    private static void protocolErrorsHaveTheirCodes(McpClient mcp) throws IOException {
        String cases = """
                -32700 not json
                -32700 {"jsonrpc":"2.0","id":1,"method":"ping"} more
                -32600 []
                -32600 {"id":1,"method":"ping"}
                -32600 {"jsonrpc":"2.0","id":1}
                -32600 {"jsonrpc":"2.0","id":1,"method":7}
                -32600 {"jsonrpc":"2.0","id":null,"method":"ping"}
                -32600 {"jsonrpc":"2.0","id":1.5,"method":"ping"}
                -32601 {"jsonrpc":"2.0","id":"a","method":"resources/list"}
                -32602 {"jsonrpc":"2.0","id":1,"method":"initialize"}
                -32602 {"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"1","clientInfo":[]}}
                -32602 {"jsonrpc":"2.0","id":1,"method":"tools/list","params":{"cursor":"next"}}
                -32602 {"jsonrpc":"2.0","id":1,"method":"tools/call"}
                -32602 {"jsonrpc":"2.0","id":1,"method":"tools/call","params":[]}
                -32602 {"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"absent"}}
                -32602 {"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"kcp_show","arguments":"o1"}}
                """;
        String unanswered = """
                {"jsonrpc":"2.0","method":"tools/call","params":{"name":"absent"}}
                {"jsonrpc":"2.0","id":1,"result":{}}
                \r
                """;
        for (String line : cases.lines().toList()) {
            String[] parts = line.split(" ", 2);
            assertThat(mcp.exchange((unanswered + parts[1] + "\n").getBytes(UTF_8)))
                    .as(line)
                    .contains("\"code\":" + parts[0])
                    .doesNotContainPattern("Exception|java\\.|jackson|McpSchema");
        }
    }

    @Test
    void outlivesTheDaemonAndStartsTheNext() throws Exception {
        try (var mcp = new McpClient(box)) {
            mcp.initialize();
            String id = Payloads.idIn(mcp.hook(Payloads.success(box.project, "./build.sh", Payloads.build(900)))
                    .toString());
            ProcessHandle daemon = box.daemon();
            daemon.destroyForcibly();
            await().atMost(Duration.ofSeconds(30))
                    .untilAsserted(() -> assertThat(
                                    mcp.hook(Payloads.success(box.project, "./build.sh", Payloads.build(901)))
                                            .toString())
                            .contains("901 lines"));
            assertThat(mcp.text("kcp_show", Map.of("id", id))).isEqualTo(Payloads.build(900));
            assertThat(box.daemon().pid()).isNotEqualTo(daemon.pid());
        }
    }

    @Test
    void answersByItselfWhileThereIsNoDaemonAndOffersTheToolsOnceThereIs() throws Exception {
        Path obstacle = Files.createFile(box.kcpHome());
        try (var mcp = new McpClient(box)) {
            assertThat(mcp.initialize().get("protocolVersion").asText()).isEqualTo("2025-11-25");
            assertThat(mcp.tools()).isEmpty();
            assertThat(mcp.hook(Payloads.success(box.project, "./build.sh", Payloads.build(900))))
                    .isEmpty();

            Files.delete(obstacle);
            box.daemon();
            mcp.hook(Payloads.captured("Stop"));
            assertThat(mcp.tools()).isNotEmpty();
            assertThat(mcp.notifications).containsExactly("notifications/tools/list_changed");
        }
    }

    private static List<String> toolsInInstructions(McpClient mcp) throws IOException {
        return Pattern.compile("\\b(kcp|bpx)_\\w+")
                .matcher(mcp.initialize().get("instructions").asText())
                .results()
                .map(name -> name.group())
                .distinct()
                .toList();
    }

    /** The hints that are true of a tool. */
    private static String annotations(JsonNode tools, String name) {
        JsonNode annotations = tools.valueStream()
                .filter(tool -> tool.get("name").asText().equals(name))
                .findFirst()
                .orElseThrow()
                .get("annotations");
        return Stream.of("readOnly", "destructive", "idempotent", "openWorld")
                .filter(hint -> annotations.path(hint + "Hint").asBoolean())
                .collect(Collectors.joining(" "));
    }

    private static List<String> listed(McpClient mcp) throws IOException {
        return mcp.tools().valueStream().map(tool -> tool.get("name").asText()).toList();
    }
}
