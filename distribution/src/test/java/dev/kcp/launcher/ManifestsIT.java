package dev.kcp.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.kcp.harness.McpClient;
import dev.kcp.harness.Payloads;
import dev.kcp.harness.Result;
import dev.kcp.harness.Sandbox;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ManifestsIT {
    @RegisterExtension
    final Sandbox box = new Sandbox();

    @Test
    void anAuthorStartsChecksAndTriesAManifest() throws Exception {
        assertThat(box.kcp("manifest", "new", "./deploy.sh").ok()).contains(".kcp/commands/deploy.sh.yaml");
        assertThat(box.kcp("manifest", "new", "deploy.sh").refusal()).contains("already");
        Path file = box.project.resolve(".kcp/commands/deploy.sh.yaml");
        assertThat(file.resolveSibling("manifest.schema.json"))
                .content()
                .isEqualTo(box.kcp("manifest", "schema").ok());
        assertThat(box.kcp("manifest", "check").ok()).isEqualTo("Checked 1 manifest: 0 errors, 0 warnings.\n");
        assertThat(box.pipe("x", "manifest", "test", "deploy.sh").refusal()).contains("enable_filter");

        Files.writeString(file, Files.readString(file).replaceAll("(?m)^#(?! yaml)", ""));
        assertThat(box.kcp("hint", "deploy.sh").ok()).contains("--dry-run: Prints the steps");
        assertThat(box.pipe("Uploading a\nUploading b: error: disk full\nDone\n", "manifest", "test", "deploy.sh")
                        .ok())
                .contains(
                        "Dropped, matches ^Uploading  (Progress)\n     1  Uploading a",
                        "reads as an error",
                        "2 shown, 1 noise");
        Path western = Files.writeString(
                box.project.resolve("sample.txt"), "Uploading café\nDone\n", StandardCharsets.ISO_8859_1);
        assertThat(box.kcp("manifest", "test", "deploy.sh", western.toString()).refusal())
                .contains("sample.txt is not UTF-8");
        Files.writeString(western, "Uploading café\nDone\n", StandardCharsets.UTF_16);
        assertThat(box.kcp("manifest", "test", "deploy.sh", western.toString()).ok())
                .contains("1 shown, 1 noise");
        assertThat(box.kcp("manifest", "show", "deploy.sh").ok())
                .startsWith("# project: " + file)
                .contains("max_lines: 80");
        JsonNode list = box.kcp("manifest", "list", "--json").json();
        assertThat(list).hasSize(286);
        assertThat(list.get(0).get("origin").asText()).isEqualTo("project");

        Files.writeString(file, Files.readString(file).replace("max_lines: 80", "max_lines: many"));
        for (Path path : List.of(file, file.getParent(), box.project)) {
            Result check = box.kcp("manifest", "check", path.toString());
            assertThat(check.exitCode()).isEqualTo(1);
            assertThat(check.out()).startsWith(file + ":20: 'max_lines' must be a whole number");
        }
        assertThat(box.kcp("hint", "deploy.sh").refusal()).contains(file + " is broken");
        assertThat(box.kcp("manifest", "check", "nowhere").refusal()).contains("does not exist");
    }

    @Test
    void aNewManifestHidesNoOtherUnannounced() throws Exception {
        box.write("commands/ship.yml", "command: ship\ndescription: mine\n");
        box.write("commands/shop.yaml", "command: deploy.sh\ndescription: mine\n");
        assertThat(box.kcp("manifest", "new", "ship", "--user").refusal()).contains("ship.yml is there already");
        assertThat(box.kcp("manifest", "new", "deploy.sh", "--user").refusal()).contains("shop.yaml is there already");
        assertThat(box.kcp("manifest", "new", "mvn").ok()).contains("the place of the bundled 'mvn'");
    }

    @Test
    void aCapIsRaisedOnlyAfterThreeCutsWereReadBack() throws Exception {
        List<String> ids = List.of(cut(200), cut(210), cut(5_000), cut(220));
        readBack(ids.get(0));
        readBack(ids.get(0));
        readBack(ids.get(1));
        box.kcp("daemon", "stop").ok();
        assertThat(maxLines()).isEqualTo(60);
        Path log = box.kcpHome().resolve("deviations.log");
        assertThat(Files.readAllLines(log).getFirst())
                .matches(
                        "\\[\\S+Z] mvn: truncation: raw_lines=200, max_lines=60 \\| stale_pattern: \".*\" matched 0/200 lines");
        assertThat(Files.readAllLines(log).get(1)).endsWith("truncation: raw_lines=210, max_lines=60");

        box.hook(Payloads.success(box.project, "", "text")
                .put("tool_name", "mcp__plugin_kcp_kcp__kcp_show")
                .set("tool_input", Payloads.JSON.valueToTree(Map.of("id", ids.get(2)))));
        await().untilAsserted(() -> assertThat(maxLines()).isEqualTo(275));
        assertThat(failed(230)).isEqualTo(Payloads.build(230));

        for (int lines : List.of(900, 901, 902)) {
            readBack(cut(lines));
        }
        await().untilAsserted(() -> assertThat(maxLines()).isEqualTo(400));
        assertThat(box.kcp("manifest", "reset", "mvn").ok()).contains("mvn");
        assertThat(maxLines()).isEqualTo(60);
    }

    @Test
    void aSuccessThatWasReadBackTwiceStaysWholeUntilItsProjectIsForgotten() throws Exception {
        String log = Payloads.build(900);
        String id = Payloads.idIn(box.shown("./report.sh", log));
        readBack(id);
        readBack(id);
        box.kcp("daemon", "stop").ok();
        assertThat(box.shown("./report.sh", log)).isEqualTo(log);

        box.kcp("forget", "--project", box.project.toString()).ok();
        assertThat(box.pipe(log, "filter", "--command", "./report.sh").ok()).contains("not shown");
    }

    @Test
    void aHandWrittenManifestIsNeverTunedAndTheLogIsBounded() throws Exception {
        String own = "command: mvn\ndescription: mine\noutput_schema: {enable_filter: true, max_lines: 50}\n";
        Path file = box.write("commands/mvn.yaml", own);
        Path log = box.write("deviations.log", "old\n".repeat(300_000));
        for (int lines : List.of(200, 201, 202)) {
            readBack(cut(lines));
        }
        box.shown("mvn -v", "one line");
        box.kcp("daemon", "stop").ok();
        assertThat(maxLines()).isEqualTo(50);
        assertThat(file).hasContent(own);
        assertThat(log).content().hasLineCount(4).endsWith("mvn: over_configured: max_lines=50 but only 1 raw lines\n");
    }

    @Test
    void installAndImportOfferToSetAsideWhatKcpCommandsMade() throws Exception {
        String tuned = "command: %s\ndescription: d\noutput_schema:\n  enable_filter: true\n  max_lines: %d\n";
        box.write("commands/uv.yaml", "command: uv\ndescription: 'bash: uv: command not found'\ngenerated: true\n");
        box.write("commands/mvn.yaml", tuned.formatted("mvn", 1_300));
        box.write("commands/npm.yaml", tuned.formatted("npm", 40));
        box.write("commands/deploy.sh.yaml", tuned.formatted("deploy.sh", 1_300));
        box.write("deviations.log", """
                [t] mvn: truncation: raw_lines=1000, max_lines=80
                [t] npm: truncation: raw_lines=90, max_lines=40
                [t] deploy.sh: truncation: raw_lines=1000, max_lines=80
                """);
        assertThat(box.kcp("import").ok()).contains("mvn.yaml, uv.yaml", "kcp manifest set-aside");
        assertThat(box.kcp("install").ok()).contains("2 manifests", "kcp manifest set-aside");
        assertThat(box.kcpHome().resolve("commands/uv.yaml")).exists();

        assertThat(box.kcp("install", "--set-aside-manifests").ok()).contains("Moved to");
        assertThat(box.kcpHome().resolve("commands").toFile().list())
                .containsExactlyInAnyOrder("deploy.sh.yaml", "npm.yaml", "set-aside");
        assertThat(box.kcpHome().resolve("commands/set-aside/mvn.yaml")).hasContent(tuned.formatted("mvn", 1_300));
        assertThat(maxLines()).isEqualTo(60);
    }

    @Test
    void analyzeRanksByRetriesHelpAndErrors() throws Exception {
        try (var mcp = new McpClient(box)) {
            for (int n = 0; n < 5; n++) {
                mcp.hook(Payloads.success(box.project, "cargo build -j" + n, "ok"));
                mcp.hook(
                        n < 3
                                ? Payloads.failure(box.project, "mvn -x" + n, 1, "no")
                                : Payloads.success(box.project, "mvn -x" + n, "ok"));
            }
            mcp.hook(Payloads.success(box.project, "man mvn | grep x", "text"));
            mcp.hook(Payloads.success(box.project, "make", "ok"));
            JsonNode rows = box.kcp("analyze", "--json").json();
            assertThat(rows.findValuesAsText("key")).containsExactly("mvn", "cargo");
            assertThat(rows.get(0).toString())
                    .contains("\"calls\":6,\"retries\":3,\"help_lookups\":1,\"errors\":3,\"score\":0.367");
            assertThat(rows.get(1).get("score").asDouble()).isZero();
            assertThat(mcp.text("kcp_memory_analyze", Map.of("min_calls", 1, "by_version", true, "since_days", 1)))
                    .containsPattern("make [0-9a-f]{8} +1 ");
        }
    }

    private String cut(int lines) throws Exception {
        String shown = failed(lines);
        box.hook(Payloads.failure(box.project, "mvn verify", 1, shown).put("session_id", "s" + lines));
        return Payloads.idIn(shown);
    }

    private String failed(int lines) throws Exception {
        String[] filter = {"filter", "--command", "mvn verify", "--exit-code", "1", "--session", "s" + lines};
        return box.pipe(Payloads.build(lines), filter).ok();
    }

    private void readBack(String id) throws Exception {
        box.hook(Payloads.success(box.project, "kcp show " + id + " | tail", "text"));
    }

    private int maxLines() throws Exception {
        return box.kcp("manifest", "show", "mvn", "--json")
                .json()
                .at("/manifest/max_lines")
                .asInt();
    }
}
