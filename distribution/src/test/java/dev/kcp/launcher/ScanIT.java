package dev.kcp.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;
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
import java.security.MessageDigest;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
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
    void aTornLineWaitsForItsRestAndNothingIsCountedTwice() throws Exception {
        String line = session.prompt("Begin").line("user", Map.of("content", "größe of the wombat"));
        session.append(line.substring(0, line.length() - 12));
        assertThat(sandbox.kcp("scan", "--json").json().get("problems")).isEmpty();
        assertThat(sandbox.kcp("search", "wombat").ok()).isEqualTo("No hits.\n");

        session.append(line.substring(line.length() - 12));
        for (int block = 1; block <= 19; block++) {
            session.reply("msg_1", block == 19 ? 70 : 7, Map.of("type", "thinking", "thinking", "hmm"));
        }
        assertThat(sandbox.kcp("scan", "--json").json().get("bytes").asLong()).isLessThan(Files.size(session.file));
        assertThat(sandbox.kcp("scan", "--json").json().get("files").asInt()).isZero();
        sandbox.kcp("scan", "-f").ok();

        JsonNode listed = sandbox.kcp("list", "--json").json().get(0);
        assertThat(listed.get("turn_count").asInt()).isEqualTo(2);
        assertThat(listed.get("tokens").toString()).startsWith("{\"input\":10,\"output\":70,");
        assertThat(sandbox.kcp("show", session.id).ok()).isEqualTo("> Begin\n\n> größe of the wombat\n");
    }

    @Test
    void aFileAsAnEditorSavesItReadsTheSameAndABadLineCostsOnlyItself() throws Exception {
        session.prompt("One")
                .append("not json\n{\"type\":\"new-kind\",\"message\":7}\n")
                .answer("Two");
        Files.writeString(
                session.file, "\uFEFF" + Files.readString(session.file).strip().replace("\n", "\r\n\r\n"));

        assertThat(sandbox.kcp("scan").ok()).contains(session.file + ": skipped 1 line");
        assertThat(sandbox.kcp("show", session.key()).ok()).isEqualTo("> One\n\n* Two\n");
    }

    @Test
    void bookkeepingEchoesAndSecretsAreNotKept() throws Exception {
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

    @Test
    void aHugeMessageIsBoundedAndStoredOnceAndWhatFollowsItIsFound() throws Exception {
        String huge = IntStream.range(0, 320_000)
                .mapToObj(n -> n == 5 ? "platypus" : "row" + n)
                .collect(joining(" "));
        for (int n = 0; n < 20; n++) {
            new Transcript(sandbox, "copy" + n, sandbox.project).prompt(huge);
        }
        session.append(session.line("user", Map.of("content", "x".repeat(33 << 20))))
                .prompt("The last word is platypus");

        assertThat(sandbox.kcp("scan").ok()).contains("21 sessions", "skipped 1 line", "over 32 MB");
        assertThat(Stored.databaseBytes(sandbox)).isLessThan(4_000_000);
        assertThat(sandbox.kcp("search", "row319999", "--json").json()).hasSize(1);
        assertThat(sandbox.kcp("search", "platypus").ok()).startsWith(session.key());
    }

    @Test
    void aHookKeepsItsSessionCurrentWithoutAScan() throws Exception {
        sandbox.kcp("scan").ok();
        session.prompt("Begin");
        sandbox.hook(Payloads.captured("Stop")
                .put("session_id", session.id)
                .put("transcript_path", session.file.toString()));
        session.answer("Written after the hook: kookaburra")
                .subagent("a0123456789")
                .prompt("Find the cassowary");

        await().untilAsserted(
                        () -> assertThat(sandbox.kcp("show", session.id).out()).contains("kookaburra"));
        assertThat(sandbox.kcp("agents", "search", "cassowary").ok()).startsWith("a0123456:1");
    }

    @Test
    void theDaemonScansAtItsStartAndAKilledScanResumesWithoutDoubles() throws Exception {
        for (int n = 0; n < 150; n++) {
            new Transcript(sandbox, "s" + n, sandbox.project)
                    .prompt("Task " + n)
                    .bash("make", ("unit " + n + " built\n").repeat(9_000))
                    .answer("Done");
        }
        ProcessHandle daemon = sandbox.daemon();
        await().pollInterval(Duration.ofMillis(10))
                .until(() -> !sandbox.kcp("list", "--json").json().isEmpty());
        daemon.destroyForcibly();
        daemon.onExit().join();
        sandbox.kcp("scan").ok();

        JsonNode totals = sandbox.kcp("stats", "--json").json().get("memory");
        assertThat(totals.get("total_sessions").asInt()).isEqualTo(150);
        assertThat(totals.get("total_turns").asInt()).isEqualTo(300);
        assertThat(sandbox.kcp("search", "done", "-n", "1000", "--json").json()).hasSize(150);
    }

    @Test
    void aSearchDuringAScanAnswersFromWhatIsInWhileTheProgressMoves() throws Exception {
        for (int n = 0; n < 60; n++) {
            new Transcript(sandbox, "s" + n, sandbox.project)
                    .prompt("Find heron " + n)
                    .bash("make", ("unit " + n + " built\n").repeat(9_000));
        }
        // The newest file is read last, and its reader waits for the test.
        Path gate = sandbox.root.resolve("gate");
        write(".slow/chat.txt", "last\n");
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
        Process scan = sandbox.builder(Sandbox.command("scan")).start();

        try {
            await().atMost(Duration.ofMinutes(1)).untilAsserted(() -> {
                assertThat(sandbox.kcp("search", "heron", "-n", "100", "--json")
                                .json()
                                .size())
                        .isBetween(1, 59);
                assertThat(sandbox.kcp("daemon", "status").ok()).containsPattern("scan-sessions.* [1-9]");
            });
            assertThat(scan.isAlive()).isTrue();
        } finally {
            Files.createFile(gate);
        }
        assertThat(scan.waitFor()).isZero();
        assertThat(sandbox.kcp("search", "heron", "-n", "100", "--json").json()).hasSize(60);
    }

    @Test
    void onlyTheFolderThatTheVariableNamesIsScanned() throws Exception {
        session.prompt("In the usual folder");
        sandbox.environment.put(
                "CLAUDE_CONFIG_DIR", sandbox.root.resolve("elsewhere").toString());
        var moved = new Transcript(sandbox, "moved", sandbox.project).prompt("In the named folder");

        sandbox.kcp("scan").ok();

        assertThat(sandbox.kcp("list").ok()).hasLineCount(1).startsWith(moved.key());
    }

    @Test
    void codexAndGeminiHistoriesAreRead() throws Exception {
        write(".codex/sessions/2026/03/01/rollout-2026-03-01-c0de.jsonl", """
                {"timestamp":"2026-03-01T10:00:00.000Z","type":"session_meta","payload":{"id":"c0dec0de-1","cwd":"/src/shop","git":{"branch":"dev"}}}
                {"timestamp":"2026-03-01T10:00:01.000Z","type":"response_item","payload":{"type":"message","role":"user","content":[{"type":"input_text","text":"<environment_context>x</environment_context>"}]}}
                {"timestamp":"2026-03-01T10:00:02.000Z","type":"response_item","payload":{"type":"message","role":"user","content":[{"type":"input_text","text":"List the lemurs"}]}}
                {"timestamp":"2026-03-01T10:00:02.000Z","type":"event_msg","payload":{"type":"user_message","message":"List the lemurs"}}
                {"timestamp":"2026-03-01T10:00:03.000Z","type":"turn_context","payload":{"cwd":"/src/shop","model":"gpt-test","summary":"auto"}}
                {"timestamp":"2026-03-01T10:00:04.000Z","type":"response_item","payload":{"type":"function_call","name":"shell","call_id":"c1","arguments":"{\\"command\\":[\\"bash\\",\\"-lc\\",\\"ls zoo\\"]}"}}
                {"timestamp":"2026-03-01T10:00:05.000Z","type":"response_item","payload":{"type":"function_call_output","call_id":"c1","output":"{\\"output\\":\\"no zoo\\",\\"metadata\\":{\\"exit_code\\":2}}"}}
                {"timestamp":"2026-03-01T10:00:06.000Z","type":"response_item","payload":{"type":"message","role":"assistant","content":[{"type":"output_text","text":"There are none."}]}}
                """);
        String hash =
                HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest("/src/zoo".getBytes(UTF_8)));
        write(".gemini/tmp/abc/chats/session-2026-03-02.json", """
                {
                  "sessionId": "9e919e91-2", "projectHash": "%s",
                  "messages": [
                    {"id": "1", "timestamp": "2026-03-02T10:00:00.000Z", "type": "user", "content": [{"text": "Count the lemurs"}]},
                    {"id": "2", "timestamp": "2026-03-02T10:00:01.000Z", "type": "gemini", "content": "Reading.", "model": "gemini-test", "tokens": {"input": 9, "output": 3},
                     "toolCalls": [{"id": "t", "name": "read_file", "status": "success", "args": {"absolute_path": "/src/zoo/a/list.txt"},
                                    "result": [{"functionResponse": {"response": {"output": "seven"}}}]}]}
                  ]
                }""".formatted(hash));

        assertThat(sandbox.kcp("scan", "--json").json().get("problems")).isEmpty();
        assertThat(sandbox.kcp("show", "c0dec0de").ok())
                .isEqualTo("> List the lemurs\n\n$ ls zoo\n\n! no zoo\n\n* There are none.\n");
        assertThat(sandbox.kcp("session", "c0dec0de").ok())
                .contains("/src/shop  dev", "gpt-test", "codex resume c0dec0de-1");
        assertThat(sandbox.kcp("show", "9e919e91").ok())
                .isEqualTo("> Count the lemurs\n\n* Reading.\n\n@ read_file /src/zoo/a/list.txt\n\n= seven\n");
        assertThat(sandbox.kcp("search", "lemur", "-p", "/src/zoo", "--json").json())
                .hasSize(1);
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

    @Test
    void eachMessageIsMaskedByItself() throws Exception {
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

    @Test
    void aRecordWithAnImpossiblePathOrTimeCostsNothingElse() throws Exception {
        var session = new Transcript(sandbox, "odd", sandbox.project);
        session.with("cwd", "/a/HALF")
                .append(session.line("user", Map.of("content", "The first")).replace("HALF", "\\ud83d"))
                .with("cwd", sandbox.project.toString())
                .at(Instant.parse("+999999999-01-01T00:00:00Z"))
                .prompt("The second");
        sandbox.kcp("scan").ok();
        assertThat(sandbox.kcp("show", session.id).ok()).contains("The first", "The second");
    }

    @Test
    void aLineThatOnlyMentionsKcpOrDoesOtherWorkIsKept() throws Exception {
        var session = new Transcript(sandbox, "mentions", sandbox.project)
                .bash("git commit -m 'wip; kcp search works'", "committed")
                .bash("make test; kcp stats", "tested")
                .bash("cd x && kcp search word | head", "echoed");
        sandbox.kcp("scan").ok();
        assertThat(sandbox.kcp("show", session.id).ok())
                .contains("committed", "tested")
                .doesNotContain("echoed");
    }

    @Test
    void aQuestionMayHoldAFlagAndAProjectMayBeGivenByItsName() throws Exception {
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
}
