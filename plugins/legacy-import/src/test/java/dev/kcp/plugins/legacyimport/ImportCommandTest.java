package dev.kcp.plugins.legacyimport;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kcp.api.Plugin;
import dev.kcp.api.config.Setting;
import dev.kcp.api.service.SourceRegistry;
import dev.kcp.api.service.SourceRegistry.Source;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.api.tool.Caller;
import dev.kcp.api.tool.Reply;
import dev.kcp.testkit.FakeContext;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ImportCommandTest {
    private static final String NO_DATABASE = "not a database, though long enough to have a header";
    private static final Setting<Double> HEAD_RATIO = Setting.decimal("capture.head_ratio", 0.6, 0, 1, "A share");
    private static final Setting<Double> RECENCY = Setting.decimal("context.recency_weight", 0.3, 0, 1, "A weight");
    private static final Setting<Double> STALENESS = Setting.decimal("context.staleness_weight", 0.3, 0, 1, "A weight");
    private static final Setting<Integer> BUDGET =
            Setting.number("context.budget_tokens", 200_000, 1, 1_000_000, "A size");
    private static final Setting<Integer> RETENTION =
            Setting.number("originals.retention_days", 14, 1, 1_000, "An age");

    private static final Setting<Boolean> ALIASES = Setting.flag("mcp.list_aliases", false, "A switch");

    /** Declares the settings that belong to other plugins. */
    private static final class Neighbour implements Plugin {
        @Override
        public List<Setting<?>> settings() {
            return List.of(HEAD_RATIO, RECENCY, STALENESS, BUDGET, RETENTION, ALIASES);
        }
    }

    private record Registry(List<Source> sources) implements SourceRegistry {
        @Override
        public boolean add(Source source) {
            return !sources.contains(source) && sources.add(source);
        }
    }

    @AutoClose
    final FakeContext kcp = new FakeContext().start(new LegacyImportPlugin()).start(new Neighbour());

    @TempDir
    Path home;

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void bpcontextsSettingsAndSourcesComeInOnceAndItsFilesAreLeftUnchanged(boolean savedOnWindows) throws Exception {
        var registry = new Registry(new ArrayList<>());
        kcp.offer(SourceRegistry.class, registry).set(RECENCY.key(), "0.9");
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
        Path config = config(
                savedOnWindows ? "\uFEFF" + toml.replace("\n", "\r\n\r\n").replace("[context]", "[Context]") : toml);
        Path database = knowledgeDb();
        Map<Path, byte[]> before = Map.of(config, Files.readAllBytes(config), database, Files.readAllBytes(database));

        assertThat(run(null).text())
                .contains(
                        "Taken: general.head_ratio (capture.head_ratio is now 0.75)",
                        "Left as kcp has it: context.recency_weight",
                        "Not needed: general.max_stdout_bytes",
                        "Not taken: context.no_such_key",
                        "Not taken: plugins.disabled");

        assertThat(kcp.config().get(RECENCY)).isEqualTo(0.9);
        assertThat(kcp.config().get(BUDGET)).isEqualTo(150_000);
        assertThat(kcp.config().get(STALENESS)).isEqualTo(0.0001);
        assertThat(kcp.config().get(RETENTION)).isEqualTo(60);
        assertThat(registry.sources())
                .containsExactly(
                        new Source("vault", home.resolve("Größe"), "", List.of("wikilinks")),
                        new Source("docs", Path.of("/src/docs"), "**/*.md", List.of("frontmatter", "folder_tags")));
        assertThat(run(null).text()).doesNotContain("Taken");
        before.forEach((file, bytes) -> assertThat(file).hasBinaryContent(bytes));
    }

    @Test
    void whatCannotBeTakenIsNamedAndCostsOnlyItself() throws IOException {
        Reply reply = run(config("""
                context = { budget_tokens = "lots", recency_weight = 0.1 }
                cleanup.stale_db_days = 3
                knowledge.sources = [{ label = "notes", path = "/notes" }, { label = "near", path = "docs" }]
                """));

        assertThat(reply.exitCode()).isEqualTo(1);
        assertThat(reply.text())
                .contains(
                        "Refused: context.budget_tokens (context.budget_tokens must be a whole number",
                        "never lowered",
                        "Not taken: source notes (no running plugin keeps folders searchable",
                        "Refused: source near");
        assertThat(kcp.config().get(RECENCY)).isEqualTo(0.1);
        assertThat(kcp.config().get(RETENTION)).isEqualTo(14);
        assertThat(kcp.config().get(BUDGET)).isEqualTo(200_000);
    }

    @Test
    void aDamagedFileOfBpcontextIsRefusedBeforeAnythingChanges() throws Exception {
        Path config = config("[context]\nbudget_tokens = 150000\nrecency_weight = 0,5\n");
        assertRefused(config.toString(), "line 3");

        Files.writeString(config, "[context] # für mich\n", ISO_8859_1);
        assertRefused("not UTF-8");

        config("[context]\nbudget_tokens = 150000\n");
        Files.writeString(knowledgeDb(), NO_DATABASE);
        assertRefused("knowledge.db", "not a database");

        assertThat(kcp.config().get(BUDGET)).isEqualTo(200_000);
    }

    @Test
    void theOldToolNamesAreListedOnlyForAUserOfBpcontextWhoHasNotSaidNo() throws IOException {
        assertRefused("no config.toml");
        assertThat(kcp.config().get(ALIASES)).isFalse();

        Files.createDirectories(home.resolve("data/bpcontext/content"));
        assertThat(run(null).text()).contains("Taken: the bpx_ names");
        assertThat(kcp.config().get(ALIASES)).isTrue();

        kcp.set(ALIASES.key(), "false");
        assertThat(run(null).text()).contains("Left as kcp has it: mcp.list_aliases");
        assertThat(kcp.config().get(ALIASES)).isFalse();
    }

    @Test
    void withNothingToImportTheRefusalSaysHowToNameAFolder() {
        assertRefused("no memory.db", "--from");
    }

    private Reply run(@Nullable Path from) {
        var environment = Map.of(
                "HOME", home.toString(), "XDG_DATA_HOME", home.resolve("data").toString());
        return kcp.call(
                "import",
                new ImportCommand.Arguments(from, false),
                new Caller(kcp.events().session(), environment));
    }

    private void assertRefused(String... parts) {
        assertThatThrownBy(() -> run(null))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll(parts)
                .hasMessageNotContaining("\n");
    }

    private Path config(String text) throws IOException {
        return Files.writeString(
                Files.createDirectories(home.resolve(".config/bpcontext")).resolve("config.toml"), text);
    }

    private Path knowledgeDb() throws IOException, SQLException {
        Path file = Files.createDirectories(home.resolve("data/bpcontext")).resolve("knowledge.db");
        try (Connection database = DriverManager.getConnection("jdbc:sqlite:" + file);
                Statement statement = database.createStatement()) {
            statement.executeUpdate("""
                    CREATE TABLE knowledge_sources (id INTEGER PRIMARY KEY, label UNIQUE, path, glob, enrichments, created_at);
                    INSERT INTO knowledge_sources VALUES
                      (1, 'docs', '/src/docs', '**/*.md', '["frontmatter","folder_tags"]', NULL),
                      (2, 'vault', '/older', NULL, NULL, NULL)""");
        }
        return file;
    }
}
