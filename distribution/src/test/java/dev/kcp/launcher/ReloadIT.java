package dev.kcp.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.kcp.harness.Holdings;
import dev.kcp.harness.McpClient;
import dev.kcp.harness.Payloads;
import dev.kcp.harness.PluginJar;
import dev.kcp.harness.Sandbox;
import dev.kcp.harness.Transcript;
import dev.kcp.testkit.FakeSite;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ReloadIT {
    /** Uses all that could pin it. Its tool answers with its calls since it was loaded, and those in its table. */
    private static final String BUSY = """
            record Ask(@Arg(value = "Who asks", positional = true) String name) {}
            record Answer(String greeting, int sinceLoaded, long ever) {}
            static final ThreadLocal<Object> LEFT_BEHIND = new ThreadLocal<>();
            static int calls;
            Database database;
            public void start(PluginContext given) throws Exception {
                context = given;
                database = given.storage().database("calls", List.of("CREATE TABLE NAME_calls (json TEXT)"));
                try (var in = Sample.class.getResource("Sample.class").openStream()) { in.readAllBytes(); }
                LEFT_BEHIND.set(this);
            }
            public List<Stage<?>> stages() {
                return List.of(new Stage<>("NAME", PreToolUse.class, 1, event -> {
                    LEFT_BEHIND.set(this);
                    context.wake("NAME");
                    return Outcome.addContext(context.json().write(new Ask("NAME")));
                }));
            }
            public List<Job> jobs() {
                return List.of(new Job("NAME", Duration.ofSeconds(1), true, progress -> context.index().put(
                    List.of(new Document("NAME", "notes", "Note", context.json().write(new Ask("job")), Instant.EPOCH, "", Map.of())))));
            }
            public List<Tool<?>> tools() {
                return List.of(Tool.of("Counts.", Ask.class, (ask, caller) -> {
                    LEFT_BEHIND.set(this);
                    database.write(transaction -> transaction.update("INSERT INTO NAME_calls VALUES (?)", context.json().write(ask)));
                    List<Ask> all = database.query("SELECT json FROM NAME_calls", row -> context.json().read(row.text("json"), Ask.class));
                    var answer = new Answer(greet.Greeting.text(), ++calls, all.size());
                    return new Reply(answer.toString(), answer);
                }).mcp("NAME_count").cli("NAME-count"));
            }
            """;

    @RegisterExtension
    final Sandbox box = new Sandbox();

    @AutoClose
    final FakeSite site = new FakeSite();

    @Test
    void reloadsOfPluginsInUseLeaveNothingBehind() throws Exception {
        box.write("config.yaml", "embeddings.enabled: false");
        Path plain = PluginJar.of(BUSY.replace("NAME", "plain")).library("one").dropInto(box, "plain.jar");
        PluginJar.of(BUSY.replace("NAME", "modular"))
                .library("two")
                .modular("requires greet;")
                .dropInto(box, "modular.jar");
        ProcessHandle daemon = box.daemon();
        try (var mcp = new McpClient(box)) {
            useBusy(mcp, 1);
            Holdings before = Holdings.of(box, daemon);

            // More than the few pooled threads and files by which two counts may differ.
            for (int reload = 1; reload <= 10; reload++) {
                Files.setLastModifiedTime(plain, FileTime.fromMillis(reload * 1_000L));
                box.kcp("plugins", "reload", "modular").ok();
                useBusy(mcp, reload + 1);
            }

            assertNoGrowth(daemon, before);
        }
        assertThat(box.kcp("plugins", "list").ok()).doesNotContain("fault");
        aPluginThatDoesLeaveAThreadBehindIsFoundOut();
    }

    @Test
    void theBundledPluginsWorkAfterEachReloadAndLeaveNothingBehind() throws Exception {
        Files.createDirectory(box.home.resolve("vault"));
        Path notes = Files.createDirectory(box.project.resolve("notes"));
        Files.writeString(notes.resolve(".gitignore"), "*.tmp\n");
        Files.writeString(
                notes.resolve("sso.md"),
                "Signing in goes through the identity provider, which verifies the credentials.");
        new Transcript(box, "first", box.project).prompt("Mend the basket.").answer("It is mended.");
        String config = "integration.vault_path: ~/vault\n";
        box.write("config.yaml", config);
        box.kcp("knowledge", "add", "notes", "--label", "notes").ok();
        List<String> ids = box.kcp("plugins", "list", "--json").json().findValuesAsText("id");
        ProcessHandle daemon = box.daemon();
        useBundled(0);
        Holdings before = Holdings.of(box, daemon);

        for (int round = 1; round <= 2; round++) {
            if (round % 2 == 0) {
                box.kcp("plugins", "reload").ok();
            } else {
                box.write("config.yaml", config + "plugins.disabled: " + ids);
                assertThat(box.kcp("plugins", "list").ok()).doesNotContain("running");
                box.write("config.yaml", config);
            }
            useBundled(round);
        }

        assertNoGrowth(daemon, before);
        assertThat(box.kcp("plugins", "list").ok()).doesNotContain("fault");
    }

    private void aPluginThatDoesLeaveAThreadBehindIsFoundOut() throws Exception {
        PluginJar.of("""
                public void start(PluginContext given) {
                    Thread.ofPlatform().name("ticker").daemon().start(() -> new java.util.concurrent.Semaphore(0).acquireUninterruptibly());
                }""").dropInto(box, "careless.jar");
        box.kcp("plugins", "list").ok();
        ProcessHandle daemon = box.daemon();
        Holdings before = Holdings.of(box, daemon);

        box.kcp("plugins", "reload", "careless").ok();

        assertThat(Holdings.of(box, daemon).growthSince(before))
                .contains("thread ticker: 1 to 2", "loader \"careless\", java.net.URLClassLoader: 1 to 2");
    }

    private void useBusy(McpClient mcp, int ever) throws Exception {
        assertThat(mcp.text("plain_count", Map.of("name", "Ann")))
                .isEqualTo("Answer[greeting=one, sinceLoaded=1, ever=" + ever + "]");
        assertThat(box.kcp("modular-count", "Bo", "--json").ok())
                .isEqualTo("{\"greeting\":\"two\",\"since_loaded\":1,\"ever\":" + ever + "}\n");
        assertThat(mcp.hook(Payloads.before(box.project, "true"))
                        .at("/hookSpecificOutput/additionalContext")
                        .asText())
                .isEqualTo("{\"name\":\"modular\"}\n{\"name\":\"plain\"}");
        assertThat(mcp.tools().findValuesAsText("name")).contains("plain_count", "modular_count");
    }

    private void useBundled(int round) throws Exception {
        String session = "session-" + round;
        box.hook(Payloads.before(box.project, "mvn test").put("session_id", session));
        assertThat(box.shown("./build.sh " + round, Payloads.build(900))).contains("kcp show");
        assertThat(box.pipe("[" + "{\"id\": 1},".repeat(3_100) + "{}]", "filter", "--command", "./list.sh")
                        .ok())
                .contains("kcp show");
        assertThat(box.kcp("fetch", site.page("/" + round, "<p>The ferry sails at noon."), "--print")
                        .ok())
                .contains("ferry");
        String pdf = site.on("/tides" + round, exchange -> {
            // The JDK starts its pollers for good when a fetch first has to wait, so that must be in the first round.
            LockSupport.parkNanos(Duration.ofSeconds(1).toNanos());
            FakeSite.send(exchange, 200, FetchIT.PDF.getBytes(UTF_8));
        });
        assertThat(box.kcp("fetch", pdf, "--print").ok()).contains("Tide tables");
        assertThat(box.kcp("execute", "echo " + round).ok()).contains(Integer.toString(round));
        for (String command : List.of("scan", "export", "knowledge sync", "stats", "embed-backfill")) {
            box.kcp(command.split(" ")).ok();
        }
        JsonNode byMeaning = box.kcp("search", "authentication flow", "--in", "knowledge", "--json")
                .json();
        assertThat(byMeaning.findValuesAsText("title")).contains("sso.md");
    }

    /** The idle threads of an HTTP client take a minute to end by themselves. */
    private void assertNoGrowth(ProcessHandle daemon, Holdings before) {
        await().atMost(Duration.ofMinutes(2))
                .pollInterval(Duration.ofSeconds(3))
                .untilAsserted(() ->
                        assertThat(Holdings.of(box, daemon).growthSince(before)).isEmpty());
    }
}
