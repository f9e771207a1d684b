package dev.kcp.launcher;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.kcp.harness.PluginJar;
import dev.kcp.harness.Result;
import dev.kcp.harness.Sandbox;
import dev.kcp.harness.Stored;
import dev.kcp.harness.Transcript;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ImportIT {
    @RegisterExtension
    final Sandbox sandbox = new Sandbox();

    private final Transcript session = new Transcript(sandbox, "old", Path.of("/src/shop"));

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5})
    void eachLevelComesInOnceAndIsLeftUnchanged(int level) throws Exception {
        Path old = memoryDb(level);
        byte[] before = Files.readAllBytes(old);

        JsonNode first = sandbox.kcp("import", "--from", old.getParent().toString(), "--json")
                .json();
        assertThat(List.of(
                        first.get("sessions").asInt(),
                        first.get("subagents").asInt(),
                        first.get("events").asInt()))
                .containsExactly(1, level >= 3 ? 1 : 0, 1);
        assertThat(sandbox.kcp("import", "--from", old.getParent().toString()).ok())
                .contains("0 sessions, 0 subagents and 0 commands");

        assertThat(sandbox.kcp("session", session.id).ok())
                .contains("Fix the ocelot", "then the margay", "$ make jaguar", "9 turns", "/src/shop  dev");
        assertThat(sandbox.kcp("events", "search", "größe", "--json").json()).hasSize(1);
        assertThat(sandbox.kcp("events", "search", "caracal", "--json").json()).hasSize(level >= 4 ? 1 : 0);
        assertThat(old).hasBinaryContent(before);
        assertThat(old.getParent().toFile().list()).containsExactlyInAnyOrder("memory.db", "events.jsonl");
    }

    @Test
    void aTranscriptReplacesItsImportAndAForgottenSessionIsNotImported() throws Exception {
        String old = memoryDb(5).toString();
        sandbox.kcp("import", "--from", old).ok();
        session.at(Instant.parse("2026-01-02T10:00:00Z"))
                .prompt("Fix the ocelot")
                .answer("Fixed.");
        sandbox.kcp("scan").ok();
        sandbox.kcp("import", "--from", old).ok();
        assertThat(sandbox.kcp("show", session.id).ok()).isEqualTo("> Fix the ocelot\n\n* Fixed.\n");

        sandbox.kcp("forget", session.id).ok();
        sandbox.kcp("import", "--from", old).ok();
        assertThat(Stored.tracesOf(sandbox, "ocelot", "serval", "caracal")).isEmpty();
    }

    @Test
    void aTranscriptThatOnlyGoesOnFromItsImportIsAddedToIt() throws Exception {
        sandbox.kcp("import", "--from", memoryDb(5).toString()).ok();
        session.prompt("Months later");
        sandbox.kcp("scan").ok();
        assertThat(sandbox.kcp("show", session.id).ok()).contains("then the margay", "Months later");
    }

    @Test
    void whatIsNoSuchDatabaseIsRefused() throws Exception {
        assertThat(sandbox.kcp("import").refusal()).contains("no memory.db", "--from");
        sandbox.write("memory.db", "not a database, though long enough to have a header");
        assertThat(sandbox.kcp("import").refusal()).contains("memory.db", "not a database");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void bpcontextsSettingsAndSourcesComeInOnceAndItsFilesAreLeftUnchanged(boolean savedOnWindows) throws Exception {
        PluginJar.of("""
                List<SourceRegistry.Source> known = new ArrayList<>();
                public List<Service<?>> services() { return List.of(new Service<>(SourceRegistry.class, new SourceRegistry() {
                    public boolean add(Source source) { return !known.contains(source) && known.add(source); }
                    public List<Source> sources() { return known; } })); }
                public List<Tool<?>> tools() { return List.of(Tool.of("Lists.", None.class, (_, _) -> Reply.of(known.toString())).cli("known")); }
                public record None() {}""").with("Plugin-Id", "knowledge-sync").dropInto(sandbox, "registry.jar");
        sandbox.write("config.yaml", "# mine\ncontext:\n  recency_weight: 0.9\n");
        String toml = """
                [general]
                max_stdout_bytes = 102_400
                head_ratio = 0.75
                [context]
                budget_tokens = 150_000  # smaller
                recency_weight = 0.5
                staleness_weight = 1e-4
                no_such_key = 1
                [cleanup]
                stale_db_days = 60
                [plugins]
                disabled = ["event-log"]
                [[knowledge.sources]]
                label = "vault"
                path = "~/Größe"
                enrichments = ["wikilinks"]
                """;
        Path config = bpConfig(
                savedOnWindows ? "\uFEFF" + toml.replace("\n", "\r\n\r\n").replace("[context]", "[Context]") : toml);
        Path registry = knowledgeDb();
        Map<Path, byte[]> before = Map.of(config, Files.readAllBytes(config), registry, Files.readAllBytes(registry));

        assertThat(sandbox.kcp("import").ok())
                .contains(
                        "Taken: general.head_ratio (capture.head_ratio is now 0.75)",
                        "Left as kcp has it: context.recency_weight",
                        "Not needed: general.max_stdout_bytes",
                        "Not taken: context.no_such_key",
                        "Not taken: plugins.disabled");
        String yaml = Files.readString(sandbox.kcpHome().resolve("config.yaml"));
        assertThat(yaml)
                .contains(
                        "# mine",
                        "recency_weight: 0.9",
                        "budget_tokens: 150000",
                        "staleness_weight: 0.0001",
                        "retention_days: 60")
                .doesNotContain("event-log");
        assertThat(sandbox.kcp("known").ok())
                .contains(
                        "label=vault, folder=" + sandbox.home + "/Größe, glob=, enrichments=[wikilinks]",
                        "label=docs, folder=/src/docs, glob=**/*.md, enrichments=[frontmatter, folder_tags]")
                .doesNotContain("/older");

        assertThat(sandbox.kcp("import").ok()).doesNotContain("Taken");
        assertThat(sandbox.kcpHome().resolve("config.yaml")).hasContent(yaml);
        before.forEach((file, bytes) -> assertThat(file).hasBinaryContent(bytes));
        assertThat(registry.getParent().toFile().list()).containsExactly("knowledge.db");
    }

    @Test
    void anImportedSourceBecomesSearchable() throws Exception {
        Files.writeString(
                Files.createDirectory(sandbox.home.resolve("vault")).resolve("cats.md"), "The ocelot hunts at night.");
        bpConfig("[[knowledge.sources]]\nlabel = 'notes'\npath = '~/vault'\nenrichments = ['wikilinks']\n");
        assertThat(sandbox.kcp("import").ok()).contains("Taken: source notes");
        assertThat(sandbox.kcp("import").ok()).contains("Left as kcp has it: source notes");
        sandbox.kcp("knowledge", "sync").ok();
        assertThat(sandbox.kcp("search", "ocelot").ok()).contains("cats.md");
    }

    @Test
    void whatCannotBeTakenIsNamedAndCostsOnlyItself() throws Exception {
        sandbox.write("config.yaml", "plugins:\n  disabled: [knowledge-sync]\n");
        Path config = bpConfig("""
                context = { budget_tokens = "lots", frequency_weight = 0.1 }
                cleanup.stale_db_days = 3
                knowledge.sources = [{ label = "notes", path = "/notes" }, { label = "near", path = "docs" }]
                """);
        Result result = sandbox.kcp("import", "--from", config.toString());
        assertThat(result.exitCode()).isEqualTo(1);
        assertThat(result.out())
                .contains(
                        "Refused: context.budget_tokens (context.budget_tokens must be a whole number",
                        "never lowered",
                        "Not taken: source notes (no running plugin keeps folders searchable",
                        "Refused: source near");
        assertThat(sandbox.kcpHome().resolve("config.yaml"))
                .content()
                .contains("frequency_weight: 0.1")
                .doesNotContain("retention_days", "lots");
    }

    @Test
    void aDamagedFileOfBpcontextIsRefusedBeforeAnythingChanges() throws Exception {
        Path config = bpConfig("[context]\nbudget_tokens = 150000\nrecency_weight = 0,5\n");
        assertThat(sandbox.kcp("import").refusal()).contains(config.toString(), "line 3");
        Files.writeString(config, "[context] # für mich\n", ISO_8859_1);
        assertThat(sandbox.kcp("import").refusal()).contains("not UTF-8");
        bpConfig("[context]\nbudget_tokens = 150000\n");
        Files.writeString(knowledgeDb(), "not a database, though long enough to have a header");
        assertThat(sandbox.kcp("import").refusal()).contains("knowledge.db", "not a database");
        assertThat(sandbox.kcp("config", "show").ok()).doesNotContain("150000");
    }

    @Test
    void bpcontextsDefaultDoesNotMakePromoteNeedTaskVault() throws Exception {
        bpConfig("[integration]\ntaskvault_bin = \"taskvault\"\n");
        assertThat(sandbox.kcp("import").ok()).contains("if you have TaskVault");
        assertThat(sandbox.kcp("config", "get", "integration.taskvault_bin").ok())
                .doesNotContain("taskvault");
    }

    private Path bpConfig(String text) throws Exception {
        return Files.writeString(
                Files.createDirectories(sandbox.home.resolve(".config/bpcontext"))
                        .resolve("config.toml"),
                text);
    }

    private Path knowledgeDb() throws Exception {
        sandbox.environment.put("XDG_DATA_HOME", sandbox.root.resolve("data").toString());
        Path file =
                Files.createDirectories(sandbox.root.resolve("data/bpcontext")).resolve("knowledge.db");
        try (Connection database = DriverManager.getConnection("jdbc:sqlite:" + file);
                Statement statement = database.createStatement()) {
            statement.executeUpdate("""
                    PRAGMA journal_mode = WAL;
                    CREATE TABLE knowledge_sources (id INTEGER PRIMARY KEY, label UNIQUE, path, glob, enrichments, created_at);
                    INSERT INTO knowledge_sources VALUES
                        (1, 'docs', '/src/docs', '**/*.md', '["frontmatter","folder_tags"]', NULL),
                        (2, 'vault', '/older', NULL, NULL, NULL)""");
        }
        return file;
    }

    /** With the columns that kcp-memory has at that migration, and the log beside it. */
    private Path memoryDb(int level) throws Exception {
        Path file = Files.createDirectory(sandbox.root.resolve("old")).resolve("memory.db");
        Files.writeString(file.resolveSibling("events.jsonl"), """
                {"ts":"2026-01-02T10:00:05Z","session_id":"%s","project_dir":"/src/shop","tool":"Bash","command":"echo größe"}
                """.formatted(session.id));
        List<String> migrations = List.of(
                """
                PRAGMA journal_mode = WAL;
                CREATE TABLE sessions (id INTEGER PRIMARY KEY, session_id, project_dir, git_branch, model, started_at, ended_at, turn_count, first_message, all_user_text);
                CREATE TABLE tool_usages (id INTEGER PRIMARY KEY, session_id, tool_name, tool_input, occurred_at);
                INSERT INTO sessions VALUES (1, 'ID', '/src/shop', 'dev', NULL, '2026-01-02T10:00:00Z', '2026-01-02T10:30:00Z', 9, 'Fix the ocelot', 'Fix the ocelot then the margay');
                INSERT INTO tool_usages VALUES (1, 'ID', 'Bash', '{"command":"make jaguar"}', NULL)""",
                """
                CREATE TABLE tool_events (id INTEGER PRIMARY KEY, event_ts, session_id, project_dir, tool, command, manifest_key);
                INSERT INTO tool_events VALUES (1, '2026-01-02T10:00:05Z', 'ID', '/src/shop', 'Bash', 'echo gr' || char(195, 182, 195, 159) || 'e', NULL)""",
                """
                CREATE TABLE agent_sessions (id INTEGER PRIMARY KEY, agent_id, parent_session_id, project_dir, cwd, model, turn_count, first_message, all_user_text, first_seen_at, last_updated_at);
                INSERT INTO agent_sessions VALUES (1, 'a55aa55aa', 'ID', '/src/shop', NULL, NULL, 2, 'Find the serval', 'Find the serval', NULL, NULL)""",
                "ALTER TABLE tool_events ADD output_preview DEFAULT 'a caracal'",
                "ALTER TABLE tool_events ADD manifest_version");
        try (Connection database = DriverManager.getConnection("jdbc:sqlite:" + file);
                Statement statement = database.createStatement()) {
            statement.executeUpdate(
                    String.join(";", migrations.subList(0, level)).replace("'ID'", "'" + session.id + "'"));
        }
        return file;
    }
}
