package dev.kcp.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.kcp.harness.McpClient;
import dev.kcp.harness.Payloads;
import dev.kcp.harness.Result;
import dev.kcp.harness.Sandbox;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Checks capture with the real index, permission rules and clients. The tests share a daemon, so each stores words of its own. */
@Execution(ExecutionMode.SAME_THREAD)
class CaptureIT {
    @AutoClose
    private static final Sandbox box = new Sandbox();

    private final Map<String, String> usualEnvironment = Map.copyOf(box.environment);

    @BeforeEach
    void startWithoutRules() throws IOException {
        box.write("config.yaml", "embeddings:\n  enabled: false\n");
        Files.createDirectories(box.settings().getParent());
        Files.writeString(box.settings(), "{}");
    }

    @AfterEach
    void restoreEnvironment() {
        box.environment.keySet().retainAll(usualEnvironment.keySet());
    }

    @Test
    void aCommandRunsWhereAndAsItsCallerWouldAndKeepsItsExitCode() throws Exception {
        box.daemon();
        box.environment.put("FLAVOUR", "quince");
        box.environment.put("JAVA_TOOL_OPTIONS", "-Dmine");

        Result result = box.run(
                new byte[0],
                List.of(
                        "sh",
                        "-c",
                        "umask 027; exec \"$0\" execute 'pwd; echo $FLAVOUR $JAVA_TOOL_OPTIONS ${LC_ALL-none}; umask >&2; cat; exit 3'",
                        Sandbox.LAUNCHER.toString()));

        assertThat(result.exitCode()).isEqualTo(3);
        assertThat(result.out()).startsWith(box.project + "\nquince -Dmine none\n0027\n[kcp: exit code 3; stored as o");
    }

    @Test
    void largeOutputIsPreviewedAndAllOfItIsFoundAndPaged() throws Exception {
        String log = Payloads.build(30_000);
        Files.writeString(box.project.resolve("big.txt"), log);
        try (var mcp = new McpClient(box)) {
            String preview = mcp.text("bpx_execute", Map.of("command", "cat big.txt", "label", "Build"));

            assertThat(preview)
                    .hasSizeLessThan(3_500)
                    .startsWith(log.substring(0, 100))
                    .contains("lines not shown", "exit code 0");
            assertThat(mcp.text("bpx_search", Map.of("queries", List.of("15123"), "source", "buil")))
                    .contains("unit 15123");
            assertThat(mcp.text("kcp_read_chunks", Map.of("label", "build", "query", "15123", "max_chunks", 1)))
                    .contains("unit 15123");
            assertThat(mcp.text("kcp_read_chunks", Map.of("label", "build", "max_chunks", 2)))
                    .contains("chunk 1 of", "chunk 2 of")
                    .endsWith("from offset 2]");
            assertThat(mcp.text("kcp_read_chunks", Map.of("label", "build", "offset", 2)))
                    .startsWith("--- chunk 3 of");
        }
        assertThat(box.kcp(
                                "show",
                                box.kcp("sources", "--json").json().at("/0/id").asText())
                        .ok())
                .isEqualTo(log);
    }

    @Test
    void anErrorInTheMiddleOfAFailureIsInThePreviewAlsoInABatch() throws Exception {
        Files.writeString(
                box.project.resolve("make.sh"),
                "seq -f 'compiling unit %g' 3000; echo 'error: widget.c:7: no gasket' >&2; seq -f 'compiling part %g' 3000; exit 2");
        try (var mcp = new McpClient(box)) {
            JsonNode result = mcp.call("kcp_execute", Map.of("command", "sh make.sh"));
            assertThat(result.get("isError").asBoolean()).isTrue();
            assertThat(result.toString()).contains("no gasket", "exit code 2");

            assertThat(mcp.text(
                            "kcp_batch_execute",
                            Map.of(
                                    "commands",
                                            List.of(
                                                    Map.of("label", "make", "command", "sh make.sh"),
                                                    Map.of("label", "fruit", "command", "echo ripe medlar")),
                                    "queries", List.of("medlar", "zeppelin"))))
                    .contains(
                            "no gasket",
                            "exit code 2",
                            "fruit, line 1\nripe medlar",
                            "## Query: zeppelin\nNo chunk matches.");
        }
    }

    @Test
    void aCallerThatGoesAwayOrAKilledDaemonLeavesNoProcess() throws Exception {
        for (boolean killDaemon : List.of(false, true)) {
            Path pids = Files.writeString(box.project.resolve("pids"), "");
            Process caller = box.builder(Sandbox.command("execute", "sleep 300 & echo $! >>pids; wait"))
                    .start();
            await().atMost(Duration.ofSeconds(60)).until(() -> Files.size(pids) > 0);

            (killDaemon ? box.daemon() : caller.toHandle()).destroyForcibly();

            long pid = Long.parseLong(Files.readString(pids).strip());
            // Where nothing reaps orphans, an ended process stays listed, but without its command.
            await().atMost(Duration.ofSeconds(30))
                    .until(() -> ProcessHandle.of(pid)
                            .flatMap(process -> process.info().command())
                            .isEmpty());
            caller.destroyForcibly().waitFor();
        }
    }

    @Test
    void aFileIsDividedByItsStructureHoweverItWasSavedAndOnlyItsNewestVersionIsFound() throws Exception {
        String guide =
                "# Pumps\n\nPrime the impeller first.\n\n## Wiring\n\n```sh\n# no heading\nimpeller --volts 12\nimpeller --start\n```\n";
        Path file = Files.writeString(box.project.resolve("guide.md"), guide);
        box.kcp("execute-file", "guide.md").ok();
        String chunks = box.kcp("read-chunks", "guide.md").ok();
        assertThat(chunks).contains("lines 1-3: Pumps", "lines 5-11: Wiring");
        assertThat(box.kcp("search", "impeller", "-t", "code").ok())
                .contains("--volts", file.toString())
                .doesNotContain("Prime");
        assertThat(box.kcp("search", "impeller", "-t", "prose").ok())
                .contains("Prime")
                .doesNotContain("--volts");

        Files.writeString(file, "\uFEFF" + guide.replace("\n", "\r\n"), StandardCharsets.UTF_16LE);
        box.kcp("execute-file", "guide.md").ok();
        assertThat(box.kcp("read-chunks", "GUIDE.md").ok()).isEqualTo(chunks);

        Files.writeString(file, "Now about valves.");

        box.kcp("execute-file", "guide.md").ok();
        assertThat(box.kcp("search", "impeller").ok()).isEqualTo("No hits.\n");
    }

    @Test
    void aCallThatReachesIntoAnExcludedFolderIsShownAndNotStored() throws Exception {
        Path client = Files.createDirectory(box.project.resolve("client"));
        Files.writeString(client.resolve("plan.md"), "walrus\n");
        Files.createSymbolicLink(box.project.resolve("link.md"), client.resolve("plan.md"));
        box.write("config.yaml", "privacy:\n  exclude: [" + client + "]\n");
        try (var mcp = new McpClient(box)) {
            String sources = mcp.text("kcp_sources", Map.of());
            for (String command : List.of("cd client && cat plan.md", "cat link.md", "grep -r walrus .")) {
                assertThat(mcp.text("kcp_execute", Map.of("command", command))).contains("walrus\n", "not stored");
            }
            for (String code : List.of("", "sort")) {
                assertThat(mcp.text("kcp_execute_file", Map.of("path", "link.md", "code", code, "query", "walrus")))
                        .contains("walrus\n", "not stored");
            }
            assertThat(mcp.text(
                            "kcp_batch_execute",
                            Map.of(
                                    "commands",
                                    List.of(Map.of("label", "a", "command", "cat client/*")),
                                    "queries",
                                    List.of("plan"))))
                    .contains("walrus\n", "not stored");
            assertThat(mcp.text("kcp_sources", Map.of())).isEqualTo(sources);
        }

        box.write("config.yaml", "privacy:\n  exclude: [" + box.project + "]\n");
        assertThat(box.kcp("execute", "echo visible").ok()).contains("visible", "not stored");
    }

    @Test
    void anAgentGetsBackNothingThatAReadRuleCovers() throws Exception {
        Files.writeString(
                Files.createDirectory(box.project.resolve("private")).resolve("Ann's plan.md"), "hidden aubergine\n");
        Files.writeString(box.project.resolve("open.md"), "plain aubergine\n");
        String coded = box.kcp("execute-file", "private/Ann's plan.md", "--code", "sort", "--json")
                .json()
                .at("/capture/id")
                .asText();
        box.kcp("index-dir", "private", "-l", "dir/").ok();
        box.kcp("execute", "-l", "both", "grep -r aubergine .").ok();
        Files.writeString(box.settings(), "{\"permissions\": {\"deny\": [\"Read(./private/**)\"]}}");
        try (var mcp = new McpClient(box)) {
            for (String name : List.of(coded, "dir/Ann's plan.md")) {
                assertThat(mcp.text("kcp_read_chunks", Map.of("label", name))).startsWith("refused");
            }
            assertThat(List.of(
                            mcp.text("kcp_read_chunks", Map.of("label", "both")),
                            mcp.text("kcp_execute", Map.of("command", "grep -r aubergine ."))))
                    .allSatisfy(text -> assertThat(text)
                            .contains("plain", "withheld")
                            .doesNotContain("hidden", "not yet searchable"));
            assertThat(mcp.text("kcp_sources", Map.of())).contains("both").doesNotContain("Ann's plan.md");
        }
        assertThat(box.kcp("read-chunks", coded).ok()).contains("hidden");
    }

    @Test
    void theRulesAndTheSandboxInTheAgentsSettingsAreReadAtEachCall() throws Exception {
        Files.writeString(box.settings(), """
        {"permissions": {"deny": ["Bash(touch:*)", "Read(./locked/**)"]}}""");
        Files.writeString(Files.createDirectory(box.project.resolve("locked")).resolve("key.md"), "Under the mat.");
        Files.writeString(box.home.resolve("chores.md"), "Feed the quoll.");

        try (var mcp = new McpClient(box)) {
            assertThat(mcp.text("kcp_execute", Map.of("command", "touch made")))
                    .contains("Bash(touch:*)", box.settings().toString());
            assertThat(mcp.text("kcp_execute", Map.of("command", "cat locked/key.md")))
                    .contains("Read(./locked/**)");
            assertThat(mcp.text("kcp_execute_file", Map.of("path", "locked/key.md")))
                    .contains("Read(./locked/**)");

            Files.writeString(box.settings(), "{\"sandbox\": {\"enabled\": true}}");
            assertThat(mcp.text("kcp_execute", Map.of("command", ">made"))).contains("sandbox is on");
            assertThat(mcp.text("kcp_execute_file", Map.of("path", "~/chores.md")))
                    .startsWith("Feed the quoll.");
        }
        assertThat(box.project.resolve("made")).doesNotExist();
    }

    @Test
    void badInputGetsOneLine() throws Exception {
        assertThat(box.kcp("index", "empty").refusal()).contains("standard input");
        assertThat(box.kcp("search", "x", "--profile", "fast").refusal()).contains("code_review");
    }

    @Test
    void aLabelsOwnLetterCaseComesFirstAndARunWithoutOutputLeavesSearch() throws Exception {
        try (var mcp = new McpClient(box)) {
            mcp.call("kcp_execute", Map.of("label", "Lint", "command", "echo wombat"));
            mcp.call("kcp_execute", Map.of("label", "lint", "command", "echo numbat"));
            assertThat(mcp.text("kcp_read_chunks", Map.of("label", "Lint"))).contains("wombat");

            mcp.call("kcp_execute", Map.of("label", "Lint", "command", "true"));
        }
        assertThat(box.kcp("search", "\"wombat\"").ok()).isEqualTo("No hits.\n");
    }

    /** Has a home of its own, since the throttle counts every search. */
    @Test
    void aSearchIsCountedSizedAndThrottled() throws Exception {
        try (var own = new Sandbox()) {
            own.write("config.yaml", "search:\n  throttle_max: 2\n  throttle_window_secs: 3600\n");
            own.pipe(
                            IntStream.range(0, 8)
                                    .mapToObj(n ->
                                            "# Part " + n + "\n\n" + ("A walrus swims in lane " + n + ". ").repeat(30))
                                    .collect(Collectors.joining("\n\n")),
                            "index",
                            "zoo")
                    .ok();
            try (var mcp = new McpClient(own)) {
                JsonNode count = Payloads.JSON.readTree(mcp.text(
                        "kcp_search",
                        Map.of("queries", List.of("walrus", "swims"), "count_only", true, "profile", "debug")));
                assertThat(count.get("total_chunks").asInt()).isEqualTo(8);
                assertThat(count.get("sources_matched").toString()).isEqualTo("[\"zoo\"]");
                assertThat(count.get("recommendation").asText()).isEqualTo("inline");

                Map<String, ?> walrus = Map.of("queries", List.of("walrus"));
                assertThat(mcp.text("kcp_search", Map.of("queries", List.of("walrus"), "snippet_bytes", 100)))
                        .hasSizeLessThan(2_000)
                        .contains("Part 7");
                assertThat(mcp.text("kcp_search", walrus))
                        .hasSizeGreaterThan(6_000)
                        .doesNotContain("throttled");
                for (int n = 0; n < 2; n++) {
                    assertThat(mcp.text("kcp_search", walrus))
                            .contains("Part 2", "throttled to 3 hits")
                            .doesNotContain("Part 3");
                }
                assertThat(mcp.text("kcp_search", walrus))
                        .contains("Part 0", "throttled to 1 hit")
                        .doesNotContain("Part 1");
            }
        }
    }

    /** Has a home of its own, since the clean-up deletes older captures. */
    @Test
    void aSecretIsMaskedAndOldCapturesAreCleanedUp() throws Exception {
        try (var own = new Sandbox()) {
            own.write("config.yaml", "originals:\n  max_mb: 1\n");
            own.kcp(
                            "execute",
                            "PGPASSWORD=madeup4711 printenv PGPASSWORD >/dev/null; echo api_key=madeup4711xyz; seq 100000")
                    .ok();
            assertThat(own.kcp(
                                            "read-chunks",
                                            own.kcp("sources", "--json")
                                                    .json()
                                                    .at("/0/id")
                                                    .asText())
                                    .ok()
                            + own.kcp("sources").ok())
                    .contains("api_key=")
                    .doesNotContain("madeup4711");

            own.kcp("index", "note", "-c", "The only copy.").ok();
            own.kcp("execute", "-l", "newer", "seq 500000 600000").ok();

            await().atMost(Duration.ofSeconds(60))
                    .untilAsserted(() ->
                            assertThat(own.kcp("sources").ok()).hasLineCount(2).contains("newer", "note"));
        }
    }
}
