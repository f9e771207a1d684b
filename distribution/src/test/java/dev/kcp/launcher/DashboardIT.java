package dev.kcp.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.kcp.harness.Http;
import dev.kcp.harness.Payloads;
import dev.kcp.harness.Sandbox;
import dev.kcp.harness.Transcript;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** Checks the dashboard over HTTP. The tests share a daemon, so the one that counts savings is first and the one that ends it is last. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class DashboardIT {
    private static final String LOCAL = "Host: localhost\r\n";

    @AutoClose
    private static final Sandbox sandbox = new Sandbox();

    private final Map<String, String> usualEnvironment = Map.copyOf(sandbox.environment);

    private int port;
    private String ticket = "";
    private String key = "";

    @AfterEach
    void restoreDefaults() throws IOException {
        sandbox.environment.keySet().retainAll(usualEnvironment.keySet());
        Files.deleteIfExists(sandbox.kcpHome().resolve("config.yaml"));
    }

    @Test
    void aTicketWorksOnceAndItsKeyOpensTheDashboardAlone() throws Exception {
        open();
        assertThat(sandbox.kcpHome().resolve("config.yaml")).doesNotExist();
        assertThat(ask("POST /dashboard/key", bearer(ticket)).status()).isEqualTo(401);
        assertThat(List.of(LOCAL, bearer(ticket), bearer("0".repeat(64)), bearer(key)))
                .map(headers -> ask("GET /dashboard/data/savings", headers).status())
                .containsExactly(401, 401, 401, 200);
        assertThat(List.of("GET /sessions", "POST /hook", "POST /scan", "GET /dashboard/../sessions"))
                .map(request -> ask(request, bearer(key)).status())
                .containsExactly(401, 401, 401, 404);
        assertThat(List.of("nonesuch", "savings?days=0", "cut", "cut?id=o0", "session?id=none", "search?filter=tag"))
                .allSatisfy(view -> assertThat(
                                ask("GET /dashboard/data/" + view, bearer(key)).status())
                        .isEqualTo(400));
    }

    @Test
    void otherPagesMayLinkToItButGetNothingFromIt() throws Exception {
        open();
        String link = "Sec-Fetch-Site: cross-site\r\nSec-Fetch-Dest: document\r\n";
        assertThat(ask("GET /dashboard/", LOCAL + link).status()).isEqualTo(200);
        for (String foreign : List.of(
                bearer(key).replace("localhost", "example.test"),
                bearer(key) + "Origin: http://localhost:1\r\n",
                bearer(key) + "Sec-Fetch-Site: same-site\r\nSec-Fetch-Dest: iframe\r\n")) {
            assertThat(List.of(
                            "GET /dashboard/",
                            "GET /dashboard/app.js",
                            "POST /dashboard/key",
                            "GET /dashboard/data/cuts"))
                    .allSatisfy(request ->
                            assertThat(ask(request, foreign).status()).isEqualTo(403));
        }
        assertThat(ask("GET /dashboard/data/cuts", bearer(key) + link).status()).isEqualTo(403);
    }

    @Test
    void onlyTheFilesOfTheSiteAreServedAndEachCarriesThePolicy() throws Exception {
        open();
        Map.of("", "text/html", "app.js", "text/javascript", "page.css", "text/css", "icon.svg", "image/svg+xml")
                .forEach((file, type) -> assertThat(List.of(file))
                        .map(name -> ask("GET /dashboard/" + name, LOCAL).head())
                        .singleElement()
                        .asString()
                        .contains(
                                " 200 ",
                                type,
                                "default-src 'none'",
                                "trusted-types service-worker",
                                "no-referrer",
                                "nosniff")
                        .doesNotContainIgnoringCase("unsafe", "cookie"));
        assertThat(List.of("GET /dashboard/none.js", "POST /dashboard/", "GET /dashboard/%2e%2e/module-info.class"))
                .map(request -> ask(request, LOCAL).status())
                .containsExactly(404, 405, 401);
        sandbox.kcp("plugins", "disable", "dashboard").ok();
        assertThat(ask("GET /dashboard/data/cuts", bearer(key)).status()).isEqualTo(404);
        sandbox.kcp("plugins", "enable", "dashboard").ok();
    }

    @Test
    void theBrowserIsHandedAPrivateFileAndNeverTheTicket() throws Exception {
        Path said = sandbox.root.resolve("said");
        Path script = Files.writeString(sandbox.root.resolve("browser"), "echo \"$@\" >" + said + "\n");
        sandbox.environment.putAll(Map.of("BROWSER", "sh " + script, "SSH_CONNECTION", "yes"));
        assertThat(sandbox.kcp("dashboard").ok())
                .startsWith("http://127.0.0.1:")
                .contains("ssh -N -L");
        sandbox.environment.remove("SSH_CONNECTION");
        sandbox.environment.put("DISPLAY", ":none");
        assertThat(sandbox.kcp("dashboard", "--no-browser", "--at", "cuts?page=2")
                        .ok())
                .containsPattern("#ticket=\\w+/cuts\\?page=2\n");
        assertThat(sandbox.kcp("dashboard", "--at", "\"><b>").err()).contains("--at takes a view");
        assertThat(said).doesNotExist();

        JsonNode opened = sandbox.kcp("dashboard", "--json").json();
        assertThat(opened.get("browser").asBoolean()).isTrue();
        await().until(() -> Files.exists(said) && Files.size(said) > 0);
        Path file = Path.of(URI.create(Files.readString(said).strip()));
        assertThat(file).content().contains(opened.get("url").asText());
        assertThat(Files.getPosixFilePermissions(file)).isEqualTo(PosixFilePermissions.fromString("rw-------"));

        sandbox.environment.put("BROWSER", "false");
        assertThat(sandbox.kcp("dashboard").ok()).contains("Open this address in a browser");
    }

    @Test
    @Order(Integer.MAX_VALUE)
    void theDaemonExitsOnceThePageIsNoLongerUsed() throws Exception {
        ProcessHandle daemon = sandbox.daemon();
        open();
        sandbox.write("config.yaml", "daemon:\n  idle_seconds: 2\n");
        await().during(Duration.ofSeconds(4))
                .atMost(Duration.ofSeconds(30))
                .until(() -> data("progress").has("jobs"));
        await().atMost(Duration.ofMinutes(1)).until(() -> !daemon.isAlive());
        assertThat(Http.isFree(port)).isTrue();
    }

    @Test
    @Order(1)
    void savingsAreThoseOfStatsAndACutStandsBesideItsOriginal() throws Exception {
        var session = new Transcript(sandbox, "sized", sandbox.project).prompt("word ".repeat(20_000));
        String shown = sandbox.hook(Payloads.success(sandbox.project, "./build", Payloads.build(900) + Payloads.ERROR)
                        .put("session_id", session.id)
                        .put("transcript_path", session.file.toString()))
                .at("/hookSpecificOutput/updatedToolOutput/stdout")
                .asText();
        session.at(Instant.now()).sending(40_000, 0).answer("Built");
        JsonNode all = sandbox.kcp("stats", "--json").json();
        JsonNode stats = all.get("estimated_tokens");
        open();
        JsonNode savings = data("savings");
        assertThat(savings.at("/bill/saved/net/costShare").asDouble())
                .isEqualTo(all.at("/bill/saved/net/cost_share").asDouble())
                .isPositive();
        assertThat(List.of("/total/net", "/byDay/0/net", "/byTool/0/net", "/byCommand/0/net"))
                .map(savings::at)
                .containsOnly(stats.get("net_saved"));
        assertThat(savings.get("sessionShare").asDouble())
                .isEqualTo(stats.get("session_share").asDouble())
                .isStrictlyBetween(0.0, stats.get("net_share").asDouble());

        assertThat(data("cuts").at("/items/0/id").asText()).isEqualTo(Payloads.idIn(shown));
        JsonNode cut = data("cut?id=" + Payloads.idIn(shown));
        assertThat(cut.findValues("shown").stream()
                        .flatMap(JsonNode::valueStream)
                        .map(line -> line.get("text").asText()))
                .isEqualTo(shown.substring(0, shown.lastIndexOf('\n')).lines().toList());
        assertThat(cut.get("kept").asLong())
                .isEqualTo(
                        shown.lines().filter(line -> !line.startsWith("[kcp")).count());
        assertThat(data("dropped?at=450&id=" + Payloads.idIn(shown)).get(0))
                .hasToString("{\"number\":450,\"text\":\"[INFO] compiling unit 450\",\"kept\":false}");
    }

    @Test
    void whatWasShownHoldsNoPartOfASecretAndNoForgottenText() throws Exception {
        String body = IntStream.range(100, 220)
                .mapToObj(n -> "MadeUpKeyMaterial" + n + "q".repeat(44) + "\n")
                .collect(Collectors.joining());
        String marker = "-----%s PRIVATE KEY-----\n";
        String shown = sandbox.shown(
                "./build",
                Payloads.build(500) + marker.formatted("BEGIN") + body + marker.formatted("END")
                        + "built by okapi-seven\n");
        assertThat(shown).contains("MadeUpKeyMaterial");
        open();
        String view = "cut?id=" + Payloads.idIn(shown);
        assertThat(data(view).findValues("shown").toString())
                .contains("okapi-seven")
                .doesNotContain("MadeUpKey");
        sandbox.kcp("forget", "--text", "okapi-seven").ok();
        assertThat(data(view).findValues("shown").toString()).contains("built by [forgotten]");
    }

    @Test
    void aSessionComesInPagesWithItsSubagentsAndItsGrowthOnce() throws Exception {
        var session = new Transcript(sandbox, "long", sandbox.project).prompt("Count the ibexes");
        for (int n = 0; n < 12; n++) {
            session.bash("count " + n, Payloads.build(700) + n);
        }
        session.subagent("a1b2c3d4").prompt("Look on the ridge").answer("Two");
        sandbox.kcp("scan").ok();
        sandbox.kcp("scan", "--force").ok();
        open();
        assertThat(data("sessions?q=IBEX").at("/items/0/calls").asInt()).isEqualTo(12);
        JsonNode last = data("session?at=99&id=" + session.key());
        assertThat(List.of("/page", "/parts/0/number", "/parts/0/blocks/0/text", "/growth/replies"))
                .map(place -> last.at(place).asText())
                .containsExactly("2", "9", "count 8", "12");
        assertThat(data("session?id=" + last.at("/subagents/0/id").asText())
                        .at("/parent/id")
                        .asText())
                .isEqualTo(session.key());
        assertThat(data("search?in=sessions&q=ridge").at("/items/0/id").asText())
                .isEqualTo("a1b2c3d4:1");
    }

    private void open() throws Exception {
        URI address =
                URI.create(sandbox.kcp("dashboard", "--json").json().get("url").asText());
        port = address.getPort();
        ticket = address.getFragment().substring("ticket=".length());
        key = ask("POST /dashboard/key", bearer(ticket)).body();
    }

    private JsonNode data(String view) throws IOException {
        return ask("GET /dashboard/data/" + view, bearer(key)).json();
    }

    private static String bearer(String secret) {
        return LOCAL + "Authorization: Bearer " + secret + "\r\n";
    }

    private Http ask(String request, String headers) throws IOException {
        return Http.ask(port, request, headers, "");
    }
}
