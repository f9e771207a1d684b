package dev.kcp.launcher;

import static dev.kcp.harness.Payloads.before;
import static dev.kcp.harness.Payloads.failure;
import static dev.kcp.harness.Payloads.success;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.kcp.harness.McpClient;
import dev.kcp.harness.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** Hints with the real hooks, archive and forgetting. The tests share a home. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class HintsIT {
    private static final String HELP = """
            Usage: ship [OPTION]... PARCEL
            Sends parcels to a depot.

              -d, --depot=NAME   where they go
              -q, --quiet        print only errors
            """;

    @AutoClose
    private static final Sandbox box = new Sandbox();

    @BeforeAll
    static void aProgramOnThePath() throws IOException {
        Path bin = box.root.resolve("bin");
        script(bin.resolve("ferry"), "exit 2\n");
        script(bin.resolve("man"), "cat <<END\n" + HELP.replace("ship", "ferry") + "END\n");
        box.environment.merge("PATH", bin + ":", (usual, ours) -> ours + usual);
    }

    @Test
    @Order(1)
    void aBlockComesOnceForEachAgentAlsoAcrossARestartAndIsCounted() throws Exception {
        JsonNode reply = box.hook(before(box.project, "cd api && mvn test | tail"));
        assertThat(reply.get("hookSpecificOutput").fieldNames())
                .toIterable()
                .containsExactly("hookEventName", "additionalContext");
        String block = context(reply);
        assertThat(block).startsWith("[kcp] mvn: ");

        box.kcp("daemon", "stop").ok();
        assertThat(hint("./mvnw verify")).isEmpty();
        assertThat(context(box.hook(before(box.project, "mvn test").put("agent_id", "a1"))))
                .isEqualTo(block);
        box.hook(before(box.project, "").put("hook_event_name", "SessionStart").put("source", "compact"));
        assertThat(hint("mvn test")).isEqualTo(block);

        JsonNode stats = box.kcp("stats", "--json").json();
        assertThat(stats.at("/hints/blocks").asInt()).isEqualTo(3);
        assertThat(stats.get("added_chars").asInt()).isEqualTo(3 * block.length());
        assertThat(usage()).hasSize(3).contains("inject project mvn " + block.length() / 4);
    }

    @Test
    @Order(2)
    void hintsComeOnRequest() throws Exception {
        try (var mcp = new McpClient(box)) {
            assertThat(mcp.text("kcp_hint", Map.of("command", "git log"))).startsWith("[kcp] git log: ");
        }
        assertThat(box.kcp("hint", "npm", "--silent").ok()).startsWith("[kcp] npm: ");
    }

    @Test
    @Order(3)
    void aUsageErrorIsAnsweredAndHasTheManualPageReadThroughTheStartersPath() throws Exception {
        assertThat(context(box.hook(failure(box.project, "ferry --depo x", 2, "ferry: unrecognized option '--depo'"))))
                .startsWith("[kcp] ferry: '--depo' was not accepted");

        await().untilAsserted(() -> assertThat(box.kcpHome().resolve("commands/ferry.yaml"))
                .content()
                .contains("generated_from: manual"));
    }

    @Test
    @Order(4)
    void generateStopsAProgramThatHangs() throws Exception {
        script(box.project.resolve("hang"), "(sleep 600 & echo $! >orphan)\nexec sleep 600\n");

        assertThat(box.kcp("manifest", "generate", "./hang", "--timeout", "2").refusal())
                .contains("did not end in 2 s");

        String orphan = Files.readString(box.project.resolve("orphan")).strip();
        await().untilAsserted(() -> assertThat(box.run(new byte[0], List.of("ps", "-o", "stat=", "-p", orphan))
                        .out()
                        .strip())
                .matches("(Z.*)?"));
    }

    @Test
    @Order(5)
    void aGeneratedManifestHoldsNoSecretAndGoesWithItsProject() throws Exception {
        box.hook(success(
                box.project, "./ship --help", HELP + "      --key=K   default: ghp_" + "a1B2".repeat(9) + "\n"));
        Path file = box.kcpHome().resolve("commands/ship.yaml");
        await().untilAsserted(() -> assertThat(file)
                .content()
                .contains("generated: true", "--depot")
                .doesNotContain("a1B2"));

        box.kcp("forget", "--project", box.project.toString()).ok();

        assertThat(file).doesNotExist();
        assertThat(usage()).isEmpty();
    }

    private String hint(String command) throws Exception {
        return context(box.hook(before(box.project, command)));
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
