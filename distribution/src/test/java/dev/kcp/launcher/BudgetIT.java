package dev.kcp.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kcp.harness.McpClient;
import dev.kcp.harness.Payloads;
import dev.kcp.harness.PluginJar;
import dev.kcp.harness.Sandbox;
import dev.kcp.harness.Stored;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class BudgetIT {
    private static final String SESSION = "5e55a0aa-0000-4000-8000-000000000001";
    private static final String TOKEN = "ghp_" + "a1B2c3".repeat(6);

    @RegisterExtension
    final Sandbox sandbox = new Sandbox();

    private final Path transcript = sandbox.root.resolve(SESSION + ".jsonl");
    private int calls;

    @Test
    void eachAlertComesOnceUntilACompactionAlsoOverARestart() throws Exception {
        assertThat(at(390_000)).isEmpty();
        assertThat(at(400_000))
                .startsWith("[kcp context: 40% used, 400,")
                .contains("of 1,000,000 tokens")
                .hasLineCount(1);
        assertThat(at(590_000)).isEmpty();
        assertThat(at(850_000))
                .as("a jump over three")
                .containsOnlyOnce("[kcp context: 85%")
                .contains("Worth keeping: $ ./step", "Could be dropped");
        sandbox.kcp("daemon", "stop").ok();
        assertThat(at(860_000)).isEmpty();
        assertThat(at(910_000)).contains("91% used", "6 tool calls", "Largest: ");

        compact();
        append(transcript, reply(990_000, Instant.now().minusSeconds(60)));
        assertThat(send(step()))
                .as("a reply from before the compaction, written late")
                .isEmpty();
        assertThat(at(410_000)).contains("41% used", "2 tool calls");
    }

    @Test
    void onlyTheLastWholeReplyOfThisContextCounts() throws Exception {
        String next = reply(700_000, Instant.now());
        append(
                transcript,
                "\uFEFF{}\n" + "x".repeat(3_000_000) + "\n" + reply(100_000, Instant.now())
                        + reply(200_000, Instant.now()).replace("\n", "\r\n\r\n")
                        + reply(900_000, Instant.now()).replace("\"isSidechain\": false", "\"isSidechain\": true")
                        + reply(900_000, Instant.now()).replace("assistant", "api-request-blob")
                        + "{\"type\":\"assistant\",\"message\":{\"usage\":{\"input_tokens\":0}}}\nno JSON, but \"usage\"\n"
                        + next.substring(0, next.length() - 9));
        send(step());
        assertThat(status().get("used_tokens").asLong()).isBetween(200_000L, 200_200L);
        append(transcript, next.substring(next.length() - 9));
        assertThat(status().get("used_tokens").asLong()).isEqualTo(700_000);
    }

    @Test
    void aSubagentHasALedgerOfItsOwnWhichItsTranscriptResets() throws Exception {
        Path own = sandbox.root.resolve(SESSION + "/subagents/agent-a77.jsonl");
        assertThat(at(100_000)).isEmpty();
        append(own, "{\"type\":\"user\",\"message\":{\"content\":\"Prüfe die Preise\"}}\n");
        append(own, reply(650_000, Instant.now()).replace("false", "true"));
        assertThat(send(step().put("agent_id", "a77"))).contains("65% used");
        assertThat(status().get("percent").asInt()).isEqualTo(10);
        assertThat(sandbox.kcp("context-status", "--agent", "A7").ok()).contains("subagent a77", "65% used");

        append(
                own,
                "{\"type\":\"system\",\"subtype\":\"compact_boundary\",\"timestamp\":\"" + Instant.now() + "\"}\n"
                        + reply(450_000, Instant.now()));
        assertThat(send(step().put("agent_id", "a77"))).contains("45% used", "1 tool call ");
        assertThat(send(Payloads.captured("SessionStart-compact").put("agent_id", "a77")))
                .contains("Task: \"Prüfe die Preise\"");
    }

    @Test
    void withoutAWindowOrATranscriptTheBudgetAndAnEstimateStandIn() throws Exception {
        sandbox.write("config.yaml", "context:\n  budget_tokens: 1000\n");
        assertThat(prompt("x".repeat(2_400)))
                .as("before the client could name its window")
                .isEmpty();
        assertThat(send(step().without("context_window"))).contains("% used, an estimated 7", "of 1,000 tokens");
        assertThat(prompt("x".repeat(400))).contains("[kcp context: 8");
        assertThat(sandbox.kcp("context-status").ok()).contains("context.budget_tokens");

        sandbox.write("config.yaml", "context:\n  budget_tokens: 1000\n  alerts: off\n");
        assertThat(prompt("x".repeat(4_000))).isEmpty();
    }

    @Test
    void theSnapshotOutlastsARestartAndNamesWhatIsStored() throws Exception {
        PluginJar.of("""
                public List<Stage<?>> stages() { return List.of(new Stage<>("keep", UserPromptSubmit.class, 1, event -> {
                    context.captures().keep(event.session(), new Capture.Draft("web", "tax rules", "Tax", "VAT is due.", "tax", Map.of()));
                    return Outcome.none(); })); }""").dropInto(sandbox, "keeper.jar");
        prompt("Add VAT to\nthe basket");
        prompt("<task-notification>done</task-notification>");
        prompt("Round half up");
        send(edit("src/Basket.java"));
        send(edit("src/Tax.java").put("agent_id", "a77"));
        String id =
                Payloads.idIn(sandbox.hook(own(Payloads.success(sandbox.project, "./build.sh", Payloads.build(900))))
                        .at("/hookSpecificOutput/updatedToolOutput/stdout")
                        .asText());
        send(Payloads.failure(sandbox.project, "./test.sh", 3, "starting\n" + Payloads.ERROR + "\nbye"));
        send(Payloads.captured("PreCompact-manual"));
        sandbox.kcp("daemon", "stop").ok();

        assertThat(send(Payloads.captured("SessionStart-compact")))
                .hasSizeLessThanOrEqualTo(1_500)
                .contains(
                        "Task: \"Add VAT to the basket\"\nLater request: \"Round half up\"",
                        "Files changed: src/Tax.java, src/Basket.java")
                .contains(
                        "Last failing command: $ ./test.sh\n  exit 3: " + Payloads.ERROR,
                        id + " ($ ./build.sh)",
                        "(tax rules)")
                .doesNotContain("notification");
        send(Payloads.success(sandbox.project, "./test.sh", "ok"));
        assertThat(compact()).contains("Add VAT", "(it has passed since): $ ./test.sh");
        assertThat(send(Payloads.captured("SessionStart-startup").put("source", "resume")))
                .doesNotContain("compaction");
    }

    @Test
    void secretsAreMaskedAndWhatIsForgottenIsGone() throws Exception {
        prompt("Feed the ocelot " + "x".repeat(270) + " " + TOKEN);
        send(Payloads.failure(sandbox.project, "./feed margay " + TOKEN, 1, "error: bad token " + TOKEN));
        send(Payloads.captured("PreCompact-manual"));
        sandbox.kcp("forget", "--text", "margay").ok();
        assertThat(send(Payloads.captured("SessionStart-compact")))
                .contains("ocelot", "./feed [forgotten]")
                .doesNotContain("margay", "a1B2c3");
        sandbox.kcp("daemon", "stop").ok();
        assertThat(Stored.tracesOf(sandbox, "ocelot", "margay", "a1b2c3")).containsExactly("ocelot");

        prompt("And the serval");
        sandbox.kcp("forget", "--project", sandbox.project.toString()).ok();
        assertThat(sandbox.kcp("context-status").ok()).startsWith("Nothing is recorded");
        sandbox.kcp("daemon", "stop").ok();
        assertThat(Stored.tracesOf(sandbox, "ocelot", "serval")).isEmpty();
    }

    @Test
    void theToolAnswersForItsCallerUnderBothNames() throws Exception {
        at(250_000);
        sandbox.hook(own(step()).put("session_id", "5e55-later").without("transcript_path"));
        assertThat(sandbox.kcp("context-status").ok()).contains("Session 5e55-later");
        assertThat(sandbox.kcp("context-status", "--session", "5e55").refusal())
                .contains("2 ledgers", "more of its id");
        assertThat(sandbox.kcp("context-status", "--session", "nope").refusal()).contains("no ledger", "kcp list");

        sandbox.environment.put("CLAUDE_CODE_SESSION_ID", SESSION);
        try (var mcp = new McpClient(sandbox)) {
            mcp.initialize();
            assertThat(mcp.text("kcp_context_status", Map.of()))
                    .contains("25% used", "$ ./step 1")
                    .isEqualTo(mcp.text("bpx_context_status", Map.of()));
            assertThat(mcp.tools())
                    .filteredOn(tool -> tool.get("name").asText().endsWith("context_status"))
                    .singleElement()
                    .satisfies(tool -> assertThat(tool.toString()).hasSizeLessThan(400));
        }
    }

    /** What is added to a result once the model has reported so many tokens. */
    private String at(long tokens) throws Exception {
        append(transcript, reply(tokens, Instant.now()));
        return send(step());
    }

    private ObjectNode step() throws IOException {
        return Payloads.success(sandbox.project, "./step " + ++calls, "word ".repeat(80));
    }

    private ObjectNode edit(String file) throws IOException {
        ObjectNode payload = step().put("tool_name", "Edit");
        payload.putObject("tool_input")
                .put("file_path", sandbox.project.resolve(file).toString());
        return payload;
    }

    private String prompt(String text) throws Exception {
        return send(Payloads.captured("UserPromptSubmit").put("prompt", text));
    }

    private String compact() throws Exception {
        send(Payloads.captured("PreCompact-auto"));
        return send(Payloads.captured("SessionStart-compact"));
    }

    private JsonNode status() throws Exception {
        return sandbox.kcp("context-status", "--json").json();
    }

    private String send(ObjectNode payload) throws Exception {
        return sandbox.hook(own(payload))
                .at("/hookSpecificOutput/additionalContext")
                .asText();
    }

    private ObjectNode own(ObjectNode payload) {
        return payload.put("session_id", SESSION)
                .put("transcript_path", transcript.toString())
                .put("cwd", sandbox.project.toString());
    }

    private static String reply(long tokens, Instant time) {
        return """
                {"isSidechain": false, "message": {"content": [{"type": "text", "text": "Größe"}], "usage": {"input_tokens": 10, \
                "cache_creation_input_tokens": 20, "cache_read_input_tokens": %d, "output_tokens": 30}}, "type": "assistant", "timestamp": "%s"}
                """.formatted(tokens - 60, time);
    }

    private static void append(Path file, String text) throws IOException {
        Files.createDirectories(file.getParent());
        Files.writeString(file, text, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    }
}
