package dev.kcp.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kcp.harness.McpClient;
import dev.kcp.harness.Payloads;
import dev.kcp.harness.Sandbox;
import dev.kcp.testkit.FakeSite;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Checks fetching with the packed libraries, the real index and the agent's rules. The tests share a daemon. */
@Execution(ExecutionMode.SAME_THREAD)
class FetchIT {
    private static final String TOOL = "kcp_fetch_and_index";
    static final String PDF = """
            %PDF-1.4
            1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
            2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj
            3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 300 300]/Contents 4 0 R
            /Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>> endobj
            4 0 obj <</Length 43>> stream
            BT /F 12 Tf 20 200 Td (Tide tables) Tj ET
            endstream endobj
            trailer <</Root 1 0 R>>
            %%EOF
            """;

    @AutoClose
    private static final Sandbox box = new Sandbox();

    @AutoClose
    final FakeSite site = new FakeSite();

    @AutoClose
    final FakeSite other = new FakeSite();

    private final Map<String, String> usualEnvironment = Map.copyOf(box.environment);

    @AfterEach
    void restoreDefaults() throws IOException {
        box.environment.keySet().retainAll(usualEnvironment.keySet());
        Files.deleteIfExists(box.kcpHome().resolve("config.yaml"));
        Files.deleteIfExists(box.settings());
    }

    @Test
    void aPageIsStoredWithItsRestAndStaysCachedAcrossARestart() throws Exception {
        String url = site.page(
                "/news",
                "<article>" + "<p>The ferry sails at noon on most days.</p>".repeat(10) + "</article><div id=comments>"
                        + "<p>Bicycles travel free on the late boat.</p>".repeat(20));

        JsonNode fetched = box.kcp("fetch", url, "-l", "news", "--json").json();

        assertThat(fetched.get("source").asText()).isEqualTo("downloaded");
        assertThat(search("bicycles").findValuesAsText("id"))
                .containsOnly(fetched.get("rest").asText());
        assertThat(search("ferry").findValuesAsText("url")).containsExactly(url);
        assertThat(box.kcp("read-chunks", "news").ok()).contains("ferry");

        box.kcp("daemon", "stop").ok();
        assertThat(box.kcp("fetch", url, "--print").err()).contains("were left out; they are in: kcp show ");
        assertThat(site.requests()).containsExactly("/news");
    }

    @Test
    void aPdfIsReadAndAFailureGetsOneLine() throws Exception {
        String pdf = site.on("/tides", exchange -> FakeSite.send(exchange, 200, PDF.getBytes(UTF_8)));

        assertThat(box.kcp("fetch", pdf, "--print").ok()).isEqualTo("## Page 1\n\nTide tables\n");
        assertThat(box.kcp("fetch", site.url("/missing")).refusal()).contains(site.url("/missing"), "HTTP 404");
    }

    @Test
    void theCallersVariablesNameTheProxyAndTellAnAgentFromAPerson() throws Exception {
        String url = site.page("/a", "<p>direct");
        other.page("/a", "<p>proxied");
        box.daemon();
        box.environment.put("HTTP_PROXY", "http://" + other.host());

        assertThat(box.kcp("fetch", url, "--print").ok()).isEqualTo("proxied\n");

        for (String variable : List.of("CLAUDECODE", "CLAUDE_CODE_SESSION_ID")) {
            box.environment.put(variable, "1");
            assertThat(box.kcp("fetch", url).refusal()).contains("fetch.allow_private");
            box.environment.remove(variable);
        }
        assertThat(other.requests()).containsExactly(url);
    }

    @Test
    void theModelKeepsToTheAllowedHostsAndToItsRulesOnEachHop() throws Exception {
        String open = site.page("/open", "<p>gangway");
        String denied = other.page("/a", "<p>ballast").replace("127.0.0.1", "localhost");

        try (var client = new McpClient(box)) {
            client.initialize();
            assertThat(refusal(client, open)).contains("fetch.allow_private");

            box.write("config.yaml", "fetch:\n  allow_private: [127.0.0.1, localhost]\n");
            assertThat(client.text("bpx_fetch_and_index", Map.of("url", open, "label", "open")))
                    .contains("gangway");
            assertThat(client.text("kcp_read_chunks", Map.of("label", "open"))).contains("gangway");

            Files.createDirectories(box.settings().getParent());
            Files.writeString(box.settings(), "{\"permissions\":{\"deny\":[\"WebFetch(domain:localhost)\"]}}");
            assertThat(refusal(client, site.redirect("/door", denied))).contains("WebFetch(domain:localhost)");
            assertThat(other.requests()).isEmpty();
            box.kcp("fetch", denied).ok();
            assertThat(refusal(client, denied)).contains("WebFetch(domain:localhost)");

            assertThat(client.tools().findParents("name"))
                    .filteredOn(tool -> tool.get("name").asText().equals(TOOL))
                    .singleElement()
                    .satisfies(tool -> assertThat(tool.toString()).hasSizeLessThan(400));
        }
    }

    @Test
    void aResultOfWebFetchIsIndexedAsASummary() throws Exception {
        String url = site.url("/api");
        ObjectNode payload = Payloads.captured("PostToolUse-WebFetch").put("cwd", box.project.toString());
        payload.withObject("tool_input").put("url", url).put("prompt", "Count them");
        payload.withObject("tool_response").put("result", "It has two endpoints.");

        assertThat(box.hook(payload)).isEmpty();

        assertThat(search("endpoints").findValuesAsText("title")).containsExactly("Summary of " + url);
    }

    private static JsonNode search(String words) throws Exception {
        return box.kcp("search", '"' + words + '"', "--in", "web", "--json").json();
    }

    private static String refusal(McpClient client, String url) throws IOException {
        JsonNode result = client.call(TOOL, Map.of("url", url));
        assertThat(result.findValue("isError").asBoolean()).isTrue();
        return result.findValue("text").asText();
    }
}
