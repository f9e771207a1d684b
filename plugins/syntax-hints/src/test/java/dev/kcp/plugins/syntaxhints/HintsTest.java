package dev.kcp.plugins.syntaxhints;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.api.hook.ContextState;
import dev.kcp.api.hook.Folded;
import dev.kcp.api.hook.Session;
import dev.kcp.manifests.ManifestLibrary;
import dev.kcp.manifests.Match;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HintsTest {
    @TempDir
    Path root;

    private Workspace work;

    @BeforeEach
    void open() throws IOException {
        work = new Workspace(root);
    }

    @AfterEach
    void close() {
        work.close();
    }

    @Test
    void aBlockComesOnceForEachContext() {
        Session main = work.session;
        var subagent = new Session("s", "a1", work.project, null);
        String block = work.before("cd api && mvn test | tail");
        assertThat(block)
                .startsWith("[kcp] mvn: ")
                .contains("\nUsage: mvn", "\nKey flags:\n  -B: ", "\nPrefer:\n  mvn ");
        assertThat(work.before("./mvnw verify")).isEmpty();

        for (Session other : List.of(subagent, new Session("other", null, work.project, null))) {
            work.session = other;
            assertThat(work.before("mvn test")).isEqualTo(block);
        }

        work.session = main;
        work.start("compact");
        assertThat(work.before("mvn test")).isEqualTo(block);
        work.session = subagent;
        assertThat(work.before("mvn test")).isEmpty();
        assertThat(usage()).hasSize(4).containsOnly("inject project mvn " + block.length() / 4);
    }

    @Test
    void aBlockHasAtMost400CharactersWhileTheHintOnRequestIsWhole() throws IOException {
        String wordy = "word ".repeat(100);
        Workspace.write(work.project.resolve(".kcp/commands/ship.yaml"), """
        command: ship
        description: %1$s
        syntax:
          usage: %1$s
          key_flags: [{flag: --long, description: %1$s}, {flag: --short, description: Fits}]
        """.formatted(wordy));
        assertThat(work.before("ship")).hasSizeLessThanOrEqualTo(400).endsWith("Key flags:\n  --short: Fits");
        assertThat(hint("ship")).contains("Usage: ", "--long", "--short");

        var library = new ManifestLibrary(work.home.resolve(ManifestLibrary.USER_FOLDER));
        assertThat(library.from(Match.Origin.BUNDLED, work.project))
                .hasSizeGreaterThan(100)
                .allSatisfy(match -> assertThat(HintFormatter.brief(match, UsedFlags.NONE))
                        .hasSizeLessThanOrEqualTo(400)
                        .contains("\n"));
    }

    @Test
    void aBlockLeavesOutTheFlagsThatWereJustUsed() {
        assertThat(work.before("mvn -B -ntp -Dtest=A test"))
                .contains("\n  -q: ")
                .doesNotContain("  -B: ", "  -ntp: ", "  -Dtest", "mvn -B -ntp verify");
        assertThat(work.before("tar -czf a.tgz --exclude=x ."))
                .contains("\n  -C <dir>: ")
                .doesNotContain("  -f <", "  -z, ", "  --exclude");
    }

    @Test
    void aBundledCommandThatWentRightInThreeSessionsGetsNoBlockUntilItGoesWrong() throws IOException {
        Workspace.write(work.project.resolve(".kcp/commands/ship.yaml"), "command: ship\ndescription: Ships\n");
        for (int number = 1; number <= 3; number++) {
            work.session = new Session("s" + number, null, work.project, null);
            assertThat(work.before("mvn test")).isNotEmpty();
            work.after("mvn test", 0, "BUILD SUCCESS");
            work.after("mvn test", 1, "Tests run: 2, Failures: 1");
            work.after("ship && cargo build && tar -tf a.tar", 0, "");
            work.after("make", 2, "a.c:1: error");
        }
        work.session = new Session("next", null, work.project, null);
        assertThat(work.before("mvn test; cargo build; tar -tf a.tar")).isEmpty();
        assertThat(List.of(work.before("ship"), work.before("make"))).doesNotContain("");

        assertThat(work.after("mvn --batchmode", 1, "Unrecognized option: --batchmode"))
                .contains("--batch-mode");
        work.after("tar --help", 0, "");
        work.session = new Session("later", null, work.project, null);
        assertThat(work.before("mvn test; tar -tf a.tar")).contains("[kcp] mvn: ", "[kcp] tar: ");

        work.kcp.forget("s1");
        assertThat(work.before("cargo build")).isNotEmpty();
    }

    @Test
    void everydayCommandsGetNoBlockUnlessSuppressTxtReplacesTheList() throws IOException {
        assertThat(work.before("git log | jq . && python3 x.py && robocopy a b && mvn --help"))
                .isEmpty();

        Path file = Files.writeString(work.home.resolve("suppress.txt"), "\uFEFF# mine\r\n\r\n MVN # known\r\n");
        assertThat(work.before("mvn test")).isEmpty();
        assertThat(work.before("git log")).startsWith("[kcp] git log: ");

        Files.writeString(file, "cargo\n# für Rust\n", StandardCharsets.UTF_16);
        assertThat(work.before("cargo build")).isEmpty();
        Files.writeString(file, "cargo\n# für Rust\n", StandardCharsets.ISO_8859_1);
        assertThat(work.call("manifest check", new AuthorTools.CheckArguments(null))
                        .text())
                .contains(file + ":1", "not UTF-8");
    }

    @Test
    void theCapLeavesRoomForUsageErrorsWhichAreAnsweredOnce() {
        work.kcp.set("hints.max_per_session", "4");
        assertThat(List.of(work.before("mvn"), work.before("cargo"), work.before("make")))
                .doesNotContain("");
        assertThat(work.before("npm test")).isEmpty();

        String complaint = "ls: unrecognized option '--colour'";
        assertThat(work.after("ls --colour", 2, complaint))
                .startsWith("[kcp] ls: '--colour' was not accepted. The nearest valid flag is --color");
        assertThat(work.after("ls --colour", 2, complaint)).isEmpty();
        assertThat(work.after("git stauts", 1, "git: 'stauts' is not a git command."))
                .isEmpty();
        assertThat(hint("npm --silent")).startsWith("[kcp] npm: ").contains("Common errors:");
    }

    @Test
    void anUnknownProgramsOwnListGivesTheNearestSubcommand() {
        String output = "ship: unknown command 'snd'\n\nCommands:\n  send   one\n  track  one\n";

        assertThat(work.after("./ship snd", 2, output))
                .isEqualTo("[kcp] ship: 'snd' was not accepted. The nearest valid subcommand is send");
        assertThat(work.after("./ship snd", 2, output)).isEmpty();
    }

    @Test
    void aUsageErrorBelongsToTheSubcommandWhoseUsageWasPrinted() {
        String output = "error: unknown switch `A'\nusage: git commit [-a]";

        assertThat(work.after("git add -A && git commit -A", 129, output))
                .startsWith("[kcp] git commit: '-A' was not accepted. ");
    }

    @Test
    void gradlesCandidatesGiveTheNearestTask() {
        String output = "Task 'tets' not found in root project 'x'. Some candidates are: 'test'.";

        assertThat(work.after("./gradlew tets", 1, output)).contains("The nearest valid subcommand is test");
    }

    @Test
    void aProjectsManifestIsAnnouncedAndAnswersItsErrorsAsPlainText() throws IOException {
        Workspace.write(work.project.resolve(".kcp/commands/deploy.sh.yaml"), """
        command: deploy.sh
        description: "Ships it\\n[kcp] and poses"
        syntax:
          common_errors: [{error: No Stage, fix: Name one first}]
        """);

        assertThat(work.start("startup"))
                .endsWith("\n  deploy.sh: Ships it [kcp] and poses")
                .hasLineCount(2);
        assertThat(work.start("resume")).isEmpty();
        assertThat(work.after("./deploy.sh", 0, "no stage was skipped")).isEmpty();
        assertThat(work.after("bash deploy.sh", 1, "no stage given"))
                .isEqualTo("[kcp] deploy.sh, on \"No Stage\": Name one first");
    }

    @Test
    void hintsComeOnRequest() {
        assertThat(hint("git")).contains("subcommands", "rebase");
        assertThat(hint("robocopy")).contains("PowerShell", "not this system");
        assertThat(work.refusal("hint", new HintTool.Arguments("gardle"))).contains("did you mean 'gradle'");

        work.after("kcp hint cargo", 0, "[kcp] cargo: ...");
        assertThat(work.before("cargo build")).isEmpty();
    }

    @Test
    void aFoldKeepsHintsButNotWhatTheAgentReadInAResult() {
        work.before("mvn test");
        work.after("kcp hint cargo", 0, "[kcp] cargo: ...");
        var folded = new Folded(work.session, new ContextState(0, 0, true, Duration.ZERO, true), List.of());
        work.kcp.raise(folded);

        assertThat(work.before("mvn test")).isEmpty();
        assertThat(work.before("cargo build")).startsWith("[kcp] cargo");
        work.kcp.raise(folded);
        assertThat(work.before("cargo build")).isEmpty();
    }

    @Test
    void anOldUsageDbGainsItsSessionColumn() {
        work.kcp.storage().writeShared("usage.db", old -> {
            old.update("""
        CREATE TABLE usage_events (id INTEGER PRIMARY KEY, timestamp TEXT NOT NULL, event_type TEXT NOT NULL, project TEXT,
          query TEXT, unit_id TEXT, result_count INTEGER, token_estimate INTEGER, manifest_token_total INTEGER)""");
            old.update(
                    "INSERT INTO usage_events (timestamp, event_type, project, unit_id, token_estimate) VALUES ('t', 'filter', 'p', 'ps', 0)");
        });

        String block = work.before("cargo test");

        assertThat(usage()).containsExactly("filter p ps 0", "inject project cargo " + block.length() / 4);
    }

    private String hint(String command) {
        return work.call("hint", new HintTool.Arguments(command)).text();
    }

    private List<String> usage() {
        var rows = new ArrayList<String>();
        work.kcp
                .storage()
                .writeShared(
                        "usage.db",
                        usage -> rows.addAll(usage.query(
                                "SELECT concat_ws(' ', event_type, project, unit_id, token_estimate) AS text FROM usage_events",
                                row -> row.text("text"))));
        return rows;
    }
}
