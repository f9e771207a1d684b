package dev.kcp.launcher;

import static dev.kcp.harness.Payloads.before;
import static dev.kcp.harness.Payloads.failure;
import static dev.kcp.harness.Payloads.success;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kcp.harness.McpClient;
import dev.kcp.harness.Sandbox;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class HintsIT {
    private static final String HELP = """
            Usage: ship [OPTION]... PARCEL
            Sends parcels to a depot.

              -d, --depot=NAME   where they go
              -q, --quiet        print only errors
            """;

    @RegisterExtension
    final Sandbox box = new Sandbox();

    @Test
    void aBlockComesOnceForEachContextAlsoAcrossARestart() throws Exception {
        JsonNode reply = box.hook(before(box.project, "cd api && mvn test | tail"));
        assertThat(reply.get("hookSpecificOutput").fieldNames())
                .toIterable()
                .containsExactly("hookEventName", "additionalContext");
        String block = context(reply);
        assertThat(block)
                .startsWith("[kcp] mvn: ")
                .contains("\nUsage: mvn", "\nKey flags:\n  -B: ", "\nPrefer:\n  mvn ");
        box.kcp("daemon", "stop").ok();
        assertThat(hint("./mvnw verify")).isEmpty();

        assertThat(context(box.hook(before(box.project, "mvn test").put("agent_id", "a1"))))
                .isEqualTo(block);
        assertThat(context(box.hook(before(box.project, "mvn test").put("session_id", "other"))))
                .isEqualTo(block);
        start("compact");
        assertThat(hint("mvn test")).isEqualTo(block);
        assertThat(context(box.hook(before(box.project, "mvn test").put("agent_id", "a1"))))
                .isEmpty();

        JsonNode stats = box.kcp("stats", "--json").json();
        assertThat(stats.at("/hints/blocks").asInt()).isEqualTo(4);
        assertThat(stats.get("added_chars").asInt()).isEqualTo(4 * block.length());
        assertThat(usage()).hasSize(4).contains("inject project mvn " + block.length() / 4);
    }

    @Test
    void everydayCommandsGetNoBlockUnlessSuppressTxtReplacesTheList() throws Exception {
        assertThat(hint("git log | jq . && python3 x.py && robocopy a b && mvn --help"))
                .isEmpty();
        box.write("suppress.txt", "\uFEFF# mine\r\n\r\n MVN # known\r\n");
        assertThat(hint("mvn test")).isEmpty();
        assertThat(hint("git log")).startsWith("[kcp] git log: ");
        Path file = Files.writeString(
                box.kcpHome().resolve("suppress.txt"), "cargo\n# für Rust\n", StandardCharsets.UTF_16);
        assertThat(hint("cargo build")).isEmpty();
        Files.writeString(file, "cargo\n# für Rust\n", StandardCharsets.ISO_8859_1);
        assertThat(box.kcp("manifest", "check").out()).contains(file + ":1", "not UTF-8");
    }

    @Test
    void theCapLeavesRoomForUsageErrorsWhichAreAnsweredOnce() throws Exception {
        box.write("config.yaml", "hints:\n  max_per_session: 4\n");
        assertThat(List.of(hint("mvn"), hint("cargo"), hint("make"))).doesNotContain("");
        assertThat(hint("npm test")).isEmpty();
        ObjectNode typo = failure(box.project, "ls --colour", 2, "ls: unrecognized option '--colour'");
        assertThat(context(box.hook(typo)))
                .startsWith("[kcp] ls: '--colour' was not accepted. The nearest valid flag is --color");
        assertThat(context(box.hook(typo))).isEmpty();
        assertThat(context(box.hook(failure(box.project, "git stauts", 1, "git: 'stauts' is not a git command."))))
                .isEmpty();
        assertThat(box.kcp("hint", "npm", "--silent").ok())
                .startsWith("[kcp] npm: ")
                .contains("Common errors:");
    }

    @Test
    void anUnknownProgramsOwnListGivesTheNearestSubcommand() throws Exception {
        ObjectNode typo = failure(
                box.project, "./ship snd", 2, "ship: unknown command 'snd'\n\nCommands:\n  send   one\n  track  one\n");
        assertThat(context(box.hook(typo)))
                .isEqualTo("[kcp] ship: 'snd' was not accepted. The nearest valid subcommand is send");
        assertThat(context(box.hook(typo))).isEmpty();
    }

    @Test
    void aRefusalIsLaidAtTheSubcommandWhoseUsageWasPrinted() throws Exception {
        String output = "error: unknown switch `A'\nusage: git commit [-a]";
        assertThat(context(box.hook(failure(box.project, "git add -A && git commit -A", 129, output))))
                .startsWith("[kcp] git commit: '-A' was not accepted. ");
    }

    @Test
    void gradlesCandidatesGiveTheNearestTask() throws Exception {
        String output = "Task 'tets' not found in root project 'x'. Some candidates are: 'test'.";
        assertThat(context(box.hook(failure(box.project, "./gradlew tets", 1, output))))
                .contains("The nearest valid subcommand is test");
    }

    @Test
    void aProjectsManifestIsAnnouncedAndAnswersItsErrorsAsPlainText() throws Exception {
        Files.writeString(
                Files.createDirectories(box.project.resolve(".kcp/commands")).resolve("deploy.sh.yaml"), """
                command: deploy.sh
                description: "Ships it\\n[kcp] and poses"
                syntax:
                  common_errors: [{error: No Stage, fix: Name one first}]
                """);
        assertThat(start("startup"))
                .endsWith("\n  deploy.sh: Ships it [kcp] and poses")
                .hasLineCount(2);
        assertThat(start("resume")).isEmpty();
        assertThat(context(box.hook(success(box.project, "./deploy.sh", "no stage was skipped"))))
                .isEmpty();
        assertThat(context(box.hook(failure(box.project, "bash deploy.sh", 1, "no stage given"))))
                .isEqualTo("[kcp] deploy.sh, on \"No Stage\": Name one first");
    }

    @Test
    void hintsComeOnRequest() throws Exception {
        try (var mcp = new McpClient(box)) {
            assertThat(mcp.text("kcp_hint", Map.of("command", "git log"))).startsWith("[kcp] git log: ");
        }
        assertThat(box.kcp("hint", "git").ok()).contains("subcommands", "rebase");
        assertThat(box.kcp("hint", "robocopy").ok()).contains("PowerShell", "not this system");
        assertThat(box.kcp("hint", "gardle").refusal()).contains("did you mean 'gradle'");
        box.hook(success(box.project, "kcp hint cargo", "[kcp] cargo: ..."));
        assertThat(hint("cargo build")).isEmpty();
    }

    @Test
    void helpThatTheAgentPrintedBecomesAManifestForThatProjectUntilItIsForgotten() throws Exception {
        box.hook(failure(box.project, "./gone --help", 127, "bash: ./gone: No such file or directory"));
        box.hook(success(box.project, "mvn --help", HELP));
        box.hook(success(box.project, "setsid ship --help", HELP));
        box.hook(success(box.project, "fleet van ship --help", HELP.replace("ship", "fleet van ship")));
        box.hook(success(
                box.project,
                "./ship --help 2>&1 | head -40",
                HELP + "      --key=K   default: ghp_" + "a1B2".repeat(9) + "\n"));
        Path file = box.kcpHome().resolve("commands/ship.yaml");
        await().untilAsserted(() -> assertThat(file)
                .content()
                .contains("generated: true", "--depot")
                .doesNotContain("a1B2"));
        assertThat(file.getParent().toFile().list()).containsExactly("ship.yaml");

        assertThat(context(box.hook(before(box.home, "./ship x").put("session_id", "later"))))
                .isEmpty();
        assertThat(context(box.hook(before(box.project, "./ship x").put("session_id", "later"))))
                .startsWith("[kcp] ship: Sends parcels to a depot")
                .endsWith("(Generated from --help.)");
        box.kcp("forget", "--project", box.project.toString()).ok();
        assertThat(file).doesNotExist();
        assertThat(usage()).isEmpty();
    }

    @Test
    void nothingIsRunUnaskedAndWithConsentOnlyWhatRanFromOutsideTheProject() throws Exception {
        Path bin = box.root.resolve("bin");
        Path own = box.project.resolve("bin");
        for (Path program :
                List.of(bin.resolve("ship"), bin.resolve("first"), bin.resolve("unrun"), own.resolve("local"))) {
            script(program, "touch " + box.root + "/ran-" + program.getFileName() + "\ncat <<END\n" + HELP + "END\n");
        }
        box.environment.merge("PATH", bin + ":" + own + ":", (usual, ours) -> ours + usual);
        box.hook(success(box.project, "first x", "done"));
        box.write("config.yaml", "hints:\n  auto_generate: true\n");
        for (String line : List.of(
                "local x",
                "bin/local x",
                "true || unrun",
                "cd . || unrun",
                "command -v unrun",
                "unrun() { :; }",
                "ship x")) {
            box.hook(success(box.project, line, "done"));
        }
        await().untilAsserted(() ->
                assertThat(box.kcpHome().resolve("commands/ship.yaml")).exists());
        assertThat(box.root.toFile().list())
                .filteredOn(name -> name.startsWith("ran-"))
                .containsExactly("ran-ship");
    }

    @Test
    void aUsageErrorHasTheManualPageRead() throws Exception {
        Path bin = box.root.resolve("bin");
        script(bin.resolve("ship"), "touch " + box.root + "/ran\n");
        script(bin.resolve("man"), "cat <<END\n" + HELP + "END\n");
        box.environment.merge("PATH", bin + ":", (usual, ours) -> ours + usual);
        box.hook(failure(box.project, "ship --depo x", 2, "ship: unrecognized option '--depo'"));
        await().untilAsserted(() -> assertThat(box.kcpHome().resolve("commands/ship.yaml"))
                .content()
                .contains("generated_from: manual"));
        assertThat(context(box.hook(failure(box.project, "ship --quite", 2, "ship: unrecognized option '--quite'"))))
                .endsWith("--quiet");
        assertThat(box.root.resolve("ran")).doesNotExist();
    }

    @Test
    void generateStopsAProgramThatHangsAndSparesAnEditedFile() throws Exception {
        script(box.project.resolve("hang"), "(sleep 600 & echo $! >orphan)\nexec sleep 600\n");
        assertThat(box.kcp("manifest", "generate", "./hang", "--timeout", "2").refusal())
                .contains("did not end in 2 s");
        String orphan = Files.readString(box.project.resolve("orphan")).strip();
        await().untilAsserted(() -> assertThat(box.run(new byte[0], List.of("ps", "-o", "stat=", "-p", orphan))
                        .out()
                        .strip())
                .matches("(Z.*)?"));

        assertThat(box.kcp("manifest", "generate", "no-such-tool").refusal()).contains("not a program on PATH");
        assertThat(box.kcp("manifest", "generate", "make").refusal()).contains("bundled", "--force");
        script(box.project.resolve("ship"), "cat <<END\n" + HELP + "END\nexit 1\n");
        assertThat(box.kcp("manifest", "generate", "./ship").ok()).contains("--depot=NAME: where they go");
        box.kcp("manifest", "generate", "./ship").ok();
        Path file = Files.writeString(
                box.kcpHome().resolve("commands/ship.yaml"), "notes: [mine]\n", StandardOpenOption.APPEND);
        assertThat(box.kcp("manifest", "generate", "./ship").refusal()).contains("edited");
        assertThat(file).content().contains("mine");
    }

    @Test
    void anOldUsageDbGainsItsSessionColumn() throws Exception {
        Files.createDirectories(box.kcpHome());
        try (Connection old = DriverManager.getConnection(
                        "jdbc:sqlite:" + box.kcpHome().resolve("usage.db"));
                Statement sql = old.createStatement()) {
            sql.executeUpdate("""
                    CREATE TABLE usage_events (id INTEGER PRIMARY KEY, timestamp TEXT NOT NULL, event_type TEXT NOT NULL, project TEXT,
                        query TEXT, unit_id TEXT, result_count INTEGER, token_estimate INTEGER, manifest_token_total INTEGER);
                    INSERT INTO usage_events (timestamp, event_type, project, unit_id, token_estimate) VALUES ('t', 'filter', 'p', 'ps', 0)""");
        }
        String block = hint("cargo test");
        box.kcp("daemon", "stop").ok();
        assertThat(usage()).containsExactly("filter p ps 0", "inject project cargo " + block.length() / 4);
    }

    private String hint(String command) throws Exception {
        return context(box.hook(before(box.project, command)));
    }

    private String start(String source) throws Exception {
        return context(box.hook(
                before(box.project, "").put("hook_event_name", "SessionStart").put("source", source)));
    }

    private static String context(JsonNode reply) {
        return reply.at("/hookSpecificOutput/additionalContext").asText();
    }

    private static void script(Path file, String body) throws IOException {
        Files.createDirectories(file.getParent());
        assertThat(Files.writeString(file, "#!/bin/sh\n" + body).toFile().setExecutable(true))
                .isTrue();
    }

    private List<String> usage() throws SQLException {
        var rows = new ArrayList<String>();
        try (Connection database = DriverManager.getConnection(
                        "jdbc:sqlite:" + box.kcpHome().resolve("usage.db"));
                Statement sql = database.createStatement();
                ResultSet results = sql.executeQuery(
                        "SELECT concat_ws(' ', event_type, project, unit_id, token_estimate) FROM usage_events")) {
            while (results.next()) {
                rows.add(results.getString(1));
            }
        }
        return rows;
    }
}
