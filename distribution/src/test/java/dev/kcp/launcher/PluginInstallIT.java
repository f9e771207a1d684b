package dev.kcp.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.api.file.PrivateFiles;
import dev.kcp.harness.Payloads;
import dev.kcp.harness.PluginJar;
import dev.kcp.harness.Sandbox;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class PluginInstallIT {
    private static final String SERVICES = "META-INF/services/dev.kcp.api.Plugin";

    private interface Edit {
        void apply(FileSystem jar) throws IOException;
    }

    /** The tests share a daemon, and each leaves it without plugins or settings of its own. */
    @AutoClose
    static final Sandbox box = new Sandbox();

    @AfterEach
    void removeWhatTheTestAdded() throws Exception {
        PrivateFiles.delete(box.kcpHome().resolve("plugins"));
        Files.deleteIfExists(box.kcpHome().resolve("config.yaml"));
        for (Path file : PrivateFiles.list(box.project)) {
            PrivateFiles.delete(file);
        }
        box.kcp("plugins", "list").ok();
    }

    @Test
    void aJarIsInstalledReplacesEveryOlderOneAndIsRemoved() throws Exception {
        Path byHand = says("old").with("Plugin-Id", "team").dropInto(box, "by-hand.jar");
        Files.setLastModifiedTime(byHand, FileTime.from(Instant.now().plus(Duration.ofDays(1))));
        Files.move(says("one").build(box), box.project.resolve("Team-1.0.JAR"));
        assertThat(box.kcp("plugins", "install", "Team-1.0.JAR").ok()).contains("team is running", "with your rights");
        assertThat(box.shown("make", "done")).startsWith("one\n");

        assertThat(box.kcp("plugins", "install", team(says("two").modular("")), "--json")
                        .json()
                        .get("state")
                        .asText())
                .isEqualTo("running");
        assertThat(box.shown("make", "done")).startsWith("two\n");
        assertThat(installed()).containsExactly("team.jar");

        box.kcp("plugins", "disable", "team").ok();
        assertThat(box.kcp("plugins", "install", team(says("three"))).ok()).contains("kcp plugins enable team");
        assertThat(box.kcp("plugins", "remove", "TEAM").ok()).isEqualTo("Removed team.\n");
        assertThat(installed()).isEmpty();
        assertThat(box.kcp("plugins", "remove", "team").refusal()).contains("there is no plugin 'team'");
    }

    @Test
    void theGuidesPf4jZipIsInstalledReloadedReplacedByAJarAndPurged() throws Exception {
        String zip = PluginJar.pf4jZip(box, Sandbox.APP.resolve("../../../plugins/example/src/pf4j"))
                .toString();

        assertThat(box.kcp("plugins", "install", zip).ok()).contains("team-rules.zip. team-rules is running.");
        assertThat(box.kcp("plugins", "list").ok()).containsPattern("team-rules +1.2.0 +team-rules.zip +running\n");
        assertThat(box.shown("make", "DEBUG connecting\ndone\n")).startsWith("done\n[kcp: ");
        assertThat(box.kcp("plugins", "reload").ok()).isEqualTo("Reloaded team-rules.\n");
        assertThat(box.kcpHome().resolve("logs/daemon.log"))
                .content()
                .containsSubsequence("rules start", "rules stop", "rules start");

        box.kcp(
                        "plugins",
                        "install",
                        says("jar").with("Plugin-Id", "team-rules").build(box).toString())
                .ok();
        assertThat(installed()).containsExactly("team-rules.jar");
        box.kcp("plugins", "install", zip).ok();
        assertThat(installed()).containsExactly("team-rules.zip");
        box.kcp("plugins", "remove", "team-rules").ok();
        assertThat(installed()).isEmpty();

        box.kcp("plugins", "install", zip).ok();
        box.kcp("uninstall", "--purge").ok();
        assertThat(box.kcpHome().resolve("plugins/team-rules.zip")).doesNotExist();
    }

    @Test
    void aJarThatIsUnfitOrDoesNotStartLeavesTheEarlierOneRunning() throws Exception {
        String throwing = team(PluginJar.of(
                "public void start(PluginContext c) { throw new IllegalStateException(\"no licence\"); }"));
        assertThat(refusal(throwing)).contains("its start threw an error: no licence");
        assertThat(installed()).isEmpty();
        String good = team(says("good"));
        box.kcp("plugins", "install", good).ok();

        assertThat(refusal(throwing)).contains("no licence; the earlier jar is kept");
        assertThat(refusal("absent.jar")).contains("no such file");
        assertThat(refusal(".")).contains("not a jar");
        assertThat(refusal(Files.writeString(box.project.resolve("team.jar"), "<html>")
                        .toString()))
                .contains("not a readable jar");
        assertThat(refusal(team(says("x").with("Plugin-Requires", "2.0"))))
                .contains("needs plugin API 2.0, and this kcp has 1.1");
        assertThat(refusal(says("x").with("Plugin-Id", "../up").build(box).toString()))
                .contains("Plugin-Id");
        assertThat(refusal(team(says("x").modular("requires info.picocli;")))).contains("info.picocli is required");
        assertThat(refusal(edited(jar -> Files.delete(jar.getPath(SERVICES))))).contains("names no plugin");
        assertThat(refusal(edited(jar -> Files.writeString(jar.getPath(SERVICES), "sample.Renamed"))))
                .contains("sample.Renamed not found");
        assertThat(refusal(edited(jar -> {
                    byte[] bytes = Files.readAllBytes(jar.getPath("sample/Sample.class"));
                    bytes[7] = 44 + 29;
                    Files.write(jar.getPath("sample/Later.class"), bytes);
                })))
                .contains("compiled for Java 29", "--release 25");

        assertThat(installed()).containsExactly("team.jar");
        assertThat(box.kcpHome().resolve("plugins/team.jar")).hasSameBinaryContentAs(Path.of(good));
        assertThat(box.shown("make", "done")).startsWith("good\n");
    }

    @Test
    void anotherPluginsFileIsNotOverwrittenAndABrokenConfigChangesNothing() throws Exception {
        says("other").with("Plugin-Id", "other").dropInto(box, "team.jar");
        assertThat(refusal(team(says("x")))).contains("team.jar is in the way");

        box.write("config.yaml", "plugins: [");
        assertThat(box.kcp("plugins", "remove", "other").err()).contains("config.yaml is mended");
        assertThat(installed()).containsExactly("team.jar");
    }

    @Test
    void aBundledPluginIsReplacedAndComesBackButCannotBeRemoved() throws Exception {
        String mine = says("mine").with("Plugin-Id", "output-filter").build(box).toString();
        assertThat(box.kcp("plugins", "install", mine).ok()).contains("in place of the bundled one");
        assertThat(box.kcp("plugins", "remove", "output-filter").ok()).contains("The bundled one runs");
        assertThat(box.shown("./build.sh", Payloads.build(900)))
                .startsWith("[INFO]")
                .contains("kcp show");
        assertThat(box.kcp("plugins", "remove", "output-filter").refusal())
                .contains("kcp plugins disable output-filter");
    }

    @Test
    void reloadStartsAPluginAnewAndGivesOneThatFailedAnotherTry() throws Exception {
        assertThat(box.kcp("plugins", "reload").ok()).contains("no plugin of yours");
        PluginJar.of("""
                String word;
                public void start(PluginContext c) throws Exception { word = java.nio.file.Files.readString(c.home().resolve("word")); }
                public List<Stage<?>> stages() { return List.of(new Stage<>("say", ToolOutput.class, 1, output -> Outcome.replace(word))); }
                """).dropInto(box, "team.jar");
        assertThat(box.kcp("plugins", "reload").refusal()).contains("team does not run", "no such file");

        box.write("word", "one");
        assertThat(box.kcp("plugins", "reload").ok()).isEqualTo("Reloaded team.\n");
        box.write("word", "two");
        assertThat(box.kcp("plugins", "reload", "event-log").ok()).isEqualTo("Reloaded event-log.\n");
        assertThat(box.shown("make", "done")).startsWith("one\n");
        box.kcp("plugins", "reload", "team").ok();
        assertThat(box.shown("make", "done")).startsWith("two\n");
    }

    @Test
    void aNewProjectNamesNoPlaceAndNoVersionThatKcpItselfDoesNotUse() throws Exception {
        assertThat(box.kcp("plugins", "new", "team-rules").ok()).contains("kcp plugins install target/team-rules.jar");
        Path project = box.project.resolve("team-rules");
        assertThat(project.resolve("src/main/java/team/TeamRulesPlugin.java")).exists();
        assertThat(project.resolve("sdk/kcp-api.jar")).hasSameBinaryContentAs(Sandbox.APP.resolve("lib/kcp-api.jar"));

        String pom = Files.readString(project.resolve("pom.xml"));
        assertThat(pom).doesNotContain("@", "<repository>", Sandbox.APP.toString(), box.root.toString());
        String own = Files.readString(Sandbox.APP.resolve("../../../pom.xml"));
        assertThat(Pattern.compile("<version>\\d.*</version>")
                        .matcher(pom)
                        .results()
                        .skip(1))
                .isNotEmpty()
                .allSatisfy(version -> assertThat(own).contains(version.group()));
    }

    @Test
    void aBadNameOrAnExistingFolderIsRefused() throws Exception {
        for (String name : List.of("", "Team", "my rules", "../up", "2fast", "a--b", "größe", "a".repeat(41))) {
            assertThat(box.kcp("plugins", "new", name).refusal()).contains("cannot name a plugin");
        }
        assertThat(box.kcp("plugins", "new", "capture").refusal()).contains("bundled");
        assertThat(box.project).isEmptyDirectory();

        Path mine = Files.writeString(
                Files.createDirectory(box.project.resolve("mine")).resolve("pom.xml"), "mine");
        assertThat(box.kcp("plugins", "new", "mine").refusal()).contains("exists already");
        assertThat(mine).hasContent("mine");
    }

    private static PluginJar says(String word) {
        return PluginJar.stage("say", 1, "return Outcome.replace(\"" + word + "\");");
    }

    private String team(PluginJar jar) throws IOException {
        return jar.with("Plugin-Id", "team").build(box).toString();
    }

    private String edited(Edit edit) throws IOException {
        String path = team(says("x"));
        try (FileSystem jar = FileSystems.newFileSystem(Path.of(path))) {
            edit.apply(jar);
        }
        return path;
    }

    private String refusal(String jar) throws Exception {
        return box.kcp("plugins", "install", jar).refusal();
    }

    private List<String> installed() throws IOException {
        try (Stream<Path> files = Files.list(box.kcpHome().resolve("plugins"))) {
            return files.map(file -> file.getFileName().toString()).toList();
        }
    }
}
