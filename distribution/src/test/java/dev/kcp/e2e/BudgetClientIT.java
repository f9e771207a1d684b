package dev.kcp.e2e;

import static dev.kcp.e2e.Steps.bash;
import static dev.kcp.e2e.Steps.call;
import static dev.kcp.e2e.Steps.kcp;
import static dev.kcp.e2e.Steps.say;
import static dev.kcp.e2e.Steps.subagent;
import static dev.kcp.e2e.Steps.user;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kcp.harness.Payloads;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Alerts and the snapshot, as the model gets them from the real Claude Code. */
@Tag("e2e")
class BudgetClientIT {
    @RegisterExtension
    final Installed installed = new Installed();

    private Claude claude;

    @BeforeEach
    void prepare() throws Exception {
        // Left to itself, the client compacts at 400,000 tokens of a window of a million.
        Files.writeString(
                Files.createDirectories(settings().getParent()).resolve("settings.json"),
                "{\"autoCompactEnabled\": false}");
        Builds.script(installed.box(), "written.sh", """
                until grep -rqs "input_tokens.:$1," ~/.claude/projects; do sleep 0.1; done""");
        claude = installed.claude();
    }

    @AfterEach
    void restoreSettings() throws IOException {
        Files.delete(settings());
    }

    @Test
    void anAlertComesOnceAndTheSnapshotFollowsCompact() throws Exception {
        Path basket = installed.box().project.resolve("basket.txt");
        Played played = claude.allow("Write")
                .play(
                        call("Write", Map.of("file_path", basket.toString(), "content", "VAT")),
                        bash("./check.sh"),
                        bash("ls missing"),
                        using(650_000),
                        using(660_000),
                        kcp("kcp_context_status", Map.of()).set("usage", usage(670_000)),
                        say("Done."),
                        user("/compact"),
                        user("Go on."),
                        using(1_000),
                        using(450_000));

        assertThat(alerts(played, "main"))
                .satisfiesExactly(
                        first -> assertThat(first).contains("65% used", "of 1,000,000 tokens", "Largest: $ ./check.sh"),
                        second -> assertThat(second).contains("45% used", "2 tool calls"));
        assertThat(played.texts().get(5)).containsPattern("6[67]% used").contains("$ ./check.sh");
        assertThat(played.report().get("prompts").get(1).get("text").toString())
                .contains(
                        "recorded before the compaction",
                        "Task: \\\"Go.",
                        "Files changed: basket.txt",
                        "$ ls missing",
                        "exit 2")
                .contains(Payloads.idIn(played.texts().get(1)));
    }

    @Test
    void aSubagentIsToldOfItsOwnContext() throws Exception {
        Played played = claude.allow("Agent").play(subagent(using(720_000)), using(2_000));

        assertThat(alerts(played, "main")).isEmpty();
        assertThat(alerts(played, played.report().at("/steps/0/id").asText()))
                .singleElement()
                .asString()
                .contains("72% used");
    }

    private Path settings() {
        return installed.box().project.resolve(".claude/settings.json");
    }

    /** A call that lasts until the client has written the reply, with its usage, to the transcript. */
    private static ObjectNode using(int tokens) {
        return bash("./written.sh " + tokens).set("usage", usage(tokens));
    }

    private static ObjectNode usage(int tokens) {
        return Payloads.JSON.createObjectNode().put("input_tokens", tokens);
    }

    private static List<String> alerts(Played played, String agent) {
        return played.report()
                .get("steps")
                .valueStream()
                .filter(step -> step.get("agent").asText().equals(agent))
                .map(step -> step.path("context").toString() + step.path("result"))
                .filter(text -> text.contains("[kcp context:"))
                .toList();
    }
}
