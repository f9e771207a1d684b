package dev.kcp.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.harness.McpClient;
import dev.kcp.harness.Payloads;
import dev.kcp.harness.Sandbox;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What the guide says of the example holds in the real runtime. */
class ExampleIT {
    private static final Path JAR = Sandbox.APP.resolve("../../../plugins/example/target/example.jar");

    @RegisterExtension
    final Sandbox box = new Sandbox();

    @Test
    void itsStagesAreAddedAndSwappedAndUnaskedItReplacesNothing() throws Exception {
        String log = Payloads.build(900);
        String without = box.pipe(log, "filter", "--command", "./build.sh").ok();
        install();
        assertThat(box.pipe(log, "filter", "--command", "./build.sh").ok()).isEqualTo(without);
        assertThat(box.kcp("stats").ok()).contains("Notes: 0").doesNotContain("example-trigrams");
        assertThat(box.shown("./job.sh", "heartbeat 1\n".repeat(50) + "done\n")).startsWith("[kcp: 50 lines not shown]\ndone\n");

        set("example.last_lines", "2");
        set("pipeline.swap", "shorten=last-lines");
        assertThat(box.shown("./build.sh", log))
                .startsWith("[kcp: only the end is shown]\n[INFO] compiling unit 899\n[INFO] compiling unit 900\n[kcp: ");
        set("example.catalog", "true");
        box.shown("git log --all", log + "more");
        assertThat(box.kcp("stats", "--json").ok()).contains("\"git\"").doesNotContain("git-log");
    }

    @Test
    void itsToolAnswersEverywhereAndItsNotesAreFoundAndForgotten() throws Exception {
        install();
        assertThat(box.kcp("example", "note", "Restart", "the", "paymentgateway").ok()).isEqualTo("Saved as note1.\n");
        try (var mcp = new McpClient(box)) {
            assertThat(mcp.text("example_note", Map.of("text", "Rotate the keys"))).isEqualTo("Saved as note2.");
        }
        assertThat(post("/example/notes?text=Feed+the+narwhal")).isEqualTo("201 {\"id\":\"note3\"}");

        assertThat(box.kcp("search", "keys", "--in", "notes").ok()).startsWith("note2");
        assertThat(box.kcp("search", "mentgate").ok()).startsWith("note1");
        box.kcp("forget", "--text", "paymentgateway").ok();
        assertThat(box.kcp("search", "mentgate").ok()).doesNotContain("paymentgateway");
        assertThat(box.kcp("plugins", "list").ok()).containsPattern("example .* running\n");
    }

    @Test
    void itsReaderEmbedderAndStoreServeASearch() throws Exception {
        install();
        Files.writeString(Files.createDirectory(box.home.resolve(".example-chat")).resolve("c.jsonl"), """
                {"chat": "chat-1", "id": "1", "folder": "/sea", "role": "user", "text": "Feed the narwhals"}
                """);
        box.kcp("scan").ok();
        set("example.embedder", "true");
        assertThat(box.kcp("embed-backfill").ok()).contains("example-trigrams-1");
        assertThat(box.kcp("search", "feeding").ok()).contains("chat-1");

        set("example.store", "true");
        assertThat(box.kcp("search", "narwhals").ok()).contains("chat-1");
        assertThat(box.kcp("search", "feeding").ok()).as("it knows no word forms").isEqualTo("No hits.\n");
        assertThat(box.kcp("doctor").out()).contains("example.embedder has no effect");
    }

    private void install() throws Exception {
        box.kcp("plugins", "install", JAR.toString()).ok();
    }

    private void set(String key, String value) throws Exception {
        box.kcp("config", "set", key, value).ok();
    }

    private String post(String path) throws Exception {
        int port;
        try (var probe = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = probe.getLocalPort();
        }
        set("http.port", Integer.toString(port));
        HttpRequest request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path))
                .header("Authorization", "Bearer " + Files.readString(box.kcpHome().resolve("http-token")).strip())
                .POST(HttpRequest.BodyPublishers.noBody())
                .build();
        try (HttpClient client = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build()) {
            HttpResponse<String> response = client.send(request, HttpResponse.BodyHandlers.ofString());
            return response.statusCode() + " " + response.body();
        }
    }
}
