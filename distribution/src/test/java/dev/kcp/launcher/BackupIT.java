package dev.kcp.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.harness.Databases;
import dev.kcp.harness.McpClient;
import dev.kcp.harness.Payloads;
import dev.kcp.harness.Sandbox;
import dev.kcp.harness.Transcript;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class BackupIT {
    private static final String CONFIG = "embeddings: {enabled: false}\n";

    @RegisterExtension
    final Sandbox box = new Sandbox();

    @RegisterExtension
    final Sandbox other = new Sandbox();

    /** Loading the model would take most of a short test's time. */
    @BeforeEach
    void switchEmbeddingsOff() throws Exception {
        box.write("config.yaml", CONFIG);
    }

    @Test
    void aBackupIsWrittenRefusedAndOpened() throws Exception {
        aBackupOfALiveHomeOpensWholeInANewOne();
        whatCannotBeWrittenOrReadIsRefusedAndChangesNothing();
        aBackupIsMadeAlsoWhenTheLatestFiguresCannotBeStored();
    }

    private void aBackupOfALiveHomeOpensWholeInANewOne() throws Exception {
        Transcript session = new Transcript(box, "one", box.project).prompt("why does flyway hang");
        box.write("config.yaml", CONFIG + "daemon:\n  idle_seconds: 777\n");
        box.write("suppress.txt", "ls\n");
        box.kcp("scan").ok();
        String id = Payloads.idIn(box.shown("./build.sh porcupine", Payloads.build(900)));
        Path backup = backUp();
        other.write("suppress.txt", "mine\n");

        assertThat(other.kcp("restore", backup.toString()).ok())
                .contains("Added: " + other.kcpHome().resolve("config.yaml"));

        assertThat(backup).hasParent(box.kcpHome().resolve("backups"));
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(backup)))
                .isEqualTo("rw-------");
        assertThat(other.kcp("search", "flyway", "--json").ok()).contains(session.id);
        assertThat(other.kcp("events", "search", "porcupine").ok()).contains("./build.sh");
        assertThat(other.kcp("show", id).ok()).isEqualTo(Payloads.build(900));
        assertThat(other.kcp("config", "get", "daemon.idle_seconds").ok()).contains("777");
        assertThat(other.kcpHome().resolve("suppress.txt")).hasContent("mine");
    }

    @Test
    void aRestoreUnderALiveSessionLosesNothingAndBringsBackNothingForgotten() throws Exception {
        Transcript kept = new Transcript(box, "kept", box.project).prompt("why does flyway hang");
        Transcript secret = new Transcript(box, "secret", box.project).prompt("about the zebrafish");
        box.kcp("scan").ok();
        Path backup = backUp();
        assertThat(box.kcp("forget", secret.id).err()).contains("backups may still hold it");
        Transcript later = new Transcript(box, "later", box.project).prompt("a later marmalade");
        box.kcp("scan").ok();

        try (var mcp = new McpClient(box)) {
            mcp.initialize();
            var restoring = new FutureTask<>(
                    () -> box.kcp("restore", backup.toString(), "--json").json());
            Thread.ofPlatform().start(restoring);
            while (!restoring.isDone()) {
                assertThat(mcp.hook(Payloads.captured("Stop"))).isEmpty();
            }
            assertThat(restoring.get().get("set_aside"))
                    .hasSize(2)
                    .allMatch(file -> Files.exists(Path.of(file.asText())));
            assertThat(mcp.text("kcp_search", Map.of("query", "flyway"))).contains(kept.key());
        }

        assertThat(box.kcp("show", secret.key()).refusal()).doesNotContain("zebrafish");
        box.kcp("scan").ok();
        assertThat(box.kcp("list", "--json").json().findValuesAsText("session_id"))
                .containsExactlyInAnyOrder(kept.id, later.id);
        Databases.assertSound(box);
    }

    private void whatCannotBeWrittenOrReadIsRefusedAndChangesNothing() throws Exception {
        assertThat(box.kcp("backup", "good.zip").ok()).contains("good.zip");
        Files.writeString(box.project.resolve("notes.txt"), "no backup");
        long daemon = box.daemon().pid();

        assertThat(box.kcp("backup", "good.zip").refusal()).contains("is there already");
        assertThat(box.kcp("backup", "notes.txt/below.zip").refusal()).contains("cannot be written");
        assertThat(box.kcp("restore", "absent.zip").refusal()).contains("there is no file");
        assertThat(box.kcp("restore", "notes.txt").refusal()).contains("is not a backup");

        box.environment.put("CODEX_THREAD_ID", "one");
        assertThat(box.kcp("backup", "beyond.zip").refusal()).contains("does not let kcp write to beyond.zip");
        assertThat(box.project.resolve("beyond.zip")).doesNotExist();
        assertThat(backUp()).isNotEmptyFile();
        box.environment.remove("CODEX_THREAD_ID");

        assertThat(box.daemon().pid()).isEqualTo(daemon);
        assertThat(box.kcp("search", "flyway").ok()).contains("why does flyway hang");
    }

    private void aBackupIsMadeAlsoWhenTheLatestFiguresCannotBeStored() throws Exception {
        box.shown("./build.sh", Payloads.build(900));
        box.write("config.yaml", "privacy: [\n");

        assertThat(box.kcp("backup", "now.zip").err()).contains("the latest figures are left out");
        assertThat(box.project.resolve("now.zip")).isNotEmptyFile();
    }

    private Path backUp() throws Exception {
        return Path.of(box.kcp("backup", "--json").json().get("file").asText());
    }
}
