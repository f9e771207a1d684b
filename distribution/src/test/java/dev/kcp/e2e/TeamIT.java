package dev.kcp.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.kcp.harness.Line;
import dev.kcp.harness.McpClient;
import dev.kcp.harness.Postgres;
import dev.kcp.harness.Result;
import dev.kcp.harness.Sandbox;
import dev.kcp.harness.Transcript;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Two members of a team, on a real PostgreSQL. Ann's way there can be disturbed. */
@Tag("e2e")
class TeamIT {
    private static final String TOKEN = "ghp_" + "a1B2c3D4e5".repeat(3) + "f6G7h8";

    @RegisterExtension
    final Sandbox ann = new Sandbox();

    @RegisterExtension
    final Sandbox bob = new Sandbox();

    private Postgres server;
    private Line line;
    private String annsUrl;
    private Path shop;

    @BeforeEach
    void join() throws Exception {
        server = new Postgres(ann);
        line = new Line(Postgres.PORT);
        annsUrl = server.join(ann, "ann", line.port());
        server.join(bob, "bob", Postgres.PORT);
        shop = Files.createDirectories(ann.home.resolve("shop"));
    }

    @AfterEach
    void hangUp() throws IOException {
        line.close();
    }

    @Test
    void onlyWhatIsNamedIsSharedAndATeammateFindsItWithItsAuthor() throws Exception {
        Transcript shared = new Transcript(ann, "shared", shop)
                .prompt("Why does the walrus test fail? Use " + TOKEN)
                .answer("The tusk cache was stale.");
        Transcript secret = new Transcript(ann, "private", ann.project).prompt("My narwhal diary");
        secret.with("cwd", shop.toString()).prompt("Now the shop's harbour page");
        note(
                "notes",
                "login.md",
                "# Sessions\n\nWhen the access token expires, the client renews it and signs the user in again.\n");
        note("diary", "day.md", "The narwhal again.\n");
        ann.kcp("scan").ok();
        ann.kcp("team", "push").ok();
        assertThat(server.admin("SELECT count(*) FROM documents")).isEqualTo("0");

        ann.kcp("config", "set", "team.projects", "~/shop").ok();
        ann.kcp("config", "set", "team.sources", "NOTES").ok();
        ann.kcp("embed-backfill").ok();

        await().atMost(Duration.ofMinutes(1))
                .untilAsserted(() -> assertThat(server.admin(
                                "SELECT count(*) > 2 AND NOT EXISTS (SELECT FROM unembedded) FROM vectors"))
                        .isEqualTo("t"));
        assertThat(line.sent())
                .contains("walrus", "harbour", "[masked]")
                .doesNotContain(TOKEN, "narwhal", secret.key() + ":1", "diary");
        new Transcript(bob, "own", bob.project).prompt("Draw a walrus");
        bob.kcp("scan").ok();
        assertThat(bob.kcp("search", "walrus", "--json").json()).hasSize(1);
        JsonNode hits =
                bob.kcp("search", "walrus", "tusk", "cache", "--team", "--json").json();
        assertThat(hits).map(hit -> hit.path("author").asText()).containsExactly(server.role("ann"), "");
        assertThat(bob.kcp("show", hits.at("/0/id").asText().replaceFirst(":1$", ""))
                        .ok())
                .isEqualTo(ann.kcp("show", shared.key()).ok());
        assertThat(bob.kcp("search", "authentication flow", "--team", "--in", "knowledge")
                        .ok())
                .contains("by " + server.role("ann"), "login.md");
        assertThat(bob.kcp("search", "walrus", "--team", "--project", "shop", "--json")
                        .json())
                .hasSize(1);
        assertThat(ann.kcp("search", "tusk", "--team", "--json").json()).allMatch(hit -> !hit.has("author"));
        assertThat(bob.kcp("team", "status").ok()).containsPattern("documents? from " + server.role("ann"));
        try (var mcp = new McpClient(bob)) {
            await().atMost(Duration.ofSeconds(30))
                    .untilAsserted(() -> assertThat(mcp.text("kcp_search", Map.of("query", "tusk")))
                            .contains("by " + server.role("ann")));
            assertThat(mcp.text("kcp_search", Map.of("query", "tusk", "team", false)))
                    .doesNotContain(server.role("ann"));
        }

        ann.kcp("config", "set", "team.projects", "[]").ok();
        ann.kcp("team", "push").ok();
        assertThat(server.admin("SELECT collection FROM documents")).isEqualTo("knowledge");
        assertThat(server.admin(ann.kcp("team", "setup").ok())).contains("set up for a team already");
        assertThat(ann.kcp("team", "leave").ok()).contains("Emptied team.sources", "1 document removed");
        assertThat(ann.kcp("config", "get", "team.sources").ok()).isEqualTo("[]\n");
        ann.kcp("team", "push").ok();
        assertThat(ann.kcp("team", "leave").ok()).contains("0 documents removed");
        assertThat(server.admin("SELECT (SELECT count(*) FROM documents) + (SELECT count(*) FROM vectors)"))
                .isEqualTo("0");
    }

    @Test
    void withTheServerDownOrSlowLocalWorkGoesOnAndPushingResumesWithoutDuplicates() throws Exception {
        ann.kcp("config", "set", "team.projects", shop.toString()).ok();
        for (Line.State state : List.of(Line.State.CUT, Line.State.STALLED)) {
            line.set(state);
            new Transcript(ann, state.name(), shop).prompt("The walrus, " + state);
            ann.kcp("scan").ok();

            assertThat(ann.shown("./build.sh", "step\n".repeat(5_000))).contains("kcp show");
            Result asked = ann.kcp("search", "walrus", "--team");
            assertThat(asked.refusal()).contains("teammates' hits are left out");
            assertThat(asked.out()).contains("The walrus, " + state);
            try (var mcp = new McpClient(ann)) {
                assertThat(mcp.text("kcp_search", Map.of("query", "walrus")))
                        .contains("The walrus, " + state, "teammates' hits are left out");
            }
            assertThat(ann.kcp("doctor").out()).contains("nothing reaches your team");
        }
        ann.daemon().destroyForcibly();

        line.set(Line.State.CUT_AFTER_COMMIT);
        await().atMost(Duration.ofMinutes(1))
                .until(() -> ann.kcp("team", "push").exitCode() != 0 && line.state() == Line.State.CUT);
        line.set(Line.State.OPEN);
        ann.kcp("team", "push").ok();

        assertThat(server.admin("SELECT count(*), count(DISTINCT text) FROM texts"))
                .isEqualTo("2|2");
        ann.kcp("daemon", "stop").ok();
        assertThat(ann.kcp("team", "push", "--json").json().get("sent").asInt()).isZero();
    }

    @Test
    void forgettingReachesTheServerNowOrWhenItIsBack() throws Exception {
        Transcript first = new Transcript(ann, "first", shop).prompt("The walrus plan");
        new Transcript(ann, "second", shop).prompt("Ask Zebulon about the harbour");
        ann.kcp("config", "set", "team.projects", shop.toString()).ok();
        ann.kcp("embed-backfill").ok();
        ann.kcp("scan").ok();
        ann.kcp("team", "push").ok();
        assertThat(everything()).contains("walrus", "zebulon");

        assertThat(ann.kcp("forget", first.key()).err()).isEmpty();
        assertThat(everything()).doesNotContain("walrus").contains("zebulon");

        line.set(Line.State.CUT);
        Result later = ann.kcp("forget", "--text", "Zebulon");
        assertThat(later.ok()).startsWith("Forgot");
        assertThat(later.err()).contains("still has it");
        ann.kcp("daemon", "stop").ok();
        line.set(Line.State.OPEN);
        ann.daemon();
        await().atMost(Duration.ofMinutes(1))
                .untilAsserted(
                        () -> assertThat(everything()).doesNotContain("zebulon").contains("harbour"));
    }

    @Test
    void forgetNamesEachServerThatIsOutOfReachAndTheTextLeavesWhenItIsBack() throws Exception {
        new Transcript(ann, "first", shop).prompt("Ask Zebulon and Quillon about the harbour");
        String texts = putIndexOnServer();
        ann.kcp("config", "set", "team.projects", shop.toString()).ok();
        ann.kcp("scan").ok();
        ann.kcp("team", "push").ok();
        assertThat(ann.kcp("search", "harbour").ok()).contains("Zebulon");

        ann.kcp("plugins", "disable", "store-postgres").ok();
        assertThat(ann.kcp("forget", "--text", "Zebulon").err())
                .contains("the team's server", "the index server", "is not running");
        ann.kcp("plugins", "enable", "store-postgres").ok();
        awaitGone("zebulon", texts);

        for (String key : List.of("team.url", "postgres.index_url")) {
            ann.kcp("config", "set", key, "").ok();
        }
        // The servers' address and the words of the plugin's tables are forgotten too, and must go on working.
        for (String word : List.of("Quillon", "postgres", server.database, "archive")) {
            assertThat(ann.kcp("forget", "--text", word).err())
                    .contains("team.url no longer names it", "postgres.index_url no longer names it");
        }
        for (String key : List.of("team.url", "postgres.index_url")) {
            ann.kcp("config", "set", key, annsUrl).ok();
        }
        awaitGone("quillon", texts);
        ann.kcp("team", "push").ok();
        ann.kcp("team", "status").ok();

        for (String key : List.of("team.url", "postgres.index_url")) {
            ann.kcp("config", "set", key, "").ok();
        }
        ann.kcp("daemon", "stop").ok();
        ann.kcp("postgres", "purge").ok();
        assertThat(everything() + indexSchema()).isEmpty();
        ann.kcp("plugins", "disable", "store-postgres").ok();
        assertThat(ann.kcp("forget", "--text", "harbour").err()).doesNotContain("server");
    }

    @Test
    void afterARestoreForgettingReachesWhatOnlyTheServersHad() throws Exception {
        new Transcript(ann, "first", shop).prompt("The harbour page");
        ann.kcp("scan").ok();
        Path backup = ann.root.resolve("backup.zip");
        ann.kcp("backup", backup.toString()).ok();
        ann.kcp("config", "set", "team.projects", shop.toString()).ok();
        String texts = putIndexOnServer();
        Transcript newer = new Transcript(ann, "newer", shop).prompt("Ask Zebulon");
        ann.kcp("scan").ok();
        ann.kcp("team", "push").ok();
        ann.kcp("search", "Zebulon").ok();
        assertThat(List.of(everything(), server.admin(texts))).allMatch(all -> all.contains("zebulon"));
        Files.delete(newer.file);

        ann.kcp("restore", backup.toString()).ok();
        ann.kcp("forget", "--text", "Zebulon").ok();

        assertThat(List.of(everything(), server.admin(texts)))
                .allSatisfy(all -> assertThat(all).contains("harbour").doesNotContainIgnoringCase("zebulon"));
    }

    @Test
    void aFolderIsSharedOnlyWhileItHoldsTheNamedRepositoryAndIsNotExcluded() throws Exception {
        Path scratch = ann.home.resolve("scratch");
        for (Path clone : List.of(shop, scratch)) {
            Files.writeString(
                    Files.createDirectories(clone.resolve(".git")).resolve("config"),
                    "[remote \"origin\"]\nurl = git@example.com:shop.git\n");
        }
        Path nested = Files.createDirectories(shop.resolve("vendor/.git")).getParent();
        new Transcript(ann, "older", shop).prompt("The pelican project");
        new Transcript(ann, "nested", nested).at(Instant.now()).prompt("The pelican library");
        new Transcript(ann, "first", shop).at(Instant.now()).prompt("The walrus plan");
        new Transcript(ann, "second", scratch).at(Instant.now()).prompt("The harbour page");
        ann.kcp("scan").ok();
        ann.kcp("config", "set", "team.projects", "~/shop/web").ok();
        assertThat(ann.kcp("team", "push").out()).contains("0 sent", "only a part of a repository; give " + shop);
        ann.kcp("config", "set", "team.projects", "~/shop").ok();
        await().atMost(Duration.ofMinutes(1))
                .untilAsserted(() -> assertThat(everything()).contains("walrus", "harbour"));
        assertThat(ann.kcp("team", "status").ok()).contains(scratch.toString(), "Left out: 2 sessions");

        ann.kcp("daemon", "stop").ok();
        Files.move(scratch, ann.home.resolve("aside"));
        Files.createDirectories(scratch.resolve(".git"));
        new Transcript(ann, "third", scratch).at(Instant.now()).prompt("My narwhal diary");
        ann.kcp("scan").ok();
        ann.kcp("team", "push").ok();
        assertThat(line.sent()).doesNotContain("narwhal", "pelican");
        assertThat(everything()).contains("walrus");
        ann.kcp("config", "set", "team.include_older", "~/shop").ok();
        ann.kcp("team", "push").ok();
        assertThat(everything()).contains("pelican project").doesNotContain("pelican library");

        ann.kcp("config", "set", "privacy.exclude", "~/shop").ok();
        ann.kcp("team", "push").ok();
        assertThat(server.admin("SELECT count(*) FROM documents")).isEqualTo("0");
    }

    @Test
    void neitherSecretsInAQueryNorQueriesOfAnExcludedProjectNorExportedNotesReachTheServer() throws Exception {
        new Transcript(ann, "private", ann.project).prompt("My narwhal diary").answer("Noted.");
        ann.kcp("scan").ok();
        note("vault", "plan.md", "The walrus plan.\n");
        ann.kcp("config", "set", "integration.vault_path", shop.resolve("vault").toString())
                .ok();
        ann.kcp("export").ok();
        ann.kcp("knowledge", "sync").ok();
        ann.kcp("config", "set", "team.sources", "vault").ok();
        ann.kcp("team", "push").ok();
        ann.kcp("search", "--team", "harbour", TOKEN).ok();
        ann.kcp("config", "set", "privacy.exclude", ann.project.toString()).ok();
        ann.kcp("config", "set", "search.team_wait_ms", "5000").ok();
        try (var mcp = new McpClient(ann)) {
            mcp.text("kcp_search", Map.of("query", "pelican"));
        }
        assertThat(line.sent().toLowerCase(Locale.ROOT))
                .contains("walrus", "harbour")
                .doesNotContain("narwhal", "pelican", "a1b2c3d4e5");
    }

    @Test
    void aRestoredArchiveOrAnEmptiedServerIsBroughtInStep() throws Exception {
        ann.kcp("config", "set", "team.projects", shop.toString()).ok();
        Transcript first = new Transcript(ann, "first", shop).prompt("The walrus plan");
        ann.kcp("scan").ok();
        ann.kcp("team", "push").ok();
        ann.kcp("daemon", "stop").ok();
        Path data = ann.kcpHome().resolve("data");
        Path backup = Files.createDirectory(ann.root.resolve("backup"));
        try (Stream<Path> files = Files.list(data)) {
            for (Path file : files.toList()) {
                Files.copy(file, backup.resolve(file.getFileName()));
            }
        }
        Transcript second = new Transcript(ann, "second", shop).prompt("Ask Zebulon");
        ann.kcp("scan").ok();
        ann.kcp("forget", "--text", "Zebulon").ok();
        ann.kcp("forget", second.key()).ok();
        ann.kcp("daemon", "stop").ok();

        Files.move(data, ann.root.resolve("lost"));
        Files.move(backup, data);
        ann.kcp("forget", first.key()).ok();
        assertThat(everything()).doesNotContain("walrus");
        new Transcript(ann, "third", shop).prompt("The harbour page");
        ann.kcp("scan").ok();
        ann.kcp("team", "push").ok();
        assertThat(everything()).contains("harbour");

        server.admin("DELETE FROM homes");
        ann.kcp("team", "push").ok();
        assertThat(everything()).contains("harbour");
    }

    @Test
    void theServerLetsEachMemberChangeOnlyTheirOwnRows() throws Exception {
        new Transcript(ann, "first", shop).prompt("The walrus plan");
        ann.kcp("config", "set", "team.projects", shop.toString()).ok();
        ann.kcp("scan").ok();
        ann.kcp("embed-backfill").ok();
        ann.kcp("team", "push").ok();
        bob.kcp("team", "push").ok();
        String anns = server.admin("SELECT home FROM documents");
        String before = everything();

        for (String table : List.of("documents", "facets", "passages", "texts", "unembedded", "vectors", "marks")) {
            server.as("bob", "DELETE FROM " + table + " WHERE home = " + anns).ok();
            assertThat(server.as("bob", "UPDATE " + table + " SET home = home").err())
                    .contains("permission denied");
            assertThat(server.as("bob", "TRUNCATE " + table + " CASCADE").err()).contains("permission denied");
        }
        assertThat(server.as("bob", "INSERT INTO marks VALUES (" + anns + ", 'a', 'b')")
                        .err())
                .contains("row-level security");
        assertThat(server.as(
                                "bob",
                                "INSERT INTO facets SELECT d.key, h.key, 0, 'a', 'b' FROM documents d, homes h WHERE member = current_user")
                        .err())
                .contains("foreign key");
        assertThat(server.as("bob", "INSERT INTO homes (member, identity) VALUES ('someone', 'x')")
                        .err())
                .contains("permission denied");
        assertThat(server.as("bob", "SET ROLE kcp_member; INSERT INTO homes (identity) VALUES ('x')")
                        .err())
                .contains("check constraint");
        server.as("bob", "UPDATE homes SET model = 'x'; DELETE FROM homes").ok();

        assertThat(everything()).isEqualTo(before).contains("walrus");
        assertThat(server.admin("SELECT count(*) FROM homes WHERE model <> 'x' AND key = " + anns))
                .isEqualTo("1");
    }

    @Test
    void aMistakeGetsOneLineAndThePasswordIsNowhere() throws Exception {
        String password = Postgres.password(server.role("ann"));
        String inline = annsUrl.replace("@", ":" + password + "@");
        var said =
                new StringBuilder(ann.kcp("config", "set", "team.url", inline).refusal());
        assertThat(said).contains("~/.pgpass");
        ann.kcp("config", "set", "team.projects", ".", "~").ok();
        assertThat(ann.kcp("team", "push").out())
                .contains("'.' in team.projects is not shared", "'~' in team.projects is not shared");

        Path pgpass = ann.home.resolve(".pgpass");
        String right = Files.readString(pgpass);
        Files.writeString(pgpass, right.replace(password, password + "x"));
        ann.kcp("daemon", "stop").ok();
        assertThat(said.append(ann.kcp("team", "status").refusal())).contains("password authentication failed");
        said.append(ann.kcp("doctor").out());
        Files.writeString(pgpass, right);
        server.admin("UPDATE format SET version = 2");
        assertThat(ann.kcp("team", "push").refusal()).contains("newer kcp");
        server.admin("REVOKE kcp_member FROM " + server.role("ann"));
        assertThat(ann.kcp("team", "push").refusal()).contains("GRANT kcp_member");
        server.admin("DROP SCHEMA kcp_team CASCADE");
        assertThat(ann.kcp("team", "push").refusal()).contains("kcp team setup");

        Path config = ann.write("config.yaml", "team:\n  url: " + inline + "\n");
        Result shown = ann.kcp("config", "show");
        assertThat(said.append(shown.out()).append(shown.refusal())).doesNotContain(password);
        ann.kcp("daemon", "stop").ok();
        Files.delete(config);
        try (Stream<Path> files = Files.walk(ann.kcpHome())) {
            assertThat(files.filter(Files::isRegularFile))
                    .allSatisfy(file -> assertThat(Files.readString(file, StandardCharsets.ISO_8859_1)
                                    .contains(password))
                            .as("in %s", file)
                            .isFalse());
        }
    }

    @Test
    void theWholeIndexCanLiveOnTheServerOutOfTeammatesSight() throws Exception {
        new Transcript(ann, "first", ann.project).prompt("The walrus plan");
        note("notes", "login.md", "When the access token expires, the client renews it and signs the user in again.\n");
        ann.kcp("scan").ok();
        server.admin("GRANT CREATE ON DATABASE " + server.database + " TO " + server.role("ann"));

        ann.kcp("config", "set", "postgres.index_url", annsUrl).ok();
        ann.kcp("embed-backfill").ok();

        String texts = server.admin("SELECT nspname FROM pg_namespace WHERE nspname ^@ 'kcp_index'") + ".texts";
        assertThat(server.admin("SELECT text FROM " + texts)).contains("walrus");
        assertThat(server.as("bob", "SELECT text FROM " + texts).err()).contains("permission denied");
        assertThat(ann.kcp("search", "walrus").ok()).contains("The walrus plan");
        assertThat(ann.kcp("search", "authentication flow").ok()).contains("login.md");
        ann.kcp("forget", "--text", "walrus").ok();
        assertThat(server.admin("SELECT text FROM " + texts)).doesNotContain("walrus");

        line.set(Line.State.CUT);
        assertThat(ann.kcp("search", "plan").refusal()).contains("PostgreSQL at");
        ann.kcp("config", "set", "postgres.index_url", "").ok();
        assertThat(ann.kcp("search", "plan").ok()).contains("[forgotten] plan");
    }

    /** Returns a script that prints all that the index holds. */
    private String putIndexOnServer() throws Exception {
        server.admin("GRANT CREATE ON DATABASE " + server.database + " TO " + server.role("ann"));
        ann.kcp("config", "set", "postgres.index_url", annsUrl).ok();
        await().atMost(Duration.ofMinutes(1)).until(() -> !indexSchema().isEmpty());
        return "SET search_path = " + indexSchema() + "; TABLE documents; TABLE facets; TABLE passages; TABLE texts";
    }

    private String indexSchema() throws Exception {
        return server.admin("SELECT nspname FROM pg_namespace WHERE nspname ^@ 'kcp_index'");
    }

    private void awaitGone(String word, String index) {
        await().atMost(Duration.ofMinutes(1))
                .untilAsserted(() -> assertThat(List.of(everything(), server.admin(index)))
                        .allSatisfy(all -> assertThat(all).contains("harbour").doesNotContainIgnoringCase(word)));
    }

    private void note(String label, String name, String text) throws Exception {
        Path folder = Files.createDirectories(shop.resolve(label));
        Files.writeString(folder.resolve(name), text);
        ann.kcp("knowledge", "add", folder.toString(), "--label", label).ok();
    }

    private String everything() throws Exception {
        return server.admin("TABLE documents; TABLE facets; TABLE passages; TABLE texts; TABLE vectors")
                .toLowerCase(Locale.ROOT);
    }
}
