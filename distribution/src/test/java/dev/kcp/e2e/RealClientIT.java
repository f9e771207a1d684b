package dev.kcp.e2e;

import static dev.kcp.e2e.Claude.bash;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kcp.harness.Payloads;
import dev.kcp.harness.PluginJar;
import dev.kcp.harness.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The installed kcp, inside the real Claude Code. */
@Tag("e2e")
class RealClientIT {
    private static final String SHOW = "mcp__plugin_kcp_kcp__kcp_show";
    private static final String SEARCH = "mcp__plugin_kcp_kcp__kcp_search";
    private static final List<String> ANY_COMMAND = List.of("Bash");
    private static final String SUCCESS = Payloads.build(4_999) + "BUILD SUCCESS\n";
    private static final String FAILURE = Payloads.build(4_989) + Payloads.ERROR + "\n" + Payloads.build(10);

    private static Sandbox box;
    private static Claude claude;

    @BeforeAll
    static void install() throws Exception {
        box = withProject();
        box.kcp("install").ok();
        // So that each session starts a daemon of its own, from the installed copy.
        box.kcp("daemon", "stop").ok();
        claude = new Claude(box);
    }

    @AfterEach
    void stopDaemon() throws Exception {
        box.kcp("daemon", "stop").ok();
    }

    @AfterAll
    static void clear() {
        box.close();
    }

    @Test
    void aSuccessfulBuildArrivesShortAndOneCallReturnsTheOriginal() throws Exception {
        JsonNode first = claude.play(ANY_COMMAND, List.of(), List.of(bash("./build.sh 0")));
        Claude.Received build = Claude.received(first).getFirst();
        assertThat(build.isError()).isFalse();
        assertThat(build.text()).hasSizeLessThan(600).contains("BUILD SUCCESS", "5,000 lines");
        assertThat(first.get("tools"))
                .as("loaded without a search")
                .map(JsonNode::asText)
                .contains(SHOW)
                .noneMatch(name -> name.contains("kcp_hook"));

        stopDaemon();
        String id = Payloads.idIn(build.text());
        JsonNode second = claude.play(
                List.of("Bash(kcp show:*)"),
                List.of(),
                List.of(Claude.call(SHOW, Map.of("id", id)), bash("kcp show " + id + " --lines 1-900")));
        assertThat(second.get("permission_denials")).isEmpty();
        assertThat(Claude.received(second))
                .map(result -> result.text().strip())
                .containsExactly(SUCCESS.strip(), Payloads.build(900).strip());
        assertThat(box.kcp("doctor").out()).containsPattern("ok +sessions +the hooks of session");

        // After two read-backs this command would stay whole in the other tests, which share the home.
        stopDaemon();
        box.kcp("manifest", "reset").ok();
    }

    @Test
    void aCutReadHasTrueNumbersAndARerunIsShortUntilAskedAgain() throws Exception {
        Path log = Files.writeString(
                box.project.resolve("app.log"), Payloads.build(400) + Payloads.ERROR + "\n" + Payloads.build(400));
        ObjectNode read = Claude.call("Read", Map.of("file_path", log.toString()));
        JsonNode played = claude.play(
                List.of("Bash", "Read"),
                List.of(),
                List.of(
                        read,
                        read.deepCopy(),
                        bash("head -90 app.log"),
                        bash("head -90 app.log"),
                        bash("head -90 app.log")));
        List<String> texts =
                Claude.received(played).stream().map(Claude.Received::text).toList();
        assertThat(texts.getFirst())
                .containsPattern(
                        "(?m)^ *2\\t\\Q" + Payloads.build(2).lines().toList().getLast())
                .contains("not shown")
                .hasSizeLessThan(5_000);
        assertThat(played.toString()).contains("401: " + Payloads.ERROR);
        assertThat(texts.get(1)).contains("401\t" + Payloads.ERROR);
        assertThat(texts.get(3)).contains("the same as");
        assertThat(texts.get(4)).contains(Payloads.build(90).strip());
    }

    @Test
    void aFailingBuildArrivesShortWithItsErrorAndExitCodeAlsoInASubagent() throws Exception {
        ObjectNode subagent = Claude.call(
                "Agent",
                Map.of(
                        "description",
                        "Build",
                        "prompt",
                        "Build it.",
                        "subagent_type",
                        "general-purpose",
                        "run_in_background",
                        false));
        subagent.putArray("steps").add(bash("./build.sh 4"));
        List<Claude.Received> results = Claude.received(
                claude.play(ANY_COMMAND, List.of(), List.of(bash("echo \"it's on\" && ./build.sh 3"), subagent)));
        assertFailedShort(results.getFirst(), 3);
        assertFailedShort(results.getLast(), 4);
        assertThat(box.kcp("show", Payloads.idIn(results.getLast().text())).ok())
                .isEqualTo(FAILURE);
        assertThat(box.kcp("events", "search", "build.sh 4").ok()).contains("exit 4");
    }

    @Test
    void rulesFoldersPipesRedirectsAndBackgroundCommandsBehaveAsWithoutKcp() throws Exception {
        List<String> allow = Stream.of(
                        "./build.sh",
                        "../build.sh",
                        "cd",
                        "pwd",
                        "ls",
                        "grep",
                        "wc",
                        "cksum",
                        "diff",
                        "echo",
                        "sleep",
                        "git status",
                        "./background.sh")
                .map(command -> "Bash(" + command + ":*)")
                .collect(Collectors.toList());
        allow.add("Edit(./**)");
        List<ObjectNode> steps = List.of(
                bash("ls build.sh"),
                bash("rm build.sh"),
                bash("git commit -m x"),
                bash("./build.sh 0 | grep -c compiling"),
                bash("./build.sh 3 | grep 'unit 850$'"),
                bash("./build.sh 3 > out.log"),
                bash("cksum out.log"),
                bash("diff src/a src/b && echo same"),
                bash("diff src/a src/none && echo same"),
                Claude.call("Bash", Map.of("command", "./build.sh 5", "run_in_background", true)),
                bash("./background.sh"),
                bash("cd src"),
                bash("pwd"));
        try (Sandbox bare = withProject()) {
            List<Claude.Received> without =
                    comparable(bare, new Claude(bare).play(allow, List.of("Bash(rm:*)"), steps));
            assertThat(comparable(box, claude.play(allow, List.of("Bash(rm:*)"), steps)))
                    .isEqualTo(without);
            assertThat(without)
                    .as("%s", without)
                    .map(Claude.Received::isError)
                    .startsWith(false, true, true, false, false, true, false);
            assertThat(without.get(3).text()).isEqualTo("4999");
            assertThat(without.get(10).text())
                    .as("the background command's file is whole")
                    .isEqualTo("4999");
            assertThat(without.getLast().text()).isEqualTo("ROOT/project/src");
        }
        assertThat(box.project.resolve("out.log")).content().isEqualTo(FAILURE);
    }

    @Test
    void whenTheDaemonIsKilledEveryCallStillWorksAndKcpRecovers() throws Exception {
        String kill = "kill -9 $(cat ~/.kcp/run/daemon.lock)";
        List<Claude.Received> results = Claude.received(claude.play(
                ANY_COMMAND,
                List.of(),
                List.of(
                        bash("./build.sh 0"),
                        bash(kill + " && echo killed"),
                        bash("./build.sh 3"),
                        bash(kill + " && echo killed; exit 7"),
                        bash("./build.sh 0"))));
        assertThat(results.get(1)).isEqualTo(new Claude.Received("killed", false));
        assertFailedShort(results.get(2), 3);
        assertThat(results.get(3)).isEqualTo(new Claude.Received("Exit code 7\nkilled", true));
        assertThat(results.get(4)).isEqualTo(results.get(0));
    }

    @Test
    void aHintArrivesOnceAndAUsageErrorGetsTheNearestFlag() throws Exception {
        JsonNode report = claude.play(
                ANY_COMMAND,
                List.of(),
                List.of(
                        bash("tar --extarct"),
                        bash("tar --help | wc -l"),
                        bash("tar -cf /dev/null src"),
                        Claude.call("mcp__plugin_kcp_kcp__kcp_hint", Map.of("command", "git log"))));
        assertThat(report.get("permission_denials")).isEmpty();
        assertThat(report.at("/steps/0").toString())
                .contains("[kcp] tar: ", "Key flags:", "nearest valid flag is --extract");
        assertThat(report.at("/steps/2").toString()).doesNotContain("[kcp]");
        assertThat(Claude.received(report).getLast().text()).startsWith("[kcp] git log: ");
    }

    @Test
    void aJarThatIsDroppedInChangesTheNextResult() throws Exception {
        Path jar = PluginJar.stage("shout", 900, "return Outcome.replace(output.text().toUpperCase(Locale.ROOT));")
                .modular("")
                .build(box);
        List<Claude.Received> results = Claude.received(claude.play(
                ANY_COMMAND,
                List.of(),
                List.of(
                        bash("echo hello"),
                        bash("cp " + jar + " ~/.kcp/plugins/shout.jar"),
                        bash("echo hello"),
                        bash("rm ~/.kcp/plugins/shout.jar"),
                        bash("echo hello"))));
        assertThat(results.get(0).text()).isEqualTo("hello");
        assertThat(results.get(2).text()).startsWith("HELLO\n[kcp: changed by a plugin");
        assertThat(results.get(4).text()).isEqualTo("hello");
    }

    @Test
    void aNewSessionIsToldOfTheLastAndFindsItWithoutAsking() throws Exception {
        claude.play(ANY_COMMAND, List.of(), List.of(bash("echo the quokka migration needs a checksum")));
        JsonNode next = claude.play(
                List.of(),
                List.of(),
                List.of(
                        Claude.call("ToolSearch", Map.of("query", "select:" + SEARCH)),
                        Claude.call(
                                SEARCH,
                                Map.of(
                                        "query",
                                        "what did quokka migrations need?",
                                        "collections",
                                        List.of("sessions")))));
        assertThat(next.get("permission_denials")).isEmpty();
        assertThat(next.get("hook_events").toString()).contains("last session");
        assertThat(Claude.received(next).getLast().text()).contains("quokka migration needs a checksum");
    }

    private static void assertFailedShort(Claude.Received result, int exitCode) {
        assertThat(result.isError()).isTrue();
        assertThat(result.text())
                .startsWith("Exit code " + exitCode + "\n")
                .contains(Payloads.ERROR, "kcp show")
                .hasSizeLessThan(800);
    }

    /** The results without what differs from run to run: folders and ids. */
    private static List<Claude.Received> comparable(Sandbox sandbox, JsonNode report) {
        return Claude.received(report).stream()
                .map(result -> new Claude.Received(
                        result.text()
                                .replace(sandbox.root.toString(), "ROOT")
                                .replaceAll("ID: \\w+|\\S+\\.output", "TASK"),
                        result.isError()))
                .toList();
    }

    private static Sandbox withProject() throws IOException {
        var sandbox = new Sandbox();
        Path sources = Files.createDirectory(sandbox.project.resolve("src"));
        Map<String, String> files = Map.of("a", "one\n", "b", "two\n", "0", SUCCESS, "1", FAILURE);
        for (Map.Entry<String, String> file : files.entrySet()) {
            Files.writeString(sources.resolve(file.getKey()), file.getValue());
        }
        script(sandbox, "build.sh", "cat src/$(($1 != 0)); exit $1");
        script(sandbox, "background.sh", "sleep 2; cat \"$TMPDIR\"/claude-*/*/*/tasks/*.output | grep -c compiling");
        return sandbox;
    }

    private static void script(Sandbox sandbox, String name, String body) throws IOException {
        Files.setPosixFilePermissions(
                Files.writeString(sandbox.project.resolve(name), "#!/bin/sh\n" + body + "\n"),
                PosixFilePermissions.fromString("rwx------"));
    }
}
