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
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class CaptureIT {
    @RegisterExtension
    final Sandbox box = new Sandbox();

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
    void aTimeOutEndsTheWholeTreeAndKeepsWhatWasPrinted() throws Exception {
        Result result = box.kcp(
                "execute",
                "-t",
                "1500",
                "echo begun; trap '' TERM; (sleep 300 & echo $! >>pids); (set -m; sleep 300 & echo $! >>pids); bash -c 'set -m; sleep 300 & echo $! >>pids; wait' & echo $$ >>pids; wait");

        assertThat(result.exitCode()).isEqualTo(124);
        assertThat(result.out()).contains("begun", "timed out");
        awaitGone(4);
    }

    @Test
    void aCallerThatGoesAwayOrAKilledDaemonLeavesNoProcess() throws Exception {
        for (boolean killDaemon : List.of(false, true)) {
            Path pids = Files.writeString(box.project.resolve("pids"), "");
            Process caller = box.builder(Sandbox.command("execute", "sleep 300 & echo $! >>pids; wait"))
                    .start();
            await().atMost(Duration.ofSeconds(60)).until(() -> Files.size(pids) > 0);

            (killDaemon ? box.daemon() : caller.toHandle()).destroyForcibly();

            awaitGone(1);
            caller.destroyForcibly().waitFor();
        }
    }

    @Test
    void outputPastTheLimitLosesItsMiddleAndSaysSo() throws Exception {
        box.write("config.yaml", "capture:\n  max_mb: 1\n");

        JsonNode ran = box.kcp("execute", "--json", "seq 400000").json();

        assertThat(ran.get("dropped_bytes").asLong()).isEqualTo(2_688_895 - (1 << 20));
        assertThat(box.kcp("show", ran.at("/capture/id").asText()).ok())
                .startsWith("1\n2\n")
                .contains("of output is missing here")
                .endsWith("400000\n");
    }

    @Test
    void theUsersDenyRulesHoldAndARefusedBatchRunsNothing() throws Exception {
        Files.createDirectories(box.settings().getParent());
        Files.writeString(box.settings(), """
                {"permissions": {"deny": ["Bash(touch:*)", "Read(./private/**)"]}}""");
        Files.writeString(Files.createDirectory(box.project.resolve("private")).resolve("plan.md"), "hidden aubergine");
        Files.writeString(box.project.resolve("open.md"), "plain aubergine");
        try (var mcp = new McpClient(box)) {
            for (String command : List.of(
                    "touch made", "true && X=1 /bin/touch made", "echo $(nice touch made)", "sh -c 'touch made'")) {
                assertThat(mcp.text("kcp_execute", Map.of("command", command)))
                        .contains("Bash(touch:*)", box.settings().toString());
            }
            for (String command : List.of(
                    "cat private/plan.md",
                    "cd private && cat plan.md",
                    "wc <private/plan.md",
                    "cat p*/*.md",
                    "for f in private/*; do cat $f; done",
                    "f=private/plan.md; cat $f",
                    "cat {private/plan.md,open.md}")) {
                assertThat(mcp.text("kcp_execute", Map.of("command", command))).contains("Read(./private/**)");
            }
            for (String command : List.of("echo touch made | sh", "bash -e <<E\ntouch made\nE")) {
                assertThat(mcp.text("kcp_execute", Map.of("command", command))).contains("cannot be checked");
            }
            assertThat(mcp.text("kcp_execute_file", Map.of("path", "private/plan.md")))
                    .contains("Read(./private/**)");
            assertThat(mcp.text("kcp_execute_file", Map.of("path", "open.md", "code", "touch made")))
                    .contains("Bash(touch:*)");
            assertThat(mcp.text(
                            "kcp_batch_execute",
                            Map.of(
                                    "commands",
                                    List.of(
                                            Map.of("label", "a", "command", ">made"),
                                            Map.of("label", "b", "command", "touch made")))))
                    .startsWith("not run");
            assertThat(mcp.text("kcp_index_dir", Map.of("path", "."))).contains("Stored 1 file", "Skipped 1");
            assertThat(mcp.text("kcp_search", Map.of("query", "aubergine")))
                    .contains("plain")
                    .doesNotContain("hidden");
            assertThat(mcp.text("kcp_execute", Map.of("command", "echo touch made")))
                    .contains("exit code 0");

            Files.writeString(box.settings(), "{\"sandbox\": {\"enabled\": true}}");
            assertThat(mcp.text("kcp_execute", Map.of("command", ">made"))).contains("sandbox is on");
            assertThat(mcp.text("kcp_execute_file", Map.of("path", "open.md"))).startsWith("plain aubergine");
        }
        assertThat(box.project.resolve("made")).doesNotExist();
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
        assertThat(box.kcp("execute-file", "guide.md", "--code", "tr a-z A-Z").ok())
                .startsWith("NOW ABOUT VALVES.");
        box.kcp("execute-file", "guide.md").ok();
        assertThat(box.kcp("search", "impeller").ok()).isEqualTo("No hits.\n");
    }

    @Test
    void badInputGetsOneLineAndAnExcludedFolderStillShowsItsOutput() throws Exception {
        Files.write(box.project.resolve("a.bin"), new byte[] {1, 0, 2});
        Files.writeString(box.project.resolve(".env"), "A=b");

        assertThat(box.kcp("execute-file", "absent").refusal()).contains("does not exist");
        assertThat(box.kcp("execute-file", "a.bin").refusal()).contains("binary");
        assertThat(box.kcp("execute-file", ".env").refusal()).contains("credentials");
        assertThat(box.kcp("execute-file", ".env", "--code", "cat").refusal()).contains("credentials");
        assertThat(box.kcp("index", "empty").refusal()).contains("standard input");
        assertThat(box.kcp("index-dir", ".", "-g", "*.{md").refusal()).contains("glob");
        assertThat(box.kcp("read-chunks", "absent").refusal()).contains("nothing is stored");
        assertThat(box.kcp("search", "x", "--profile", "fast").refusal()).contains("code_review");

        box.write("config.yaml", "privacy:\n  exclude: [" + box.project + "]\n");
        assertThat(box.kcp("execute", "echo visible").ok()).contains("visible", "not stored");
    }

    @Test
    void indexDirDropsWhatItsFolderNoLongerGivesAndNothingElse() throws Exception {
        Path docs = Files.createDirectory(box.project.resolve("docs"));
        for (String name :
                List.of("gone.md", "blank.md", "western.md", "ignored.md", "named.md", "stays.md", "other.txt")) {
            Files.writeString(docs.resolve(name), "walrus");
        }
        Files.writeString(box.project.resolve("outside.md"), "walrus");
        box.kcp("index-dir", "docs").ok();
        box.kcp("execute-file", "docs/named.md").ok();
        box.kcp("execute-file", "outside.md").ok();
        for (Path file :
                List.of(docs.resolve("gone.md"), docs.resolve("other.txt"), box.project.resolve("outside.md"))) {
            Files.delete(file);
        }
        Files.writeString(docs.resolve("blank.md"), "\n");
        Files.writeString(docs.resolve("western.md"), "Günther", StandardCharsets.ISO_8859_1);
        Files.writeString(docs.resolve(".gitignore"), "ignored.md\nnamed.md");
        Files.createSymbolicLink(docs.resolve("team"), box.home);

        assertThat(box.kcp("index-dir", "docs", "-g", "*.md").ok())
                .contains("Removed 4 files", "not UTF-8 text: western.md", "a symbolic link: team");
        assertThat(box.kcp("sources", "--json").json().findValuesAsText("label"))
                .containsExactlyInAnyOrder("stays.md", "named.md", "other.txt", "outside.md");
        assertThat(box.kcp("execute-file", "docs/western.md").refusal()).contains("western.md is not UTF-8");
    }

    @Test
    void aCallThatReachesIntoAnExcludedFolderIsShownAndNotStored() throws Exception {
        Path client = Files.createDirectory(box.project.resolve("client"));
        Files.writeString(client.resolve("plan.md"), "walrus\n");
        Files.createSymbolicLink(box.project.resolve("link.md"), client.resolve("plan.md"));
        box.write("config.yaml", "privacy:\n  exclude: [" + client + "]\n");
        try (var mcp = new McpClient(box)) {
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
            assertThat(mcp.text("kcp_sources", Map.of())).startsWith("Nothing");
        }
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
        Files.createDirectories(box.settings().getParent());
        Files.writeString(box.settings(), "{\"permissions\": {\"deny\": [\"Read(./private/**)\"]}}");
        try (var mcp = new McpClient(box)) {
            for (String name : List.of(coded, "dir/Ann's plan.md")) {
                assertThat(mcp.text("kcp_read_chunks", Map.of("label", name))).startsWith("refused");
            }
            assertThat(List.of(
                            mcp.text("kcp_read_chunks", Map.of("label", "both")),
                            mcp.text("kcp_execute", Map.of("command", "grep -r aubergine ."))))
                    .allSatisfy(text ->
                            assertThat(text).contains("plain", "withheld").doesNotContain("hidden"));
            assertThat(mcp.text("kcp_sources", Map.of())).contains("both").doesNotContain("plan.md");
        }
        assertThat(box.kcp("read-chunks", coded).ok()).contains("hidden");
    }

    @Test
    void aRunWithoutOutputReplacesTheEarlierOneAndALabelsOwnLetterCaseComesFirst() throws Exception {
        assertThat(box.kcp("execute", "-l", "Lint", "printf '\\033[31mwombat\\033[0m'")
                        .ok())
                .startsWith("wombat\n");
        box.kcp("execute", "-l", "lint", "echo numbat").ok();
        assertThat(box.kcp("read-chunks", "Lint").ok()).contains("wombat");

        box.kcp("execute", "-l", "Lint", "true").ok();

        assertThat(box.kcp("search", "\"wombat\"").ok()).isEqualTo("No hits.\n");
    }

    @Test
    void aPathFromTheModelMayBeginAtTheHomeFolder() throws Exception {
        Files.writeString(box.home.resolve("plan.md"), "Feed the quoll.");
        try (var mcp = new McpClient(box)) {
            assertThat(mcp.text("kcp_execute_file", Map.of("path", "~/plan.md")))
                    .startsWith("Feed the quoll.");
        }
    }

    @Test
    void aSearchIsCountedSizedAndThrottled() throws Exception {
        box.write("config.yaml", "search:\n  throttle_max: 2\n  throttle_window_secs: 3600\n");
        box.pipe(
                        IntStream.range(0, 8)
                                .mapToObj(
                                        n -> "# Part " + n + "\n\n" + ("A walrus swims in lane " + n + ". ").repeat(30))
                                .collect(Collectors.joining("\n\n")),
                        "index",
                        "zoo")
                .ok();
        try (var mcp = new McpClient(box)) {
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
            assertThat(mcp.text("kcp_search", walrus)).hasSizeGreaterThan(6_000).doesNotContain("throttled");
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

    @Test
    void aSecretIsMaskedAndOldCapturesAreCleanedUp() throws Exception {
        box.write("config.yaml", "originals:\n  max_mb: 1\n");
        box.kcp(
                        "execute",
                        "PGPASSWORD=madeup4711 printenv PGPASSWORD >/dev/null; echo api_key=madeup4711xyz; seq 100000")
                .ok();
        assertThat(box.kcp(
                                        "read-chunks",
                                        box.kcp("sources", "--json")
                                                .json()
                                                .at("/0/id")
                                                .asText())
                                .ok()
                        + box.kcp("sources").ok())
                .contains("api_key=")
                .doesNotContain("madeup4711");

        box.kcp("index", "note", "-c", "The only copy.").ok();
        box.kcp("execute", "-l", "newer", "seq 500000 600000").ok();

        await().atMost(Duration.ofSeconds(60))
                .untilAsserted(() ->
                        assertThat(box.kcp("sources").ok()).hasLineCount(2).contains("newer", "note"));
    }

    private void awaitGone(int count) throws IOException {
        List<String> pids = Files.readAllLines(box.project.resolve("pids"));
        assertThat(pids).hasSize(count);
        // Where nothing reaps orphans, an ended process stays listed, but without its command.
        await().atMost(Duration.ofSeconds(30))
                .until(() -> pids.stream()
                        .allMatch(pid -> ProcessHandle.of(Long.parseLong(pid))
                                .flatMap(process -> process.info().command())
                                .isEmpty()));
    }
}
