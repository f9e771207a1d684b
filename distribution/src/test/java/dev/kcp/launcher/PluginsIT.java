package dev.kcp.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kcp.api.file.PrivateFiles;
import dev.kcp.harness.McpClient;
import dev.kcp.harness.Payloads;
import dev.kcp.harness.PluginJar;
import dev.kcp.harness.Sandbox;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class PluginsIT {
    private static final String GREETS =
            "return Outcome.replace(greet.Greeting.text() + \" \" + Sample.class.getModule().isNamed() + \" \" + output.text());";

    /** The tests share a daemon, and each finds it without plugins or settings of its own. */
    @AutoClose
    static final Sandbox box = new Sandbox();

    @BeforeEach
    void removeWhatTheLastTestAdded() throws Exception {
        PrivateFiles.delete(box.kcpHome().resolve("plugins"));
        Files.deleteIfExists(box.kcpHome().resolve("config.yaml"));
        box.kcp("plugins", "list").ok();
    }

    @Test
    void aJarThatIsDroppedInReplacedOrRemovedChangesTheNextResult() throws Exception {
        long daemon = box.daemon().pid();
        PluginJar.stage("greet", 1, GREETS).library("one").dropInto(box, "team-1.0.jar");
        String shown = box.shown("make", "done");
        assertThat(shown).startsWith("one false done\n[kcp: changed by a plugin");
        assertThat(box.kcp("show", Payloads.idIn(shown)).ok()).isEqualTo("done");

        Path jar = PluginJar.stage("greet", 1, GREETS)
                .library("two")
                .modular("requires greet;")
                .dropInto(box, "team-1.0.jar");
        assertThat(box.shown("make", "done")).startsWith("two true done");
        PluginJar.stage("again", 2, GREETS).library("three").dropInto(box, "other.jar");
        assertThat(box.shown("make", "done"))
                .as("each has its own version of the library")
                .startsWith("three false two true done");

        Files.delete(jar);
        box.kcp("plugins", "disable", "other").ok();
        assertThat(box.shown("make", "done")).isEqualTo("done");
        box.kcp("plugins", "enable", "OTHER").ok();
        assertThat(box.shown("make", "done")).startsWith("three");
        assertThat(box.daemon().pid()).isEqualTo(daemon);
    }

    @Test
    void plainAndModularPluginsEachKeepTheirOwnVersionOfOneLibrary() throws Exception {
        for (int version = 1; version <= 4; version++) {
            PluginJar plugin =
                    PluginJar.stage("greet-" + version, version, GREETS).library("v" + version);
            (version > 2 ? plugin.modular("requires greet;") : plugin).dropInto(box, "team" + version + ".jar");
        }
        box.kcp("plugins", "list").ok();
        assertThat(box.shown("make", "done")).startsWith("v4 true v3 true v2 false v1 false done\n");
    }

    @Test
    void aJarReplacesTheBundledPluginOfItsIdUnlessItIsBroken() throws Exception {
        Path jar = PluginJar.stage("mine", 1, "return Outcome.replace(\"mine\");")
                .with("Plugin-Id", "output-filter")
                .dropInto(box, "mine.jar");
        assertThat(box.shown("./build.sh", Payloads.build(900))).startsWith("mine\n");
        assertThat(box.kcp("plugins", "list").ok()).containsPattern("output-filter .* bundled +replaced");
        assertThat(box.kcp("pipeline").ok()).contains("mine").doesNotContain("shorten");

        Files.writeString(Files.move(jar, jar.resolveSibling("output-filter.jar")), "half a download");
        assertThat(box.shown("./build.sh", Payloads.build(900)))
                .startsWith("[INFO] compiling")
                .contains("kcp show");
    }

    @Test
    void aBadPluginCostsOnlyItselfAndTheListSaysWhy() throws Exception {
        box.write("plugins/corrupt.jar", "not a jar");
        PluginJar.of("").with("Plugin-Requires", "2.0").dropInto(box, "future.jar");
        PluginJar.of("public void start(PluginContext c) { throw new IllegalStateException(\"no licence\"); }")
                .dropInto(box, "refuses.jar");
        PluginJar.of("public void start(PluginContext c) throws Exception { Thread.sleep(600_000); }")
                .dropInto(box, "sleeps.jar");
        PluginJar.of("").modular("requires info.picocli;").dropInto(box, "borrows.jar");
        PluginJar.stage(
                        "peeks",
                        1,
                        "Class.forName(\"com.fasterxml.jackson.databind.ObjectMapper\"); return Outcome.replace(\"saw it\");")
                .dropInto(box, "peeks.jar");
        PluginJar.stage("hangs", 2, "Thread.sleep(600_000); return Outcome.none();")
                .dropInto(box, "hangs.jar");
        box.kcp("plugins", "list").ok();

        assertThat(box.shown("./build.sh", Payloads.build(900)))
                .startsWith("[INFO] compiling")
                .contains("kcp show");
        assertThat(box.kcp("plugins", "list").ok())
                .containsPattern("corrupt .* failed: it is not a readable jar")
                .containsPattern("future .* failed: it needs plugin API 2.0, and this kcp has 1.1")
                .containsPattern("refuses .* failed: its start threw an error: no licence")
                .containsPattern("sleeps .* failed: its start took over 5,000 ms")
                .containsPattern("borrows .* failed: .*info.picocli is required")
                .containsPattern("peeks .* running: 1 fault.*class not found")
                .containsPattern("hangs .* running: 1 missed deadline.*stage hangs took over")
                .containsPattern("output-filter .* running\n");
    }

    @Test
    void withEveryPluginOffEverythingPassesThrough() throws Exception {
        Path events = box.kcpHome().resolve("events.jsonl");
        box.write("config.yaml", "plugins:\n  disabled: [output-filter, event-log]\nfilter:\n  max_chars: 3000\n");
        box.kcp("plugins", "list").ok();
        Files.deleteIfExists(events);
        assertThat(box.shown("./build.sh", Payloads.build(900))).isEqualTo(Payloads.build(900));
        assertThat(box.kcp("config", "show").ok()).doesNotContain("filter.max_chars");
        assertThat(events).doesNotExist();
    }

    @Test
    void theBundledJarsBehaveTheSameInTheUsersFolder() throws Exception {
        List<Object> bundled = behaviour();
        Path folder = Files.createDirectories(box.kcpHome().resolve("plugins"));
        List<Path> jars = PrivateFiles.list(Sandbox.APP.resolve("plugins"));
        for (Path jar : jars) {
            Files.copy(jar, folder.resolve(jar.getFileName()));
        }

        assertThat(running())
                .hasSameSizeAs(jars)
                .noneMatch(plugin -> plugin.get("bundled").asBoolean());
        assertThat(behaviour()).isEqualTo(bundled);
    }

    @Test
    void aModularPluginMayHaveAPluginClassAndLogThroughSlf4j() throws Exception {
        PluginJar.stage(
                        "say",
                        1,
                        "org.slf4j.LoggerFactory.getLogger(Sample.class).warn(\"said {}\", 7); return Outcome.replace(\"said\");")
                .source(
                        "Main",
                        "public class Main extends org.pf4j.Plugin { public void start() { log.info(\"main starts\"); } }")
                .with("Plugin-Class", "sample.Main")
                .modular("requires org.pf4j; requires org.slf4j;")
                .dropInto(box, "team.jar");
        box.kcp("plugins", "list").ok();

        assertThat(box.shown("make", "done")).startsWith("said\n");
        assertThat(box.kcpHome().resolve("logs/daemon.log"))
                .content()
                .contains("main starts", "said 7")
                .doesNotContain("PF4J version");
    }

    @Test
    void aPluginsToolSettingJobAndDocumentsReachEveryInterface() throws Exception {
        try (var mcp = new McpClient(box)) {
            assertThat(mcp.tools().findValuesAsText("name")).doesNotContain("team_greet");
            PluginJar.of("""
                    static final Setting<String> WORD = Setting.text("team.word", "Hello", "The greeting");
                    record Greeting(@Arg(value = "Whom", positional = true) String name, @Arg(value = "How often", defaultValue = "1", max = 3) int sayTimes, @Arg("Shout") boolean loud) {}
                    public List<Setting<?>> settings() { return List.of(WORD); }
                    public List<Tool<?>> tools() {
                        return List.of(Tool.of("Greets 100%.", Greeting.class, (it, caller) ->
                            new Reply((context.config().get(WORD) + " " + it.name() + (it.loud() ? "!" : ".")).repeat(it.sayTimes()) + caller.environment().get("TEAM"), it)).mcp("team_greet").cli("team greet"));
                    }
                    public List<Job> jobs() {
                        return List.of(new Job("notes", Duration.ofHours(1), true, progress ->
                            context.index().put(List.of(new Document("OPS-1", "notes", "Runbook", "rotate the keys", Instant.EPOCH, "", Map.of("url", "wiki"))))));
                    }
                    public List<Stage<?>> stages() { return List.of(new Stage<>("note", SessionStart.class, 1, start -> Outcome.addContext("began by " + start.source()))); }
                    """).modular("").dropInto(box, "team.jar");
            box.environment.put("TEAM", "blue");
            box.kcp("config", "set", "team.word", "Hi").ok();

            assertThat(box.kcp("team", "greet", "Ann", "Lee", "--say-times", "2", "--loud")
                            .ok())
                    .isEqualTo("Hi Ann Lee!Hi Ann Lee!blue\n");
            assertThat(box.kcp("team", "greet", "Ann", "--json").ok())
                    .isEqualTo("{\"name\":\"Ann\",\"say_times\":1,\"loud\":false}\n");
            assertThat(box.kcp("team", "greet", "Ann", "--say-times", "9").refusal())
                    .contains("from 0 to 3");
            assertThat(mcp.text("team_greet", Map.of("name", "Bo"))).isEqualTo("Hi Bo.null");
            assertThat(mcp.tools().findValuesAsText("name")).contains("team_greet");
            assertThat(mcp.notifications).containsExactly("notifications/tools/list_changed");
            assertThat(box.kcp("search", "rotating", "--in", "notes", "--json")
                            .json()
                            .at("/0/url")
                            .asText())
                    .isEqualTo("wiki");
            assertThat(box.kcp("show", "OPS-1").ok()).isEqualTo("rotate the keys");
            assertThat(mcp.text("kcp_show", Map.of("id", "OPS-1"))).isEqualTo("rotate the keys");
            assertThat(box.kcp("search", "OPS-1", "--json").json().at("/0/id").asText())
                    .isEqualTo("OPS-1");
            assertThat(box.hook(Payloads.captured("SessionStart-compact"))
                            .at("/hookSpecificOutput/additionalContext")
                            .asText())
                    .isEqualTo("began by compact");
            assertThat(box.kcp("plugins", "info", "team").ok())
                    .contains("team_greet", "team greet", "team.word", "notes");
        }
    }

    @Test
    void aStageCanReplaceTheOutputOfAnyToolInThatToolsShape() throws Exception {
        PluginJar.stage("all", 1, "return Outcome.replace(\"x\");").dropInto(box, "all.jar");
        Map<String, String> places = Map.of(
                "Read",
                "/file/content",
                "Grep",
                "/content",
                "WebFetch",
                "/result",
                "mcp",
                "/0/text",
                "mcp-structured",
                "");
        try (var mcp = new McpClient(box)) {
            for (Map.Entry<String, String> place : places.entrySet()) {
                assertThat(mcp.hook(Payloads.captured("PostToolUse-" + place.getKey()))
                                .at("/hookSpecificOutput/updatedToolOutput" + place.getValue())
                                .asText())
                        .as(place.getKey())
                        .startsWith(place.getKey().equals("Read") ? "[kcp: " : "x\n[kcp: ");
            }
            assertThat(mcp.hook(Payloads.captured("PostToolUse-mcp").put("tool_name", "mcp__plugin_kcp_kcp__kcp_show")))
                    .isEmpty();
        }
    }

    @Test
    void anIndexStoreThatHangsIsReportedAndIndexingResumesWithoutIt() throws Exception {
        Path jar = PluginJar.of("""
                public List<Service<?>> services() {
                    return List.of(new Service<>(IndexStore.class, new IndexStore() {
                        public long checkpoint(String feed) { new java.util.concurrent.Semaphore(0).acquireUninterruptibly(); return 0; }
                        public void put(List<Entry> entries, String feed, long mark) {}
                        public void remove(List<String> ids) {}
                        public List<Match> find(Query query) { return List.of(); }
                    }));
                }""").dropInto(box, "store.jar");
        await().atMost(Duration.ofSeconds(30))
                .untilAsserted(() -> assertThat(box.kcp("plugins", "list").ok()).contains("its index took over"));
        Files.delete(jar);
        String id = Payloads.idIn(box.shown("./quokka.sh", Payloads.build(900) + "quokka"));
        await().atMost(Duration.ofSeconds(30))
                .untilAsserted(() -> assertThat(
                                box.kcp("search", "quokka", "--in", "outputs").ok())
                        .contains(id));
    }

    @Test
    @Order(Integer.MAX_VALUE)
    void aPluginThatIsStuckInATransactionDoesNotKeepAnIdleDaemonAlive() throws Exception {
        PluginJar.of("""
                public List<Job> jobs() {
                    return List.of(new Job("stuck", Duration.ofHours(1), false, progress -> context.storage().database("none", List.of()).write(transaction -> {
                        context.log().log(System.Logger.Level.INFO, "now stuck");
                        new java.util.concurrent.Semaphore(0).acquireUninterruptibly();
                    })));
                }""").dropInto(box, "stuck.jar");
        box.daemon();
        await().untilAsserted(() ->
                assertThat(box.kcpHome().resolve("logs/daemon.log")).content().contains("now stuck"));
        box.write("config.yaml", "daemon.idle_seconds: 1");
        await().atMost(Duration.ofSeconds(60)).until(() -> {
            try (FileChannel lock =
                    FileChannel.open(box.kcpHome().resolve("run/daemon.lock"), StandardOpenOption.WRITE)) {
                return lock.tryLock() != null;
            }
        });
    }

    @Test
    void aPluginsIndexStoreIsFilledAndUsedInPlaceOfTheBuiltInOne() throws Exception {
        String id = Payloads.idIn(box.shown("./swap.sh", Payloads.build(900)));
        Path jar = PluginJar.of("""
                public List<Service<?>> services() {
                    return List.of(new Service<>(IndexStore.class, new IndexStore() {
                        final Map<String, Long> marks = new HashMap<>();
                        final List<Entry> all = new Vector<>();
                        public long checkpoint(String feed) { return marks.getOrDefault(feed, 0L); }
                        public void put(List<Entry> entries, String feed, long mark) { all.addAll(entries); marks.put(feed, mark); }
                        public void remove(List<String> ids) {}
                        public List<Match> find(Query query) { return all.stream().filter(e -> e.document().title().contains("swap.sh")).map(e -> new Match(e.document().id(), e.passages().getFirst(), 1)).toList(); }
                    }));
                }""").dropInto(box, "store.jar");
        assertThat(box.kcp("search", "absent").ok()).contains(id);
        Files.delete(jar);
        assertThat(box.kcp("search", "absent").ok()).isEqualTo("No hits.\n");
    }

    /** What the plugins contribute, what the model is told of them, and what they make of an output. */
    private static List<Object> behaviour() throws Exception {
        List<JsonNode> contributions = running().stream()
                .<JsonNode>map(plugin -> ((ObjectNode) plugin).without(List.of("bundled", "path", "reason")))
                .toList();
        try (var mcp = new McpClient(box, Sandbox.command("mcp"))) {
            String instructions = mcp.initialize().findValue("instructions").asText();
            return List.of(
                    contributions,
                    instructions,
                    Set.copyOf(mcp.tools().findValuesAsText("name")),
                    box.kcp("pipeline", "--json").json().findValuesAsText("name"),
                    box.shown("./same.sh", Payloads.build(900)));
        }
    }

    private static List<JsonNode> running() throws Exception {
        return box.kcp("plugins", "list", "--json")
                .json()
                .valueStream()
                .filter(jar -> jar.get("state").asText().equals("running"))
                .toList();
    }
}
