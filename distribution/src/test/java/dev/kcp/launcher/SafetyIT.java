package dev.kcp.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.harness.Databases;
import dev.kcp.harness.McpClient;
import dev.kcp.harness.Payloads;
import dev.kcp.harness.PluginJar;
import dev.kcp.harness.Result;
import dev.kcp.harness.Sandbox;
import dev.kcp.harness.Stored;
import dev.kcp.harness.Transcript;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The wiring of what must never be lost or leaked. The rules themselves are tested in their modules. */
class SafetyIT {
    private static final String CONFIG = "embeddings: {enabled: false}\n";

    private static final String PAY = "Salary of Dana: 187,000 ocelots";

    @RegisterExtension
    final Sandbox box = new Sandbox();

    /** Loading the model would take most of a short test's time. */
    @BeforeEach
    void switchEmbeddingsOff() throws Exception {
        box.write("config.yaml", CONFIG);
    }

    @Test
    void customPatternsHoldAndAFailedPluginIsStopped() throws Exception {
        aTeamsPatternsHoldForEveryStoreAndShowSaysThatTheTextHasMasks();
        aPluginWhoseStartFailsHalfWayIsStopped();
    }

    @Test
    void anExcludedFolderIsNotStoredAndADeniedOneIsNotShown() throws Exception {
        nothingIsStoredOfACallThatReachesIntoAnExcludedFolder();
        noToolGivesTheModelWhatItsReadRulesCover();
    }

    @Test
    void everyCommandTakesAProjectByNameAndASlipForgetsNothing() throws Exception {
        Path other = box.root.resolve("oldclient");
        Files.createDirectories(other.resolve(".git"));
        Files.createDirectories(box.project.resolve(".git"));
        Files.createDirectories(box.project.resolve("src"));
        Transcript here = new Transcript(box, "here", box.project).prompt("walrus work");
        Transcript there = new Transcript(box, "there", other).prompt("walrus rest");
        box.kcp("scan").ok();

        assertThat(box.kcp("search", "-p", "oldclient", "walrus").ok())
                .contains(there.key())
                .doesNotContain(here.key());
        assertThat(box.kcp("list", "-p", "oldclient").ok())
                .contains(there.key())
                .doesNotContain(here.key());
        assertThat(box.kcp("forget", "--project", "oldclinet").refusal()).contains("nearest are oldclient");
        assertThat(box.kcp("forget", "--project", "src").refusal()).contains("only a part");
        assertThat(box.kcp("forget", "--project", box.root.toString()).refusal())
                .contains("2 other projects", "--yes");
        box.kcp("forget", "--project", "oldclient").ok();
        assertThat(box.kcp("list").ok()).contains(here.key()).doesNotContain(there.key());
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void onATerminalForgetShowsWhatWouldGoAndAsks() throws Exception {
        Transcript session = new Transcript(box, "one", box.project).prompt("walrus");
        box.kcp("scan").ok();
        assertThat(onATerminal("n\n", "forget " + session.key()))
                .contains("would forget session " + session.id + ": 1 stored text.", "nothing was forgotten");
        assertThat(box.kcp("list").ok()).contains(session.key());
        assertThat(onATerminal("y\n", "forget " + session.key())).contains("Forgot session");
        assertThat(onATerminal("", "forget --text narwhal --yes"))
                .contains("Forgot the text")
                .doesNotContain("[y/N]");
    }

    @Test
    void everyCommandWorksOnceTheWordsInKcpsOwnTablesAreForgotten() throws Exception {
        // Every plugin must have filled its tables.
        box.write("config.yaml", "");
        Path notes = Files.createDirectories(box.root.resolve("wiki"));
        Files.writeString(notes.resolve("a.md"), "# Gecko\nSee [[b]]\n");
        box.kcp("knowledge", "add", notes.toString(), "--label", "zzz").ok();
        Transcript session = work("one", "axolotl");
        box.kcp("daemon", "stop").ok();
        List<String> words = Stream.concat(
                        Stream.of("failed", "output", "succeeded", "markdown", "sessions", "events", "format", "text"),
                        wordsInTables())
                .distinct()
                .filter(word -> !"[forgotten][masked] axolotl gecko".contains(word))
                .toList();
        assertThat(words).contains("claude", "bash", "wiki", "shorten");
        box.kcp(Stream.concat(Stream.of("forget"), words.stream().map(word -> "--text=" + word))
                        .toArray(String[]::new))
                .ok();

        Transcript later = work("two", "zebu");
        Files.writeString(notes.resolve("b.md"), "# Yak\n");
        box.kcp("knowledge", "sync").ok();
        assertThat(box.kcp("knowledge", "search", "yak").ok()).contains("b.md");
        assertThat(box.kcp("search", "axolotl").ok()).contains(session.key());
        assertThat(box.kcp("session", later.key()).ok()).contains("zebu", "--resume " + later.id);
        assertThat(box.kcp("events", "search", "zebu", "--json").json())
                .filteredOn(event -> event.get("command").asText().contains("zebu"))
                .singleElement()
                .satisfies(event -> assertThat(event.get("status").asText()).isEqualTo("failed"));
        assertThat(box.kcp("read-chunks", "zebu").ok()).contains("zebu");
        for (String command : List.of(
                "list -p .",
                "stats",
                "pipeline",
                "analyze",
                "sources",
                "context-status",
                "backup",
                "knowledge status")) {
            box.kcp(command.split(" ", -1)).ok();
        }
        assertThat(box.kcp("plugins", "list").ok()).doesNotContain("fault", "failed");
        assertThat(box.kcpHome().resolve("logs/faults.log")).doesNotExist();
    }

    private void noToolGivesTheModelWhatItsReadRulesCover() throws Exception {
        Path file = Files.createDirectories(box.project.resolve("hr")).resolve("pay.log");
        Transcript session = new Transcript(box, "one", box.project)
                .prompt("Plan the walrus party")
                .call("Read", Map.of("file_path", file.toString()), PAY, false)
                .bash("make", "walrus built");
        box.kcp("scan").ok();
        String id = Payloads.idIn(box.shown("./build.sh < hr/pay.log", PAY + "\n" + Payloads.build(2_000)));
        Files.writeString(
                Files.createDirectories(box.project.resolve(".claude")).resolve("settings.json"),
                "{\"permissions\":{\"deny\":[\"Read(./hr/**)\"]}}");

        try (var mcp = new McpClient(box)) {
            mcp.initialize();
            assertThat(mcp.call("kcp_show", Map.of("id", id)).toString())
                    .contains("Read rule")
                    .doesNotContain("187,");
            for (String search : List.of("kcp_search", "kcp_memory_search", "kcp_memory_events_search")) {
                assertThat(mcp.text(search, Map.of("query", "ocelots"))).doesNotContain("187,", "pay.log");
            }
            assertThat(List.of(
                            mcp.text("kcp_show", Map.of("id", session.key())),
                            mcp.text("kcp_memory_session_detail", Map.of("session_id", session.key(), "full", true))))
                    .allSatisfy(text -> assertThat(text)
                            .contains("walrus party", "walrus built", "withheld")
                            .doesNotContain("187,"));
        }
        assertThat(box.kcp("show", id).ok()).contains(PAY);
        box.environment.put("CLAUDECODE", "1");
        assertThat(box.kcp("show", id).refusal()).contains("Read rule");
    }

    private void nothingIsStoredOfACallThatReachesIntoAnExcludedFolder() throws Exception {
        Path acme = Files.createDirectories(box.home.resolve("acme"));
        Files.createSymbolicLink(box.project.resolve("link"), acme);
        box.write("config.yaml", CONFIG + "privacy:\n  exclude: [~/acme]\n");
        new Transcript(box, "excluded", box.project)
                .prompt("Compare the walrus")
                .bash("cd ~/acme && make", PAY)
                .call("Read", Map.of("file_path", box.project + "/link/pay.md"), PAY, false);
        box.kcp("scan").ok();
        assertThat(box.hook(Payloads.success(box.project, "./build.sh link/pay.md", PAY + Payloads.build(900))))
                .isEmpty();
        assertThat(box.kcp("search", "walrus").ok()).contains("Compare");
        assertThat(Stored.tracesOf(box, "ocelots", "pay.md")).isEmpty();
    }

    private void aTeamsPatternsHoldForEveryStoreAndShowSaysThatTheTextHasMasks() throws Exception {
        box.kcp("config", "set", "privacy.mask_patterns", "OTTER-[0-9]{4,6}").ok();
        PluginJar.of("""
                public List<Service<?>> services() {
                    return List.of(new Service<>(SecretPattern.class, new SecretPattern("badge ([a-z0-9]+)")));
                }
                public List<Stage<?>> stages() {
                    return List.of(new Stage<>("loud", ToolOutput.class, 1, output -> { throw new IllegalStateException("OTTER-" + 54321); }));
                }""").dropInto(box, "team.jar");
        box.kcp("plugins", "list").ok();
        String text = "OTTER-12345 and badge quokka77";
        new Transcript(box, "one", box.project).prompt(text);
        box.kcp("scan").ok();
        box.kcp("index", "note", "-c", text).ok();
        String id = Payloads.idIn(box.shown("./build.sh " + text, text + "\n" + Payloads.build(900)));

        Result shown = box.kcp("show", id, "--lines", "1");
        assertThat(shown.out()).isEqualTo("[masked] and badge [masked]\n");
        assertThat(shown.err()).contains("[masked] stands for a secret in 2 places");
        assertThat(box.kcpHome().resolve("logs/faults.log")).content().contains("threw an error: [masked]");
        box.kcp("daemon", "stop").ok();
        assertThat(Stored.tracesOf(box, "otter-12345", "quokka77")).isEmpty();
        assertThat(box.kcp("config", "set", "privacy.mask_patterns", "(open").refusal())
                .contains("RE2");
    }

    private void aPluginWhoseStartFailsHalfWayIsStopped() throws Exception {
        Path stopped = box.root.resolve("stopped");
        PluginJar.of("""
                public List<Stage<?>> stages() { throw new IllegalStateException("half-way"); }
                public void stop() throws Exception { java.nio.file.Files.createFile(java.nio.file.Path.of("%s")); }""".formatted(stopped)).dropInto(box, "half.jar");
        assertThat(box.kcp("plugins", "list").ok()).contains("failed: its start threw an error: half-way");
        assertThat(stopped).exists();
    }

    @Test
    void aSnapshotFollowsTheFirstScanLosesWhatIsForgottenAndRepairsTheArchive() throws Exception {
        Transcript session = new Transcript(box, "one", box.project).prompt("walrus and narwhal");
        box.kcp("scan").ok();
        Files.delete(session.file);
        box.kcp("daemon", "stop").ok();
        box.kcp("forget", "--text", "narwhal").ok();
        assertThat(Stored.tracesOf(box, "narwhal")).isEmpty();
        box.kcp("daemon", "stop").ok();

        Files.write(Databases.file(box, "archive"), new byte[8_192]);
        assertThat(box.kcp("list").ok()).contains(session.key(), "walrus and [forgotten]");
    }

    private Transcript work(String name, String word) throws Exception {
        Transcript session = new Transcript(box, name, box.project)
                .prompt("Ask the " + word)
                .fails("mvn test", "error: no " + word)
                .edit(box.project.resolve("Basket.java"));
        box.hook(Payloads.before(box.project, "mvn " + word).put("tool_use_id", name));
        box.hook(Payloads.failure(box.project, "mvn " + word, 1, "error: no").put("tool_use_id", name));
        assertThat(box.shown("./build.sh", Payloads.build(900))).contains("kcp show");
        box.kcp("index", word, "-c", "A " + word).ok();
        box.kcp("scan").ok();
        return session;
    }

    private Stream<String> wordsInTables() throws SQLException {
        var text = new StringBuilder();
        for (String column : Databases.run(box, "archive", """
                SELECT printf('SELECT "%s" FROM "%s" WHERE typeof("%s") = ''text''', c.name, t.name, c.name)
                FROM sqlite_schema t, pragma_table_info(t.name) c WHERE t.type = 'table'""")) {
            text.append(Databases.run(box, "archive", column));
        }
        return Pattern.compile("\\b[a-z]{4,}\\b")
                .matcher(text.toString().toLowerCase(Locale.ROOT))
                .results()
                .map(MatchResult::group);
    }

    private String onATerminal(String typed, String words) throws Exception {
        return box.run(typed.getBytes(UTF_8), List.of("script", "-qec", Sandbox.LAUNCHER + " " + words, "/dev/null"))
                .out();
    }
}
