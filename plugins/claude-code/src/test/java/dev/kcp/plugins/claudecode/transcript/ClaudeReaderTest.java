package dev.kcp.plugins.claudecode.transcript;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kcp.api.transcript.Entry;
import dev.kcp.api.transcript.Origin;
import dev.kcp.api.transcript.TranscriptReader;
import dev.kcp.testkit.FakeContext;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ClaudeReaderTest {
    private static final Origin MAIN = new Origin("s1", "", "", "", "", null);

    @AutoClose
    final FakeContext kcp = new FakeContext();

    private final ClaudeReader reader = new ClaudeReader(new TranscriptParser(kcp.json()));

    @Test
    void aReplyGivesItsWordsItsCallsAndItsUsage() throws IOException {
        var origin = new Origin("s2", "", "/shop", "dev", "claude-test", Instant.parse("2026-03-01T12:00:00Z"));

        assertThat(entries("s1.jsonl", """
        {"type":"assistant","uuid":"u1","sessionId":"s2","cwd":"/shop","gitBranch":"dev","timestamp":"2026-03-01T12:00:00.000Z",\
        "message":{"id":"m1","model":"claude-test","content":[{"type":"thinking","thinking":"hmm"},{"type":"text","text":"Building."},\
        {"type":"tool_use","id":"t1","name":"Bash","input":{"command":"make"}}],\
        "usage":{"input_tokens":1,"output_tokens":2,"cache_read_input_tokens":3,"cache_creation_input_tokens":4}}}"""))
                .containsExactly(
                        new Entry.Answer(origin, "u1", "Building."),
                        new Entry.Call(origin, "t1", "Bash", Entry.Effect.RUNS, "make", List.of()),
                        new Entry.Usage(origin, "m1", 1, 2, 3, 4));
    }

    @Test
    void aResultLosesItsRemindersAndImages() throws IOException {
        assertThat(entries("s1.jsonl", """
        {"type":"user","uuid":"u1","message":{"content":[{"type":"tool_result","tool_use_id":"t1","is_error":true,"content":\
        [{"type":"text","text":"no<system-reminder>x</system-reminder>"},{"type":"image"},{"type":"text","text":"way"}]}]}}""")).containsExactly(new Entry.Result(MAIN, "t1", "no\nway", true));
    }

    @Test
    void whatAFoldKeepsIsReadOnceAndAResultAsItWas() throws IOException {
        assertThat(entries("s1.jsonl", """
        {"type":"user","uuid":"1","rowSource":"local","message":{"content":"Fix it"}}
        {"type":"user","uuid":"2","message":{"content":[{"type":"tool_result","tool_use_id":"t","content":"whole"}]}}
        {"type":"system","uuid":"3","subtype":"compact_boundary"}
        {"type":"user","uuid":"4","copyOf":"1","rowSource":"local","message":{"content":"Fix it"}}
        {"type":"attachment","uuid":"5","copyOf":"0","attachment":{"type":"queued_command","prompt":"And test"}}
        {"type":"user","uuid":"6","copyOf":"2","message":{"content":[{"type":"tool_result","tool_use_id":"t","content":"stub"}]}}
        {"type":"user","uuid":"7","rowSource":"hook","message":{"content":[{"type":"tool_result","tool_use_id":"t","content":"stub"}]}}
        {"type":"user","uuid":"8","rowSource":"hook","message":{"content":"A mod's own words"}}"""))
                .containsExactly(
                        new Entry.Prompt(MAIN, "1", "Fix it"),
                        new Entry.Result(MAIN, "t", "whole", false),
                        new Entry.Prompt(MAIN, "8", "A mod's own words"));
    }

    @Test
    void whatNoPersonTypedIsNoPrompt() throws IOException {
        assertThat(entries("s1.jsonl", """
        {"type":"user","uuid":"1","isMeta":true,"message":{"content":"A caveat"}}
        {"type":"assistant","uuid":"2","isApiErrorMessage":true,"message":{"content":"Overloaded"}}
        {"type":"api-request-blob","uuid":"3","message":{"content":"A copy"}}
        {"type":"user","uuid":"4","message":{"content":"[Request interrupted by user]"}}
        {"type":"user","uuid":"5","message":{"content":"<command-name>/clear</command-name><command-args></command-args>"}}
        {"type":"user","uuid":"6","isCompactSummary":true,"message":{"content":"So far"}}
        {"type":"user","uuid":"7","message":{"content":"<task-notification>done</task-notification>"}}"""))
                .containsExactly(
                        new Entry.Note(MAIN, "6", "So far"),
                        new Entry.Note(MAIN, "7", "<task-notification>done</task-notification>"));
    }

    @Test
    void whatAPersonTypedIsUnwrapped() throws IOException {
        assertThat(entries("s1.jsonl", """
        {"type":"user","uuid":"1","message":{"content":"<ide_selection>x</ide_selection> Fix it"}}
        {"type":"attachment","uuid":"2","attachment":{"type":"queued_command","prompt":"And test"}}
        {"type":"user","uuid":"3","message":{"content":"<command-name>/review</command-name><command-args>12</command-args>"}}
        {"type":"user","uuid":"4","message":{"content":"<bash-input>ls</bash-input>"}}
        {"type":"user","uuid":"5","parentUuid":"4","message":{"content":"<bash-stdout>a</bash-stdout><bash-stderr>b</bash-stderr>"}}"""))
                .containsExactly(
                        new Entry.Prompt(MAIN, "1", "Fix it"),
                        new Entry.Prompt(MAIN, "2", "And test"),
                        new Entry.Prompt(MAIN, "3", "/review 12"),
                        new Entry.Call(MAIN, "4", "Bash", Entry.Effect.RUNS, "ls", List.of()),
                        new Entry.Result(MAIN, "4", "a\nb", false));
    }

    @Test
    void aSubagentIsNamedByItsRecordItsFileOrItsSession() throws IOException {
        String lines = """
        {"type":"user","sessionId":"s1","isSidechain":true,"agentId":"a1","message":{"content":"One"}}
        {"type":"user","sessionId":"s1","isSidechain":true,"message":{"content":"Two"}}""";

        assertThat(entries("agent-a2.jsonl", lines))
                .map(entry -> entry.origin().agent())
                .containsExactly("a1", "a2");
        assertThat(entries("s1.jsonl", lines))
                .map(entry -> entry.origin().agent())
                .containsExactly("a1", "side-s1");
    }

    @Test
    void aSubagentThatOnlyWarmsACacheIsLeftOut() throws IOException {
        String greeting = "{\"type\":\"assistant\",\"sessionId\":\"s1\",\"message\":{\"content\":\"Ready.\"}}\n";
        String warmup = "{\"type\":\"user\",\"sessionId\":\"s1\",\"message\":{\"content\":\"Warmup\"}}\n";

        assertThat(entries("agent-a1.jsonl", warmup + greeting)).isEmpty();
        assertThat(entries("agent-a1.jsonl", greeting)).isEmpty();
        assertThat(entries("s1.jsonl", warmup + greeting)).hasSize(2);
    }

    @Test
    void aRecordWithoutAnIdIsKnownByItsText() throws IOException {
        String line = "{\"type\":\"user\",\"message\":{\"content\":\"One\"}}";

        assertThat(entries("s1.jsonl", line)).map(Entry::id).containsExactly(Integer.toString(line.hashCode()));
    }

    @Test
    void aBrokenMessageIsRefusedAndAnUnknownTypeIsNot() throws IOException {
        for (String line : List.of("not json", "[]", "{\"type\":\"user\",\"message\":7}")) {
            assertThatThrownBy(() -> entries("s1.jsonl", line)).isInstanceOf(IllegalArgumentException.class);
        }
        assertThat(entries("s1.jsonl", "{\"type\":\"new-kind\",\"message\":7}")).isEmpty();
    }

    @Test
    void savedOutputIsNoTranscript() {
        assertThat(Stream.of("/p/s.jsonl", "/p/S.JSONL", "/p/s/tool-results/a.jsonl", "/p/s/calls.jsonl.record"))
                .filteredOn(name -> reader.isTranscript(Path.of(name)))
                .containsExactly("/p/s.jsonl", "/p/S.JSONL");
    }

    @Test
    void onlyWhatTheUserSendsNamesItsParent() throws IOException {
        assertThat(entriesAndLinks("s1.jsonl", """
                {"type":"user","uuid":"1","message":{"content":"One"}}
                {"type":"assistant","uuid":"2","parentUuid":"1","message":{"content":"Done"}}
                {"type":"user","uuid":"3","parentUuid":"1","message":{"content":"Two"}}"""))
                .filteredOn(Entry.Link.class::isInstance)
                .containsExactly(
                        new Entry.Link(MAIN, "1", null),
                        new Entry.Link(MAIN, "2", null),
                        new Entry.Link(MAIN, "3", "1"));
    }

    private List<Entry> entries(String name, String lines) throws IOException {
        return entriesAndLinks(name, lines).stream()
                .filter(entry -> !(entry instanceof Entry.Link))
                .toList();
    }

    private List<Entry> entriesAndLinks(String name, String lines) throws IOException {
        TranscriptReader.Parser parser =
                reader.open(Files.writeString(kcp.home().resolve(name), lines));
        return lines.lines().flatMap(line -> parser.parse(line).stream()).toList();
    }
}
