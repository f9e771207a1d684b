package dev.kcp.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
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
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Checks imports into the real plugins, with kcp's own way to open another program's database. The tests share a daemon. */
@Execution(ExecutionMode.SAME_THREAD)
class ImportIT {
    private static final Path SHOP = Path.of("/src/shop");

    @AutoClose
    private static final Sandbox shared = new Sandbox();

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5})
    void eachLevelComesInOnceAndIsLeftUnchanged(int level) throws Exception {
        var session = new Transcript(shared, "level " + level, SHOP);
        Path old = memoryDb(shared, session, level);
        byte[] before = Files.readAllBytes(old);

        JsonNode first = shared.kcp("import", "--from", old.getParent().toString(), "--json")
                .json();

        assertThat(List.of("sessions", "subagents", "events"))
                .map(field -> first.get(field).asInt())
                .containsExactly(1, level >= 3 ? 1 : 0, 1);
        assertThat(shared.kcp("import", "--from", old.getParent().toString()).ok())
                .contains("0 sessions, 0 subagents and 0 commands");
        assertThat(shared.kcp("session", session.id).ok())
                .contains("Fix the ocelot", "then the margay", "$ make jaguar", "9 turns", "/src/shop  dev");
        assertThat(events(session, "größe")).hasSize(1);
        assertThat(events(session, "caracal")).hasSize(level >= 4 ? 1 : 0);
        assertThat(old).hasBinaryContent(before);
        assertThat(old.getParent().toFile().list()).containsExactlyInAnyOrder("memory.db", "events.jsonl");
    }

    /** Has a home of its own, since it looks for traces of words that the other tests import too. */
    @Test
    void aTranscriptReplacesItsImportAndAForgottenSessionIsNotImported() throws Exception {
        try (var own = new Sandbox()) {
            var session = new Transcript(own, "replaced", SHOP);
            String old = memoryDb(own, session, 5).toString();
            own.kcp("import", "--from", old).ok();

            session.at(Instant.parse("2026-01-02T10:00:00Z"))
                    .prompt("Fix the ocelot")
                    .answer("Fixed.");
            own.kcp("scan").ok();
            own.kcp("import", "--from", old).ok();
            assertThat(own.kcp("show", session.id).ok()).isEqualTo("> Fix the ocelot\n\n* Fixed.\n");

            own.kcp("forget", session.id).ok();
            own.kcp("import", "--from", old).ok();
            assertThat(Stored.tracesOf(own, "ocelot", "serval", "caracal")).isEmpty();
        }
    }

    @Test
    void aTranscriptThatOnlyGoesOnFromItsImportIsAddedToIt() throws Exception {
        var session = new Transcript(shared, "resumed", SHOP);
        shared.kcp("import", "--from", memoryDb(shared, session, 5).toString()).ok();

        session.prompt("Months later");
        shared.kcp("scan").ok();

        assertThat(shared.kcp("show", session.id).ok()).contains("then the margay", "Months later");
    }

    @Test
    void whatIsNoSuchDatabaseIsRefused() throws Exception {
        Path file = shared.write("memory.db", "not a database, though long enough to have a header");

        Result result = shared.kcp("import");

        Files.delete(file);
        assertThat(result.refusal()).contains("memory.db", "not a database");
    }

    @Test
    void bpcontextsSettingsReachTheConfigFileAndItsSourcesBecomeSearchable() throws Exception {
        Path yaml = shared.write("config.yaml", "# mine\ncontext:\n  recency_weight: 0.9\n");
        Files.writeString(
                Files.createDirectory(shared.home.resolve("vault")).resolve("cats.md"), "The lynx hunts at night.");
        Files.writeString(
                Files.createDirectories(shared.home.resolve(".config/bpcontext"))
                        .resolve("config.toml"),
                """
        general.head_ratio = 0.75
        context = { budget_tokens = 150_000, recency_weight = 0.5, staleness_weight = 1e-4, frequency_weight = "lots" }
        cleanup.stale_db_days = 60
        plugins.disabled = ["event-log"]
        integration.taskvault_bin = "taskvault"
        knowledge.sources = [{ label = "notes", path = "~/vault", enrichments = ["wikilinks"] }]
        """);
        Path registry = emptyKnowledgeDb();
        byte[] before = Files.readAllBytes(registry);

        Result first = shared.kcp("import");

        assertThat(first.exitCode()).isEqualTo(1);
        assertThat(first.out())
                .contains(
                        "Taken: general.head_ratio (capture.head_ratio is now 0.75)",
                        "Taken: source notes",
                        "Left as kcp has it: context.recency_weight",
                        "Refused: context.frequency_weight",
                        "if you have TaskVault");
        String written = Files.readString(yaml);
        assertThat(written)
                .contains(
                        "# mine",
                        "recency_weight: 0.9",
                        "budget_tokens: 150000",
                        "staleness_weight: 0.0001",
                        "retention_days: 60")
                .doesNotContain("event-log", "lots", "taskvault");
        assertThat(shared.kcp("import").out())
                .containsPattern("Left as kcp has it: .*source notes")
                .doesNotContain("Taken");
        assertThat(yaml).hasContent(written);
        assertThat(registry).hasBinaryContent(before);
        assertThat(registry.getParent().toFile().list()).containsExactly("knowledge.db");
        shared.kcp("knowledge", "sync").ok();
        assertThat(shared.kcp("search", "lynx").ok()).contains("cats.md");
    }

    private static List<JsonNode> events(Transcript session, String word) throws Exception {
        return shared.kcp("events", "search", word, "--json")
                .json()
                .valueStream()
                .filter(event -> event.toString().contains(session.id))
                .toList();
    }

    /** It is in WAL mode, in which a careless reader leaves files beside it. */
    private static Path emptyKnowledgeDb() throws Exception {
        Path file = Files.createDirectories(shared.home.resolve(".local/share/bpcontext"))
                .resolve("knowledge.db");
        try (Connection database = DriverManager.getConnection("jdbc:sqlite:" + file);
                Statement statement = database.createStatement()) {
            statement.executeUpdate(
                    "PRAGMA journal_mode = WAL; CREATE TABLE knowledge_sources (label, path, glob, enrichments)");
        }
        return file;
    }

    /** Writes a database with the columns that kcp-memory has at that migration, and the log beside it. */
    private static Path memoryDb(Sandbox sandbox, Transcript session, int level) throws Exception {
        Path file = Files.createDirectory(sandbox.root.resolve(session.key())).resolve("memory.db");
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
                INSERT INTO agent_sessions VALUES (1, 'AGENT', 'ID', '/src/shop', NULL, NULL, 2, 'Find the serval', 'Find the serval', NULL, NULL)""",
                "ALTER TABLE tool_events ADD output_preview DEFAULT 'a caracal'",
                "ALTER TABLE tool_events ADD manifest_version");
        try (Connection database = DriverManager.getConnection("jdbc:sqlite:" + file);
                Statement statement = database.createStatement()) {
            statement.executeUpdate(String.join(";", migrations.subList(0, level))
                    .replace("'ID'", "'" + session.id + "'")
                    .replace("AGENT", "a" + session.key()));
        }
        return file;
    }
}
