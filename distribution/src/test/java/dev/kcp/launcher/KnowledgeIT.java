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
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class KnowledgeIT {
    private static final String KEYWORDS_ONLY = "embeddings:\n  enabled: false\n";

    @RegisterExtension
    final Sandbox sandbox = new Sandbox();

    private final Path vault = sandbox.root.resolve("vault");

    /** Search by meaning may find something for any word. */
    @BeforeEach
    void keywordsOnly() throws IOException {
        sandbox.write("config.yaml", KEYWORDS_ONLY);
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
    void filtersKnowTagsFoldersSourcesAndProperties() throws Exception {
        write(
                "Work/Auth/a.md",
                "---\nAuthor: \"[[Ada Lovelace]]\"\nsource: elsewhere\naliases: [margay]\n---\nocelot #work/auth");
        write("b.md", "---\nyear: 1982\n---\nocelot `#work`");
        add();

        for (String filter : List.of(
                "tag:work",
                "tag:#Work/Auth folder:auth",
                "folder:Work/Auth/",
                "author:\"ada lovelace\"",
                "author:[[Ada Lovelace]]",
                "property.source:elsewhere")) {
            assertThat(names(sandbox.kcp("knowledge", "search", "ocelot", "--filter", filter, "--json")))
                    .as(filter)
                    .containsExactly("Work/Auth/a.md");
        }
        assertThat(names(sandbox.kcp("knowledge", "search", "--filter", "source:notes year:1982", "--json")))
                .containsExactly("b.md");
        assertThat(found("margay")).containsExactly("Work/Auth/a.md");
        assertThat(sandbox.kcp("knowledge", "search", "x", "--filter", "work").refusal())
                .contains("key:value");
        assertThat(sandbox.kcp("knowledge", "search", "x", "--source", "other").refusal())
                .contains("the labels are notes");

        add("--enrichments", "wikilinks");
        assertThat(sandbox.kcp("knowledge", "search", "ocelot", "--filter", "tag:work")
                        .ok())
                .contains("No hits");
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

        sandbox.kcp("daemon", "stop").ok();
        write("d.md", "jaguar");
        eventually("jaguar", "d.md");
    }

    @Test
    void aNoteThatIsSavedByRenamingDuringSyncsIsIndexedOnceAsItEnds() throws Exception {
        Path note = write("a.md", "ocelot");
        add();

        for (int round = 0; round < 3; round++) {
            Process sync = sandbox.builder(Sandbox.command("knowledge", "sync")).start();
            while (sync.isAlive()) {
                Files.move(write("a.md.tmp", "ocelot draft"), note, StandardCopyOption.ATOMIC_MOVE);
            }
            assertThat(sync.waitFor()).isZero();
        }
        Files.move(write("a.md.tmp", "ocelot margay"), note, StandardCopyOption.ATOMIC_MOVE);

        assertThat(sandbox.kcp("knowledge", "sync").ok()).contains("1 file indexed");
        assertThat(found("ocelot margay")).containsExactly("a.md");
        assertThat(found("draft")).isEmpty();
    }

    @Test
    void aSyncReadsOnlyWhatChanged() throws Exception {
        Path note = write("a.md", "ocelot");
        add();
        Files.setLastModifiedTime(note, FileTime.from(Instant.parse("2026-01-01T00:00:00Z")));

        assertThat(sandbox.kcp("knowledge", "sync").ok()).contains("1 file indexed (0 new, 0 changed, 0 removed)");
        assertThat(sandbox.kcp("knowledge", "remove", "NOTES").ok()).contains("1 file");
        assertThat(found("ocelot")).isEmpty();
        assertThat(note).exists();
    }

    @Test
    void aMissingRootOrAnEmptyMountPointNeverEmptiesTheIndex() throws Exception {
        write("a.md", "ocelot");
        add();
        Path away = Files.move(vault, sandbox.root.resolve("away"));

        Result sync = sandbox.kcp("knowledge", "sync");
        assertThat(sync.exitCode()).isOne();
        assertThat(sync.out()).contains("the folder is missing");
        assertThat(sandbox.kcp("doctor").out()).contains("'notes' at " + vault);
        Files.createDirectory(vault);
        assertThat(sandbox.kcp("knowledge", "sync").exitCode()).isOne();
        assertThat(found("ocelot")).containsExactly("a.md");

        Files.writeString(away.resolve("b.md"), "margay");
        Files.move(away, vault, StandardCopyOption.REPLACE_EXISTING);
        eventually("margay", "b.md");
        Files.delete(vault.resolve("a.md"));
        Files.delete(vault.resolve("b.md"));
        eventually("ocelot margay");
    }

    @Test
    void anUnreadableFileOrFolderIsReportedAndKeepsItsEntry() throws Exception {
        if (System.getProperty("user.name").equals("root")) {
            // Root reads every file, unless it gives that right up.
            Result started = sandbox.run(
                    new byte[0],
                    List.of(
                            "sh",
                            "-c",
                            "setpriv --bounding-set=-dac_override,-dac_read_search \"$0\" daemon start",
                            Sandbox.LAUNCHER.toString()));
            Assumptions.assumeTrue(started.exitCode() == 0, started.err());
        }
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
    void whatCannotBeIndexedCostsOnlyItselfAndSecretsAreNotStored() throws Exception {
        write("broken.md", "---\na: b: c\n---\nocelot");
        write("huge.txt", "ocelot ".repeat(1_300_000));
        write("image.png", "ocelot\0");
        write(".env", "ocelot");
        write("login.md", "---\npassword: hunter2hunter2x\n---\n");
        Files.writeString(vault.resolve("wide.md"), "ocelot", StandardCharsets.UTF_16);
        Files.writeString(vault.resolve("western.md"), "café", StandardCharsets.ISO_8859_1);
        Files.writeString(vault.resolve("Western.java"), "// ocelot Günther", StandardCharsets.ISO_8859_1);
        Files.createSymbolicLink(vault.resolve("team"), sandbox.project);
        write("quoted.md", "The log had a \uFFFD in it.");

        assertThat(add())
                .contains(
                        "4 files",
                        "broken.md: indexed without its properties",
                        "western.md: not indexed, since it is not UTF-8",
                        "huge.txt: not indexed",
                        "Western.java: not indexed",
                        "team: skipped, since it is a symbolic link")
                .doesNotContain("image.png", "quoted.md", "wide.md");
        assertThat(found("ocelot")).containsExactlyInAnyOrder("broken.md", "wide.md");
        assertThat(Stored.tracesOf(sandbox, "hunter2hunter2x")).isEmpty();
        assertThat(sandbox.kcp("knowledge", "add", "nowhere").refusal()).contains("does not exist");
        assertThat(sandbox.kcp("knowledge", "add", ".", "--label", "Notes").refusal())
                .contains("already stands for " + vault);
        assertThat(sandbox.kcp("knowledge", "add", ".", "--glob", "*.{md").refusal())
                .contains("cannot be read");
        assertThat(sandbox.kcp("knowledge", "add", ".", "--enrichments", "tags").refusal())
                .contains("folder_tags");
        assertThat(sandbox.kcp(
                                "knowledge",
                                "add",
                                Files.createDirectory(sandbox.home.resolve(".ssh"))
                                        .toString())
                        .refusal())
                .contains("credentials");
    }

    @Test
    void linksResolveByPathNameAndAliasInBothDirections() throws Exception {
        write("x/Start.md", "ocelot [[twin]] [[Cat#Paws]] [[Nowhere]]\n[up](../y/Twin.md)");
        write("x/Twin.md", "[[Second]]");
        write("y/Twin.md", "#far");
        write("Feline.md", "---\naliases: Cat\n---\n");
        write("Second.md", "[[Third]] [[Start]]");
        write("Third.md", "[[Fourth]]");
        add();

        assertThat(links("Start", "--direction", "forward"))
                .containsExactly("x/Twin.md", "Feline.md", "Nowhere", "y/Twin.md");
        assertThat(links("--query", "ocelot", "--direction", "forward", "--depth", "3"))
                .endsWith("Second.md", "Third.md")
                .hasSize(6);
        assertThat(links(vault + "/Third.md", "--direction", "backward", "--depth", "3"))
                .containsExactly("Second.md", "x/Twin.md", "x/Start.md");
        assertThat(links("Start", "--filter", "tag:far")).containsExactly("y/Twin.md");
        assertThat(sandbox.kcp("knowledge", "links", "cat", "--count-only").ok())
                .endsWith("Feline.md: 0 links, 1 backlink\n");
        assertThat(sandbox.kcp("knowledge", "links", "Nowhere").refusal()).contains("no indexed note");
    }

    @Test
    void aFolderThatTheModelAddedKeepsToTheReadRulesAlsoLater() throws Exception {
        write("open.md", "ocelot");
        write("private/a.md", "ocelot");
        Files.createDirectories(sandbox.project.resolve(".claude"));
        Files.writeString(
                sandbox.project.resolve(".claude/settings.json"),
                "{\"permissions\": {\"deny\": [\"Read(/" + vault + "/private/**)\"]}}");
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
        write("later.md", "margay");
        eventually("margay", "later.md");

        assertThat(add()).contains("4 files indexed");
    }

    @Test
    void excludedAndForgottenFoldersStayOut() throws Exception {
        write("a.md", "ocelot");
        write("excluded/b.md", "ocelot");
        write("caracal/c.md", "ocelot [[serval]]");
        sandbox.write("config.yaml", KEYWORDS_ONLY + "privacy:\n  exclude: [" + vault + "/excluded]\n");
        add();
        assertThat(sandbox.kcp("knowledge", "add", vault + "/excluded").refusal())
                .contains("privacy.exclude");

        Path link = Files.createSymbolicLink(vault.resolve("excluded/link"), sandbox.project);
        assertThat(sandbox.kcp("knowledge", "add", link.toString()).refusal()).contains("privacy.exclude");

        sandbox.kcp("forget", "--project", vault + "/caracal").ok();
        assertThat(sandbox.kcp("knowledge", "sync").ok()).contains("1 file indexed", "2 files left out");
        assertThat(Stored.tracesOf(sandbox, "caracal", "serval")).isEmpty();

        sandbox.kcp("forget", "--project", vault.toString()).ok();
        assertThat(sandbox.kcp("knowledge", "status", "--json").json()).isEmpty();
        assertThat(found("ocelot")).isEmpty();
    }

    @Test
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

    @Test
    void nothingIsSyncedWhileItIsOff() throws Exception {
        write("a.md", "ocelot");
        add();
        sandbox.kcp("config", "set", "knowledge.enabled", "false").ok();
        write("b.md", "ocelot");

        assertThat(sandbox.kcp("knowledge", "sync").refusal()).contains("knowledge.enabled");
        assertThat(found("ocelot")).containsExactly("a.md");
        sandbox.kcp("config", "set", "knowledge.enabled", "true").ok();
        eventually("ocelot", "a.md", "b.md");
    }

    private Path write(String name, String text) throws IOException {
        Files.createDirectories(vault.resolve(name).getParent());
        return Files.writeString(vault.resolve(name), text);
    }

    private String add(String... flags) throws Exception {
        return sandbox.kcp(Stream.concat(
                                Stream.of("knowledge", "add", vault.toString(), "--label", "notes"), Stream.of(flags))
                        .toArray(String[]::new))
                .ok();
    }

    private List<String> found(String words) throws Exception {
        return names(sandbox.kcp("search", words, "--in", "knowledge", "--json"));
    }

    private void eventually(String words, String... names) {
        await().atMost(Duration.ofMinutes(1))
                .untilAsserted(() -> assertThat(found(words)).containsExactlyInAnyOrder(names));
    }

    private List<String> names(Result search) throws IOException {
        return search.json().valueStream().map(this::nameOf).toList();
    }

    private String nameOf(JsonNode hit) {
        return vault.relativize(Path.of(hit.get("path").asText())).toString();
    }

    private List<String> links(String... words) throws Exception {
        return sandbox.kcp(Stream.concat(Stream.of("knowledge", "links", "--json"), Stream.of(words))
                        .toArray(String[]::new))
                .json()
                .get("links")
                .findValuesAsText("file");
    }
}
