package dev.kcp.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.kcp.harness.Payloads;
import dev.kcp.harness.Result;
import dev.kcp.harness.Sandbox;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** Manifests across the plugins that share them. The tests share a daemon. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ManifestsIT {
    @AutoClose
    private static final Sandbox box = new Sandbox();

    @Test
    @Order(1)
    void anAuthorStartsTriesAndChecksAManifest() throws Exception {
        box.kcp("manifest", "new", "./deploy.sh").ok();
        Path file = box.project.resolve(".kcp/commands/deploy.sh.yaml");
        Files.writeString(file, Files.readString(file).replaceAll("(?m)^#(?! yaml)", ""));

        assertThat(box.pipe("Uploading a\nUploading b: error: disk full\nDone\n", "manifest", "test", "deploy.sh")
                        .ok())
                .contains(
                        "Dropped, matches ^Uploading  (Progress)\n     1  Uploading a",
                        "reads as an error",
                        "2 shown, 1 noise");
        JsonNode list = box.kcp("manifest", "list", "--json").json();
        assertThat(list).hasSize(286);
        assertThat(list.get(0).get("origin").asText()).isEqualTo("project");

        Files.writeString(file, Files.readString(file).replace("max_lines: 80", "max_lines: many"));
        Result check = box.kcp("manifest", "check", ".kcp");
        assertThat(check.exitCode()).isEqualTo(1);
        assertThat(check.out()).startsWith(file + ":20: ");
        Files.delete(file);
    }

    @Test
    @Order(2)
    void readBacksRaiseACapAndTheLogOfDeviationsIsBounded() throws Exception {
        Path log = box.write("deviations.log", "old\n".repeat(300_000));
        readBack(cut(200));
        readBack(cut(210));
        box.hook(Payloads.success(box.project, "", "text")
                .put("tool_name", "mcp__plugin_kcp_kcp__kcp_show")
                .set("tool_input", Payloads.JSON.valueToTree(Map.of("id", cut(220)))));

        await().untilAsserted(
                        () -> assertThat(log).content().hasLineCount(4).contains("tuned: max_lines=60 raised to 275"));
        assertThat(maxLines()).isEqualTo(275);
        assertThat(box.kcp("manifest", "reset", "mvn").ok()).contains("mvn");
    }

    @Test
    @Order(3)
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
    @Order(4)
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
        assertThat(maxLines()).isEqualTo(1_300);
        String launcher = launcherThatMakesNoCaches();
        assertThat(box.run(new byte[0], List.of(launcher, "install")).ok())
                .contains("2 manifests", "kcp manifest set-aside");
        assertThat(box.kcpHome().resolve("commands/uv.yaml")).exists();

        assertThat(box.run(new byte[0], List.of(launcher, "install", "--set-aside-manifests"))
                        .ok())
                .contains("Moved to");
        assertThat(box.kcpHome().resolve("commands").toFile().list())
                .containsExactlyInAnyOrder("deploy.sh.yaml", "npm.yaml", "set-aside");
        assertThat(box.kcpHome().resolve("commands/set-aside/mvn.yaml")).hasContent(tuned.formatted("mvn", 1_300));
        assertThat(maxLines()).isEqualTo(60);
    }

    /** The start-up caches are most of an install's time. */
    private String launcherThatMakesNoCaches() throws Exception {
        Path copy = box.root.resolve("app");
        box.run(new byte[0], List.of("cp", "-Rp", Sandbox.APP.toString(), copy.toString()))
                .ok();
        Files.writeString(copy.resolve("libexec/make-caches"), "#!/bin/sh\n");
        return copy.resolve("bin/kcp").toString();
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
