package dev.kcp.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kcp.api.file.PrivateFiles;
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
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** What the guide says of the example holds in the real runtime. */
class ExampleIT {
    private static final Path JAR = Sandbox.APP.resolve("../../../plugins/example/target/example.jar");

    /** The tests share a daemon, and each leaves it without plugins or settings of its own. */
    @AutoClose
    static final Sandbox box = new Sandbox();

    @AfterEach
    void removeWhatTheTestAdded() throws Exception {
        PrivateFiles.delete(box.kcpHome().resolve("plugins"));
        Files.deleteIfExists(box.kcpHome().resolve("config.yaml"));
        box.kcp("plugins", "list").ok();
    }

    @Test
    void itsStagesAreAddedAndSwappedAndUnaskedItReplacesNothing() throws Exception {
        String log = Payloads.build(900);
        String without = box.pipe(log, "filter", "--command", "./build.sh").ok();
        install();
        assertThat(box.pipe(log, "filter", "--command", "./build.sh").ok()).isEqualTo(without);
        assertThat(box.kcp("stats").ok()).containsPattern("Notes: \\d").doesNotContain("example-trigrams");
        assertThat(box.shown("./job.sh", "heartbeat 1\n".repeat(50) + "done\n"))
                .startsWith("[kcp: 50 lines not shown]\ndone\n");

        set("example.last_lines", "2");
        assertThat(box.pipe(log, "filter", "--command", "./build.sh").ok())
                .as("it is on standby")
                .isEqualTo(without);
        set("pipeline.swap", "shorten=last-lines");
        assertThat(box.shown("./build.sh", log))
                .startsWith(
                        "[kcp: only the end is shown]\n[INFO] compiling unit 899\n[INFO] compiling unit 900\n[kcp: ");
        set("example.catalog", "true");
        box.shown("git log --all", log + "more");
        assertThat(box.kcp("stats", "--json").ok()).contains("\"git\"").doesNotContain("git-log");
    }

    @Test
    void itsAgentGetsOutputCutStoredAndCounted() throws Exception {
        install();
        JsonNode before = box.kcp("stats", "--json").json();
        String log = Payloads.build(700);
        ObjectNode payload = Payloads.JSON
                .createObjectNode()
                .put("signal", "action_done")
                .put("chat", "chat-7")
                .put("dir", box.project.toString())
                .put("step", "1")
                .put("action", "terminal")
                .put("target", "./toy.sh")
                .put("printed", log)
                .put("code", 0);

        JsonNode reply =
                box.pipe(payload.toString(), "hook", "--agent", "example-chat").json();

        String shown = reply.get("show_instead").asText();
        assertThat(shown).startsWith("[INFO] compiling").hasSizeLessThan(log.length() / 2);
        assertThat(box.kcp("show", Payloads.idIn(shown)).ok()).isEqualTo(log);
        JsonNode after = box.kcp("stats", "--json").json();
        assertThat(List.of("results", "cuts", "removed_chars"))
                .map(field -> after.get(field).asLong() - before.get(field).asLong())
                .containsExactly(1L, 1L, (long) log.length() - shown.length());
        assertThat(box.hook(payload.put("step", "2").put("target", "./other.sh"))
                        .has("show_instead"))
                .as("it is asked also without being named")
                .isTrue();
    }

    @Test
    void itsToolAnswersEverywhereAndItsNotesAreFoundAndForgotten() throws Exception {
        install();
        assertThat(box.kcp("example", "note", "Restart", "the", "paymentgateway")
                        .ok())
                .isEqualTo("Saved as note1.\n");
        try (var mcp = new McpClient(box)) {
            assertThat(mcp.text("example_note", Map.of("text", "Rotate the keys")))
                    .isEqualTo("Saved as note2.");
        }
        assertThat(post("/example/notes?text=Feed+the+narwhal")).isEqualTo("201 {\"id\":\"note3\"}");

        assertThat(box.kcp("search", "keys", "--in", "notes").ok()).startsWith("note2");
        assertThat(box.kcp("search", "mentgate").ok()).startsWith("note1");
        Files.writeString(box.project.resolve("ops.txt"), "The pager rings at dawn\n");
        set("example.team", box.project.toString());
        assertThat(box.kcp("search", "pager", "--team").ok()).contains("notes-of-ops", "rings at dawn");
        box.kcp("forget", "--text", "paymentgateway").ok();
        assertThat(box.kcp("search", "mentgate").ok()).doesNotContain("paymentgateway");
        assertThat(box.kcp("plugins", "list").ok()).containsPattern("example .* running\n");
    }

    @Test
    void itsReaderEmbedderAndStoreServeASearch() throws Exception {
        install();
        Files.writeString(
                Files.createDirectory(box.home.resolve(".example-chat")).resolve("c.jsonl"), """
                {"chat": "chat-1", "id": "1", "folder": "/sea", "role": "user", "text": "Feed the narwhals"}
                """);
        box.kcp("scan").ok();
        set("example.embedder", "true");
        assertThat(box.kcp("embed-backfill").ok()).contains("example-trigrams-1");
        assertThat(box.kcp("search", "feeding").ok()).contains("chat-1");

        set("example.store", "true");
        assertThat(box.kcp("search", "narwhals").ok()).contains("chat-1");
        assertThat(box.kcp("search", "feeding").ok())
                .as("it knows no word forms")
                .isEqualTo("No hits.\n");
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
                .header(
                        "Authorization",
                        "Bearer "
                                + Files.readString(box.kcpHome().resolve("http-token"))
                                        .strip())
                .POST(HttpRequest.BodyPublishers.noBody())
                .build();
        try (HttpClient client =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build()) {
            HttpResponse<String> response = client.send(request, HttpResponse.BodyHandlers.ofString());
            return response.statusCode() + " " + response.body();
        }
    }
}
