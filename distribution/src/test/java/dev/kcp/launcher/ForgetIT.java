package dev.kcp.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.kcp.harness.Payloads;
import dev.kcp.harness.Sandbox;
import dev.kcp.harness.Stored;
import dev.kcp.harness.Transcript;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ForgetIT {
    private static final String CONFIG = "embeddings: {enabled: false}\n";

    @RegisterExtension
    final Sandbox sandbox = new Sandbox();

    private final Transcript session = new Transcript(sandbox, "private", sandbox.project);
    private final Transcript other = new Transcript(sandbox, "other", sandbox.project);

    /** Loading the model would take most of a short test's time. */
    @BeforeEach
    void switchEmbeddingsOff() throws Exception {
        sandbox.write("config.yaml", CONFIG);
    }

    @Test
    void textIsForgottenAndMistakesAreRefused() throws Exception {
        whatNamesNothingIsRefused();
        textLeavesEveryFileInAnyCaseAndNeverComesBack();
        textGoesAlsoWhereItIsNumberedCutShortOrSpeltWithOtherCharacters();
    }

    @Test
    void aProjectIsExcludedAndAnotherIsForgottenByItsMaskedName() throws Exception {
        nothingIsKeptOfAnExcludedProjectEvenWhileTheConfigIsBroken();
        forgottenTextInAnIdOrAFoldersNameLeavesTheSessionWithinReach();
    }

    @Test
    void aSessionLeavesEveryFileAndStaysGoneWhileWhatItSharedStays() throws Exception {
        // This one forgets vectors too.
        sandbox.write("config.yaml", "");
        String shared = "a line about the gecko\n".repeat(100);
        session.prompt("About the axolotl")
                .bash("cat list", shared)
                .edit(sandbox.project.resolve("axolotl.txt"))
                .subagent("a1122334455")
                .prompt("More axolotl");
        sandbox.kcp("scan").ok();
        other.prompt("Unrelated").bash("cat list", shared);
        sandbox.kcp("scan").ok();
        JsonNode call = Payloads.success(sandbox.project, "./axolotl.sh", Payloads.build(500) + "axolotl")
                .put("session_id", session.id);
        assertThat(sandbox.hook(call).toString()).contains("kcp show");
        assertThat(sandbox.kcp("show", other.id).ok()).doesNotContain("gecko");

        assertThat(sandbox.kcp("forget", session.key() + ":1", "--dry-run").ok())
                .startsWith("Would forget session " + session.id + ": 4 stored texts");
        assertThat(Stored.tracesOf(sandbox, "axolotl")).isNotEmpty();
        sandbox.kcp("forget", session.key() + ":1").ok();
        assertThat(Stored.tracesOf(sandbox, "axolotl", session.id)).isEmpty();

        sandbox.kcp("daemon", "stop").ok();
        session.prompt("The axolotl again");
        assertThat(sandbox.hook(call)).isEmpty();
        sandbox.kcp("scan", "--force").ok();
        assertThat(Stored.tracesOf(sandbox, "axolotl", session.id)).isEmpty();
        assertThat(sandbox.kcp("search", "gecko").ok()).startsWith(other.key());
    }

    private void textLeavesEveryFileInAnyCaseAndNeverComesBack() throws Exception {
        session.prompt("Ask Zebedee\nQuartermain about the invoice")
                .fails("mail 'zebedee quartermain'", "error: no such user Zebedee Quartermain")
                .answer("Asked.");
        sandbox.write(
                "events.jsonl",
                "{\"ts\":\"2026-03-01T00:00:00Z\",\"session_id\":\"s\",\"command\":\"finger Zebedee Quartermain\"}\n");
        String id = Payloads.idIn(
                sandbox.shown("./greet 'Zebedee Quartermain'", Payloads.build(500) + "ZEBEDEE  QUARTERMAIN"));
        sandbox.kcp("scan").ok();

        sandbox.pipe("Zebedee Quartermain\n", "forget", "--text", "-").ok();
        assertThat(Stored.tracesOf(sandbox, "zebede", "quartermain")).isEmpty();

        other.prompt("Zebedee Quartermain called");
        sandbox.shown("echo zebedee quartermain", "zebedee quartermain");
        sandbox.kcp("scan", "-f").ok();
        assertThat(sandbox.kcp("events", "search", "finger").ok()).containsOnlyOnce("finger [forgotten]");
        assertThat(Stored.tracesOf(sandbox, "zebede", "quartermain")).isEmpty();
        assertThat(sandbox.kcp("search", "invoice").ok()).contains("Ask [forgotten]", "about the invoice");
        assertThat(sandbox.kcp("show", id).ok()).isEqualTo(Payloads.build(500) + "[forgotten]");
    }

    @Test
    void aProjectsPastGoesAndASessionThatOnlyVisitedKeepsTheRest() throws Exception {
        Path secret = Files.createDirectory(sandbox.root.resolve("skunkworks"));
        new Transcript(sandbox, "inside", secret.resolve("api")).prompt("About the pangolin");
        other.prompt("Ordinary work")
                .with("cwd", secret.toString())
                .bash("cat plan", "a pangolin")
                .with("cwd", sandbox.project.toString())
                .answer("Back again");
        sandbox.hook(Payloads.success(secret, "make pangolin", "pangolin made"));
        sandbox.kcp("scan").ok();

        sandbox.kcp("forget", "--project", secret.toString()).ok();
        sandbox.kcp("scan", "-f").ok();

        assertThat(Stored.tracesOf(sandbox, "pangolin", "skunkworks")).isEmpty();
        assertThat(sandbox.kcp("session", other.key()).ok()).contains("Ordinary work", "Back again");
        new Transcript(sandbox, "later", secret)
                .at(Instant.now().plusSeconds(1))
                .prompt("A fresh start");
        assertThat(sandbox.kcp("scan").ok()).contains("2 sessions");
    }

    private void nothingIsKeptOfAnExcludedProjectEvenWhileTheConfigIsBroken() throws Exception {
        Path secret = Files.createDirectories(sandbox.home.resolve("clients/acme"));
        new Transcript(sandbox, "inside", secret).prompt("About the tapir");
        other.prompt("Ordinary work");
        sandbox.write("config.yaml", CONFIG + "privacy:\n  exlude: [~/clients]\n");
        assertThat(sandbox.kcp("scan").exitCode()).isNotZero();

        sandbox.write("config.yaml", CONFIG + "privacy:\n  exclude: [~/clients]\n");
        assertThat(sandbox.hook(Payloads.success(secret, "make tapir", Payloads.build(500))))
                .isEmpty();
        assertThat(sandbox.kcp("scan").ok()).contains("1 session");
        assertThat(sandbox.kcp("search", "tapir").ok()).isEqualTo("No hits.\n");
        assertThat(Stored.tracesOf(sandbox, "tapir", "acme")).isEmpty();
    }

    private void textGoesAlsoWhereItIsNumberedCutShortOrSpeltWithOtherCharacters() throws Exception {
        String sentence = "Osprey buys " + "a very large ".repeat(10) + "Egret";
        session.prompt(sentence)
                .bash("cat -n plan", "  1\tWombat acquires\n  2\tNumbat in May\n  3\tkept")
                .answer("Cafe\u0301\u00a0Zürich");
        sandbox.kcp("scan").ok();
        for (String text : List.of(sentence, "\uFEFFWombat acquires\r\nNumbat in May\r\n", "café zürich")) {
            sandbox.pipe(text, "forget", "--text", "-").ok();
        }
        assertThat(Stored.tracesOf(sandbox, "osprey", "wombat", "numbat", "zürich"))
                .isEmpty();
        assertThat(sandbox.kcp("show", session.id).ok()).contains("3\tkept");
    }

    private void forgottenTextInAnIdOrAFoldersNameLeavesTheSessionWithinReach() throws Exception {
        Path folder = Files.createDirectory(sandbox.root.resolve("acme"));
        var inside = new Transcript(sandbox, "masked", folder).prompt("About the okapi");
        other.prompt("Ordinary work")
                .with("cwd", folder.toString())
                .prompt("More okapi")
                .answer("An okapi");
        sandbox.kcp("scan").ok();
        sandbox.kcp("forget", "--text", inside.id.substring(0, 4)).ok();
        sandbox.kcp("forget", "--text", "acme").ok();
        assertThat(sandbox.kcp("session", inside.key()).ok()).contains("About the okapi", "--resume " + inside.id);
        sandbox.kcp("forget", "--project", folder.toString()).ok();
        assertThat(Stored.tracesOf(sandbox, "okapi")).isEmpty();
    }

    @Test
    void aMaskedKeyDoesNotShiftWhatAnotherSessionInherits() throws Exception {
        String shared = "a line about the gecko\n".repeat(100);
        session.bash(
                        "cat key",
                        "-----BEGIN PRIVATE KEY-----\n" + "bWFkZSB1cCBmb3IgYSB0ZXN0\n".repeat(5)
                                + "-----END PRIVATE KEY-----")
                .prompt("A private zebra")
                .bash("cat list", shared);
        sandbox.kcp("scan").ok();
        other.bash("cat list", shared);
        sandbox.kcp("scan").ok();
        sandbox.kcp("forget", session.id).ok();
        assertThat(sandbox.kcp("show", other.id).ok()).contains("gecko").doesNotContain("zebra");
    }

    private void whatNamesNothingIsRefused() throws Exception {
        assertThat(sandbox.kcp("forget").refusal()).contains("name what to forget");
        assertThat(sandbox.kcp("forget", "nonesuch").refusal()).contains("no session 'nonesuch'");
        assertThat(sandbox.kcp("forget", "--text", "a").refusal()).contains("from 4");
        assertThat(sandbox.kcp("forget", "--project", "/").refusal()).contains("uninstall --purge");
        assertThat(sandbox.kcp("forget", "--project", "typo").refusal()).contains("no folder and no stored project");
    }
}
