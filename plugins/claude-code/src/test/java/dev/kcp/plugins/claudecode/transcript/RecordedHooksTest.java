package dev.kcp.plugins.claudecode.transcript;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.api.agent.Hook;
import dev.kcp.api.agent.Recordings;
import dev.kcp.api.hook.Fold;
import dev.kcp.api.hook.Session;
import dev.kcp.api.hook.SessionStart;
import dev.kcp.api.transcript.Entry;
import dev.kcp.api.transcript.Origin;
import dev.kcp.testkit.FakeContext;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class RecordedHooksTest {
    @AutoClose
    final FakeContext kcp = new FakeContext();

    private final List<Hook> played = new ArrayList<>();
    private final List<String> edited = new ArrayList<>();
    private final List<String> told = new ArrayList<>();

    @Test
    void aTranscriptGivesTheHooksThatItsSessionSent() throws IOException {
        play("""
        {"type":"user","message":{"content":"Build"}}
        {"type":"user","isMeta":true,"message":{"content":"A caveat"}}
        {"type":"assistant","message":{"content":[{"type":"tool_use","id":"t1","name":"Bash","input":{"command":"make"}},\
        {"type":"tool_use","id":"t2","name":"Edit","input":{"file_path":"/a","old_string":"x"}}]}}
        {"type":"user","message":{"content":[{"type":"tool_result","tool_use_id":"t1","content":"built<system-reminder>x</system-reminder>"}]}}
        {"type":"user","message":{"content":[{"type":"tool_result","tool_use_id":"t2","content":"no such text","is_error":true}]}}
        {"type":"user","isCompactSummary":true,"message":{"content":"So far"}}
        """);

        assertThat(played)
                .map(Hook::name)
                .containsExactly(
                        "SessionStart",
                        "UserPromptSubmit",
                        "PreToolUse",
                        "PreToolUse",
                        "PostToolUse",
                        "PostToolUseFailure",
                        "SessionStart");
        assertThat(played.get(4).output().text()).isEqualTo("built");
        assertThat(edited).containsExactly("x");
    }

    @Test
    void aSessionIsAsLargeAsThePeaksOfItsContextsAndNeverSmallerThanItsText() throws IOException {
        long tokens = play("""
        {"type":"assistant","message":{"usage":{"input_tokens":5000}}}
        {"type":"assistant","message":{"usage":{"cache_read_input_tokens":6000,"output_tokens":1000}}}
        {"type":"assistant","isSidechain":true,"message":{"usage":{"input_tokens":300}}}
        {"type":"api-request-blob","message":{"usage":{"input_tokens":90000}}}
        {"type":"user","isCompactSummary":true,"message":{"content":"%s"}}
        """.formatted("x".repeat(80)));

        assertThat(tokens).isEqualTo(7_000 + 300 + 20);
    }

    @Test
    void aRequestComesBeforeItsReplyAndOnlyACompactionWithoutASummaryIsAFold() throws IOException {
        play("""
        {"type":"assistant","message":{"content":[{"type":"text","text":"Asking"},\
        {"type":"tool_use","id":"t1","name":"AskUserQuestion","input":{}}],\
        "usage":{"input_tokens":1,"cache_creation_input_tokens":9,"cache_creation":{"ephemeral_1h_input_tokens":9}}}}
        {"type":"user","message":{"content":[{"type":"tool_result","tool_use_id":"t1","content":"Blue"}]}}
        {"type":"system","subtype":"compact_boundary"}
        {"type":"user","message":{"content":"Go on"}}
        {"type":"system","subtype":"compact_boundary"}
        {"type":"user","isCompactSummary":true,"message":{"content":"So far"}}
        """);
        assertThat(told)
                .containsExactly(
                        "request of 10, 9 for an hour",
                        "model: Asking",
                        "pinned OTHER : Blue",
                        "folded",
                        "user: Go on",
                        "user: So far");
    }

    @Test
    void archivedEntriesArePlayedLikeRecordsAndAShrunkenContextWasCompacted() {
        var origin = new Origin("s1", "", "/shop", "", "", null);
        Entry.Call edit = Entry.Call.of(origin, "2", "Edit", Map.of("file_path", "/a", "old_string", "x\ny"));
        List.of(
                        new Entry.Usage(origin, "m1", 900, 0, 0, 0),
                        new Entry.Call(origin, "1", "", Entry.Effect.RUNS, "make", List.of()),
                        new Entry.Result(origin, "1", "built", false),
                        edit,
                        new Entry.Result(origin, "2", "done", false),
                        new Entry.Usage(origin, "m2", 300, 0, 0, 0))
                .forEach(new ArchivedRecords(new RecordedHooks(new Collector(), false)::play)::add);

        assertThat(told).contains("SHELL make: built", "EDIT /a: done");
        assertThat(edited).containsExactly("x\ny");
        assertThat(played.getLast().event())
                .isEqualTo(new SessionStart(kcp.events().session(), "compact"));
    }

    private long play(String lines) throws IOException {
        var hooks = new RecordedHooks(new Collector(), false);
        new TranscriptParser(kcp.json())
                .read(Files.writeString(kcp.home().resolve("s1.jsonl"), lines), Long.MAX_VALUE, hooks::play);
        return hooks.tokens();
    }

    private final class Collector implements Recordings.Player {
        @Override
        public Optional<Session> begin(Origin origin, String id) {
            return Optional.of(kcp.events().session());
        }

        @Override
        public Optional<String> play(Hook hook) {
            played.add(hook);
            return Optional.empty();
        }

        @Override
        public void edited(String file, List<String> passages) {
            edited.addAll(passages);
        }

        @Override
        public void requested(Entry.Usage usage) {
            told.add("request of " + usage.sent() + ", " + usage.longCacheWrite() + " for an hour");
        }

        @Override
        public void said(String text, boolean isFromModel) {
            told.add((isFromModel ? "model: " : "user: ") + text);
        }

        @Override
        public void returned(Fold.Result result) {
            told.add((result.isPinned() ? "pinned " : "") + result.call().kind() + " "
                    + result.call().subject() + ": " + result.text());
        }

        @Override
        public void folded() {
            told.add("folded");
        }
    }
}
