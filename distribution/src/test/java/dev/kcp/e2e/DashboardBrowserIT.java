package dev.kcp.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.harness.Payloads;
import dev.kcp.harness.Sandbox;
import dev.kcp.harness.Transcript;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The dashboard in headless Chromium. This sets the scenes, and the script has what is checked in each. */
@Tag("e2e")
class DashboardBrowserIT {
    private static final Path DRIVER =
            Path.of("src/test/tools/browse-dashboard.cjs").toAbsolutePath();

    /** Markup of every kind. What it would fetch is on the page's own origin. */
    private static final String HOSTILE =
            "<img src=planted onerror=alert(1)><script>alert(2)</script>\"'><a href=javascript:alert(3)>";

    @RegisterExtension
    final Sandbox box = new Sandbox();

    @Test
    void aNewUserIsToldWhatToDo() throws Exception {
        browse("empty");
    }

    @Test
    void aHistoryFullOfMarkupIsReadAsTextByKeyboardAtAnyWidth() throws Exception {
        Path folder = Files.createDirectory(box.project.resolve("<img src=planted>"));
        var session = new Transcript(box, "read", folder)
                .with("gitBranch", HOSTILE)
                .at(Instant.now().minusSeconds(3_600))
                .prompt(HOSTILE + " " + "w".repeat(300));
        String command = "./build '" + HOSTILE + "'";
        String shown = box.hook(Payloads.success(folder, command, Payloads.build(900) + "error: " + HOSTILE)
                        .put("session_id", session.id)
                        .put("transcript_path", session.file.toString()))
                .at("/hookSpecificOutput/updatedToolOutput/stdout")
                .asText();
        session.at(Instant.now())
                .sending(30_000, 20_000)
                .bash(command, shown)
                .call(HOSTILE, Map.of("x", HOSTILE), HOSTILE, true)
                .answer(HOSTILE);
        for (int n = 0; n < 12; n++) {
            session.bash("step " + n, Payloads.build(700) + (n == 10 ? "the marmots are migrating" : n));
        }
        session.subagent("a1b2c3d4").prompt("Look on the ridge " + HOSTILE).answer("Two");
        for (int n = 0; n < 60; n++) {
            new Transcript(box, "old" + n, box.project).prompt("Older work " + n);
        }
        Files.writeString(folder.resolve("<b>note.md"), "# " + HOSTILE + "\n\nOf marmots " + HOSTILE + "\n");
        box.kcp("knowledge", "add", folder.toString(), "--label", "<script>notes")
                .ok();
        box.kcp("scan").ok();
        browse("history");
    }

    @Test
    void theOldestOfTenThousandSessionsIsReachedByPagesFilterAndSearch() throws Exception {
        for (int n = 1; n <= 10_000; n++) {
            new Transcript(box, "many" + n, box.project)
                    .at(Instant.now().minusSeconds(60L * n))
                    .prompt("Task number " + n)
                    .answer(n == 10_000 ? "The marmots are migrating" : "Done");
        }
        box.kcp("scan").ok();
        browse("many");
    }

    private void browse(String scene) throws Exception {
        String modules = System.getenv("NODE_PATH");
        assertThat(modules).as("NODE_PATH, which 'make test-e2e' sets").isNotBlank();
        box.environment.put("NODE_PATH", modules);
        box.run(new byte[0], List.of("node", DRIVER.toString(), Sandbox.LAUNCHER.toString(), scene, HOSTILE))
                .ok();
    }
}
