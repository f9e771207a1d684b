package dev.kcp.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.databind.JsonNode;
import dev.kcp.harness.Payloads;
import dev.kcp.harness.Sandbox;
import dev.kcp.harness.Transcript;
import dev.kcp.testkit.FakeSite;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Every MCP tool, through the protocol's own TypeScript client, which checks each reply against the schema. */
@Tag("e2e")
class OfficialClientIT {
    private static final Path DRIVER = Path.of("src/test/tools/call-tools.cjs").toAbsolutePath();

    @RegisterExtension
    final Sandbox box = new Sandbox();

    @AutoClose
    final FakeSite site = new FakeSite();

    record Call(
            String name,
            Map<String, ?> arguments,
            @JsonIgnore String expected) {}

    @Test
    void itListsAndCallsEveryTool() throws Exception {
        List<Call> calls = calls();
        String modules = System.getenv("NODE_PATH");
        assertThat(modules).as("NODE_PATH, which 'make test-e2e' sets").isNotBlank();

        JsonNode report = box.run(
                        Payloads.JSON.writeValueAsBytes(calls),
                        List.of(
                                "env",
                                "NODE_PATH=" + modules,
                                "node",
                                DRIVER.toString(),
                                Sandbox.LAUNCHER.toString(),
                                "mcp"))
                .json();

        assertThat(report.get("errors")).isEmpty();
        assertThat(report.get("tools").toString()).hasSizeLessThanOrEqualTo(12_000);
        assertThat(report.get("tools")
                        .valueStream()
                        .map(tool -> tool.get("name").asText()))
                .containsExactlyInAnyOrderElementsOf(
                        calls.stream().map(Call::name).toList());
        for (int n = 0; n < calls.size(); n++) {
            JsonNode result = report.get("results").get(n);
            assertThat(result.at("/content/0/text").asText())
                    .as(calls.get(n).name())
                    .contains(calls.get(n).expected());
            assertThat(result.path("isError").asBoolean()).as("%s", result).isFalse();
        }
    }

    /** One for each tool, and what they need. */
    private List<Call> calls() throws Exception {
        Path vault = Files.createDirectory(box.root.resolve("vault"));
        Files.writeString(vault.resolve("Lynx.md"), "The lynx hunts the [[Hare]].\n");
        Files.writeString(vault.resolve("Hare.md"), "The hare runs.\n");
        Files.writeString(box.project.resolve("otter.md"), "The otter swims.\n");
        box.write(
                "config.yaml",
                "fetch:\n  allow_private: [\"%s\"]\nintegration:\n  vault_path: %s\n".formatted(site.host(), vault));
        String page = site.page(
                "/heron",
                "<title>Heron</title><main><p>The heron stands in the river, and waits for a fish to pass.</p></main>");
        var session = new Transcript(box, "birds", box.project)
                .prompt("Count the puffins")
                .answer("There are nine.");
        session.subagent("a1b2c3").prompt("Count the terns").answer("There are two.");
        box.kcp("scan").ok();
        String id = Payloads.idIn(box.shown("sh gannet.sh", Payloads.build(900)));
        return List.of(
                new Call(
                        "kcp_show",
                        Map.of("id", id, "lines", "1-2"),
                        Payloads.build(900).lines().findFirst().orElseThrow()),
                new Call("kcp_execute", Map.of("command", "echo $((6 * 7))", "label", "answer"), "42"),
                new Call("kcp_execute_file", Map.of("path", "otter.md"), "The otter swims."),
                new Call(
                        "kcp_batch_execute",
                        Map.of(
                                "commands",
                                List.of(Map.of("label", "voles", "command", "echo vole $((2 + 3))")),
                                "queries",
                                List.of("vole")),
                        "vole 5"),
                new Call("kcp_index", Map.of("label", "badgers", "content", "The badger digs."), "badgers"),
                new Call("kcp_index_dir", Map.of("path", "."), "1 file"),
                new Call("kcp_fetch_and_index", Map.of("url", page), "The heron stands"),
                new Call("kcp_read_chunks", Map.of("label", "badgers"), "The badger digs."),
                new Call("kcp_sources", Map.of(), "badgers"),
                new Call("kcp_search", Map.of("queries", List.of("heron")), "waits for a fish"),
                new Call("kcp_stats", Map.of(), "4 captures and 1 web page"),
                new Call("kcp_context_status", Map.of(), "tokens"),
                new Call("kcp_knowledge_add", Map.of("path", vault.toString(), "label", "notes"), "notes"),
                new Call("kcp_knowledge_sync", Map.of(), "notes"),
                new Call("kcp_knowledge_status", Map.of(), "2 files"),
                new Call("kcp_knowledge_search", Map.of("query", "lynx"), "Lynx.md"),
                new Call("kcp_knowledge_links", Map.of("file", "Lynx"), "Hare.md"),
                new Call("kcp_promote", Map.of("query", "badger", "name", "Badgers", "project", "zoo"), "Badgers.md"),
                new Call("kcp_knowledge_remove", Map.of("label", "notes"), "notes"),
                new Call("kcp_memory_search", Map.of("query", "puffins"), session.key()),
                new Call("kcp_memory_subagent_search", Map.of("query", "terns"), "Count the terns"),
                new Call("kcp_memory_events_search", Map.of("query", "gannet"), "sh gannet.sh"),
                new Call("kcp_memory_list", Map.of(), "Count the puffins"),
                new Call("kcp_memory_session_detail", Map.of("session_id", session.id), "There are nine."),
                new Call("kcp_memory_session_tree", Map.of("session_id", session.id), "Count the terns"),
                new Call("kcp_memory_project_context", Map.of(), "Count the puffins"),
                new Call("kcp_remember", Map.of("text", "Auks nest in May."), "by an agent"),
                new Call("kcp_memory_why", Map.of("file", "Puffin.java"), "No stored edit"),
                new Call("kcp_memory_stats", Map.of(), "session"),
                new Call("kcp_memory_analyze", Map.of(), "manifest"),
                new Call("kcp_hint", Map.of("command", "git log"), "--oneline"));
    }
}
