package dev.kcp.plugins.claudecode;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.api.agent.Hook;
import dev.kcp.api.file.PrivateFiles;
import dev.kcp.api.hook.PostToolUse;
import dev.kcp.api.hook.PostToolUseFailure;
import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.hook.ToolResult;
import dev.kcp.api.json.JsonValue;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Payloads that the real client sent, and the replies that it takes for them. */
class RecordedPayloadsTest {
    private static final Path PAYLOADS = Path.of("../../distribution/src/test/resources/payloads");

    private AgentRig rig;

    @BeforeEach
    void start(@TempDir Path root) throws IOException {
        rig = new AgentRig(root);
    }

    @AfterEach
    void stop() {
        rig.close();
    }

    static List<String> names() throws IOException {
        return PrivateFiles.list(PAYLOADS).stream()
                .map(file -> file.getFileName().toString().replace(".json", ""))
                .toList();
    }

    @ParameterizedTest
    @MethodSource("names")
    void eachRaisesItsEventAndGetsNothingButContext(String name) throws Exception {
        JsonValue payload = recorded(name);
        String event = payload.get("hook_event_name").text();
        boolean takesContext = event.matches("SessionStart|UserPromptSubmit|(Pre|Post)ToolUse(Failure)?");

        Hook hook = rig.read(payload);

        assertThat(hook.event() == null ? "" : hook.event().getClass().getSimpleName())
                .isEqualTo(
                        takesContext || event.matches("PreCompact|SessionEnd")
                                ? event
                                : event.endsWith("Stop") ? "Stop" : "");
        assertThat(hook.session().id()).isEqualTo(payload.get("session_id").text());
        assertThat(hook.session().agentId()).isEqualTo(payload.get("agent_id").raw());
        assertThat(hook.maxContext()).isEqualTo(takesContext ? 10_000 : 0);
        assertThat(hook.replier().reply(new Hook.Answer(null, "", ""))).isEqualTo(JsonValue.EMPTY_OBJECT);
        assertThat(hook.replier().reply(new Hook.Answer(null, "a hint", "")).fields())
                .isEqualTo(Map.of("hookSpecificOutput", Map.of("hookEventName", event, "additionalContext", "a hint")));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Bash             | SHELL  | {"stdout": "new", "stderr": "", "interrupted": false, "isImage": false, "noOutputExpected": false}
            Bash-in-subagent | SHELL  | {"stdout": "new", "stderr": "", "interrupted": false, "isImage": false, "noOutputExpected": false}
            Grep             | SEARCH | {"mode": "content", "numFiles": 0, "filenames": [], "content": "new", "numLines": 1, "totalLines": 1}
            Read             | READ   | {"type": "text", "file": {"filePath": "/home/dev/shop/README.md", "content": "new", "numLines": 1, "startLine": 1, "totalLines": 5}}
            WebFetch         | FETCH  | {"bytes": 74, "code": 200, "codeText": "OK", "result": "new", "durationMs": 67, "url": "https://127.0.0.1:8443/api"}
            mcp              | MCP    | [{"type": "text", "text": "new"}]
            mcp-structured   | MCP    | "new"
            """)
    void aReplacementHasTheShapeOfTheResponse(String name, ToolCall.Kind kind, String expected) throws Exception {
        Hook hook = rig.read(recorded("PostToolUse-" + name));

        assertThat(hook.output().call().kind()).isEqualTo(kind);
        assertThat(hook.output().obstacle()).isEmpty();
        assertThat(hook.replier().reply(new Hook.Answer("new", "", "")).fields())
                .isEqualTo(Map.of(
                        "hookSpecificOutput",
                        Map.of(
                                "hookEventName",
                                "PostToolUse",
                                "updatedToolOutput",
                                rig.kcp.json().parse(expected).raw())));
    }

    @ParameterizedTest
    @CsvSource({
        "PostToolUse-Agent, SUCCEEDED,",
        "PostToolUse-Bash-background, BACKGROUND,",
        "PostToolUse-Bash-grep-no-match, SUCCEEDED, 1",
        "PostToolUse-Bash-large, SUCCEEDED, 0",
        "PostToolUseFailure-Bash, FAILED, 1",
        "PostToolUseFailure-Bash-large, FAILED, 1",
        "PostToolUseFailure-Read, FAILED,",
        "PostToolUseFailure-mcp, FAILED,"
    })
    void whatASettingsHookCannotReplaceIsStillTold(String name, ToolResult.Status status, Integer exitCode)
            throws Exception {
        Hook hook = rig.read(recorded(name));
        ToolResult result = hook.event() instanceof PostToolUse success
                ? success.result()
                : ((PostToolUseFailure) hook.event()).result();

        assertThat(hook.output().obstacle()).isNotEmpty();
        assertThat(result.status()).isEqualTo(status);
        assertThat(result.exitCode()).isEqualTo(exitCode);
    }

    private JsonValue recorded(String name) throws IOException {
        return rig.kcp.json().parse(Files.readString(PAYLOADS.resolve(name + ".json")));
    }
}
