package dev.kcp.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.kcp.harness.McpClient;
import dev.kcp.harness.Result;
import dev.kcp.harness.Sandbox;
import dev.kcp.harness.Stored;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** Checks what the plugin needs the real runtime for. The tests share a daemon, and each registers a folder of its own. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class KnowledgeIT {
    /** Search by meaning may find something for any word. */
    private static final String KEYWORDS_ONLY = "embeddings:\n  enabled: false\n";

    @AutoClose
    private static final Sandbox sandbox = new Sandbox();

    private static boolean obeysFileModes;

    private Path vault;

    @BeforeAll
    static void startTheDaemon() throws Exception {
        sandbox.write("config.yaml", KEYWORDS_ONLY);
        sandbox.environment.put(
                "CLAUDE_CONFIG_DIR", sandbox.home.resolve("elsewhere").toString());
        // Root reads every file, unless it gives that right up.
        obeysFileModes = !System.getProperty("user.name").equals("root")
                || sandbox.run(
                                        new byte[0],
                                        List.of(
                                                "sh",
                                                "-c",
                                                "setpriv --bounding-set=-dac_override,-dac_read_search \"$0\" daemon start",
                                                Sandbox.LAUNCHER.toString()))
                                .exitCode()
                        == 0;
    }

    @BeforeEach
    void nameTheFolder() throws IOException {
        vault = Files.createTempDirectory(sandbox.root, "test").resolve("vault");
    }

    @AfterEach
    void removeTheSource() throws Exception {
        // This is refused where a test has had the source forgotten.
        sandbox.kcp("knowledge", "remove", "notes");
    }

    @Test
    void aHitGivesPathAndLinesHoweverTheFileWasSavedAndNoFileIsChanged() throws Exception {
        String text = "\uFEFF---\r\ntags: [auth]\r---\r\n\r\n# Tokens\r\n\r\nThe ocelot expires.\r\n";
        Path note = write("Auth/Refresh.MD", text);
        add();

        JsonNode hit = sandbox.kcp(
                        "knowledge",
                        "search",
                        "ocelot",
                        "--filter",
                        "tag:auth",
                        "--snippet-bytes",
                        "20",
                        "--profile",
                        "debug",
                        "--explain",
                        "--no-memory",
                        "--json")
                .json()
                .get(0);
        assertThat(hit.get("path").asText()).isEqualTo(note.toString());
        assertThat(List.of(hit.get("line").asInt(), hit.get("last_line").asInt()))
                .containsExactly(7, 7);
        assertThat(hit.get("reasons")).isNotEmpty();
        assertThat(found("ocelot")).containsExactly("Auth/Refresh.MD");
        assertThat(note).hasBinaryContent(text.getBytes(UTF_8));
        assertThat(vault.toFile().list()).containsExactly("Auth");
    }

    @Test
    void editsRenamesAndDeletionsAreFollowedWithoutASync() throws Exception {
        Path note = write("old/a.md", "ocelot");
        write("b.md", "serval");
        add();

        Files.move(write("old/.a.md.tmp", "margay"), note, StandardCopyOption.ATOMIC_MOVE);
        eventually("ocelot margay", "old/a.md");
        eventually("ocelot");
        Files.move(vault.resolve("old"), vault.resolve("new"));
        eventually("margay", "new/a.md");
        write("new/deep/c.md", "caracal");
        eventually("caracal", "new/deep/c.md");
        write("new/.gitignore", "deep/\n");
        Files.delete(vault.resolve("b.md"));
        eventually("caracal serval");
    }

    @Test
    @Order(1)
    void anUnreadableFileOrFolderIsReportedAndKeepsItsEntry() throws Exception {
        Assumptions.assumeTrue(obeysFileModes, "root cannot give up its right to read every file");
        Path note = write("a.md", "ocelot");
        write("shut/b.md", "serval");
        add();
        Files.setPosixFilePermissions(note, PosixFilePermissions.fromString("-w-------"));
        Files.setPosixFilePermissions(vault.resolve("shut"), Set.of());
        write("a.md", "changed meanwhile");
        write("c.md", "margay");

        assertThat(sandbox.kcp("knowledge", "sync").ok())
                .contains("3 files", "a.md: permission denied", "shut: permission denied");
        assertThat(found("ocelot serval margay")).containsExactlyInAnyOrder("a.md", "shut/b.md", "c.md");
        Files.setPosixFilePermissions(vault.resolve("shut"), PosixFilePermissions.fromString("rwx------"));
    }

    @Test
    void aFolderThatTheModelAddedIsSyncedAfterARestartAndKeepsToTheReadRules() throws Exception {
        write("open.md", "ocelot");
        write("private/a.md", "ocelot");
        Files.createDirectories(sandbox.project.resolve(".claude"));
        Files.writeString(
                sandbox.project.resolve(".claude/settings.json"),
                "{\"permissions\": {\"deny\": [\"Read(/" + vault + "/private/**)\"]}}");
        Files.createDirectories(sandbox.settings().getParent());
        Files.writeString(sandbox.settings(), "{\"permissions\": {\"deny\": [\"Read(/" + vault + "/personal/**)\"]}}");
        try (var client = new McpClient(sandbox)) {
            client.initialize();
            assertThat(client.text("bpx_knowledge_add", Map.of("path", vault.toString(), "label", "notes")))
                    .contains("1 file indexed", "1 file left out");
            assertThat(client.text("kcp_knowledge_search", Map.of("query", "ocelot")))
                    .contains(vault + "/open.md:1")
                    .doesNotContain("private");
            assertThat(client.tools()
                            .valueStream()
                            .filter(tool -> tool.get("name").asText().matches("kcp_knowledge_.*|kcp_promote")))
                    .hasSize(7)
                    .allSatisfy(tool -> assertThat(tool.toString()).hasSizeLessThan(400));
        }
        sandbox.kcp("daemon", "stop").ok();
        write("private/b.md", "margay");
        write("personal/c.md", "margay");
        write("later.md", "margay");
        eventually("margay", "later.md");

        assertThat(add()).contains("5 files indexed");
    }

    @Test
    void secretsAndExcludedAndForgottenFoldersStayOut() throws Exception {
        write("a.md", "---\npassword: hunter2hunter2x\n---\nocelot");
        write("excluded/b.md", "ocelot");
        write("kodkod/c.md", "ocelot [[oncilla]]");
        sandbox.write("config.yaml", KEYWORDS_ONLY + "privacy:\n  exclude: [" + vault + "/excluded]\n");
        add();
        assertThat(Stored.tracesOf(sandbox, "hunter2hunter2x")).isEmpty();
        assertThat(sandbox.kcp("knowledge", "add", vault + "/excluded").refusal())
                .contains("privacy.exclude");

        Path link = Files.createSymbolicLink(vault.resolve("excluded/link"), sandbox.project);
        assertThat(sandbox.kcp("knowledge", "add", link.toString()).refusal()).contains("privacy.exclude");

        sandbox.kcp("forget", "--project", vault + "/kodkod").ok();
        assertThat(sandbox.kcp("knowledge", "sync").ok()).contains("1 file indexed", "2 files left out");
        assertThat(Stored.tracesOf(sandbox, "kodkod", "oncilla")).isEmpty();

        sandbox.kcp("forget", "--project", vault.toString()).ok();
        assertThat(sandbox.kcp("knowledge", "status", "--json").json()).isEmpty();
        assertThat(found("ocelot")).isEmpty();
    }

    /** Runs last, since the words that it forgets stay forgotten. */
    @Test
    @Order(Integer.MAX_VALUE)
    void everyCommandWorksWhicheverOfItsOwnWordsIsForgotten() throws Exception {
        write("Plans/serval.md", "ocelot [[other]]");
        write("other.md", "margay");
        sandbox.kcp("knowledge", "add", vault.toString(), "-l", "wiki", "-g", "Plans/**,other.md")
                .ok();

        assertThat(sandbox.kcp("forget", "--text", "wiki").err()).contains("keeps in order to reach it");
        for (String word : List.of("vault", "plans", "serval", "markdown", "source", "path", "frontmatter")) {
            sandbox.kcp("forget", "--text", word).ok();
        }

        write("Plans/new.md", "caracal");
        assertThat(sandbox.kcp("knowledge", "sync", "-l", "wiki").ok()).contains("3 files indexed", "0 changed");
        assertThat(sandbox.kcp("knowledge", "search", "ocelot caracal", "-s", "wiki")
                        .ok())
                .contains("ocelot", "caracal")
                .doesNotContain("serval", "Plans", "wiki");
        assertThat(sandbox.kcp("knowledge", "links", "other").ok()).contains("1 backlink");
        assertThat(Stored.tracesOf(sandbox, "serval")).isEmpty();
        sandbox.kcp("forget", "--project", vault.toString()).ok();
        assertThat(sandbox.kcp("search", "ocelot", "--json").json()).isEmpty();
    }

    @Test
    void anAgentIsToldNothingOfAFileThatItsRulesCover() throws Exception {
        write("a.md", "ocelot");
        write("hr/pay.md", "---\naliases: [wages]\n---\nocelot [[a]]");
        write("hr/broken.md", "---\na: [\n---\n");
        write("Kept.md", """
                ---
                kcp_id: "note/shop/kept/0"
                ---
                ### old.md
                An ocelot earns 187
                Source: knowledge, 2026-03-01, `%s/hr/old.md:1-1`, `kcp show k1 --lines 1-1`
                """.formatted(vault));
        add();
        Files.writeString(
                Files.createDirectories(sandbox.project.resolve(".claude")).resolve("settings.json"),
                "{\"permissions\":{\"deny\":[\"Read(/" + vault + "/hr/**)\"]}}");

        try (var client = new McpClient(sandbox)) {
            client.initialize();
            assertThat(client.text("kcp_knowledge_status", Map.of()))
                    .contains("2 files")
                    .doesNotContain("broken");
            assertThat(client.text("kcp_knowledge_links", Map.of("file", "a"))).contains("0 backlinks");
            assertThat(client.text("kcp_knowledge_search", Map.of("query", "ocelot")))
                    .contains("a.md")
                    .doesNotContain("pay", "earns");
        }
        assertThat(sandbox.kcp("knowledge", "search", "ocelot").ok()).contains("pay.md", "earns");
    }

    private Path write(String name, String text) throws IOException {
        Files.createDirectories(vault.resolve(name).getParent());
        return Files.writeString(vault.resolve(name), text);
    }

    private String add() throws Exception {
        return sandbox.kcp("knowledge", "add", vault.toString(), "--label", "notes")
                .ok();
    }

    private List<String> found(String words) throws Exception {
        return names(sandbox.kcp("search", words, "--in", "knowledge", "--json"));
    }

    private void eventually(String words, String... names) {
        await().pollDelay(Duration.ZERO)
                .atMost(Duration.ofMinutes(1))
                .untilAsserted(() -> assertThat(found(words)).containsExactlyInAnyOrder(names));
    }

    private List<String> names(Result search) throws IOException {
        return search.json().valueStream().map(this::nameOf).toList();
    }

    private String nameOf(JsonNode hit) {
        return vault.relativize(Path.of(hit.get("path").asText())).toString();
    }
}
