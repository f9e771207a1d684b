package dev.kcp.e2e;

import static dev.kcp.e2e.Steps.bash;
import static dev.kcp.e2e.Steps.read;
import static dev.kcp.e2e.Steps.say;
import static dev.kcp.e2e.Steps.subagent;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.harness.Payloads;
import dev.kcp.harness.Sandbox;
import dev.kcp.harness.Transcript;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The dashboard in headless Chromium. This sets the scenes, and the script has what is checked in each. */
@Tag("e2e")
class DashboardBrowserIT {
    private static final Path DRIVER =
            Sandbox.APP.resolve("../../src/test/tools/browse-dashboard.cjs").normalize();

    /** Each view is saved here, to be looked at. */
    private static final Path SCREENSHOTS = Sandbox.APP.resolveSibling("screenshots");

    /** Markup of every kind. What it would fetch is on the page's own origin. */
    private static final String HOSTILE =
            "<img src=planted onerror=alert(1)><script>alert(2)</script>\"'><a href=javascript:alert(3)>";

    private static final String TOKEN = "ghp_" + "MadeUp0123".repeat(3) + "abcdef";
    private static final int FOLDED_AT = 10;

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
    void theOldestOfAThousandSessionsIsReachedAndProjectsOfOneNameAreToldApart() throws Exception {
        List<Path> folders = List.of(box.root.resolve("work/api"), box.root.resolve("play/api"));
        for (int n = 1; n <= 1_000; n++) {
            new Transcript(box, "many" + n, folders.get(n % 2))
                    .at(Instant.now().minusSeconds(60L * n))
                    .prompt("Task number " + n)
                    .answer(n == 1_000 ? "The marmots are migrating" : "Done");
        }
        box.kcp("scan").ok();
        // The script puts it back when the page is open.
        Path later = new Transcript(box, "later", box.root.resolve("ledger")).prompt("A new project").file;
        Files.move(later, box.root.resolve("later.jsonl"));
        browse("many");
    }

    @Test
    void aSessionOfTheRealClientIsReadWithItsCutsFoldsAndSubagent() throws Exception {
        box.write("config.yaml", "embeddings:\n  enabled: false\nhooks:\n  stage_deadline_ms: 3000\n");
        box.kcp("install").ok();
        // One that the client starts would have its ports in the client's own network.
        box.daemon();
        Files.writeString(
                box.project.resolve("build.log"),
                Payloads.build(400).replace("\n", "\033[K\r\n")
                        + "fetching 10%\r\033[Kfetching 100%\n\033[31merror: the basket is empty\033(B\033[m\n"
                        + lines(
                                30,
                                "    at shop.Basket.check%d(Basket.java), which was called while the order was being priced")
                        + "error: refused " + TOKEN + "\n");
        Files.writeString(box.project.resolve("build.sh"), "cat build.log; exit 1\n");
        var steps = new ArrayList<>(List.of(bash("sh build.sh"), bash("echo between"), bash("sh build.sh")));
        for (int n = 1; n <= 12; n++) {
            Path note = Files.writeString(
                    box.project.resolve("note" + n + ".txt"),
                    lines(200, "Line %d of note " + n + " says a little about the shop."));
            steps.add(read(note).put("say", "Now note " + n + "."));
        }
        steps.add(subagent(bash("echo one"), bash("echo two"), say("Helped.")));
        steps.add(say(
                """
            ## What I found

            The **basket** is `empty`. See [the manual](https://example.test/manual), [this](javascript:alert(4)) and
            ![a chart](https://example.test/planted). %s

            | File | Fault |
            |---|---|
            | Cart.java | No items |

            ```java
            cart.add(item);
            ```

            %s- The *quokkas* are hibernating.
            %s""".formatted(HOSTILE, lines(150, "- Point %d is about the shop."), lines(150, "- Afterthought %d."))));
        // The scripted model reports these sizes: they grow with each read, and fall after the fold at the tenth
        // request.
        for (int n = 0; n < steps.size(); n++) {
            steps.get(n)
                    .putObject("usage")
                    .put("input_tokens", 12_000 + 4_000 * (n < FOLDED_AT ? n : n - FOLDED_AT + 3));
        }
        new Claude(box).allow("Bash", "Agent").play(steps);
        box.kcp("scan").ok();
        browse("client");
    }

    private static String lines(int count, String format) {
        return IntStream.rangeClosed(1, count).mapToObj(format::formatted).collect(joining("\n", "", "\n"));
    }

    private void browse(String scene) throws Exception {
        String modules = System.getenv("NODE_PATH");
        assertThat(modules).as("NODE_PATH, which 'make test-e2e' sets").isNotBlank();
        box.environment.put("NODE_PATH", modules);
        box.environment.put("SCREENSHOTS", Files.createDirectories(SCREENSHOTS).toString());
        box.run(new byte[0], List.of("node", DRIVER.toString(), Sandbox.LAUNCHER.toString(), scene, HOSTILE))
                .ok();
    }
}
