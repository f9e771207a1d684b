package dev.kcp.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.kcp.harness.Databases;
import dev.kcp.harness.EarlierRelease;
import dev.kcp.harness.McpClient;
import dev.kcp.harness.Sandbox;
import dev.kcp.harness.Stored;
import dev.kcp.harness.Transcript;
import java.nio.file.Files;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** What a release wrote, and a plugin built against its API, work in this build. {@code record-release} made the data. */
@ParameterizedClass
@ValueSource(strings = "0.1.0")
class EarlierReleasesIT {
    private static final String SHOP = "/tmp/kcp-v1/shop";
    private static final String LIVE_SESSION = "55555555-0000-4000-8000-000000000000";
    private static final Duration TIMEOUT = Duration.ofMinutes(1);

    @RegisterExtension
    final Sandbox box = new Sandbox();

    @Parameter
    String version;

    @Test
    void itsHomeOpensWhole() throws Exception {
        var release = new EarlierRelease(version, box);
        release.unpackHome();
        assertWhole(release);
    }

    @Test
    void itsBackupIsRestoredWhole() throws Exception {
        var release = new EarlierRelease(version, box);
        release.unpackTranscripts();
        box.kcp("restore", release.backup().toString()).ok();
        assertWhole(release);
    }

    @Test
    void itsPluginJarRunsOnTheRowsThatItWrote() throws Exception {
        var release = new EarlierRelease(version, box);
        release.unpackHome();
        kcp("plugins", "install", release.pluginJar().toString());
        assertThat(box.pipe("heartbeat 1\n".repeat(50) + "done\n", "filter", "--command", "./job.sh")
                        .ok())
                .startsWith("[kcp: 50 lines not shown]\ndone\n");
        try (var mcp = new McpClient(box)) {
            assertThat(mcp.text("example_note", Map.of("text", "Rotate the keys")))
                    .isEqualTo("Saved as note2.");
        }
        await("its job")
                .atMost(TIMEOUT)
                .untilAsserted(
                        () -> assertThat(kcp("search", "keys", "--in", "notes")).startsWith("note2"));
        assertThat(kcp("search", "mentgate", "--in", "notes"))
                .as("its retriever")
                .startsWith("note1");

        Files.writeString(
                Files.createDirectory(box.home.resolve(".example-chat")).resolve("c.jsonl"), """
                {"chat": "chat-1", "id": "1", "folder": "/sea", "role": "user", "text": "Feed the narwhals"}
                """);
        Files.writeString(box.project.resolve("ops.txt"), "The pager rings at dawn\n");
        String settings = "example:\n  team: " + box.project + "\n  embedder: true\n  catalog: true\n";
        box.write("config.yaml", settings);
        kcp("scan");
        assertThat(kcp("search", "pager", "--team")).contains("notes-of-ops");
        assertThat(kcp("embed-backfill")).contains("example-trigrams-1");
        box.shown("git log --all", "heartbeat 2\n".repeat(200));
        assertThat(kcp("stats")).contains("Notes: 2").containsPattern("\n +git +1 ");

        box.write("config.yaml", settings + "  store: true\n");
        assertThat(kcp("search", "narwhals")).as("its reader and its store").contains("chat-1");
        assertThat(box.kcp("doctor").out()).contains("example.embedder has no effect");
        kcp("forget", "--text", "Rotate the keys");
        assertThat(kcp("show", "note2")).doesNotContain("Rotate");
        assertThat(kcp("plugins", "list")).containsPattern("example .* running\n");
    }

    private void assertWhole(EarlierRelease release) throws Exception {
        // The transcripts of what was forgotten are still there, and a new one has the forgotten word.
        new Transcript(box, "new", box.project).prompt("Reboot Zanzibarite for the gannet");
        kcp("scan");
        try (var mcp = new McpClient(box)) {
            assertSessions(mcp);
            assertOriginals(mcp, release.originals());
            assertThat(mcp.text("kcp_knowledge_links", Map.of("file", "Refunds")))
                    .contains("-> Work/Postage.md", "<- Work/Postage.md");
            assertThat(mcp.text("kcp_knowledge_search", Map.of("query", "lyrebird", "filter", "tag:policy")))
                    .contains("A lyrebird may be returned.");
            assertThat(mcp.text("kcp_hint", Map.of("command", "shipit"))).contains("Ships the magpie release");
            assertThat(search(mcp, "gannet")).contains("Reboot [forgotten] for the gannet");
        }
        assertThat(kcp("context-status", "--session", LIVE_SESSION)).contains("9 tool calls", "./build.sh kestrel");
        assertThat(kcp("stats")).contains("6 tool results in 1 session", "45,580", "2 at first use");
        assertThat(kcp("replay")).startsWith("kcp would have").contains("archived session");
        assertThat(kcp("config", "get", "filter.max_chars")).isEqualTo("3000\n");
        assertThat(kcp("manifest", "reset")).as("a tuned cap").contains("docker-build");
        assertThat(box.kcpHome().resolve("suppress.txt")).hasContent("terraform");
        // The site is long gone, so only the cache can answer.
        assertThat(kcp("fetch", release.originals().at("/page/url").asText())).contains("cassowary");

        kcp("daemon", "stop");
        assertThat(Stored.tracesOf(box, "zanzibarite", "quokka", "wombat")).isEmpty();
        Databases.assertSound(box);
    }

    /** Their transcripts are gone. */
    private void assertSessions(McpClient mcp) throws Exception {
        assertThat(mcp.text("kcp_memory_session_detail", Map.of("session_id", "11111111", "full", true)))
                .contains(
                        "Günther saw it on host [forgotten].",
                        "error: coupon table is missing",
                        "The coupon is now kept until checkout.",
                        "Bash 3",
                        "The ledger rounds each line",
                        "a1b2c3d");
        assertThat(search(mcp, "pelican")).contains("11111111");
        assertThat(mcp.text("kcp_memory_subagent_search", Map.of("query", "heron")))
                .contains("a1b2c3d");
        assertThat(mcp.text("kcp_memory_list", Map.of("project", SHOP)))
                .as("with the session of the folder that was relinked")
                .contains("11111111", "22222222");
        assertThat(mcp.text("kcp_memory_events_search", Map.of("query", "kestrel")))
                .contains("./build.sh kestrel");
        assertThat(kcp("history", "Basket.java")).contains("11111111");
    }

    /** The notes and one cut are far older than the retention period. Once the cut has expired, the notes must be left. */
    private void assertOriginals(McpClient mcp, JsonNode originals) throws Exception {
        await("the old cut's expiry")
                .atMost(TIMEOUT)
                .until(() -> mcp.call(
                                "kcp_show",
                                Map.of("id", originals.at("/old cut/id").asText()))
                        .path("isError")
                        .asBoolean());
        Map<String, String> words = Map.of(
                "note", "albatross",
                "code note", "puffin",
                "cut", "kestrel",
                "command", "osprey",
                "file", "toucan",
                "page", "cassowary");
        for (Map.Entry<String, String> word : words.entrySet()) {
            JsonNode original = originals.get(word.getKey());
            String id = original.get("id").asText();
            assertThat(kcp("show", id).strip())
                    .isEqualTo(original.get("text").asText().strip());
            assertThat(search(mcp, word.getValue())).contains(id);
        }
        assertThat(search(mcp, "cormorant")).as("a note's replaced version").doesNotContain("outdated draft");
    }

    private static String search(McpClient mcp, String word) throws Exception {
        return mcp.text("kcp_search", Map.of("query", word));
    }

    private String kcp(String... words) throws Exception {
        return box.kcp(words).ok();
    }
}
