package dev.kcp.launcher;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.kcp.harness.MadeUp;
import dev.kcp.harness.McpClient;
import dev.kcp.harness.OpenPort;
import dev.kcp.harness.Payloads;
import dev.kcp.harness.Sandbox;
import dev.kcp.harness.Stored;
import dev.kcp.harness.Transcript;
import dev.kcp.testkit.FakeSite;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Sends made-up secrets by every way in, and looks for them in all that kcp writes. */
class SecretsIT {
    /** Changing one of these would keep the rest of its payload from being looked at. */
    private static final Set<String> STEERING = Set.of("hook_event_name", "tool_name", "source", "trigger", "type");

    @RegisterExtension
    final Sandbox box = new Sandbox();

    @AutoClose
    final FakeSite site = new FakeSite();

    private final MadeUp secret = new MadeUp();
    private final Path vault = box.root.resolve("vault");
    private McpClient mcp;

    @Test
    void noSecretIsInAnyFileThatKcpWrites() throws Exception {
        box.write("config.yaml", """
                embeddings: {enabled: false}
                capture: {max_mb: 1}
                fetch: {allow_private: ["%s"]}
                integration: {vault_path: "%s"}
                """.formatted(site.host(), Files.createDirectory(vault)));
        setVariables();
        ProcessHandle daemon = box.daemon();
        try (var client = new McpClient(box)) {
            mcp = client;
            mcp.initialize();
            sendEachFieldOfEachEvent();
            runCommands();
            failThroughTheMod();
            writeTranscripts();
            capture();
            fetch();
            addNotes();
            importOldData();
            callEachToolWrongly();
            askOverHttp();
            typeMistakes();
            export();
        }

        Map<String, String> running = written();
        Path variables = Path.of("/proc", Long.toString(daemon.pid()), "environ");
        if (Files.exists(variables)) {
            running.put(
                    "the daemon's environment",
                    Files.readString(variables, ISO_8859_1).toLowerCase(Locale.ROOT));
        }
        assertThat(secret.leaks(running)).as("while the daemon runs").isEmpty();
        box.kcp("daemon", "stop").ok();
        Map<String, String> stopped = written();
        assertThat(secret.leaks(stopped)).as("after it has stopped").isEmpty();
        assertThat(secret.untaken(stopped)).as("ways by which nothing came in").isEmpty();
        assertThat(stopped.keySet())
                .contains(
                        "data/index.db occurrences",
                        "events.jsonl",
                        "usage.db",
                        "deviations.log",
                        "logs/faults.log",
                        "commands/ship.yaml");
    }

    private Map<String, String> written() throws Exception {
        var texts = new HashMap<>(Stored.under(box.kcpHome()));
        Stored.under(vault).forEach((name, text) -> texts.put("vault/" + name, text.replace("\\", "")));
        Stored.under(box.home).forEach((name, text) -> {
            if (!name.startsWith(".kcp/")) {
                texts.put("home/" + name, text);
            }
        });
        return texts;
    }

    /** What the test itself writes lies outside the home, so that all in there is kcp's. */
    private void setVariables() throws IOException {
        box.environment.putAll(Map.of(
                "CLAUDE_CONFIG_DIR", box.root.resolve("claude").toString(),
                "CODEX_HOME", box.root.resolve("codex").toString(),
                "GEMINI_CLI_HOME", box.root.resolve("gemini").toString(),
                "CLAUDE_CODE_CHILD_NOTES_DIR", box.root.resolve("session/notes").toString(),
                "TMPDIR", Files.createDirectory(box.home.resolve("tmp")).toString(),
                "CLAUDE_CODE_TMPDIR", box.root.toString(),
                "ANTHROPIC_API_KEY", secret.password("a variable"),
                "UNTELLING", secret.password("a variable with no telling name"),
                "https_proxy", "http://dev:" + secret.password("the proxy's password") + "@" + site.host()));
    }

    private void sendEachFieldOfEachEvent() throws Exception {
        var payloads = new StringBuilder();
        try (Stream<Path> files = Files.list(Path.of("src/test/resources/payloads"))) {
            for (Path file : files.sorted().toList()) {
                String name = file.getFileName().toString().replace(".json", "");
                JsonNode payload = filled("the hook " + name, "", Payloads.captured(name));
                payloads.append(payload);
                mcp.hook(filled("kcp_hook with " + name, "", Payloads.captured(name)));
                payloads.append(((ObjectNode) payload).put("hook_event_name", "PreCompact"));
            }
        }
        assertThat(box.pipe(payloads.toString(), "hook").ok()).isNotEmpty();
        box.pipe(payloads.toString(), "hook", "--trace");
        mcp.hook(Payloads.success(box.project, "x", "x").put("tool_name", "mcp__" + secret.word("a tool's name")));
    }

    private JsonNode filled(String way, String field, JsonNode node) {
        String place = way + " " + field;
        if (node instanceof ObjectNode object) {
            object.properties().forEach(entry -> entry.setValue(filled(place, entry.getKey(), entry.getValue())));
            object.putObject("metadata")
                    .put("password", secret.password(place + " nested"))
                    .put(secret.token(place + " as a field's name"), 1);
        } else if (node instanceof ArrayNode array) {
            for (int at = 0; at < array.size(); at++) {
                array.set(at, filled(way, field, array.get(at)));
            }
        } else if (node.isTextual() && !STEERING.contains(field)) {
            boolean isName = field.matches("(?i).*(id|path|cwd|url|model|mode)");
            return TextNode.valueOf(
                    isName
                            ? (field.equals("cwd") ? box.project : node.asText()) + "/" + secret.word(place)
                            : secret.text(place) + node.asText());
        }
        return node;
    }

    private void runCommands() throws Exception {
        Files.writeString(
                Files.createDirectories(box.project.resolve(".kcp/commands")).resolve("deploy.yaml"), """
                command: deploy
                description: %s
                output_schema: {enable_filter: true, max_lines: 5, noise_patterns: [{pattern: %s}, {pattern: "(%s"}]}
                """.formatted(
                        secret.line("a manifest"), secret.word("a noise pattern"), secret.word("a broken pattern")));
        mcp.hook(Payloads.captured("SessionStart-startup").put("cwd", box.project.toString()));
        for (String program :
                List.of("deploy", "mvn", secret.token("a program's name"), secret.key("a program's name"))) {
            run(
                    program + " " + secret.token("a subcommand") + " && " + secret.line("a command") + " "
                            + secret.witness("a command"),
                    secret.text("output") + secret.witness("output") + "\n" + Payloads.build(900)
                            + secret.text("output's end"));
        }
        for (String tokens : secret.packed("a command, a prompt or output", 12_000)) {
            run("echo " + tokens, tokens + "\n" + Payloads.build(900) + "error: " + tokens);
            mcp.hook(Payloads.captured("UserPromptSubmit").put("prompt", tokens));
        }
        String flag = "--" + secret.token("a refused flag");
        mcp.hook(Payloads.failure(box.project, "mvn " + flag, 1, "Unrecognized option: " + flag));
        String help = "Usage: ship [options] " + secret.witness("printed help") + " " + secret.word("printed help")
                + "\n" + "\n".repeat(200) + "  --db-password P  Of the depot (default: "
                + secret.password("a flag's default")
                + ")\n  --depot URL  Such as " + secret.line("printed help") + "\n  -q  Less\n";
        mcp.hook(Payloads.success(box.project, "ship --help", help));
        mcp.hook(Payloads.success(box.project, "send --help", help.replace("ship", "send"))
                .put("session_id", secret.word("the session of help")));
        mcp.hook(Payloads.success(
                box.project.resolve(secret.word("the folder of help")),
                "./pack.sh --help",
                help.replace("ship", "pack.sh")));
        for (String program : List.of(secret.token("the program of help"), secret.key("the program of help"))) {
            mcp.hook(Payloads.success(box.project, program + " --help", help.replace("ship", program)));
        }

        ObjectNode saved = Payloads.success(box.project, "./saved.sh", "The start");
        saved.withObjectProperty("tool_response")
                .put(
                        "persistedOutputPath",
                        Files.writeString(box.savedOutput(), log("output that the client saved"))
                                .toString());
        mcp.hook(saved);
        mcp.hook(Payloads.captured("PreCompact-manual"));
        box.pipe(
                        log("kcp filter"),
                        "filter",
                        "--command",
                        secret.line("the filter's command") + "; ./build.sh",
                        "--session",
                        secret.word("the filter's session"),
                        "--agent",
                        secret.word("the filter's agent"))
                .ok();
    }

    /** As a success and as a failure. */
    private void run(String command, String output) throws IOException {
        mcp.hook(Payloads.before(box.project, command));
        mcp.hook(Payloads.success(box.project, command, output));
        mcp.hook(Payloads.failure(box.project, command, 1, output));
    }

    /** The client keeps a part of the output, and kcp takes the whole from the client's file. */
    private void failThroughTheMod() throws Exception {
        String command = secret.line("a failing command") + "; sh fail.sh";
        String output = Payloads.build(2_000) + log("a failure's whole output");
        mcp.hook(Payloads.before(box.project, command).put("session_id", "with the mod"));
        file("session/tasks/a.output", output);
        JsonNode reply = box.hook(Payloads.relayedFailure(box.project, command, 3, Payloads.clientCut(output))
                .put("session_id", "with the mod"));
        assertThat(reply.path("text").asText()).contains("kcp show");
    }

    private void writeTranscripts() throws Exception {
        Path folder = box.project.resolve(secret.word("a session's folder"));
        var session = new Transcript(box, "secrets", folder)
                .with("gitBranch", secret.word("a branch"))
                .prompt(said("a prompt"))
                .answer(said("an answer"))
                .fails(secret.line("a recorded command"), "error: no way in for " + said("a recorded failure"))
                .edit(folder.resolve(secret.word("an edited file")))
                .bash(secret.line("a recorded command"), said("recorded output"))
                .call(
                        "mcp__" + secret.word("a recorded tool"),
                        Map.of(
                                "login", Map.of("password", secret.password("a nested argument")),
                                "env",
                                        List.of(Payloads.JSON
                                                .createObjectNode()
                                                .put("name", "DB_PASSWORD")
                                                .put("value", secret.password("a named argument"))),
                                "credentials", Map.of("token", secret.password("a likely argument")),
                                "text", said("an argument")),
                        "ok",
                        false);
        session.append(session.line("assistant", Map.of("model", secret.word("a model"), "content", "Done")))
                .append("{\"type\":\"user\",\"message\":" + secret.word("a broken record") + "}\n");
        session.subagent(secret.word("a subagent's id")).prompt(said("a subagent's prompt"));
        session.with("isCompactSummary", true).prompt(said("a summary"));
        new Transcript(box, "named", box.project)
                .with("sessionId", secret.word("a session's id"))
                .prompt("Hello");
        for (String tokens : secret.packed("a transcript", 1_000_000)) {
            String name = "packed" + tokens.indexOf(' ');
            String part = tokens.substring(0, tokens.indexOf(' ', 150_000));
            new Transcript(box, name, box.project)
                    .prompt(tokens)
                    .fails(part, "error: " + part)
                    .answer(part);
        }

        file("codex/sessions/rollout-1.jsonl", """
                {"type":"session_meta","payload":{"id":"c0dec0de","cwd":"/src/%s","git":{"branch":"%s"}}}
                {"type":"response_item","payload":{"type":"message","role":"user","content":[{"text":%s}]}}
                {"type":"response_item","payload":{"type":"function_call","name":"shell","call_id":"%s","arguments":%s}}
                {"type":"response_item","payload":{"type":"function_call","name":"db","call_id":"2","arguments":%s}}
                {"type":"response_item","payload":{"type":"function_call_output","call_id":"2","output":%s}}
                {"type":"response_item","payload":{"type":"custom_tool_call","name":"apply_patch","call_id":"3","input":%s}}
                {"type":"compacted","payload":{"message":%s}}
                """.formatted(
                secret.word("Codex's folder"),
                secret.word("Codex's branch"),
                json(said("Codex's prompt")),
                secret.word("Codex's call id"),
                json(json(Map.of("command", List.of("mysql", "--password", secret.password("Codex's command"))))),
                json("{\"password\": \"" + secret.password("Codex's broken arguments") + "\""),
                json(json(Map.of("output", said("Codex's output")))),
                json("*** Add File: " + secret.word("Codex's file") + "\n" + said("Codex's patch")),
                json(said("Codex's summary"))));
        file("gemini/.gemini/tmp/abc/chats/session-1.json", """
                {"sessionId": "9e919e91", "messages": [
                  {"id": "1", "type": "user", "content": %s},
                  {"id": "2", "type": "gemini", "content": %s, "toolCalls": [{"name": "login", "args": {"password": "%s"},
                    "result": [{"functionResponse": {"response": {"output": %s, "api_key": "%s"}}}]}]}]}
                """.formatted(
                        json(said("Gemini's prompt")),
                        json(said("Gemini's answer")),
                        secret.password("Gemini's argument"),
                        json(said("Gemini's result")),
                        secret.password("a field of Gemini's result")));
        box.kcp("scan").ok();
        box.kcp("replay").ok();
    }

    private void capture() throws Exception {
        String command = secret.line("a captured command") + "; cat " + file("captured.txt", log("captured output"));
        call("kcp_execute", Map.of("command", command));
        call("kcp_execute", Map.of("command", "echo \"API_KEY=$ANTHROPIC_API_KEY\"", "label", secret.line("a label")));
        call(
                "kcp_batch_execute",
                Map.of(
                        "commands", List.of(Map.of("label", secret.word("a batch's label"), "command", command)),
                        "queries", List.of(secret.line("a batch's query"))));
        for (String tokens : secret.packed("output past the limit", 1_200_000)) {
            call("kcp_execute", Map.of("command", "cat " + file("long.txt", tokens)));
        }
        String key = "-----BEGIN PRIVATE KEY-----\n"
                + (secret.password("a key across the gap").repeat(6) + "\n").repeat(50) + "-----END PRIVATE KEY-----\n";
        call("kcp_execute", Map.of("command", "cat " + file("keys.txt", key.repeat(400))));
        for (String tokens : secret.packed("a label", 12_000)) {
            call("kcp_index", Map.of("label", tokens, "content", "# " + tokens + "\n\nText"));
            call("kcp_execute", Map.of("command", "echo " + tokens));
        }
        Path source = file("sources/" + secret.word("a captured file's name") + ".py", said("a captured file"));
        call("kcp_execute_file", Map.of("path", source.toString()));
        call(
                "kcp_index_dir",
                Map.of("path", source.getParent().toString(), "label_prefix", secret.word("a prefix") + "/"));
        box.pipe(said("standard input"), "index", secret.word("a typed label")).ok();
    }

    private void fetch() throws Exception {
        String page = site.on(
                "/page",
                exchange -> FakeSite.send(
                        exchange,
                        200,
                        """
                <title>%s</title><main><h1>%s</h1><pre>%s</pre><p>Set <code>PGPASSWORD=%s</code>, and see
                <a href="/next?token=%s">the next page</a> or <a href="/login?back=%%2Fa%%3Faccess_token%%3D%s">sign in</a>.
                <p><b>Password:</b> %s<table><tr><th>Key<tr><td>%s</table></main>
                """.formatted(
                                        secret.line("a page's title"),
                                        secret.line("a heading"),
                                        said("a page").replace("\033[1m", "").replace("\033[0m", ""),
                                        secret.password("code in a page"),
                                        secret.password("a link"),
                                        secret.password("a link in a link"),
                                        secret.password("after a bold name"),
                                        secret.word("a table's cell"))
                                .getBytes(UTF_8),
                        "Content-Type",
                        "text/html",
                        "ETag",
                        secret.token("an ETag"),
                        "Set-Cookie",
                        "id=" + secret.password("a cookie")));
        site.page("/next", "<p>" + secret.witness("a linked page"));
        site.on(
                "/data",
                exchange -> FakeSite.send(
                        exchange,
                        200,
                        json(Map.of(
                                        "a",
                                        "b".repeat(300),
                                        "password",
                                        secret.password("fetched JSON"),
                                        "c",
                                        secret.witness("fetched JSON")))
                                .getBytes(UTF_8),
                        "Content-Type",
                        "application/json"));
        site.on(
                "/pdf",
                exchange -> FakeSite.send(
                        exchange,
                        200,
                        FetchIT.PDF
                                .replace("Tide tables", secret.witness("a PDF") + " " + secret.key("a PDF"))
                                .getBytes(UTF_8)));
        String moved =
                site.redirect("/" + secret.word("a URL's path"), page + "?api_key=" + secret.password("a redirect"));
        call(
                "kcp_fetch_and_index",
                Map.of("url", moved + "?access_token=" + secret.password("a URL") + "&a=b", "depth", 1));
        call("kcp_fetch_and_index", Map.of("url", site.url("/data"), "label", secret.line("a page's label")));
        call("kcp_fetch_and_index", Map.of("url", site.url("/pdf")));
        for (String url : List.of(
                site.url("/missing?token=" + secret.password("a failing URL")),
                "http://dev:" + secret.password("a URL's password") + "@" + site.host(),
                "https://" + site.host() + "/through-the-proxy")) {
            assertThat(box.kcp("fetch", url).exitCode()).isEqualTo(2);
        }
    }

    private void addNotes() throws Exception {
        String way = "a note's";
        Path note =
                file("notes/" + secret.word(way + " folder") + "/" + secret.word(way + " name") + ".md", """
                ---
                password: %s
                db: {secret: %s}
                api_key:
                  - %s
                aliases: [%s]
                tags: [%s]
                %s: yes
                ---
                # %s
                #%s [[%s#%s]] [other](%s.md)
                %s
                """.formatted(
                                secret.password(way + " property"),
                                secret.password(way + " nested property"),
                                secret.password(way + " list"),
                                secret.word(way + " alias"),
                                secret.word(way + " tags"),
                                secret.word(way + " key"),
                                secret.line(way + " heading"),
                                secret.word(way + " tag"),
                                secret.word("a wikilink"),
                                secret.word("a wikilink's heading"),
                                secret.word(way + " link"),
                                said("a note")));
        file("notes/broken.md", "---\na: [" + secret.word("broken YAML") + "\n---\nText");
        file("notes/.env", "UNTELLING=" + secret.password("a file of credentials"));
        file("notes/Settings.java", said("a source file").replace("\n", "\r\n"));
        String notes = note.getParent().getParent().toString();
        call("kcp_knowledge_add", Map.of("path", notes, "glob", "*,.env"));
        assertThat(mcp.text(
                        "kcp_knowledge_add",
                        Map.of("path", notes, "label", secret.word("a source's label"), "glob", secret.word("a glob"))))
                .contains("holds a secret");
    }

    private void importOldData() throws Exception {
        Path log = file(
                "old/events.jsonl",
                json(Map.of(
                                "ts",
                                "2026-01-02T10:00:05Z",
                                "session_id",
                                secret.word("an old event's session"),
                                "project_dir",
                                "/src/" + secret.word("an old event's folder"),
                                "tool",
                                "Bash",
                                "manifest_key",
                                secret.word("an old event's key"),
                                "command",
                                said("an old event")))
                        + "\n");
        try (Connection database = DriverManager.getConnection("jdbc:sqlite:" + log.resolveSibling("memory.db"));
                Statement statement = database.createStatement()) {
            statement.executeUpdate("""
                    CREATE TABLE sessions (id INTEGER PRIMARY KEY, session_id, project_dir, git_branch, model, started_at, ended_at, turn_count, first_message, all_user_text);
                    CREATE TABLE tool_usages (id INTEGER PRIMARY KEY, session_id, tool_name, tool_input, occurred_at);
                    CREATE TABLE tool_events (id INTEGER PRIMARY KEY, event_ts, session_id, project_dir, tool, command, manifest_key, output_preview);
                    INSERT INTO sessions VALUES (1, 'old-session', '/src/shop', '%s', NULL, '2026-01-02T10:00:00Z', NULL, 2, '%s', '%s');
                    INSERT INTO tool_usages VALUES (1, 'old-session', 'Bash', '%s', NULL), (2, 'old-session', 'db', '%s', NULL);
                    INSERT INTO tool_events VALUES (1, '2026-01-02T10:00:05Z', 'old-session', '/src/shop', 'Bash', '%s', NULL, '%s')
                    """.formatted(
                            secret.word("an imported branch"),
                            secret.line("an imported first message"),
                            said("an imported session"),
                            json(Map.of("command", said("an imported command"))),
                            "{\"password\":\"" + secret.password("imported arguments that were cut short"),
                            said("an imported event"),
                            said("an imported preview")));
        }
        file("old/notes/a.md", said("an imported source"));
        file("old/config.toml", """
                [integration]
                api_key = "%s"
                [[knowledge.sources]]
                label = "%s"
                path = "%s"
                [[knowledge.sources]]
                label = "old"
                path = "%3$s"
                """.formatted(
                        secret.password("an old setting"), secret.word("an old label"), log.resolveSibling("notes")));
        assertThat(box.kcp("import", "--from", log.getParent().toString()).out())
                .contains("holds a secret");
        call("kcp_knowledge_sync", Map.of());
    }

    /** Every tool gets a secret in each argument by itself, whatever its type, and then in all of them. */
    private void callEachToolWrongly() throws Exception {
        for (JsonNode tool : mcp.tools()) {
            String name = tool.get("name").asText();
            var all = new HashMap<String, String>();
            for (Map.Entry<String, JsonNode> argument :
                    tool.at("/inputSchema/properties").properties()) {
                String line = secret.line(name + " " + argument.getKey());
                mcp.call(name, Map.of(argument.getKey(), line));
                if (argument.getValue().path("type").asText().equals("string")) {
                    all.put(argument.getKey(), line);
                }
            }
            mcp.call(name, all);
            mcp.call(name, Map.of(secret.word("an unknown argument"), secret.password("an unknown argument's value")));
        }
        mcp.call(secret.word("an unknown tool"), Map.of());
        mcp.request(secret.word("an unknown method"), Payloads.JSON.createObjectNode());
        mcp.request("tools/call", TextNode.valueOf(secret.password("parameters of the wrong type")));
        mcp.request(
                "initialize", Payloads.JSON.createObjectNode().put("clientInfo", secret.password("a bad greeting")));
        assertThat(mcp.exchange(("{\"a\": " + secret.password("a line that is no JSON") + "}\n").getBytes(UTF_8)))
                .contains("error");
    }

    private void askOverHttp() throws Exception {
        var http = OpenPort.of(box);
        String query = URLEncoder.encode(secret.line("an HTTP query"), UTF_8);
        var statuses = new ArrayList<Integer>();
        for (String request : List.of(
                "GET /search?q=" + query,
                "GET /events/search?q=" + query,
                "GET /sessions?limit=" + query,
                "GET /" + secret.word("an HTTP path"),
                "GET /search?q=%zz" + secret.password("a broken HTTP query"))) {
            statuses.add(http.ask(request, "").status());
        }
        statuses.add(http.ask(
                        "POST /hook",
                        Payloads.success(box.project, "./http.sh", log("an HTTP hook"))
                                .toString())
                .status());
        statuses.add(
                http.ask("POST /hook", secret.password("a broken HTTP hook")).status());
        statuses.add(http.ask("POST /filter/mvn", log("an HTTP filter")).status());
        statuses.add(http.withToken(secret.password("a wrong token"))
                .ask("GET /stats", "")
                .status());
        assertThat(statuses).containsExactly(200, 200, 400, 404, 400, 200, 204, 200, 401);
    }

    private void typeMistakes() throws Exception {
        box.pipe("{\"a\": " + secret.password("a payload that is no JSON"), "hook")
                .ok();
        box.pipe(
                        json(Map.of(
                                "hook_event_name", "PostToolUse", "cwd", "\0" + secret.word("an impossible folder"))),
                        "hook")
                .ok();
        box.pipe(secret.text("a batch of queries"), "search", "--batch").ok();
        box.kcp("search", secret.line("a typed query")).ok();
        box.kcp(secret.word("an unknown command")).refusal();
        box.kcp("show", secret.word("an unknown id"), "--grep", "(" + secret.word("a broken grep"))
                .refusal();
        box.kcp("config", "set", "filter.level", secret.word("a refused setting"))
                .refusal();
        box.kcp(
                        "plugins",
                        "install",
                        file("bad.jar", secret.text("a broken jar")).toString())
                .refusal();
        box.kcp("forget", "--text", secret.password("text to forget"), "--dry-run")
                .ok();
    }

    private void export() throws Exception {
        assertThat(box.kcp("export", "--tag", secret.word("an export's tag")).refusal())
                .contains("holds a secret");
        box.kcp("export").ok();
        call(
                "kcp_promote",
                Map.of(
                        "query", secret.witness("a note") + " " + secret.line("a promoted query"),
                        "name", secret.word("a promoted name"),
                        "project", secret.word("a promoted project")));
        assertThat(String.join("", Stored.under(vault).values()))
                .contains(secret.witness("a prompt"), secret.witness("a note"));
    }

    private void call(String tool, Map<String, ?> arguments) throws IOException {
        JsonNode result = mcp.call(tool, arguments);
        assertThat(result.path("isError").asBoolean()).as("%s", result).isFalse();
    }

    private String said(String way) {
        return secret.witness(way) + " " + secret.text(way);
    }

    /** Long enough to be cut, and so stored. */
    private String log(String way) {
        return said(way) + Payloads.build(900);
    }

    private Path file(String name, String text) throws IOException {
        Path file = box.root.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text);
    }

    private static String json(Object value) {
        return Payloads.JSON.valueToTree(value).toString();
    }
}
