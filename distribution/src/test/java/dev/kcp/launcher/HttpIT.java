package dev.kcp.launcher;

import static dev.kcp.harness.Http.isFree;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kcp.harness.Http;
import dev.kcp.harness.Payloads;
import dev.kcp.harness.Sandbox;
import dev.kcp.harness.Transcript;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class HttpIT {
    @RegisterExtension
    final Sandbox sandbox = new Sandbox();

    private final Transcript session = new Transcript(sandbox, "served", sandbox.project);
    private int port;
    private String headers = "Host: localhost\r\n";

    @Test
    void theOldRoutesAnswerWithTheirJsonBehindTheToken() throws Exception {
        session.prompt("Größe of the ibex").bash("make", "ok");
        open();
        assertThat(ask("GET /health", "").status()).isEqualTo(401);
        authorise();

        assertThat(ask("POST /scan?force=true", ""))
                .extracting(Http::status, Http::body)
                .containsExactly(202, "{\"status\":\"scanning\",\"force\":true}");
        await().until(() -> ask("GET /health", "").json().get("sessions").asInt() == 1);
        JsonNode hit =
                ask("GET /search?q=gr%C3%B6%C3%9Fe+ibex&old=1", "").json().at("/results/0");
        assertThat(hit.fieldNames())
                .toIterable()
                .containsExactly(
                        "sessionId",
                        "projectDir",
                        "gitBranch",
                        "slug",
                        "model",
                        "startedAt",
                        "endedAt",
                        "turnCount",
                        "toolCallCount",
                        "title",
                        "firstMessage",
                        "rank");
        assertThat(hit.get("rank").asDouble()).isNegative();
        assertThat(ask("GET /sessions?project=" + sandbox.project, "")
                        .json()
                        .at("/sessions/0/sessionId")
                        .asText())
                .isEqualTo(session.id);
        assertThat(ask("GET /stats", "").json().get("topTools")).hasToString("[{\"toolName\":\"Bash\",\"count\":1}]");
        assertThat(ask("GET /version", "").json().get("version"))
                .isEqualTo(ask("GET /health", "").json().get("version"));

        assertThat(ask("POST /hook", Payloads.before(sandbox.project, "ls ibex").toString())
                        .status())
                .isEqualTo(204);
        assertThat(ask(
                                "POST /hook",
                                Payloads.success(sandbox.project, "./build", Payloads.build(500))
                                        .toString())
                        .body())
                .contains("kcp show");
        assertThat(ask("GET /events/search?q=ibex", "").json().at("/0/command").asText())
                .isEqualTo("ls ibex");
        assertThat(ask("GET /events/search", "").body()).isEqualTo("[]");
        assertThat(sandbox.kcp(
                                "show",
                                Payloads.idIn(ask("POST /filter/mvn", Payloads.build(500))
                                        .body()))
                        .ok())
                .isEqualTo(Payloads.build(500));
        assertThat(ask("POST /filter/nonesuch", Payloads.build(500)).body()).isEqualTo(Payloads.build(500));

        assertThat(List.of("POST /filter/", "GET /search", "GET /search?q=a&limit=x", "GET /scan", "GET /nonesuch"))
                .map(request -> ask(request, "").status())
                .containsExactly(400, 400, 400, 405, 404);
    }

    @Test
    void aForeignHostOrOriginIsRefusedEvenWithTheTokenAndTheSettingClosesThePort() throws Exception {
        open();
        authorise();
        String allowed = headers;
        for (String foreign : List.of(
                allowed.replace("localhost", "example.test"),
                allowed + "Origin: http://example.test\r\n",
                allowed + "Sec-Fetch-Site: cross-site\r\n")) {
            headers = foreign;
            assertThat(ask("GET /sessions", "").status()).isEqualTo(403);
        }
        assertThat(Files.getPosixFilePermissions(sandbox.kcpHome().resolve("http-token")))
                .isEqualTo(PosixFilePermissions.fromString("rw-------"));

        sandbox.kcp("config", "set", "http.port", "0").ok();
        assertThat(isFree(port)).isTrue();
    }

    @Test
    void oneSettingOpensTheTwoOldPortsForTheirOwnRoutes() throws Exception {
        assumeTrue(isFree(7734) && isFree(7735), "another program has the old ports");
        sandbox.daemon();
        assertThat(isFree(7735)).isTrue();
        sandbox.kcp("config", "set", "http.legacy_ports", "true").ok();

        port = 7734;
        assertThat(ask("GET /health", "").body()).isEqualTo("ok");
        assertThat(ask("GET /sessions", "").status()).isEqualTo(401);
        ObjectNode payload = Payloads.success(sandbox.project, "./build.sh", "the start");
        payload.withObjectProperty("tool_response")
                .put(
                        "persistedOutputPath",
                        Files.writeString(sandbox.savedOutput(), Payloads.build(5_000))
                                .toString());
        assertThat(ask("POST /hook", payload.toString()).body()).doesNotContain("compiling");
        authorise();
        assertThat(ask("POST /hook", payload.toString()).body()).contains("compiling");
        headers = headers.replaceFirst("Authorization.*\r\n", "");
        port = 7735;
        assertThat(ask("GET /health", "").json().get("status").asText()).isEqualTo("ok");
        assertThat(ask("GET /sessions", "").json().get("count").asInt()).isZero();
    }

    private void open() throws Exception {
        try (var probe = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = probe.getLocalPort();
        }
        sandbox.kcp("config", "set", "http.port", Integer.toString(port)).ok();
    }

    private void authorise() throws IOException {
        headers += "Authorization: Bearer "
                + Files.readString(sandbox.kcpHome().resolve("http-token")).strip() + "\r\n";
    }

    private Http ask(String request, String body) throws IOException {
        return Http.ask(port, request, headers, body);
    }
}
