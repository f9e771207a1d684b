package dev.kcp.plugins.codex.transcript;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.api.transcript.Entry;
import dev.kcp.api.transcript.TranscriptReader;
import dev.kcp.testkit.FakeContext;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CodexReaderTest {
    private static final String HEADER = """
            {"type":"session_meta","payload":{"id":"s1","session_id":"s1","cwd":"/src/shop","git":{"branch":"dev"}}}
            """;

    @AutoClose
    final FakeContext context = new FakeContext();

    final CodexReader reader = new CodexReader(context.json());

    @Test
    void aScriptsCommandsEditsAndToolsComeFromItsItems() {
        assertThat(read("""
                {"type":"custom_tool_call","call_id":"c1","name":"exec","input":"await tools.exec_command({cmd:'make'})"}
                {"type":"item_completed","item":{"type":"CommandExecution","id":"e1","command":["/bin/bash","-lc","make"],"status":"failed","aggregated_output":"boom","exit_code":2}}
                {"type":"item_completed","item":{"type":"FileChange","id":"e2","changes":{"/a":{"type":"update","unified_diff":"+x","move_path":"/b"}},"status":"completed","stdout":"ok"}}
                {"type":"item_completed","item":{"type":"McpToolCall","id":"e3","server":"db","tool":"ask","arguments":{"q":"x"},"status":"failed","error":{"message":"down"}}}
                {"type":"custom_tool_call_output","call_id":"c1","output":[{"text":"Script completed"},{"text":"boom"}]}
                {"type":"custom_tool_call","call_id":"c2","name":"exec","input":"oops()"}
                {"type":"custom_tool_call_output","call_id":"c2","output":[{"text":"Script failed"},{"text":"Script error: no oops"}]}
                """))
                .containsExactly(
                        "e1 RUNS make",
                        "e1 ! Exit code 2\nboom",
                        "e2 EDITS [/a, /b]",
                        "e2 = ok",
                        "e3 OTHER q: x",
                        "e3 ! down",
                        "c2 OTHER oops()",
                        "c2 ! Script error: no oops");
    }

    @Test
    void aDirectCallCountsOnceThoughItHasAnItemToo() {
        assertThat(read("""
                {"type":"function_call","call_id":"c1","name":"exec_command","arguments":"{\\"cmd\\":\\"make\\"}"}
                {"type":"item_completed","item":{"type":"CommandExecution","id":"c1","command":["bash","-lc","make"],"aggregated_output":"fine","exit_code":0}}
                {"type":"function_call_output","call_id":"c1","output":"Wall time: 1 seconds\\nProcess exited with code 0\\nOutput:\\nfine"}
                {"type":"function_call","call_id":"c2","name":"exec_command","arguments":{"cmd":"cd lib && apply_patch <<'E'\\n*** Add File: b\\nE"}}
                {"type":"item_completed","item":{"type":"FileChange","id":"c2","changes":{"/src/shop/lib/b":{"type":"add"}},"status":"completed","stdout":"ok"}}
                {"type":"tool_search_call","call_id":"c3","arguments":{"query":"mail"}}
                """))
                .containsExactly("c1 RUNS make", "c1 = fine", "c2 EDITS [lib/b]", "c2 = ok", "c3 OTHER query: mail");
    }

    @Test
    void aCommandThatOutlastsItsCallEndsWithItsLastPoll() {
        assertThat(read("""
                {"type":"function_call","call_id":"c1","name":"exec_command","arguments":{"cmd":"make"}}
                {"type":"function_call_output","call_id":"c1","output":"Command: sh -c 'a\\nb'\\nChunk ID: 1\\nProcess running with session ID 7\\nOutput:\\none "}
                {"type":"function_call","call_id":"c2","name":"write_stdin","arguments":{"session_id":7}}
                {"type":"function_call_output","call_id":"c2","output":"Chunk ID: 2\\nProcess exited with code 3\\nOutput:\\ntwo"}
                {"type":"function_call","call_id":"c3","name":"exec_command","arguments":{"cmd":"serve"}}
                {"type":"function_call_output","call_id":"c3","output":"Process running with session ID 8\\nOutput:\\nExit code: 1\\n"}
                {"type":"task_complete"}
                """))
                .containsExactly(
                        "c1 RUNS make",
                        "c1 ! Exit code 3\none two",
                        "c3 RUNS serve",
                        "c3 = Command running in background\nExit code: 1\n");
    }

    @Test
    void olderCallsHaveTheirOutcomes() {
        assertThat(read("""
                {"type":"function_call","name":"shell","call_id":"c1","arguments":"{\\"command\\":[\\"bash\\",\\"-lc\\",\\"ls zoo\\"]}"}
                {"type":"function_call_output","call_id":"c1","output":"{\\"output\\":\\"no zoo\\",\\"metadata\\":{\\"exit_code\\":2}}"}
                {"type":"custom_tool_call","name":"apply_patch","call_id":"c2","input":"*** Update File: a\\n"}
                {"type":"custom_tool_call_output","call_id":"c2","output":"apply_patch verification failed"}
                {"type":"function_call","name":"exec_command","call_id":"c3","arguments":"{broken"}
                """))
                .containsExactly(
                        "c1 RUNS ls zoo",
                        "c1 ! Exit code 2\nno zoo",
                        "c2 EDITS [a]",
                        "c2 ! apply_patch verification failed",
                        "c3 OTHER arguments: {broken");
    }

    @Test
    void anEndWithoutOutputGivesItsExitCodeToWhatTheModelGot() {
        assertThat(read("""
                {"type":"function_call","name":"exec_command","call_id":"c1","arguments":{"cmd":"make"}}
                {"type":"exec_command_end","call_id":"c1","aggregated_output":"","exit_code":1}
                {"type":"function_call_output","call_id":"c1","output":"exec_command failed: denied"}
                """)).containsExactly("c1 RUNS make", "c1 ! Exit code 1\nexec_command failed: denied");
    }

    @Test
    void onlyTheUsersOwnWordsArePrompts() {
        assertThat(read("""
                {"type":"message","role":"user","content":[{"text":"<environment_context>x</environment_context>"}]}
                {"type":"message","role":"user","content":[{"text":"<new>x</new>"}],"internal_chat_message_metadata_passthrough":{"content_item_kinds":["some.context"]}}
                {"type":"message","role":"developer","content":[{"text":"[kcp] The last session"}]}
                {"type":"message","role":"user","content":[{"text":"# Context from my IDE setup:\\n\\n## Open tabs:\\n- a\\n\\n## My request for Codex:\\nList the lemurs"}]}
                {"type":"user_message","message":"List the lemurs"}
                {"type":"message","role":"user","content":[{"text":"<div> is broken"}]}
                {"type":"agent_message","message":"None."}
                {"type":"message","role":"assistant","content":[{"text":"None."}]}
                """)).containsExactly("> List the lemurs", "> <div> is broken", "* None.");
    }

    @Test
    void aSubagentBelongsToItsSessionAndLacksTheCopiedHistory() {
        List<Entry> entries = parse("""
                {"ordinal":0,"type":"session_meta","payload":{"id":"a2","session_id":"s1","parent_thread_id":"a1","source":{"subagent":{}},"subagent_history_start_ordinal":3}}
                {"ordinal":1,"type":"session_meta","payload":{"id":"s1"}}
                {"ordinal":2,"type":"response_item","payload":{"type":"message","role":"user","content":[{"text":"Copied"}]}}
                {"ordinal":3,"type":"response_item","payload":{"type":"agent_message","content":[{"text":"Message Type: NEW_TASK\\nSender: /root\\nPayload:\\nLook"}]}}
                """);

        assertThat(entries).map(CodexReaderTest::describe).containsExactly("> Look");
        assertThat(entries.getFirst().origin().session()).isEqualTo("s1");
        assertThat(entries.getFirst().origin().agent()).isEqualTo("a2");
    }

    @Test
    void anOlderSubagentBeginsAtTheFirstTurnThatIsYoungerThanIt() {
        assertThat(parse("""
                {"type":"session_meta","payload":{"id":"01900000-0002-7fff","forked_from_id":"s1","source":{"subagent":{"thread_spawn":{"parent_thread_id":"s1"}}}}}
                {"type":"event_msg","payload":{"type":"task_started","turn_id":"01900000-0001-7000"}}
                {"type":"response_item","payload":{"type":"message","role":"user","content":[{"text":"Copied"}]}}
                {"type":"event_msg","payload":{"type":"token_count","info":{"last_token_usage":{"input_tokens":5},"total_token_usage":{"total_tokens":5}}}}
                {"type":"event_msg","payload":{"type":"task_started","turn_id":"01900000-0002-7000"}}
                {"type":"event_msg","payload":{"type":"token_count","info":{"last_token_usage":{"input_tokens":5},"total_token_usage":{"total_tokens":5}}}}
                {"type":"response_item","payload":{"type":"message","role":"user","content":[{"text":"Look"}]}}
                {"type":"event_msg","payload":{"type":"token_count","info":{"last_token_usage":{"input_tokens":9},"total_token_usage":{"total_tokens":14}}}}
                """)).map(CodexReaderTest::describe).containsExactly("> Look", "9 tokens");
    }

    @Test
    void anOlderNestedSubagentBelongsToTheSessionAtTheTop(@TempDir Path home) throws IOException {
        String header = """
                {"type":"session_meta","payload":{"id":"%s","source":{"subagent":{"thread_spawn":{"parent_thread_id":"%s","depth":%d}}}}}
                """;
        Path day = Files.createDirectories(home.resolve("sessions/2026/03/01"));
        Path archive = Files.createDirectories(home.resolve("archived_sessions"));
        Files.writeString(archive.resolve("rollout-t-a1.jsonl"), header.formatted("a1", "s1", 1));
        Files.writeString(day.resolve("rollout-t-a2.jsonl"), header.formatted("a2", "a1", 2));

        Map.of("a2", "s1", "gone", "gone").forEach((parent, session) -> {
            TranscriptReader.Parser parser = reader.open(day.resolve("rollout-t-a3.jsonl"));
            assertThat(parser.parse(header.formatted("a3", parent, 3))).isEmpty();
            assertThat(parser.parse("{\"type\":\"message\",\"role\":\"assistant\",\"content\":\"Done\"}"))
                    .map(entry ->
                            entry.origin().session() + "/" + entry.origin().agent())
                    .containsExactly(session + "/a3");
        });
    }

    @Test
    void aCommandThatIsPolledWithoutEndKeepsItsStartAndItsEnd() {
        String poll = """
                {"type":"function_call","call_id":"p","name":"write_stdin","arguments":{"session_id":7}}
                {"type":"function_call_output","call_id":"p","output":"Process running with session ID 7\\nOutput:\\n%s"}
                """;

        assertThat(read("""
                {"type":"function_call","call_id":"c1","name":"exec_command","arguments":{"cmd":"serve"}}
                {"type":"function_call_output","call_id":"c1","output":"Process running with session ID 7\\nOutput:\\nfirst"}
                """ + poll.formatted("x".repeat(100_000)).repeat(30) + poll.formatted("last")
                                + "{\"type\":\"task_complete\"}")
                        .getLast())
                .hasSizeLessThan(1_100_000)
                .contains("firstx")
                .endsWith("xlast");
    }

    /** A session that is kept as it was stored knows such a record by nothing else, and would get it twice. */
    @Test
    void aRecordWithoutATimeHasTheIdThatTheFirstReleaseStored() {
        String record = "{\"type\":\"message\",\"role\":\"assistant\",\"content\":\"Done\"}";

        assertThat(parse(HEADER + record)).map(Entry::id).containsExactly("null/" + record.hashCode());
    }

    private List<String> read(String payloads) {
        return parse(HEADER + payloads.replaceAll("(?m)^.+$", "{\"payload\":$0}")).stream()
                .map(CodexReaderTest::describe)
                .toList();
    }

    private List<Entry> parse(String lines) {
        TranscriptReader.Parser parser = reader.open(Path.of("rollout-1.jsonl"));
        return lines.lines().flatMap(line -> parser.parse(line).stream()).toList();
    }

    private static String describe(Entry entry) {
        return switch (entry) {
            case Entry.Prompt prompt -> "> " + prompt.text();
            case Entry.Answer answer -> "* " + answer.text();
            case Entry.Call call ->
                call.id() + " " + call.effect() + " " + (call.files().isEmpty() ? call.text() : call.files());
            case Entry.Result result -> result.id() + (result.failed() ? " ! " : " = ") + result.text();
            case Entry.Usage usage -> usage.sent() + " tokens";
            default -> entry.toString();
        };
    }
}
