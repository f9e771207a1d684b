package dev.kcp.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.kcp.harness.Http;
import dev.kcp.harness.McpClient;
import dev.kcp.harness.OpenPort;
import dev.kcp.harness.Payloads;
import dev.kcp.harness.PluginJar;
import dev.kcp.harness.Result;
import dev.kcp.harness.Sandbox;
import dev.kcp.harness.Transcript;
import dev.kcp.testkit.FakeSite;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** Goes just past the limits of docs/privacy.md. One daemon with a small heap has to outlast all of it. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class LimitsIT {
    private static final int KB = 1 << 10;
    private static final int MB = 1 << 20;
    private static final String CONFIG = "embeddings: {enabled: false}\nsearch: {throttle_max: 0}\n";

    @AutoClose
    private final FakeSite site = new FakeSite();

    @AutoClose
    private final Sandbox box = new Sandbox();

    @AutoClose
    private McpClient mcp;

    private ProcessHandle daemon;

    @BeforeAll
    void start() throws Exception {
        box.limitHeaps(192, 320);
        box.write("config.yaml", CONFIG);
        daemon = box.daemon();
        mcp = new McpClient(box);
    }

    @AfterEach
    void theDaemonLivesOnAndWasNeverOutOfMemory() throws Exception {
        box.write("config.yaml", CONFIG);
        assertThat(mcp.hook(Payloads.success(box.project, "./" + UUID.randomUUID(), Payloads.build(900)))
                        .toString())
                .contains("kcp show");
        assertThat(daemon.isAlive()).isTrue();
        for (String name : List.of("logs/daemon.log", "logs/faults.log")) {
            Path log = box.kcpHome().resolve(name);
            String text = Files.exists(log) ? Files.readString(log) : "";
            Files.deleteIfExists(log);
            assertThat(text.lines().filter(line -> line.matches(".*(OutOfMemory|StackOverflow|request failed).*")))
                    .isEmpty();
        }
    }

    @Test
    void aPayloadThatIsTooLargeTooDeepOrHasTooManyValuesPassesThrough() throws Exception {
        String start = "{\"hook_event_name\":\"PostToolUse\",\"tool_name\":\"Bash\",\"tool_response\":";
        for (String response : List.of(
                '"' + "x".repeat(128 * MB) + '"',
                "[" + ('"' + "x".repeat(MB) + "\",").repeat(128) + "0]",
                "[".repeat(1_000) + "]".repeat(1_000),
                "[" + "{},".repeat(1_000_000) + "0]")) {
            Result result = box.pipe(start + response + "}", "hook");
            assertThat(result.ok()).isEqualTo("{}\n");
            assertThat(result.err()).isEmpty();
            assertThat(Files.readAllLines(box.kcpHome().resolve("logs/faults.log"))
                            .getLast())
                    .contains("too large", "128 MB");
        }
    }

    @Test
    void aTraceOfSuchAPayloadSaysWhy() throws Exception {
        for (String payload : List.of(
                '"' + "x".repeat(16 * MB + 16 * KB) + '"', "[".repeat(1_001), "[" + "{},".repeat(1_000_000) + "0]")) {
            Result result = box.pipe(payload, "hook", "--trace");
            assertThat(result.ok()).isEqualTo("{}\n");
            assertThat(result.err()).hasLineCount(1).contains("too large", "16 MB");
        }
    }

    @Test
    void outputPastTheLimitPassesThroughTheFilterAndAHook() throws Exception {
        Result result = box.run(new byte[128 * MB + 1], Sandbox.command("filter", "--command", "./build.sh"));
        assertThat(result.bytes().length).isEqualTo(128 * MB + 1);
        assertThat(result.err()).hasLineCount(1).contains("over 128 MB");

        var saved = Payloads.success(box.project, "./build.sh", Payloads.build(900));
        saved.withObjectProperty("tool_response")
                .put(
                        "persistedOutputPath",
                        Files.move(large("saved.txt", 128 * MB + 1), box.savedOutput())
                                .toString());
        assertThat(mcp.hook(saved)).isEmpty();
    }

    @Test
    void aMessageOrABodyPastTheLimitIsRefused() throws Exception {
        String start =
                "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"tools/call\",\"params\":{\"name\":\"kcp_search\",\"arguments\":{\"query\":";
        for (String query : List.of(
                '"' + "x".repeat(128 * MB) + '"',
                "[".repeat(1_000) + "]".repeat(1_000),
                "[" + "{},".repeat(1_000_000) + "0]")) {
            assertThat(mcp.exchange((start + query + "}}}\n").getBytes(UTF_8)))
                    .contains("\"error\"")
                    .contains("too large", "128 MB");
        }
        assertThat(OpenPort.of(box).announce("POST /hook", 128 * MB + 1))
                .extracting(Http::status, Http::body)
                .containsExactly(413, "{\"error\":\"the body is over 128 MB\"}");
    }

    @Test
    void everyToolAnswersAHugeArgumentBriefly() throws Exception {
        String id = Payloads.idIn(box.shown("./huge.sh", Payloads.build(900)));
        var lengthy = new ArrayList<String>();
        for (JsonNode tool : mcp.tools()) {
            String name = tool.get("name").asText();
            JsonNode properties = tool.at("/inputSchema/properties");
            for (Map.Entry<String, JsonNode> property : properties.properties()) {
                for (String piece : List.of("(", " ", "a:b/ ")) {
                    var arguments = new HashMap<String, Object>();
                    tool.at("/inputSchema/required")
                            .forEach(other ->
                                    arguments.put(other.asText(), other.asText().equals("path") ? "none" : id));
                    arguments.put(property.getKey(), piece.repeat(MB / piece.length()) + "x");
                    JsonNode result = mcp.call(name, arguments);
                    String text = result.at("/content/0/text").asText();
                    if (text.isEmpty()
                            || text.length() > 35_000
                            || text.matches("(?s).*(Exception|Error|did not answer).*")) {
                        lengthy.add(name + " " + property.getKey() + ": "
                                + text.substring(0, Math.min(text.length(), 120)));
                    }
                }
            }
        }
        assertThat(lengthy).isEmpty();
    }

    @Test
    void aHugeValueInAnyFieldOfAnEventIsAnsweredInTime() throws Exception {
        for (String event : List.of(
                "SessionStart-startup",
                "UserPromptSubmit",
                "PreToolUse-Bash",
                "PostToolUse-Bash-in-subagent",
                "PostToolUse-Read",
                "PostToolUse-WebFetch",
                "PostToolUseFailure-Bash",
                "PreCompact-manual")) {
            ObjectNode payload = Payloads.captured(event);
            for (ObjectNode fields : List.of(payload, payload.withObjectProperty("tool_input"))) {
                for (Map.Entry<String, JsonNode> field : fields.properties()) {
                    JsonNode usual = field.setValue(TextNode.valueOf("/a b".repeat(MB / 4)));
                    assertThat(mcp.hook(payload).toString().length()).isLessThan(20_000);
                    field.setValue(usual);
                }
            }
        }
        assertThat(box.kcpHome().resolve("logs/faults.log"))
                .content()
                .contains("over 4,096 characters")
                .doesNotContain("no answer");
        assertThat(box.kcp("list", "-p", "/a".repeat(2_048) + "b").refusal()).contains("4,096 characters");
    }

    @Test
    void whatAHookAddsAndWhatIsShownAreCut() throws Exception {
        Path jar = PluginJar.of("""
                public List<Stage<?>> stages() { return List.of(new Stage<>("talk", UserPromptSubmit.class, 1, _ -> Outcome.addContext("x".repeat(10_001)))); }""").dropInto(box, "talker.jar");
        box.kcp("plugins", "list").ok();
        assertThat(mcp.hook(Payloads.captured("UserPromptSubmit"))
                        .at("/hookSpecificOutput/additionalContext")
                        .asText())
                .hasSizeBetween(9_990, 10_000);
        Files.delete(jar);

        String id = Payloads.idIn(box.shown("./long.sh", "123456789\n".repeat(25_001)));
        assertThat(mcp.text("kcp_show", Map.of("id", id)))
                .hasSizeLessThan(250_200)
                .contains("offset");
        assertThat(box.kcp("show", id, "--grep", "a".repeat(1_001)).refusal()).contains("1,000 characters");
        assertThat(box.kcp("show", id, "--grep", "((a{1000}){1000}){1000}").refusal())
                .contains("counts");
    }

    @Test
    void aQueryIsReadAsFarAsItsLimits() throws Exception {
        String word = "w".repeat(64);
        mcp.text("kcp_index", Map.of("label", "needle", "content", "quokka " + word + "tail"));
        String others = IntStream.range(0, 63).mapToObj(n -> "none" + n + "x ").collect(joining());

        assertThat(box.pipe(
                                String.join(
                                        "\n",
                                        others + "quokka",
                                        others + "none64x quokka",
                                        " ".repeat(9_994) + "quokka",
                                        "-".repeat(10_000) + " quokka",
                                        word + "other",
                                        "-".repeat(128 * MB),
                                        "quokka"),
                                "search",
                                "--batch",
                                "--source",
                                "needle",
                                "--json")
                        .ok()
                        .lines()
                        .map(hits -> hits.contains("needle")))
                .containsExactly(true, false, true, false, true, false, true);
        assertThat(mcp.text("kcp_search", Map.of("queries", numbered(51)))).contains("at most 50 queries");
        assertThat(box.kcp("search", "a", "-n", "1001").refusal()).contains("1 to 1000");
        assertThat(mcp.text("kcp_search", Map.of("query", "a", "limit", 101))).contains("100");
        assertThat(box.kcp("search", "a", "--filter", numbered(51).stream().collect(joining(":a ", "", ":a")))
                        .refusal())
                .contains("50");
        assertThat(box.kcp("forget", "--text", "x".repeat(10_001)).refusal()).contains("10,000");
    }

    @Test
    void settingsPastTheirLimitsAreRefused() throws Exception {
        box.write("config.yaml", "#".repeat(256 * KB + 1));
        assertThat(box.kcp("config", "show").refusal()).contains("over 256 KB");
        assertThat(box.shown("./build.sh", Payloads.build(900))).isEqualTo(Payloads.build(900));
        box.write("config.yaml", "a: " + "[".repeat(50_000) + "]".repeat(50_000));
        assertThat(box.kcp("config", "show").refusal()).contains("config.yaml:1");
        box.write("config.yaml", CONFIG);

        Path rules = large("project/.claude/settings.json", 8 * MB + 1);
        assertThat(box.kcp("execute", "true").refusal()).contains("settings.json", "over 8 MB");
        Files.delete(rules);
        assertThat(box.kcp(
                                "import",
                                "--from",
                                large("old/config.toml", 256 * KB + 1).toString())
                        .refusal())
                .contains("over 256 KB");
        assertThat(box.kcp("plugins", "install", large("large.jar", 500_000_001).toString())
                        .refusal())
                .contains("over 500 MB");
        assertThat(box.kcp("plugins", "new", "a".repeat(41)).refusal()).contains("up to 40");
    }

    @Test
    void aManifestPastItsLimitsIsPassedOver() throws Exception {
        String start = "command: a\ndescription: b\noutput_schema:\n  enable_filter: true\n  noise_patterns:\n";
        file("limited/large.yaml", "#".repeat(64 * KB + 1));
        file("limited/deep.yaml", start + "    " + "[".repeat(51) + "]".repeat(51));
        file("limited/many.yaml", start + "    - pattern: a\n".repeat(101));
        file("limited/long.yaml", start + "    - pattern: " + "a".repeat(501));
        file("limited/counts.yaml", start + "    - pattern: '(a{100}){100}'");

        Result check = box.kcp("manifest", "check", box.root.resolve("limited").toString());
        assertThat(check.exitCode()).isOne();
        assertThat(check.out())
                .containsPattern("large.yaml.*over 64 KB")
                .containsPattern("deep.yaml.*50")
                .containsPattern("many.yaml.*over 100")
                .containsPattern("long.yaml.*500 characters")
                .containsPattern("counts.yaml.*counts");
        assertThat(box.kcp(
                                "manifest",
                                "test",
                                "mvn",
                                large("sample.txt", 16 * MB + 1).toString())
                        .refusal())
                .contains("16 MB");
    }

    @Test
    void aProjectsManifestsAndHintsAreBounded() throws Exception {
        Path folder = box.root.resolve("crowded");
        for (String name : numbered(2_001)) {
            file(
                    "crowded/.kcp/commands/" + name + ".yaml",
                    "command: " + name + "\ndescription: " + "d".repeat(201) + "\n");
        }
        String announced = mcp.hook(Payloads.captured("SessionStart-startup")
                        .put("cwd", folder.toString())
                        .put("session_id", "crowded"))
                .at("/hookSpecificOutput/additionalContext")
                .asText();

        assertThat(announced.lines().filter(line -> line.contains("ddd")))
                .hasSize(30)
                .noneMatch(line -> line.contains("d".repeat(201)));
        assertThat(box.run(
                                new byte[0],
                                List.of(
                                        "sh",
                                        "-c",
                                        "cd \"$1\" && \"$0\" manifest list ddd --json",
                                        Sandbox.LAUNCHER.toString(),
                                        folder.toString()))
                        .json())
                .hasSize(2_000);
    }

    @Test
    void helpIsReadAsFarAsItsLimits() throws Exception {
        for (String padding : List.of("\n".repeat(19_998), ("x".repeat(KB - 1) + "\n").repeat(2 * KB))) {
            Path help =
                    file("help.txt", "Usage: wordy [options]\n  --early  Is read\n" + padding + "  --late  Is not\n");
            Path program = file("wordy", "#!/bin/sh\ncat '" + help + "'\n");
            assertThat(program.toFile().setExecutable(true)).isTrue();

            box.kcp("manifest", "generate", program.toString()).ok();
            assertThat(box.kcpHome().resolve("commands/wordy.yaml"))
                    .content()
                    .contains("--early")
                    .doesNotContain("--late");
        }
    }

    @Test
    void aCapturePastItsLimitsIsRefused() throws Exception {
        assertThat(mcp.text("kcp_execute", Map.of("command", "x".repeat(100_001))))
                .contains("100,000 characters");
        Path rules = file("project/.claude/settings.json", "{\"permissions\": {\"deny\": [\"Bash(rm:*)\"]}}");
        assertThat(box.kcp("execute", "echo $(".repeat(16) + "true" + ")".repeat(16))
                        .refusal())
                .contains("16 deep");
        Files.delete(rules);
        assertThat(box.kcp("execute", "true", "-t", "3600001").refusal()).contains("3600000");
        assertThat(mcp.text(
                        "kcp_batch_execute",
                        Map.of(
                                "commands",
                                Collections.nCopies(51, Map.of("label", "a", "command", "true")),
                                "queries",
                                List.of())))
                .contains("1 to 50");
        assertThat(box.kcp("execute-file", large("large.txt", 32 * MB + 1).toString())
                        .refusal())
                .contains("capture.max_mb");
        assertThat(box.pipe("x".repeat(32 * MB + 1), "index", "large").refusal())
                .contains("capture.max_mb");
        box.write("config.yaml", CONFIG + "capture: {max_mb: 20}\n");
        assertThat(mcp.text("kcp_index", Map.of("label", "large", "content", "x".repeat(20 * MB + 1))))
                .contains("capture.max_mb");

        for (String name : numbered(16)) {
            large("heavy/" + name, 200 * MB / 16 + 1);
        }
        assertThat(box.kcp("index-dir", box.root.resolve("heavy").toString()).refusal())
                .contains("200");
        assertThat(box.kcp("index-dir", crowd("many", 20_001).toString()).refusal())
                .contains("20,000 files");
    }

    @Test
    void outputPastTheLimitOfACaptureLosesItsMiddle() throws Exception {
        box.write("config.yaml", CONFIG + "capture: {max_mb: 4}\n");
        assertThat(box.kcp("execute", "yes 'a line of output' | head -c " + 256 * MB)
                        .ok())
                .contains("from the middle was past capture.max_mb");
    }

    @Test
    void aFolderPastItsLimitsIsRefusedAndAFileCostsOnlyItself() throws Exception {
        Path notes = file("notes/large.md", "x".repeat(8 * MB + 1)).getParent();
        file("notes/long.md", "#early " + "word ".repeat(60_000) + "#late");
        file("notes/values.md", "---\nn: [" + String.join(", ", numbered(1_001)) + "]\n---\nText");
        large("notes/inner/.gitignore", MB + 1);

        assertThat(box.kcp("knowledge", "add", notes.toString(), "--label", "l".repeat(101))
                        .refusal())
                .contains("100 characters");
        assertThat(box.kcp("knowledge", "add", notes.toString(), "--glob", "*a".repeat(13))
                        .refusal())
                .contains("12 stars");
        assertThat(box.kcp("knowledge", "add", notes.toString(), "--glob", "a".repeat(1_001))
                        .refusal())
                .contains("1,000 characters");
        assertThat(box.kcp("knowledge", "add", notes.toString()).ok())
                .containsPattern("large.md.*8 MB")
                .containsPattern("long.md.*300,000")
                .containsPattern("inner.*gitignore.*1 MB");
        assertThat(List.of("tag:early", "tag:late", "n:n999", "n:n1000"))
                .map(filter -> mcp.text("kcp_knowledge_search", Map.of("filter", filter))
                        .contains(".md"))
                .containsExactly(true, false, true, false);
        assertThat(box.kcp("knowledge", "links", "long", "--depth", "4").refusal())
                .contains("1 to 3");

        Result crowded = box.kcp("knowledge", "add", crowd("crowd", 500_001).toString());
        assertThat(crowded.exitCode()).isOne();
        assertThat(crowded.out()).contains("0 files indexed", "more than 500,000 files");
        box.kcp("knowledge", "remove", "crowd").ok();
    }

    @Test
    void aPagePastItsLimitsIsRefused() throws Exception {
        for (int hop = 0; hop <= 10; hop++) {
            site.redirect("/" + hop, "/" + (hop + 1));
        }
        site.page("/11", "<p>Arrived");
        site.on("/inflating", exchange -> {
            exchange.getResponseHeaders().add("Content-Encoding", "gzip");
            exchange.sendResponseHeaders(200, 0);
            try (var out = new GZIPOutputStream(exchange.getResponseBody())) {
                out.write(new byte[10 * MB + 1]);
            }
        });
        String longLinks =
                "<base href='/" + "a".repeat(1_900) + "/'><main><pre>a</pre>" + "<p><a href=b>link</a>".repeat(11_000);
        String crowdedPage = FetchIT.PDF.replace("Tide tables", "a".repeat(200_001));

        assertThat(box.kcp("fetch", site.url("/1"), "--print").ok()).isEqualTo("Arrived\n");
        assertThat(box.kcp("fetch", site.url("/0")).refusal()).contains("over 10 redirects");
        assertThat(box.kcp("fetch", site.url("/inflating")).refusal()).contains("fetch.max_mb");
        assertThat(box.kcp("fetch", site.page("/tags", "<b>".repeat(1_000_001))).refusal())
                .contains("a million tags");
        assertThat(box.kcp("fetch", site.page("/links", longLinks)).refusal()).contains("20 million");
        assertThat(box.kcp("fetch", site.page("/pdf", crowdedPage)).refusal()).contains("200,000 on a page");
        assertThat(box.kcp("fetch", site.url("/" + "a".repeat(8_000))).refusal())
                .contains("8000");
        assertThat(box.kcp("fetch", site.url("/11"), "--depth", "6").refusal()).contains("5");
    }

    @Test
    void aRecordPastItsLimitsCostsOnlyItself() throws Exception {
        var session = new Transcript(box, "limits", box.project);
        session.append(session.line("user", Map.of("content", "x".repeat(32 * MB))))
                .append("{\"type\":\"user\",\"a\":" + "[".repeat(1_000) + "]".repeat(1_000) + "}\n")
                .prompt("word ".repeat(400_000) + "p")
                .bash("make", "line\n".repeat(400_000) + "r")
                .prompt("The last word is platypus");
        large("home/.gemini/tmp/a/chats/session-1.json", 32 * MB + 1);

        assertThat(box.kcp("scan").ok()).contains("skipped 2 lines", "session-1.json: skipped 1 line", "over 32 MB");
        assertThat(box.kcp("show", session.id)
                        .ok()
                        .lines()
                        .filter(line -> line.contains("[kcp: 1 characters were not kept]")))
                .hasSize(2);
        assertThat(box.kcp("search", "platypus").ok()).startsWith(session.key());
        assertThat(mcp.text("kcp_memory_session_detail", Map.of("session_id", session.id)))
                .hasSizeLessThan(13_500)
                .contains("page");

        String event = "{\"ts\":\"2026-01-02T10:00:05Z\",\"session_id\":\"s\",\"tool\":\"Bash\",\"command\":\"%s\"}\n";
        Files.writeString(
                box.kcpHome().resolve("events.jsonl"),
                event.formatted("wombat skipped " + "x".repeat(MB)) + event.formatted("wombat kept"),
                StandardOpenOption.CREATE,
                StandardOpenOption.APPEND);
        assertThat(box.kcp("events", "search", "wombat").ok()).contains("kept").doesNotContain("skipped");
    }

    @Test
    void aTranscriptOfFortyMegabytesIsReadToItsEnd() throws Exception {
        var session = new Transcript(box, "long", box.project);
        for (int turn = 0; turn < 200; turn++) {
            session.bash("make", ("unit " + (1_000 + turn) + " is built\n").repeat(10_500));
        }
        session.answer("The last word is axolotl");
        assertThat(Files.size(session.file)).isGreaterThan(40L * MB);

        box.kcp("scan").ok();

        assertThat(box.kcp("search", "axolotl").ok()).startsWith(session.key());
    }

    @Test
    void aNoteEndsAtItsLimitAndALargerOneIsLeftAlone() throws Exception {
        var session = new Transcript(box, "talkative", box.project);
        for (int turn = 0; turn <= 10; turn++) {
            session.prompt((turn % 10 + "word ").repeat(33_000) + turn);
        }
        box.kcp("scan").ok();
        Path vault = Files.createDirectory(box.root.resolve("vault"));
        box.kcp("export", session.id, "--vault", vault.toString()).ok();
        Path note;
        try (var notes = Files.list(vault.resolve("kcp/project/Sessions"))) {
            note = notes.findFirst().orElseThrow();
        }
        assertThat(Files.readString(note).contains("The rest is too long for a note"))
                .isTrue();

        large(box.root.relativize(note).toString(), 32 * MB + 1);
        Result again = box.kcp("export", session.id, "--vault", vault.toString());
        assertThat(again.exitCode()).isOne();
        assertThat(again.out() + again.err()).contains("larger than 32 MB");
    }

    private static List<String> numbered(int count) {
        return IntStream.range(0, count).mapToObj(n -> "n" + n).toList();
    }

    private Path file(String name, String text) throws IOException {
        Path file = box.root.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text);
    }

    /** A file of that size, which takes no room on the disk. */
    private Path large(String name, long bytes) throws IOException {
        Path file = box.root.resolve(name);
        Files.createDirectories(file.getParent());
        try (var content = new RandomAccessFile(file.toFile(), "rw")) {
            content.setLength(bytes);
        }
        return file;
    }

    /** A folder with so many names for a few empty files. */
    private Path crowd(String name, int files) throws IOException {
        Path first = box.root;
        for (int n = 0; n < files; n++) {
            if (n % 10_000 == 0) {
                first = file(name + "/" + n + "/first", "");
            } else {
                Files.createLink(first.resolveSibling(Integer.toString(n)), first);
            }
        }
        return box.root.resolve(name);
    }
}
