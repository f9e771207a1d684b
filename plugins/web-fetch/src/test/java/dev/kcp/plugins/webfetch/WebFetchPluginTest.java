package dev.kcp.plugins.webfetch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import dev.kcp.api.hook.Session;
import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.search.Hit;
import dev.kcp.api.search.Query;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.api.tool.Caller;
import dev.kcp.api.tool.Reply;
import dev.kcp.plugins.webfetch.WebFetchPlugin.Call;
import dev.kcp.plugins.webfetch.WebFetchPlugin.Command;
import dev.kcp.testkit.Events;
import dev.kcp.testkit.FakeContext;
import dev.kcp.testkit.FakeSite;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class WebFetchPluginTest {
    private static final String TOOL = "kcp_fetch_and_index";

    @AutoClose
    final FakeContext kcp = new FakeContext().start(new WebFetchPlugin());

    @AutoClose
    final FakeSite site = new FakeSite();

    @AutoClose
    final FakeSite other = new FakeSite();

    private final Map<String, String> environment = new HashMap<>();

    @Test
    void aLongPageGivesAShortPreviewAndIsFoundWhole() {
        String url = site.page(
                "/docs/guide",
                "<title>Guide</title><nav>Menu</nav><main><h1>Guide</h1>"
                        + "<p>The ferry sails at noon on most days.</p>".repeat(2_000)
                        + "<h2>Mooring</h2><p>Use a <a href=knots>bowline</a>.</p></main>");

        String preview = run(new Command(site.redirect("/old", "/docs/guide"), "guide", 0, false, false))
                .text();

        assertThat(preview)
                .hasSizeLessThan(4_000)
                .contains("Sections: Mooring", "source \"guide\"")
                .doesNotContain("bowline", "Menu");
        Hit hit = search("bowline").getFirst();
        assertThat(hit.fields()).containsEntry("url", url);
        assertThat(preview).contains("kcp show " + hit.id());
        assertThat(print(site.url("/old#top")))
                .startsWith("# Guide\n")
                .endsWith("Use a [bowline](" + site.url("/docs/knots") + ").\n");
        assertThat(site.requests()).containsExactly("/old", "/docs/guide");
        assertThat(search("bowline")).hasSize(1);
    }

    @Test
    void aStalePageIsRevalidatedAndAChangedOneReplacesIt() {
        String date = "Tue, 03 Mar 2026 10:00:00 GMT";
        String url = site.on("/a", exchange -> {
            boolean known = "W/\"1\"".equals(exchange.getRequestHeaders().getFirst("If-None-Match"))
                    && date.equals(exchange.getRequestHeaders().getFirst("If-Modified-Since"));
            FakeSite.send(
                    exchange,
                    known ? 304 : 200,
                    (known ? "" : "anchor").getBytes(UTF_8),
                    "ETag",
                    "W/\"1\"",
                    "Last-Modified",
                    date);
        });

        assertThat(fetch(url).source()).isEqualTo("downloaded");
        kcp.advance(Duration.ofHours(23));
        assertThat(fetch(url).source()).isEqualTo("cached");
        assertThat(force(url).source()).isEqualTo("downloaded");
        kcp.advance(Duration.ofHours(24));
        assertThat(fetch(url).source()).isEqualTo("revalidated");
        kcp.set("fetch.cache_ttl_hours", "0");
        assertThat(fetch(url).source()).isEqualTo("revalidated");
        assertThat(search("anchor")).hasSize(1);

        site.page("/a", "<p>rudder");
        assertThat(print(url)).isEqualTo("rudder\n");
        assertThat(search("anchor")).isEmpty();
    }

    @Test
    void textThatWasLeftOutIsStoredAndOutlastsTheCacheButNoStoreIsNeverCached() {
        String url = site.page(
                "/news",
                "<article>" + "<p>The ferry sails at noon on most days.</p>".repeat(10) + "</article><div id=comments>"
                        + "<p>Bicycles travel free on the late boat.</p>".repeat(20));
        var labelled = new Command(url, "news", 0, false, false);

        String rest = ((FetchResult) run(labelled).data()).rest();

        assertThat(run(labelled).text()).contains("(cached)", "left out", "kcp show " + rest);
        assertThat(search("bicycles")).map(Hit::id).containsOnly(rest);
        assertThat(kcp.index().get(rest).orElseThrow().text())
                .contains("Bicycles")
                .doesNotContain("ferry");
        assertThat(run(new Command(url, null, 0, false, true)).note())
                .contains("were left out; they are in: kcp show ");

        site.on(
                "/news",
                exchange -> FakeSite.send(exchange, 200, "gale".getBytes(UTF_8), "Cache-Control", "private, No-Store"));
        force(url);
        assertThat(fetch(url).source()).isEqualTo("downloaded");
        assertThat(search("bicycles")).isEmpty();
    }

    @Test
    void aPageThatForwardsLeadsToItsCompressedTarget() {
        site.on("/zipped", exchange -> gzip(exchange, "keel"));

        assertThat(print(site.page("/moved", "<meta http-equiv=refresh content='0; URL=zipped'><p>Redirecting")))
                .isEqualTo("keel");
    }

    @Test
    void aPageThatCannotBeHadGetsOneLineAndIsNotIndexed() throws IOException {
        kcp.set("fetch.max_mb", "1");
        Path file = Files.writeString(kcp.home().resolve("harbour.txt"), "harbour");

        assertRefused(site.url("/missing"), "HTTP 404");
        assertRefused(site.page("/empty", ""), "no readable text");
        assertRefused(
                site.page("/app", "<title>Harbour</title><div id=root></div><script src=a.js></script>"), "JavaScript");
        assertRefused(site.on("/bomb", exchange -> gzip(exchange, "harbour ".repeat(1_000_000))), "fetch.max_mb");
        assertRefused(site.on("/dropped", HttpExchange::close), "broke off");
        assertRefused(site.redirect("/loop", "/loop"), "over 10 redirects");
        assertRefused(site.redirect("/file", file.toUri().toString()), "other than an http");
        assertRefused("harbour tides", "not an http or https URL");
        kcp.set("fetch.timeout_seconds", "1");
        assertRefused(site.on("/silent", _ -> {}), "fetch.timeout_seconds");

        assertThat(search("harbour")).isEmpty();
    }

    @Test
    void theCallersProxyIsUsedUnlessTheHostIsExempt() {
        String url = site.page("/a", "<p>direct");
        other.on("/a", exchange -> {
            boolean signedIn =
                    "Basic bWU6cHc=".equals(exchange.getRequestHeaders().getFirst("Proxy-Authorization"));
            FakeSite.send(
                    exchange,
                    signedIn ? 200 : 407,
                    "proxied".getBytes(UTF_8),
                    "Proxy-Authenticate",
                    "Basic realm=\"p\"");
        });
        environment.put("HTTP_PROXY", "http://me:pw@" + other.host());

        assertThat(print(url)).isEqualTo("proxied");
        assertThat(other.requests()).containsOnly(url);
        assertThatThrownBy(() -> kcp.call(
                        "fetch",
                        new Command(url, null, 0, false, false),
                        new Caller(kcp.events().session(), environment)))
                .hasMessageContaining("fetch.allow_private");

        environment.put("no_proxy", "docs.example, 127.0.0.0/8");
        assertThat(run(new Command(url, null, 0, true, true)).text()).isEqualTo("direct\n");
    }

    @Test
    void theModelReachesOnlyTheLocalHostsThatAreAllowedAlsoByRedirectOrFromTheCache() {
        String inner = other.page("/inner", "<p>ballast");
        String door = site.redirect("/door", inner);
        String open = site.page("/open", "<p>gangway");
        fetch(door);

        assertThatThrownBy(() -> asModel(open)).hasMessageContaining("fetch.allow_private");
        kcp.set("fetch.allow_private", site.host());
        assertThat(asModel(open).text()).contains("gangway");
        assertThatThrownBy(() -> asModel(door)).hasMessageContainingAll(inner, "fetch.allow_private");
        assertThat(other.requests()).containsExactly("/inner");
    }

    @Test
    void depthStaysOnTheSiteWithinRobotsTxtAndThePageLimit() {
        site.page("/robots.txt", "User-agent: *\nDisallow: /private");
        String start = site.page(
                "/",
                "<nav><a href=a#x>a</a><a href=private>p</a><a href=out>o</a><a href=sly>s</a><a href=gone>g</a><a href="
                        + other.url("/") + ">x</a></nav><p>Start");
        site.page("/a", "<p>capstan <a href=b>b</a> <a href=/>up</a>");
        site.page("/b", "<p>windlass <a href=c>c</a>");
        site.redirect("/out", other.url("/"));
        site.redirect("/sly", "/private");

        assertThat(crawl(start, 2).text())
                .contains(site.url("/b"), "robots.txt forbids: 1", "Not fetched: " + site.url("/out"));
        assertThat(site.requests()).containsExactly("/", "/robots.txt", "/a", "/out", "/sly", "/gone", "/b");
        assertThat(other.requests()).isEmpty();
        assertThat(search("windlass")).map(hit -> hit.fields().get("url")).containsExactly(site.url("/b"));

        kcp.set("fetch.max_pages", "2");
        var bounded = (FetchResult) crawl(start, 2).data();
        assertThat(bounded.linked()).hasSize(1);
        assertThat(bounded.notes()).anyMatch(note -> note.contains("fetch.max_pages"));

        site.on("/robots.txt", exchange -> FakeSite.send(exchange, 503, new byte[0]));
        assertThat(crawl(start, 1).text()).contains("No links were followed");
    }

    @Test
    void whatTheAgentsOwnToolFetchedIsIndexedAsASummaryBesideThePage() {
        String url = site.page("/api", "<p>The endpoints are berth and cargo.");
        fetch(url);

        for (String result : List.of("It has two endpoints.", "REDIRECT DETECTED: the endpoints moved")) {
            ToolCall call = Events.call("WebFetch", Map.of("url", url, "prompt", "Count " + result.length()));
            assertThat(kcp.raise(kcp.events().after(call, result, 0))).isEmpty();
        }

        assertThat(search("endpoints")).map(Hit::title).containsExactlyInAnyOrder(url, "Summary of " + url);
        assertThat(print(url)).isEqualTo("The endpoints are berth and cargo.\n");
    }

    /** Runs {@code kcp fetch} as a person does, outside any session. */
    private Reply run(Command command) {
        return kcp.call("fetch", command, new Caller(new Session("", null, Path.of("/project"), null), environment));
    }

    private FetchResult fetch(String url) {
        return (FetchResult) run(new Command(url, null, 0, false, false)).data();
    }

    private FetchResult force(String url) {
        return (FetchResult) run(new Command(url, null, 0, true, false)).data();
    }

    private String print(String url) {
        return run(new Command(url, null, 0, false, true)).text();
    }

    private Reply crawl(String url, int depth) {
        return run(new Command(url, null, depth, false, false));
    }

    private Reply asModel(String url) {
        return kcp.call(TOOL, new Call(url, null, 0, false));
    }

    private List<Hit> search(String word) {
        return kcp.search().find(Query.of(word).in(Set.of("web")));
    }

    private void assertRefused(String url, String cause) {
        assertThatThrownBy(() -> fetch(url))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll(url, cause)
                .hasMessageNotContaining("\n");
    }

    private static void gzip(HttpExchange exchange, String text) throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (var out = new GZIPOutputStream(bytes)) {
            out.write(text.getBytes(UTF_8));
        }
        FakeSite.send(exchange, 200, bytes.toByteArray(), "Content-Encoding", "gzip", "Content-Type", "text/plain");
    }
}
