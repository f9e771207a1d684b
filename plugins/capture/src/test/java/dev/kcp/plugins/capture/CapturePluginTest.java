package dev.kcp.plugins.capture;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kcp.api.hook.Session;
import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.search.Hit;
import dev.kcp.api.search.Query;
import dev.kcp.api.store.Capture;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.api.tool.Caller;
import dev.kcp.api.tool.Permissions;
import dev.kcp.api.tool.Reply;
import dev.kcp.plugins.capture.IndexTools.IndexFolder;
import dev.kcp.plugins.capture.IndexTools.IndexText;
import dev.kcp.plugins.capture.RunTools.Batch;
import dev.kcp.plugins.capture.RunTools.Execute;
import dev.kcp.plugins.capture.RunTools.ExecuteFile;
import dev.kcp.plugins.capture.RunTools.Step;
import dev.kcp.testkit.FakeContext;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CapturePluginTest {
    private static final int TIMEOUT_MS = 60_000;

    @AutoClose
    final FakeContext kcp = new FakeContext().start(new CapturePlugin());

    private Path project;

    @BeforeEach
    void useProject(@TempDir Path folder) throws IOException {
        project = folder.toRealPath();
    }

    @Test
    void aTimeOutKeepsWhatWasPrintedAndEndsTheWholeTree() throws IOException {
        Reply reply = call(
                "execute",
                new Execute(
                        "echo begun; trap '' TERM; (sleep 300 & echo $! >>pids); (set -m; sleep 300 & echo $! >>pids); bash -c 'set -m; sleep 300 & echo $! >>pids; wait' & echo $$ >>pids; wait",
                        null,
                        1_500));

        assertThat(reply.exitCode()).isEqualTo(124);
        assertThat(reply.text()).contains("begun", "timed out");
        // Where nothing reaps orphans, an ended process stays listed, but without its command.
        assertThat(Files.readAllLines(project.resolve("pids")))
                .hasSize(4)
                .allMatch(pid -> ProcessHandle.of(Long.parseLong(pid))
                        .flatMap(process -> process.info().command())
                        .isEmpty());
    }

    @Test
    void outputPastTheLimitLosesItsMiddleAndSaysSo() {
        kcp.set("capture.max_mb", "1");

        var report = (CommandReport) execute("seq 400000").data();

        assertThat(report.droppedBytes()).isEqualTo(2_688_895 - (1 << 20));
        assertThat(kcp.index().get(report.capture().id()).orElseThrow().text())
                .startsWith("1\n2\n")
                .contains("of output is missing here")
                .endsWith("400000\n");
    }

    @Test
    void aRunWithoutOutputReplacesTheEarlierOne() {
        assertThat(call("execute", new Execute("printf '\\033[31mwombat\\033[0m'", "lint", TIMEOUT_MS))
                        .text())
                .startsWith("wombat\n");
        assertThat(kcp.search().find(Query.of("wombat"))).hasSize(1);

        call("execute", new Execute("true", "lint", TIMEOUT_MS));

        assertThat(kcp.search().find(Query.of("wombat"))).isEmpty();
    }

    @Test
    void codeGetsTheFileAsItsInput() throws IOException {
        Path file = write("guide.md", "Now about valves.");

        assertThat(executeFile(file, "tr a-z A-Z").text()).startsWith("NOW ABOUT VALVES.");
    }

    @Test
    void badInputIsRefusedInOneLine() throws IOException {
        Path binary = Files.write(project.resolve("a.bin"), new byte[] {1, 0, 2});
        Path western = Files.writeString(project.resolve("western.md"), "Günther", StandardCharsets.ISO_8859_1);
        Path credentials = write(".env", "A=b");

        assertRefused(() -> executeFile(project.resolve("absent"), null), "does not exist");
        assertRefused(() -> executeFile(binary, null), "binary");
        assertRefused(() -> executeFile(western, null), "western.md is not UTF-8");
        assertRefused(() -> executeFile(credentials, null), "credentials");
        assertRefused(() -> executeFile(credentials, "cat"), "credentials");
        assertRefused(() -> call("index", new IndexText("empty", null, null)), "standard input");
        assertRefused(() -> call("index-dir", new IndexFolder(project, "*.{md", null)), "glob");
        assertRefused(
                () -> call("read-chunks", new ChunkReader.Arguments("absent", null, null, 10, 0)), "nothing is stored");
    }

    @Test
    void indexDirDropsWhatItsFolderNoLongerGivesAndNothingElse() throws IOException {
        Path docs = Files.createDirectory(project.resolve("docs"));
        for (String name :
                List.of("gone.md", "blank.md", "western.md", "ignored.md", "named.md", "stays.md", "other.txt")) {
            write("docs/" + name, "walrus");
        }
        call("index-dir", new IndexFolder(docs, null, null));
        executeFile(docs.resolve("named.md"), null);
        executeFile(write("outside.md", "walrus"), null);
        for (String name : List.of("docs/gone.md", "docs/other.txt", "outside.md")) {
            Files.delete(project.resolve(name));
        }
        write("docs/blank.md", "\n");
        write("docs/.gitignore", "ignored.md\nnamed.md");
        Files.writeString(docs.resolve("western.md"), "Günther", StandardCharsets.ISO_8859_1);
        Files.createSymbolicLink(docs.resolve("team"), kcp.home());

        assertThat(call("index-dir", new IndexFolder(docs, "*.md", null)).text())
                .contains("Removed 4 files", "not UTF-8 text: western.md", "a symbolic link: team");

        assertThat(kcp.captures().list(project))
                .map(Capture::label)
                .containsExactlyInAnyOrder("stays.md", "named.md", "other.txt", "outside.md");
    }

    @Test
    void everyToolAsksBeforeItRunsAndARefusedBatchRunsNothing() throws IOException {
        denyTouchAndThePrivateFolder();

        assertRefused(() -> execute("touch made"), "Bash(touch:*) in settings.json; go on without it");
        assertRefused(() -> executeFile(project.resolve("open.md"), "touch made"), "Bash(touch:*)");
        var batch = new Batch(List.of(new Step("a", ">made"), new Step("b", "touch made")), List.of(), TIMEOUT_MS);
        assertRefused(() -> call("batch-execute", batch), "not run");

        assertThat(execute("echo touch made").text()).contains("exit code 0");
        assertThat(project.resolve("made")).doesNotExist();
    }

    @Test
    void everyToolAsksForEachFileAndFolderThatItReads() throws IOException {
        denyTouchAndThePrivateFolder();

        assertRefused(
                () -> call("index-dir", new IndexFolder(project.resolve("private"), null, null)), "Read(./private/**)");
        assertRefused(() -> executeFile(project.resolve("private/plan.md"), null), "Read(./private/**)");

        assertThat(call("index-dir", new IndexFolder(project, null, null)).text())
                .contains("Stored 1 file", "Skipped 1");
        assertThat(kcp.search().find(Query.of("aubergine"))).map(Hit::snippet).containsExactly("plain aubergine");
    }

    @Test
    void aBatchIsAPreviewOfEachCommandWithItsOwnEnding() {
        var batch = new Batch(
                List.of(new Step("a", "echo one"), new Step("b", "echo three; false")), List.of(), TIMEOUT_MS);

        assertThat(call("batch-execute", batch).previewOf())
                .containsExactly(
                        new Reply.Source(ToolCall.shell("echo one"), false, 4),
                        new Reply.Source(ToolCall.shell("echo three; false"), true, 6));
    }

    @Test
    void aBatchTakesASmallTimeoutAsSecondsAndSaysSo() {
        List<Step> steps = List.of(new Step("slow", "sleep 0.2; echo done"));

        Reply reply = call("batch-execute", new Batch(steps, List.of(), 60));

        assertThat(reply.text()).contains("done", "exit code 0");
        assertThat(reply.note()).startsWith("timeout 60 was taken as 60 seconds");
        assertThat(call("batch-execute", new Batch(steps, List.of(), TIMEOUT_MS))
                        .note())
                .isEmpty();
        assertThat(call("execute", new Execute("sleep 60", null, 60)).text()).contains("timed out after 60 ms");
    }

    private void denyTouchAndThePrivateFolder() throws IOException {
        Path denied = Files.createDirectory(project.resolve("private"));
        write("private/plan.md", "hidden aubergine");
        write("open.md", "plain aubergine");
        kcp.offer(Permissions.class, new Rules(denied));
    }

    private record Rules(Path deniedFolder) implements Permissions {
        private static final Rule TOUCH = new Rule("Bash", "touch:*", "settings.json");
        private static final Rule PRIVATE = new Rule("Read", "./private/**", "settings.json");

        @Override
        public List<Rule> refusing(String tool) {
            return Stream.of(TOUCH, PRIVATE)
                    .filter(rule -> rule.tool().equals(tool))
                    .toList();
        }

        @Override
        public List<Rule> refusing(ToolCall.Kind kind) {
            return switch (kind) {
                case SHELL -> List.of(TOUCH);
                case READ -> List.of(PRIVATE);
                default -> List.of();
            };
        }

        @Override
        public Optional<Rule> refusing(ToolCall call) {
            return call.kind() == ToolCall.Kind.SHELL
                    ? Optional.of(TOUCH).filter(_ -> call.subject().startsWith("touch"))
                    : Optional.of(PRIVATE).filter(_ -> Path.of(call.subject()).startsWith(deniedFolder));
        }

        /** Only the client knows the rule, so a tool that does not ask about its call learns nothing. */
        @Override
        public Optional<Rule> refusingRead(Path file) {
            return Optional.empty();
        }

        @Override
        public Optional<String> sandbox() {
            return Optional.empty();
        }
    }

    private Path write(String name, String text) throws IOException {
        return Files.writeString(project.resolve(name), text);
    }

    private Reply execute(String command) {
        return call("execute", new Execute(command, null, TIMEOUT_MS));
    }

    private Reply executeFile(Path file, @Nullable String code) {
        return call("execute-file", new ExecuteFile(file, code, null, null));
    }

    private Reply call(String tool, Record arguments) {
        var environment =
                Map.of("PATH", System.getenv("PATH"), "HOME", kcp.home().toString());
        return kcp.call(tool, arguments, new Caller(new Session("session-1", null, project, null), environment));
    }

    private static void assertRefused(ThrowingCallable call, String cause) {
        assertThatThrownBy(call)
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(cause)
                .hasMessageNotContaining("\n");
    }
}
