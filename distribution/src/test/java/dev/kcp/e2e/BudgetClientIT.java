package dev.kcp.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kcp.harness.Payloads;
import dev.kcp.harness.Sandbox;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Alerts and the snapshot, as the model gets them from the real Claude Code. */
@Tag("e2e")
class BudgetClientIT {
    private static final String STATUS = "mcp__plugin_kcp_kcp__kcp_context_status";

    @RegisterExtension
    final Sandbox box = new Sandbox();

    @BeforeEach
    void install() throws Exception {
        Files.writeString(box.project.resolve("written.sh"), """
                until grep -rqs "input_tokens.:$1," '%s/.claude/projects'; do sleep 0.1; done
                """.formatted(box.home));
        // Left to itself, the client compacts at 400,000 tokens of a window of a million.
        Files.writeString(
                Files.createDirectory(box.project.resolve(".claude")).resolve("settings.json"),
                "{\"autoCompactEnabled\": false}");
        box.kcp("install").ok();
        box.kcp("daemon", "stop").ok();
    }

    @Test
    void anAlertComesOnceAndTheSnapshotFollowsCompact() throws Exception {
        Files.writeString(box.project.resolve("build.log"), Payloads.build(900));
        Files.writeString(box.project.resolve("build.sh"), "cat build.log");
        JsonNode report = new Claude(box)
                .play(
                        List.of("Bash", "Write"),
                        List.of(),
                        List.of(
                                Claude.call(
                                        "Write",
                                        Map.of(
                                                "file_path",
                                                box.project
                                                        .resolve("basket.txt")
                                                        .toString(),
                                                "content",
                                                "VAT")),
                                Claude.bash("sh build.sh"),
                                Claude.bash("ls missing"),
                                using(650_000),
                                using(660_000),
                                Claude.call(STATUS, Map.of()).set("usage", usage(670_000)),
                                step("say", "Done."),
                                step("user", "/compact"),
                                step("user", "Go on."),
                                using(1_000),
                                using(450_000)));

        assertThat(alerts(report, "main"))
                .satisfiesExactly(
                        first ->
                                assertThat(first).contains("65% used", "of 1,000,000 tokens", "Largest: $ sh build.sh"),
                        second -> assertThat(second).contains("45% used", "2 tool calls"));
        List<Claude.Received> results = Claude.received(report);
        assertThat(results.get(5).text()).containsPattern("6[67]% used").contains("$ sh build.sh");
        assertThat(report.get("prompts").get(1).get("text").toString())
                .contains(
                        "recorded before the compaction",
                        "Task: \\\"Go.",
                        "Files changed: basket.txt",
                        "$ ls missing",
                        "exit 2")
                .contains(Payloads.idIn(results.get(1).text()));
    }

    @Test
    void aSubagentIsToldOfItsOwnContext() throws Exception {
        ObjectNode subagent = Claude.call(
                "Agent",
                Map.of(
                        "description",
                        "Look",
                        "prompt",
                        "Look around.",
                        "subagent_type",
                        "general-purpose",
                        "run_in_background",
                        false));
        subagent.putArray("steps").add(using(720_000));
        JsonNode report = new Claude(box).play(List.of("Bash", "Agent"), List.of(), List.of(subagent, using(1_000)));

        assertThat(alerts(report, "main")).isEmpty();
        assertThat(alerts(report, report.at("/steps/0/id").asText()))
                .singleElement()
                .asString()
                .contains("72% used");
    }

    /** A call that lasts until the client has written the reply, with its usage, to the transcript. */
    private static ObjectNode using(int tokens) {
        return Claude.bash("sh written.sh " + tokens).set("usage", usage(tokens));
    }

    private static ObjectNode usage(int tokens) {
        return Payloads.JSON.createObjectNode().put("input_tokens", tokens);
    }

    private static ObjectNode step(String kind, String text) {
        return Payloads.JSON.createObjectNode().put(kind, text);
    }

    private static List<String> alerts(JsonNode report, String agent) {
        return report.get("steps")
                .valueStream()
                .filter(step -> step.get("agent").asText().equals(agent))
                .map(step -> step.path("context").toString() + step.path("result"))
                .filter(text -> text.contains("[kcp context:"))
                .toList();
    }
}
