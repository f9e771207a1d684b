package dev.kcp.launcher;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.kcp.harness.Payloads;
import dev.kcp.harness.PluginJar;
import dev.kcp.harness.Sandbox;
import dev.kcp.harness.Stored;
import dev.kcp.harness.Transcript;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ScanIT {
    @RegisterExtension
    final Sandbox sandbox = new Sandbox();

    private final Transcript session = new Transcript(sandbox, "first", sandbox.project);

    @Test
    void everyKindOfTextIsFoundAndOutlivesItsTranscriptAndTheIndex() throws Exception {
        session.prompt("Why does the aardvark fail?")
                .bash("make bandicoot", "built the capybara")
                .answer("The dugong was stale.");
        session.subagent("a1b2c3d4e5").prompt("Look around").answer("Found an echidna.");
        assertThat(sandbox.kcp("scan").ok()).contains("1 session and 1 subagent");

        sandbox.kcp("daemon", "stop").ok();
        Files.delete(session.file);
        Files.delete(sandbox.kcpHome().resolve("data/index.db"));
        sandbox.kcp("scan", "--force").ok();

        for (String word : List.of("aardvark", "bandicoot", "capybara", "dugong", "echidna")) {
            JsonNode hits = sandbox.kcp("search", word, "--json").json();
            assertThat(hits).hasSize(1);
            assertThat(hits.at("/0/session_id").asText()).isEqualTo(session.id);
            assertThat(hits.at("/0/snippet").asText()).contains(word);
            assertThat(sandbox.kcp("show", hits.at("/0/id").asText()).ok()).contains(word);
            assertThat(sandbox.kcp("session", hits.at("/0/id").asText()).ok())
                    .contains(word, "claude --resume " + session.id);
        }
    }

    @Test
    void whatIsScannedIsMaskedFollowedAndFound() throws Exception {
        sandbox.write("config.yaml", "embeddings: {enabled: false}\n");
        sandbox.environment.putAll(Map.of(
                "CODEX_HOME",
                sandbox.home.resolve("codex").toString(),
                "GEMINI_CLI_HOME",
                sandbox.home.resolve("gemini").toString()));
        theDaemonsOwnScanGoesByTheAgentsVariables();
        bookkeepingEchoesAndSecretsAreNotKept();
        eachMessageIsMaskedByItself();
        aRecordWithAnImpossiblePathOrTimeCostsNothingElse();
        aQuestionMayHoldAFlagAndAProjectMayBeGivenByItsName();
        aHugeMessageIsBoundedAndDoesNotOutrankAShortOne();
        aHookKeepsItsSessionCurrentWithoutAScan();
    }

    private void theDaemonsOwnScanGoesByTheAgentsVariables() throws Exception {
        write("codex/sessions/rollout-1.jsonl", """
        {"type":"session_meta","payload":{"id":"c0dec0de-1","cwd":"/src/farm"}}
        {"type":"response_item","payload":{"type":"message","role":"user","content":[{"text":"List the lemurs"}]}}
        """);
        write("gemini/.gemini/tmp/abc/chats/session-1.json", """
        {"sessionId": "9e919e91-2", "messages": [{"id": "1", "type": "user", "content": "Count the lemurs"}]}""");

        await().untilAsserted(
                        () -> assertThat(sandbox.kcp("search", "lemur").ok()).contains("c0dec0de:1", "9e919e91:1"));
    }

    private void bookkeepingEchoesAndSecretsAreNotKept() throws Exception {
        session.prompt("<ide_opened_file>quokka</ide_opened_file>Deploy with PGPASSWORD=madeup1")
                .prompt("<command-name>/clear</command-name><command-args></command-args>")
                .call("mcp__plugin_kcp_kcp__kcp_search", Map.of("query", "quokka"), "a hit about a quokka", false)
                .bash("kcp search quokka | head", "a hit about a quokka")
                .bash(
                        "cat key",
                        "-----BEGIN RSA PRIVATE KEY-----\nMIIEowIBAAKCAQEAmadeup1madeup1madeup1madeup1madeup1madeup1madeup1\nMIIEowIBAAKCAQEAmadeup1madeup1madeup1madeup1madeup1madeup1madeup1")
                .call("mcp__db__connect", Map.of("password", "madeup1"), "connected", false)
                .answer("The numbat is deployed")
                .with("isMeta", true)
                .prompt("A caveat about a quokka");
        sandbox.kcp("scan").ok();

        assertThat(Stored.tracesOf(sandbox, "quokka", "madeup1", "/clear", "numbat"))
                .containsExactly("numbat");
        assertThat(sandbox.kcp("list").ok()).contains("Deploy with PGPASSWORD=[masked]");
    }

    private void eachMessageIsMaskedByItself() throws Exception {
        var session = new Transcript(sandbox, "keys", sandbox.project)
                .bash("cat values.yaml", "password: |\n  hunter2hunter2")
                .prompt("It begins with -----BEGIN PRIVATE KEY----- and so on")
                .answer("The middle stays")
                .prompt("Then -----END PRIVATE KEY-----");
        sandbox.kcp("scan").ok();
        assertThat(sandbox.kcp("show", session.id).ok())
                .contains("The middle stays")
                .doesNotContain("hunter2");
    }

    private void aRecordWithAnImpossiblePathOrTimeCostsNothingElse() throws Exception {
        var session = new Transcript(sandbox, "odd", sandbox.project);
        session.with("cwd", "/a/HALF")
                .append(session.line("user", Map.of("content", "The first")).replace("HALF", "\\ud83d"))
                .with("cwd", sandbox.project.toString())
                .at(Instant.parse("+999999999-01-01T00:00:00Z"))
                .prompt("The second");
        sandbox.kcp("scan").ok();
        assertThat(sandbox.kcp("show", session.id).ok()).contains("The first", "The second");
    }

    private void aQuestionMayHoldAFlagAndAProjectMayBeGivenByItsName() throws Exception {
        var session = new Transcript(sandbox, "named", sandbox.root.resolve("gone/Shop/src"))
                .prompt("git push --force fails");
        sandbox.kcp("scan").ok();
        assertThat(sandbox.kcp("search", "why", "does", "push", "--force", "fail", "-p", "shop")
                        .ok())
                .startsWith(session.key());
        assertThat(sandbox.kcp("search", "push", "--limt", "3").err()).contains("the option is --limit");
        assertThat(sandbox.kcp("search", "push", "-p", "shoe").refusal())
                .contains("no stored project; the nearest are Shop");
        assertThat(sandbox.kcp("session", session.key() + ":9").refusal()).contains("no part");
    }

    private void aHugeMessageIsBoundedAndDoesNotOutrankAShortOne() throws Exception {
        String huge = IntStream.range(0, 100_000)
                .mapToObj(n -> n == 5 ? "platypus" : "row" + n)
                .collect(joining(" "));
        for (int n = 0; n < 5; n++) {
            new Transcript(sandbox, "copy" + n, sandbox.project).prompt(huge);
        }
        var brief = new Transcript(sandbox, "brief", sandbox.project)
                .append("not json\n")
                .prompt("The last word is platypus");

        assertThat(sandbox.kcp("scan").ok()).contains(brief.file + ": skipped 1 line");

        assertThat(Stored.databaseBytes(sandbox)).isLessThan(4_000_000);
        assertThat(sandbox.kcp("search", "row99999", "--json").json()).hasSize(1);
        assertThat(sandbox.kcp("search", "platypus").ok()).startsWith(brief.key());
    }

    private void aHookKeepsItsSessionCurrentWithoutAScan() throws Exception {
        var live = new Transcript(sandbox, "live", sandbox.project).prompt("Begin");
        sandbox.hook(Payloads.captured("Stop").put("session_id", live.id).put("transcript_path", live.file.toString()));

        live.answer("Written after the hook: kookaburra");

        await().untilAsserted(
                        () -> assertThat(sandbox.kcp("show", live.id).out()).contains("kookaburra"));
    }

    @Test
    void aKilledScanResumesWithoutDoublesWhileSearchesAnswerFromWhatIsIn() throws Exception {
        sandbox.write("config.yaml", "embeddings: {enabled: false}\n");
        writeSessions(0, 20);
        // The newest file is read last, and its reader waits for the test.
        Path gate = sandbox.root.resolve("gate");

        PluginJar.of("""
                public List<Service<?>> services() {
                    return List.of(new Service<TranscriptReader>(TranscriptReader.class, new TranscriptReader() {
                        public String name() { return "slow"; }
                        public List<java.nio.file.Path> folders(Map<String, String> variables) { return List.of(java.nio.file.Path.of(variables.get("HOME"), ".slow")); }
                        public boolean isTranscript(java.nio.file.Path file) { return true; }
                        public Parser open(java.nio.file.Path file) {
                            while (!new java.io.File("%s").exists()) { java.util.concurrent.locks.LockSupport.parkNanos(20_000_000); }
                            return line -> List.of();
                        }
                    }));
                }""".formatted(gate)).dropInto(sandbox, "slow.jar");
        ProcessHandle daemon = sandbox.daemon();
        await().until(() -> !sandbox.kcp("list", "--json").json().isEmpty());
        daemon.destroyForcibly();
        daemon.onExit().join();

        writeSessions(20, 40);
        Process scan = sandbox.builder(Sandbox.command("scan")).start();

        try {
            await().atMost(Duration.ofMinutes(1)).untilAsserted(() -> {
                assertThat(sandbox.kcp("search", "heron", "-n", "100", "--json")
                                .json()
                                .size())
                        .isBetween(1, 39);
                assertThat(sandbox.kcp("daemon", "status").ok()).containsPattern("scan-sessions.* [1-9]");
            });
            assertThat(scan.isAlive()).isTrue();
        } finally {
            Files.createFile(gate);
        }
        assertThat(scan.waitFor()).isZero();
        assertThat(sandbox.kcp("search", "heron", "-n", "100", "--json").json()).hasSize(40);
        JsonNode totals = sandbox.kcp("stats", "--json").json().get("memory");
        assertThat(totals.get("total_sessions").asInt()).isEqualTo(40);
        assertThat(totals.get("total_turns").asInt()).isEqualTo(80);
    }

    /** Twenty are more than one batch of a scan. The slow reader's file is written after them. */
    private void writeSessions(int from, int to) throws IOException {
        for (int n = from; n < to; n++) {
            new Transcript(sandbox, "s" + n, sandbox.project)
                    .prompt("Find heron " + n)
                    .bash("make", ("unit " + n + " built\n").repeat(9_000))
                    .answer("Done");
        }
        write(".slow/chat.txt", "last\n");
    }

    @Test
    void aDroppedInJarAddsAnAgentAndARetriever() throws Exception {
        write(".other/chat.txt", "Feed the narwhal\nthrow\n");
        PluginJar.of("""
                public List<Service<?>> services() {
                    return List.of(new Service<TranscriptReader>(TranscriptReader.class, new TranscriptReader() {
                        public String name() { return "other"; }
                        public List<java.nio.file.Path> folders(Map<String, String> variables) { return List.of(java.nio.file.Path.of(variables.get("HOME"), ".other")); }
                        public boolean isTranscript(java.nio.file.Path file) { return true; }
                        public Parser open(java.nio.file.Path file) {
                            return line -> List.of(new Entry.Prompt(new Origin("other-1", "", "/sea", "", "", null), line, line.substring(9)));
                        }
                    }),
                    new Service<Retriever>(Retriever.class, (query, byWords) -> { throw new IllegalStateException("broken"); }),
                    new Service<Retriever>(Retriever.class, (query, byWords) -> List.of(new IndexStore.Match("other-1:1", new IndexStore.Passage(0, 9), 0.3))));
                }""").dropInto(sandbox, "other.jar");
        sandbox.kcp("scan").ok();

        assertThat(sandbox.kcp("search", "narwhal", "--explain").ok())
                .startsWith("other-1:1")
                .contains("narwhal: 1 in this passage", "found by a plugin", "1.30  in all");
        assertThat(sandbox.kcp("search", "whale").ok()).contains("> narwhal");
        assertThat(sandbox.kcp("search", "whale", "--branch", "main").ok()).isEqualTo("No hits.\n");
    }

    private void write(String name, String text) throws IOException {
        Files.createDirectories(sandbox.home.resolve(name).getParent());
        Files.writeString(sandbox.home.resolve(name), text);
    }
}
