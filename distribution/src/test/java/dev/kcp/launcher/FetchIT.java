package dev.kcp.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import dev.kcp.harness.McpClient;
import dev.kcp.harness.Payloads;
import dev.kcp.harness.Sandbox;
import dev.kcp.harness.Site;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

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

    @RegisterExtension
    final Sandbox box = new Sandbox();

    @RegisterExtension
    final Site site = new Site();

    @RegisterExtension
    final Site other = new Site();

    @Test
    void aLongPageGivesAShortPreviewAndIsFoundWhole() throws Exception {
        String url = site.page(
                "/docs/guide",
                "<title>Guide</title><nav>Menu</nav><main><h1>Guide</h1>"
                        + "<p>The ferry sails at noon on most days.</p>".repeat(2_000)
                        + "<h2>Mooring</h2><p>Use a <a href=knots>bowline</a>.</p></main>");
        String preview = box.kcp("fetch", site.redirect("/old", "/docs/guide"), "-l", "guide")
                .ok();
        assertThat(preview)
                .hasSizeLessThan(4_000)
                .contains("Sections: Mooring", "source \"guide\"")
                .doesNotContain("bowline", "Menu");

        JsonNode hit = search("bowline").get(0);
        assertThat(hit.get("url").asText()).isEqualTo(url);
        assertThat(preview).contains("kcp show " + hit.get("id").asText());
        assertThat(box.kcp("fetch", site.url("/old#top"), "--print").ok())
                .startsWith("# Guide\n")
                .endsWith("Use a [bowline](" + site.url("/docs/knots") + ").\n");
        assertThat(site.requests).containsExactly("/old", "/docs/guide");
        assertThat(search("bowline")).hasSize(1);
    }

    @Test
    void aStalePageIsRevalidatedAndAChangedOneReplacesIt() throws Exception {
        String date = "Tue, 03 Mar 2026 10:00:00 GMT";
        String url = site.on("/a", exchange -> {
            boolean known = "W/\"1\"".equals(exchange.getRequestHeaders().getFirst("If-None-Match"))
                    && date.equals(exchange.getRequestHeaders().getFirst("If-Modified-Since"));
            Site.send(
                    exchange,
                    known ? 304 : 200,
                    (known ? "" : "anchor").getBytes(UTF_8),
                    "ETag",
                    "W/\"1\"",
                    "Last-Modified",
                    date);
        });
        assertThat(source("fetch", url, "--json")).isEqualTo("downloaded");
        box.kcp("daemon", "stop").ok();
        assertThat(source("fetch", url, "--json")).isEqualTo("cached");
        assertThat(source("fetch", url, "--json", "--force")).isEqualTo("downloaded");
        configure("cache_ttl_hours: 0");
        assertThat(source("fetch", url, "--json")).isEqualTo("revalidated");
        assertThat(search("anchor")).hasSize(1);

        site.page("/a", "<p>rudder");
        assertThat(box.kcp("fetch", url, "--print").ok()).isEqualTo("rudder\n");
        assertThat(search("anchor")).isEmpty();
    }

    @Test
    void textThatWasLeftOutIsStoredAndOutlastsTheCacheButNoStoreIsNeverCached() throws Exception {
        String html = "<article>" + "<p>The ferry sails at noon on most days.</p>".repeat(10)
                + "</article><div id=comments>" + "<p>Bicycles travel free on the late boat.</p>".repeat(20);
        String url = site.page("/news", html);
        String rest =
                box.kcp("fetch", url, "-l", "news", "--json").json().get("rest").asText();
        assertThat(box.kcp("fetch", url, "-l", "news").ok()).contains("(cached)", "left out", "kcp show " + rest);
        assertThat(search("bicycles").findValuesAsText("id")).containsOnly(rest);
        assertThat(box.kcp("show", rest).ok()).contains("Bicycles").doesNotContain("ferry");
        try (var client = new McpClient(box)) {
            client.initialize();
            assertThat(client.text("kcp_read_chunks", Map.of("label", "news"))).contains("ferry");
        }
        assertThat(box.kcp("fetch", url, "--print").err()).contains("were left out; they are in: kcp show ");

        site.on(
                "/news",
                exchange -> Site.send(exchange, 200, "gale".getBytes(UTF_8), "Cache-Control", "private, No-Store"));
        box.kcp("fetch", url, "--force").ok();
        assertThat(source("fetch", url, "--json")).isEqualTo("downloaded");
        assertThat(search("bicycles")).isEmpty();
    }

    @Test
    void compressedPagesForwardingPagesAndPdfsAreRead() throws Exception {
        site.on("/zipped", exchange -> gzip(exchange, "keel"));
        String moved = site.page("/moved", "<meta http-equiv=refresh content='0; URL=zipped'><p>Redirecting");
        assertThat(box.kcp("fetch", moved, "--print").ok()).isEqualTo("keel\n");
        String pdf = site.on("/tides", exchange -> Site.send(exchange, 200, PDF.getBytes(UTF_8)));
        assertThat(box.kcp("fetch", pdf, "--print").ok()).isEqualTo("## Page 1\n\nTide tables\n");
    }

    @Test
    void aPageThatCannotBeHadGetsOneLineAndIsNotIndexed() throws Exception {
        configure("max_mb: 1\n  timeout_seconds: 3");
        Map<String, String> causes = Map.of(
                site.url("/missing"),
                "HTTP 404",
                site.page("/empty", ""),
                "no readable text",
                site.page("/app", "<title>Harbour</title><div id=root></div><script src=a.js></script>"),
                "JavaScript",
                site.on("/bomb", exchange -> gzip(exchange, "harbour ".repeat(1_000_000))),
                "fetch.max_mb",
                site.on("/dropped", HttpExchange::close),
                "broke off",
                site.on("/silent", _ -> {}),
                "fetch.timeout_seconds",
                site.redirect("/loop", "/loop"),
                "over 10 redirects",
                site.redirect(
                        "/file", box.write("harbour.txt", "harbour").toUri().toString()),
                "other than an http",
                "harbour tides",
                "not an http or https URL");
        for (Map.Entry<String, String> cause : causes.entrySet()) {
            assertThat(box.kcp("fetch", cause.getKey()).refusal()).contains(cause.getKey(), cause.getValue());
        }
        assertThat(search("harbour")).isEmpty();
    }

    @Test
    void theCallersProxyIsUsedUnlessTheHostIsExempt() throws Exception {
        String url = site.page("/a", "<p>direct");
        other.on("/a", exchange -> {
            boolean signedIn =
                    "Basic bWU6cHc=".equals(exchange.getRequestHeaders().getFirst("Proxy-Authorization"));
            Site.send(
                    exchange,
                    signedIn ? 200 : 407,
                    "proxied".getBytes(UTF_8),
                    "Proxy-Authenticate",
                    "Basic realm=\"p\"");
        });
        box.kcp("daemon", "start").ok();
        box.environment.put("HTTP_PROXY", "http://me:pw@" + other.host());
        assertThat(box.kcp("fetch", url, "--print").ok()).isEqualTo("proxied\n");
        assertThat(other.requests).containsOnly(url);

        box.environment.put("CLAUDECODE", "1");
        assertThat(box.kcp("fetch", url).refusal()).contains("fetch.allow_private");
        box.environment.remove("CLAUDECODE");

        box.environment.put("no_proxy", "docs.example, 127.0.0.0/8");
        assertThat(box.kcp("fetch", url, "--print", "--force").ok()).isEqualTo("direct\n");
    }

    @Test
    void theModelReachesOnlyTheLocalHostsThatAreAllowedAlsoByRedirectOrFromTheCache() throws Exception {
        String inner = other.page("/inner", "<p>ballast");
        String door = site.redirect("/door", inner);
        String open = site.page("/open", "<p>gangway");
        box.kcp("fetch", door).ok();
        other.requests.clear();
        try (var client = new McpClient(box)) {
            client.initialize();
            assertThat(refusal(client, open)).contains("fetch.allow_private");
            configure("allow_private: ['" + site.host() + "']");
            assertThat(client.text("bpx_fetch_and_index", Map.of("url", open, "label", "open")))
                    .contains("gangway");
            assertThat(client.text("kcp_read_chunks", Map.of("label", "open"))).contains("gangway");
            assertThat(refusal(client, door)).contains(inner, "fetch.allow_private");
            assertThat(client.tools().findParents("name"))
                    .filteredOn(tool -> tool.get("name").asText().equals(TOOL))
                    .singleElement()
                    .satisfies(tool -> assertThat(tool.toString()).hasSizeLessThan(400));
        }
        box.environment.put("CLAUDE_CODE_SESSION_ID", "s1");
        assertThat(box.kcp("fetch", door).refusal()).contains("fetch.allow_private");
        assertThat(other.requests).isEmpty();
    }

    @Test
    void theModelKeepsToTheRulesForWebFetchOnEachHop() throws Exception {
        String denied = other.page("/a", "<p>ballast").replace("127.0.0.1", "localhost");
        configure("allow_private: [127.0.0.1, localhost]");
        Files.createDirectories(box.settings().getParent());
        Files.writeString(box.settings(), "{\"permissions\":{\"deny\":[\"WebFetch(domain:localhost)\"]}}");
        try (var client = new McpClient(box)) {
            client.initialize();
            assertThat(refusal(client, site.redirect("/door", denied))).contains("WebFetch(domain:localhost)");
            assertThat(other.requests).isEmpty();
            box.kcp("fetch", denied).ok();
            assertThat(refusal(client, denied)).contains("WebFetch(domain:localhost)");
        }
    }

    @Test
    void depthStaysOnTheSiteWithinRobotsTxtAndThePageLimit() throws Exception {
        site.page("/robots.txt", "User-agent: *\nDisallow: /private");
        String start = site.page(
                "/",
                "<nav><a href=a#x>a</a><a href=private>p</a><a href=out>o</a><a href=sly>s</a><a href=gone>g</a><a href="
                        + other.url("/") + ">x</a></nav><p>Start");
        site.page("/a", "<p>capstan <a href=b>b</a> <a href=/>up</a>");
        site.page("/b", "<p>windlass <a href=c>c</a>");
        site.redirect("/out", other.url("/"));
        site.redirect("/sly", "/private");

        assertThat(box.kcp("fetch", start, "--depth", "2").ok())
                .contains(site.url("/b"), "robots.txt forbids: 1", "Not fetched: " + site.url("/out"));
        assertThat(site.requests).containsExactly("/", "/robots.txt", "/a", "/out", "/sly", "/gone", "/b");
        assertThat(other.requests).isEmpty();
        assertThat(search("windlass").findValuesAsText("url")).containsExactly(site.url("/b"));

        configure("max_pages: 2");
        JsonNode bounded = box.kcp("fetch", start, "--depth", "2", "--json").json();
        assertThat(bounded.get("linked")).hasSize(1);
        assertThat(bounded.get("notes").toString()).contains("fetch.max_pages");

        site.on("/robots.txt", exchange -> Site.send(exchange, 503, new byte[0]));
        assertThat(box.kcp("fetch", start, "--depth", "1").ok()).contains("No links were followed");
    }

    @Test
    void aResultOfWebFetchIsIndexedAsASummaryBesideThePage() throws Exception {
        String url = site.page("/api", "<p>The endpoints are berth and cargo.");
        box.kcp("fetch", url).ok();
        for (String result : List.of("It has two endpoints.", "REDIRECT DETECTED: the endpoints moved")) {
            ObjectNode payload = Payloads.captured("PostToolUse-WebFetch").put("cwd", box.project.toString());
            payload.withObject("tool_input").put("url", url).put("prompt", "Count " + result.length());
            payload.withObject("tool_response").put("result", result);
            assertThat(box.hook(payload)).isEmpty();
        }
        assertThat(search("endpoints").findValuesAsText("title")).containsExactlyInAnyOrder(url, "Summary of " + url);
        assertThat(box.kcp("fetch", url, "--print").ok()).isEqualTo("The endpoints are berth and cargo.\n");
    }

    private JsonNode search(String words) throws Exception {
        return box.kcp("search", '"' + words + '"', "--in", "web", "--json").json();
    }

    private String source(String... command) throws Exception {
        return box.kcp(command).json().get("source").asText();
    }

    private void configure(String lines) throws IOException {
        Files.writeString(Files.createDirectories(box.kcpHome()).resolve("config.yaml"), "fetch:\n  " + lines + "\n");
    }

    private static String refusal(McpClient client, String url) throws IOException {
        JsonNode result = client.call(TOOL, Map.of("url", url));
        assertThat(result.findValue("isError").asBoolean()).isTrue();
        return result.findValue("text").asText();
    }

    private static void gzip(HttpExchange exchange, String text) throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (var out = new GZIPOutputStream(bytes)) {
            out.write(text.getBytes(UTF_8));
        }
        Site.send(exchange, 200, bytes.toByteArray(), "Content-Encoding", "gzip", "Content-Type", "text/plain");
    }
}
