package dev.kcp.plugins.gemini.transcript;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.kcp.api.transcript.Entry;
import dev.kcp.api.transcript.TranscriptReader;
import dev.kcp.testkit.FakeContext;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GeminiReaderTest {
    private static final String HEAD = "{'sessionId':'main-1','projectHash':'x','kind':'main'}";

    @AutoClose
    private final FakeContext kcp = new FakeContext();

    private final GeminiReader reader = new GeminiReader(kcp.json());

    @TempDir
    private Path project;

    @Test
    void whatTheClientAndHooksPutInIsNoPrompt() {
        List<Entry> entries = read(
                HEAD,
                user("1", "<session_context>\\nThis is the Gemini CLI.\\n</session_context>"),
                user("0", "\\n<loaded_context>\\nGEMINI.md\\n</loaded_context>"),
                user("2", "<hook_context>a brief</hook_context>"),
                "{'id':'3','type':'user','content':[{'text':'<hook_context>a</hook_context>\\n\\nWhat is <hook_context>?'},{'text':'<hook_context>b</hook_context>'}]}",
                "{'id':'4','type':'user','content':[{'text':'See @a'},{'text':'all of a'}],'displayContent':[{'text':'See @a'}]}",
                "{'id':'5','type':'user','content':[{'functionResponse':{'id':'c','response':{'output':'x'}}}]}",
                "{'id':'6','type':'info','content':'An update is out'}");

        assertThat(only(Entry.Prompt.class, entries))
                .extracting(Entry.Prompt::text)
                .containsExactly("What is <hook_context>?", "See @a");
    }

    @Test
    void aCommandHasItsOutcomeThoughTheToolSucceeded() {
        String call =
                "{'id':'1','type':'gemini','toolCalls':[{'id':'c','name':'run_shell_command','args':{'command':'make'},%s}]}";
        List<Entry> entries = read(
                HEAD,
                call.formatted("'status':'scheduled'"),
                call.formatted("'status':'success','result':["
                        + response(
                                "c",
                                "<untrusted_context>\\nOutput: no rule\\nExit Code: 2\\nProcess Group PGID: 7\\n</untrusted_context>\\n\\n<hook_context>hint</hook_context>")
                        + "]"));

        assertThat(only(Entry.Call.class, entries))
                .extracting(Entry.Call::effect, Entry.Call::text)
                .containsOnly(tuple(Entry.Effect.RUNS, "make"));
        assertThat(only(Entry.Result.class, entries))
                .extracting(Entry.Result::text, Entry.Result::failed)
                .containsExactly(tuple("Exit code 2\nno rule", true));
    }

    @Test
    void anEditNamesItsFileAndMayFail() {
        List<Entry> entries = read(
                HEAD,
                "{'id':'1','type':'gemini','toolCalls':[{'id':'c','name':'replace','args':{'file_path':'a.py'},'status':'error','result':[{'functionResponse':{'response':{'error':'no match'}}}]}]}");

        assertThat(only(Entry.Call.class, entries))
                .extracting(Entry.Call::effect, Entry.Call::files)
                .containsExactly(tuple(Entry.Effect.EDITS, List.of("a.py")));
        assertThat(only(Entry.Result.class, entries))
                .extracting(Entry.Result::text, Entry.Result::failed)
                .containsExactly(tuple("no match", true));
    }

    @Test
    void aPatchGivesEachCallItsOwnResult() {
        List<Entry> entries = read(
                HEAD,
                "{'$patch':{'removeIds':['0'],'updates':[{'id':'1','toolCalls':[{'id':'b','result':["
                        + response("a", "one") + "," + response("b", "two") + "]}]}]}}");

        assertThat(only(Entry.Result.class, entries))
                .extracting(Entry.Result::id, Entry.Result::text)
                .containsExactly(tuple("b", "two"));
    }

    @Test
    void thePromptAfterARewindGoesOnFromBeforeTheDroppedOneAlsoInALaterPass() {
        TranscriptReader.Parser first = reader.open(chat());
        String rewind = "{'$rewindTo':'2'}";
        List<Entry> before = parse(first, HEAD, user("1", "one"), user("2", "two"), rewind);
        assertThat(first.overlap()).isOne();

        TranscriptReader.Parser second = reader.open(chat());
        List<Entry.Link> after =
                only(Entry.Link.class, parse(second, HEAD, rewind, user("3", "three"), user("4", "four")));

        assertThat(only(Entry.Link.class, before))
                .extracting(Entry.Link::id)
                .containsExactly("before/1", "1", "before/2", "2");
        assertThat(after)
                .extracting(Entry.Link::id, Entry.Link::parent)
                .contains(tuple("3", "before/2"), tuple("4", null));
        assertThat(second.overlap()).isZero();
    }

    @Test
    void aSummaryIsANoteAndTheCopiesAfterItAreLeftOut() {
        List<Entry> entries = read(
                HEAD,
                user("1", "one"),
                user("2", "<state_snapshot>so far</state_snapshot>"),
                "{'id':'3','type':'gemini','content':[{'text':'Got it. Thanks for the additional context!'}]}",
                user("4", "one"),
                "{'$patch':{'removeIds':['1']}}",
                "{'$set':{'messages':[" + user("5", "two") + "]}}");

        assertThat(only(Entry.Prompt.class, entries))
                .extracting(Entry.Prompt::text)
                .containsExactly("one", "two");
        assertThat(only(Entry.Note.class, entries)).hasSize(1);
        assertThat(only(Entry.Answer.class, entries)).isEmpty();
    }

    @Test
    void aSubagentIsUnderItsParentInItsProject() throws IOException {
        Path file = project.resolve("chats/main-1/sub-1.jsonl");
        Files.createDirectories(file.getParent());
        Files.writeString(project.resolve(".project_root"), "/src/zoo\n");
        Files.writeString(chat(), HEAD.replace('\'', '"'));

        Entry task = parse(reader.open(file), "{'sessionId':'sub-1','kind':'subagent'}", user("1", "look"))
                .getFirst();

        assertThat(List.of(
                        task.origin().session(),
                        task.origin().agent(),
                        task.origin().folder()))
                .containsExactly("main-1", "sub-1", "/src/zoo");
        assertThat(reader.subagentFolder(chat())).contains(file.getParent());
        assertThat(List.of(file, chat())).allMatch(reader::isTranscript);
        assertThat(List.of(project.resolve("logs.json"), project.resolve("chats/notes.json")))
                .noneMatch(reader::isTranscript);
    }

    @Test
    void anOlderChatIsOneObjectAndFindsItsProjectByTheHashOfAPath() {
        Path file = project.resolve("chats/session-2026-03-02.json");
        List<Entry> entries = parse(reader.open(file), """
                {'sessionId': 'old', 'projectHash': 'f02fa3db75690425df2bf9e2e24780dc154ed7016eb2b0a7de73a6c7adebd7e5', 'messages': [
                  {'id': '1', 'type': 'user', 'content': 'Count the lemurs'},
                  {'id': '2', 'type': 'gemini', 'content': 'Reading.', 'tokens': {'input': 9, 'cached': 4, 'output': 3},
                   'toolCalls': [{'id': 't', 'name': 'read_file', 'status': 'success', 'args': {'absolute_path': '/src/zoo/a/list.txt'},
                                  'result': [{'functionResponse': {'response': {'output': 'seven', 'token': 'abc'}}}]}]}]}""");

        assertThat(reader.isOneRecord(file)).isTrue();
        assertThat(entries).allMatch(entry -> entry.origin().folder().equals("/src/zoo"));
        assertThat(only(Entry.Prompt.class, entries))
                .extracting(Entry.Prompt::text)
                .containsExactly("Count the lemurs");
        assertThat(only(Entry.Result.class, entries))
                .extracting(Entry.Result::text)
                .containsExactly("seven\ntoken: abc");
        assertThat(only(Entry.Usage.class, entries))
                .extracting(Entry.Usage::input, Entry.Usage::cacheRead)
                .containsExactly(tuple(5L, 4L));
    }

    private Path chat() {
        return project.resolve("chats/session-2026-03-02-main.jsonl");
    }

    private List<Entry> read(String... records) {
        return parse(reader.open(chat()), records);
    }

    private static List<Entry> parse(TranscriptReader.Parser parser, String... records) {
        return List.of(records).stream()
                .flatMap(record -> parser.parse(record.replace('\'', '"')).stream())
                .toList();
    }

    private static String user(String id, String text) {
        return "{'id':'%s','type':'user','content':[{'text':'%s'}]}".formatted(id, text);
    }

    private static String response(String id, String output) {
        return "{'functionResponse':{'id':'%s','response':{'output':'%s'}}}".formatted(id, output);
    }

    private static <T> List<T> only(Class<T> type, List<Entry> entries) {
        return entries.stream().filter(type::isInstance).map(type::cast).toList();
    }
}
