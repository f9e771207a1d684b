package dev.kcp.plugins.transcriptindex.reader;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.plugins.transcriptindex.History;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ReadersTest {
    @AutoClose
    final History history = new History();

    @Test
    void aCodexRolloutIsReadWithoutWhatTheClientInjects() throws Exception {
        history.write(".codex/sessions/2026/03/01/rollout-2026-03-01-c0de.jsonl", """
                {"timestamp":"2026-03-01T10:00:00.000Z","type":"session_meta","payload":{"id":"c0dec0de-1","cwd":"/src/shop","git":{"branch":"dev"}}}
                {"timestamp":"2026-03-01T10:00:01.000Z","type":"response_item","payload":{"type":"message","role":"user","content":[{"type":"input_text","text":"<environment_context>x</environment_context>"}]}}
                {"timestamp":"2026-03-01T10:00:02.000Z","type":"response_item","payload":{"type":"message","role":"user","content":[{"type":"input_text","text":"List the lemurs"}]}}
                {"timestamp":"2026-03-01T10:00:02.000Z","type":"event_msg","payload":{"type":"user_message","message":"List the lemurs"}}
                {"timestamp":"2026-03-01T10:00:03.000Z","type":"turn_context","payload":{"cwd":"/src/shop","model":"gpt-test","summary":"auto"}}
                {"timestamp":"2026-03-01T10:00:04.000Z","type":"response_item","payload":{"type":"function_call","name":"shell","call_id":"c1","arguments":"{\\"command\\":[\\"bash\\",\\"-lc\\",\\"ls zoo\\"]}"}}
                {"timestamp":"2026-03-01T10:00:05.000Z","type":"response_item","payload":{"type":"function_call_output","call_id":"c1","output":"{\\"output\\":\\"no zoo\\",\\"metadata\\":{\\"exit_code\\":2}}"}}
                {"timestamp":"2026-03-01T10:00:06.000Z","type":"response_item","payload":{"type":"message","role":"assistant","content":[{"type":"output_text","text":"There are none."}]}}
                """);

        assertThat(history.scan().problems()).isEmpty();
        assertThat(history.text("c0dec0de"))
                .isEqualTo("> List the lemurs\n\n$ ls zoo\n\n! no zoo\n\n* There are none.\n");
        assertThat(history.call("session", Map.of("session_id", "c0dec0de")).text())
                .contains("/src/shop  dev", "gpt-test", "codex resume c0dec0de-1");
    }

    @Test
    void aGeminiChatFindsItsProjectByTheHashOfAPath() throws Exception {
        String hash =
                HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest("/src/zoo".getBytes(UTF_8)));
        history.write(".gemini/tmp/abc/chats/session-2026-03-02.json", """
                {
                  "sessionId": "9e919e91-2", "projectHash": "%s",
                  "messages": [
                    {"id": "1", "timestamp": "2026-03-02T10:00:00.000Z", "type": "user", "content": [{"text": "Count the lemurs"}]},
                    {"id": "2", "timestamp": "2026-03-02T10:00:01.000Z", "type": "gemini", "content": "Reading.", "model": "gemini-test", "tokens": {"input": 9, "output": 3},
                     "toolCalls": [{"id": "t", "name": "read_file", "status": "success", "args": {"absolute_path": "/src/zoo/a/list.txt"},
                                    "result": [{"functionResponse": {"response": {"output": "seven"}}}]}]}
                  ]
                }""".formatted(hash));

        assertThat(history.scan().problems()).isEmpty();
        assertThat(history.text("9e919e91"))
                .isEqualTo("> Count the lemurs\n\n* Reading.\n\n@ read_file /src/zoo/a/list.txt\n\n= seven\n");
        assertThat(history.data("kcp_memory_search", Map.of("query", "lemurs", "project", "/src/zoo"))
                        .items())
                .hasSize(1);
    }
}
