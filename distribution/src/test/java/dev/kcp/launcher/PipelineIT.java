package dev.kcp.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kcp.harness.Payloads;
import dev.kcp.harness.PluginJar;
import dev.kcp.harness.Result;
import dev.kcp.harness.Sandbox;
import dev.kcp.harness.Stored;
import dev.kcp.harness.Transcript;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** {@code kcp pipeline} and {@code kcp hook --trace}. */
class PipelineIT {
    private static final String BEATS = "heartbeat\n".repeat(50);
    private static final String NOTE = "The build server is in Oslo.";
    private static final String TEAM = """
            public List<Stage<?>> stages() {
                return List.of(
                    new Stage<>("drop-beats", ToolOutput.class, 1, output -> Outcome.replace(output.text().replace("heartbeat\\n", ""))),
                    new Stage<>("broken", ToolOutput.class, 2, output -> { throw new IllegalStateException("no licence"); }),
                    new Stage<>("slow", PostToolUse.class, 1, event -> { Thread.sleep(20); return Outcome.addContext("NOTE"); }),
                    new Stage<>("unheard", Stop.class, 1, event -> Outcome.addContext("NOTE")));
            }""".replace("NOTE", NOTE);

    @RegisterExtension
    final Sandbox box = new Sandbox();

    @BeforeEach
    void dropInATeamsStages() throws Exception {
        PluginJar.of(TEAM).dropInto(box, "team.jar");
        box.kcp("plugins", "list").ok();
    }

    @Test
    void eachStagesCallsTimeFaultsAndSavingsAddUpAcrossDaemons() throws Exception {
        String shown = box.shown("./job.sh", BEATS + "done");
        box.kcp("daemon", "stop").ok();
        box.kcp("plugins", "list").ok();
        box.shown("./other.sh", "done");
        box.hook(Payloads.captured("Stop"));

        JsonNode pipeline = box.kcp("pipeline", "--json").json();
        assertThat(figures(pipeline, "drop-beats"))
                .containsExactly(2L, 0L, 1L, (long) BEATS.length() + 4 - shown.length());
        assertThat(figures(pipeline, "broken")).containsExactly(2L, 2L, 0L, 0L);
        assertThat(figures(pipeline, "slow")).containsExactly(2L, 0L, 0L, -2L * NOTE.length());
        assertThat(figures(pipeline, "unheard"))
                .as("its context reaches nobody")
                .containsExactly(1L, 0L, 0L, 0L);
        assertThat(figures(pipeline, "shorten")).as("it skips short output").containsOnly(0L);
        assertThat(stage(pipeline, "slow").get("total_ms").asDouble()).isGreaterThanOrEqualTo(40);
        assertThat(box.kcp("pipeline").ok()).containsPattern("slow +team +1 +on +2 +[\\d.,]+ +[\\d.,]+ +0 +-56\n");
        assertThat(box.kcp("pipeline", "--days", "0").refusal()).contains("--days");
    }

    @Test
    void theStagesSharesComeToWhatStatsCountsAndAnEarlyCutCountsOnceItIsSeen() throws Exception {
        box.shown("./build.sh", BEATS + Payloads.build(900));
        box.shown("./huge.sh", BEATS + Payloads.build(9_000));
        box.hook(Payloads.before(box.project, "mvn test"));
        long before = sum(box.kcp("pipeline", "--json").json(), "removed_chars");
        String cut = box.pipe(
                        Payloads.build(800), "filter", "--command", "./fails.sh", "--exit-code", "1", "--session", "s")
                .ok();
        assertThat(sum(box.kcp("pipeline", "--json").json(), "removed_chars")).isEqualTo(before);

        box.hook(Payloads.failure(box.project, "./fails.sh", 1, cut));

        JsonNode pipeline = box.kcp("pipeline", "--json").json();
        JsonNode stats = box.kcp("stats", "--json").json();
        assertThat(sum(pipeline, "removed_chars"))
                .isEqualTo(before + 10_000 - cut.length())
                .isEqualTo(stats.get("removed_chars").asLong());
        assertThat(sum(pipeline, "added_chars"))
                .isEqualTo(stats.get("added_chars").asLong());
    }

    /** These share a home, and so a daemon. */
    @Test
    void whatIsNoRealCallLeavesNoTrace() throws Exception {
        aTraceOfAnyEventStoresNothing();
        aTrialAReplayAProbeAndATraceAreNotCounted();
        aTraceOfWhatIsNoPayloadPassesThroughAndNamesTheCause();
    }

    /** These share a home, and so a daemon. */
    @Test
    void aTraceAgreesWithTheRealHook() throws Exception {
        thePayloadsOfOneTraceShareASessionAndTheRealOneIsUntouched();
        aTraceSaysWhatEachStageDidAndPrintsTheHooksOwnReply();
    }

    private void aTrialAReplayAProbeAndATraceAreNotCounted() throws Exception {
        new Transcript(box, "past", box.project).prompt("Build it.").bash("./build.sh", Payloads.build(900));
        assertThat(box.kcp("replay", "--json").json().toString()).contains("\"cuts\":1");
        box.pipe(Payloads.build(900), "filter", "--command", "./build.sh").ok();
        box.kcp("doctor");
        trace(Payloads.success(box.project, "./build.sh", Payloads.build(900))).ok();

        JsonNode pipeline = box.kcp("pipeline", "--json").json();
        assertThat(List.of(sum(pipeline, "calls"), sum(pipeline, "saved_chars")))
                .containsOnly(0L);
    }

    private void aTraceSaysWhatEachStageDidAndPrintsTheHooksOwnReply() throws Exception {
        box.kcp("config", "set", "pipeline.disabled", "tables").ok();
        ObjectNode payload = Payloads.success(box.project, "./job.sh", BEATS + "done");

        Result traced = trace(payload);

        assertThat(traced.err())
                .startsWith("PostToolUse Bash, answered in ")
                .containsPattern(
                        "drop-beats +team +[\\d.]+ ms +changed 504 chars to 4: 50 lines out, 0 in\n +- heartbeat\n")
                .contains("- (and 45 more)")
                .containsPattern("broken .* failed: threw an error: no licence")
                .containsPattern("shorten +output-filter +skipped: the output is not over filter.min_chars")
                .containsPattern("tables .* skipped: pipeline.disabled")
                .containsPattern("index-web-fetch .* skipped: it is only for fetch calls")
                .containsPattern("slow .* added 28 chars of context\n +\\+ " + NOTE)
                .containsPattern("log-outcome .* ran, with no effect");
        assertThat(box.kcp("plugins", "list").ok()).doesNotContain("fault");
        assertThat(traced.json()).isEqualTo(box.hook(payload));
    }

    private void thePayloadsOfOneTraceShareASessionAndTheRealOneIsUntouched() throws Exception {
        String call = Payloads.before(box.project, "mvn test").toString();

        List<String> lines = box.pipe("\uFEFF" + call + "\r\n\r\n" + call, "hook", "--trace", "--json")
                .ok()
                .lines()
                .toList();

        assertThat(lines).hasSize(2);
        JsonNode first = Payloads.JSON.readTree(lines.getFirst());
        assertThat(stage(first, "hint").get("context").asText()).startsWith("[kcp] mvn: ");
        assertThat(Payloads.JSON.readTree(lines.getLast()).get("reply")).isEmpty();
        assertThat(box.pipe(call, "hook").json()).isEqualTo(first.get("reply"));
    }

    private void aTraceOfAnyEventStoresNothing() throws Exception {
        var transcript = Files.writeString(
                box.project.resolve("session.jsonl"),
                "{\"type\":\"user\",\"sessionId\":\"s\",\"message\":{\"role\":\"user\",\"content\":\"quokka\"}}\n");
        String output = Payloads.build(900) + "quokka";
        String payloads = List.of(
                        Payloads.captured("SessionStart-startup"),
                        Payloads.captured("UserPromptSubmit").put("prompt", "quokka"),
                        Payloads.before(box.project, "mvn quokka"),
                        Payloads.success(box.project, "mvn quokka", output),
                        Payloads.failure(box.project, "make quokka", 2, output),
                        Payloads.captured("PostToolUse-WebFetch"),
                        Payloads.captured("PreCompact-auto"),
                        Payloads.captured("Stop"))
                .stream()
                .map(payload -> payload.put("session_id", "wombat")
                        .put("transcript_path", transcript.toString())
                        .toString())
                .collect(Collectors.joining("\n"));

        Result traced = box.pipe(payloads, "hook", "--trace");

        assertThat(traced.ok()).hasLineCount(8).contains("kcp show");
        assertThat(traced.err()).contains("the context is dropped", "no settings hook can replace a failure's output");
        assertThat(box.kcp("search", "quokka").ok()).isEqualTo("No hits.\n");
        assertThat(box.kcp("stats", "--json").json().get("results").asLong()).isZero();
        box.kcp("daemon", "stop").ok();
        assertThat(Stored.tracesOf(box, "quokka", "wombat", "replay:", "summary of"))
                .isEmpty();
    }

    private void aTraceOfWhatIsNoPayloadPassesThroughAndNamesTheCause() throws Exception {
        Result broken = box.pipe("{\"hook_event_name\":\n oops", "hook", "--trace");
        assertThat(broken.ok()).isEqualTo("{}\n");
        assertThat(broken.err()).hasLineCount(1).contains("payload 1 is not JSON at line 2");
        assertThat(box.pipe("[1]", "hook", "--trace").err()).contains("must be a JSON object");
        assertThat(box.pipe("", "hook", "--trace").err()).contains("no payload");
        assertThat(trace(Payloads.captured("CwdChanged")).err()).contains("no stages for this event");

        box.kcp("config", "set", "privacy.exclude", box.project.toString()).ok();
        assertThat(trace(Payloads.before(box.project, "git log")).err()).contains("no stage sees this call");
    }

    private Result trace(JsonNode payload) throws Exception {
        return box.pipe(payload.toPrettyString(), "hook", "--trace");
    }

    private static JsonNode stage(JsonNode tree, String name) {
        return tree.findParents("name").stream()
                .filter(stage -> stage.get("name").asText().equals(name))
                .findFirst()
                .orElseThrow();
    }

    /** Calls, faults, cuts and saved characters. */
    private static List<Long> figures(JsonNode pipeline, String name) {
        JsonNode stage = stage(pipeline, name);
        return List.of("calls", "faults", "cuts", "saved_chars").stream()
                .map(field -> stage.get(field).asLong())
                .toList();
    }

    private static long sum(JsonNode pipeline, String field) {
        return pipeline.findValues(field).stream().mapToLong(JsonNode::asLong).sum();
    }
}
