package dev.kcp.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kcp.harness.McpClient;
import dev.kcp.harness.Payloads;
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
    void theLedgerFollowsTheTranscriptAndOutlastsARestart() throws Exception {
        prompt("Add VAT");
        prompt("<task-notification>done</task-notification>");
        send(edit("src/Basket.java"));
        String id =
                Payloads.idIn(sandbox.hook(own(Payloads.success(sandbox.project, "./build.sh", Payloads.build(900))))
                        .at("/hookSpecificOutput/updatedToolOutput/stdout")
                        .asText());
        assertThat(at(850_000)).startsWith("[kcp context: 85% used").contains("of 1,000,000 tokens");
        send(Payloads.captured("PreCompact-manual"));
        sandbox.kcp("daemon", "stop").ok();

        assertThat(at(860_000)).isEmpty();
        assertThat(status().get("percent").asInt()).isEqualTo(86);
        theToolAnswersForItsCallerUnderBothNames();
        assertThat(send(Payloads.captured("SessionStart-compact")))
                .contains("Task: \"Add VAT\"", "Files changed: src/Basket.java", id + " ($ ./build.sh)")
                .doesNotContain("notification");

        append(
                sandbox.root.resolve(SESSION + "/subagents/agent-a77.jsonl"),
                reply(650_000, Instant.now()).replace("false", "true"));
        assertThat(send(step().put("agent_id", "a77"))).contains("65% used");
    }

    private void theToolAnswersForItsCallerUnderBothNames() throws Exception {
        sandbox.hook(own(step()).put("session_id", "5e55-later").without("transcript_path"));
        sandbox.environment.put("CLAUDE_CODE_SESSION_ID", SESSION);
        try (var mcp = new McpClient(sandbox)) {
            mcp.initialize();
            assertThat(mcp.text("kcp_context_status", Map.of()))
                    .contains("86% used", "$ ./step 2")
                    .isEqualTo(mcp.text("bpx_context_status", Map.of()));
            assertThat(mcp.tools())
                    .filteredOn(tool -> tool.get("name").asText().endsWith("context_status"))
                    .singleElement()
                    .satisfies(tool -> assertThat(tool.toString()).hasSizeLessThan(500));
        }
    }

    @Test
    void withoutHooksEachConnectionCountsItsOwnReplies() throws Exception {
        sandbox.write("config.yaml", "context:\n  budget_tokens: 1000\n");
        try (var mcp = new McpClient(sandbox);
                var other = new McpClient(sandbox)) {
            assertThat(mcp.text("kcp_execute", Map.of("command", "seq 450"))).contains("[kcp context: 4");
            assertThat(other.text("kcp_context_status", Map.of())).startsWith("Nothing is recorded");
            assertThat(mcp.text("kcp_context_status", Map.of()))
                    .contains("1 tool call took", "kcp_execute seq 450")
                    .doesNotContain("[kcp context");
        }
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
