package dev.kcp.plugins.capture;

import dev.kcp.api.PluginContext;
import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.text.Text;
import dev.kcp.api.tool.Arg;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.api.tool.Caller;
import dev.kcp.api.tool.Reply;
import dev.kcp.api.tool.Tool;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The tools that run a command or open a file. None is pre-approved or offered over HTTP. */
record RunTools(PluginContext context, CaptureStore store, ChunkReader chunks) {
    static final int MAX_TIMEOUT_MS = 3_600_000;
    private static final int MAX_BATCH_SIZE = 50;
    private static final int FILE_CHUNKS = 5;
    private static final int FILE_TIMEOUT_MS = 120_000;
    private static final int BATCH_CHUNKS = 3;
    private static final int MS_PER_SECOND = 1_000;

    record Execute(
            @Arg(value = "A line for bash, in quotes", positional = true, obvious = true)
            String command,

            @Arg(value = "A name for the output", shortName = "-l", obvious = true) @Nullable
            String label,

            @Arg(
                    value = "Milliseconds until it is ended",
                    shortName = "-t",
                    defaultValue = "120000",
                    min = 1,
                    max = MAX_TIMEOUT_MS,
                    obvious = true)
            int timeoutMs) {}

    record ExecuteFile(
            @Arg(value = "The file", positional = true, obvious = true)
            Path path,

            @Arg("Shell command that gets the file as stdin") @Nullable
            String code,

            @Arg(value = "Return the 5 best chunks", shortName = "-q") @Nullable
            String query,

            @Arg(value = "Has no effect", unlisted = true) @Nullable
            String language) {}

    record Step(
            @Arg(value = "A name", obvious = true) String label,
            @Arg(value = "A line for bash", obvious = true) String command) {}

    record Batch(
            @Arg(value = "As JSON: [{\"label\": ..., \"command\": ...}]", obvious = true)
            List<Step> commands,

            @Arg(value = "What to look for in the outputs", obvious = true)
            List<String> queries,

            @Arg(value = "ms for each; seconds if under 1000", defaultValue = "60000", min = 1, max = MAX_TIMEOUT_MS)
            int timeout) {}

    /** What {@code --json} prints of a file. */
    record FileReport(CaptureStore.Stored capture, String preview) {}

    /** What {@code --json} prints of a batch. */
    record BatchReport(List<CommandReport> commands, String answers) {}

    List<Tool<?>> tools() {
        return List.of(
                Tool.of(
                                "Runs a shell command, indexes all its output and returns a preview.",
                                Execute.class,
                                this::execute)
                        .mcp("kcp_execute")
                        .alias("bpx_execute")
                        .cli("execute"),
                Tool.of("Indexes a large file and returns a preview.", ExecuteFile.class, this::executeFile)
                        .mcp("kcp_execute_file")
                        .alias("bpx_execute_file")
                        .cli("execute-file"),
                Tool.of(
                                "Runs commands in turn and returns what their output has on each query.",
                                Batch.class,
                                this::batch)
                        .mcp("kcp_batch_execute")
                        .alias("bpx_batch_execute")
                        .cli("batch-execute"));
    }

    private Reply execute(Execute given, Caller caller) throws IOException, InterruptedException {
        permissions(caller).checkRun(given.command());
        String label = OptionalArgument.of(given.label()).orElse(given.command());
        CommandReport report = runner(caller).run(label, given.command(), given.timeoutMs());
        return new Reply(withNote(report.preview(), report.note()), report, report.exitCode())
                .asPreviewOf(List.of(report.asOutputOf(given.command())));
    }

    private Reply executeFile(ExecuteFile given, Caller caller) throws IOException, InterruptedException {
        PermissionCheck permissions = permissions(caller);
        permissions.checkRead(given.path());
        SourceFile.check(given.path());
        String label = String.valueOf(given.path().getFileName());
        Optional<String> code = OptionalArgument.of(given.code());
        if (code.isPresent()) {
            permissions.checkRun(code.get());
            CommandReport report = runner(caller).runOn(given.path(), label, code.get(), FILE_TIMEOUT_MS);
            String shown = report.exitCode() == 0
                    ? answer(report.capture(), given.query()).orElse(report.preview())
                    : report.preview();
            return new Reply(withNote(shown, report.note()), report.withPreview(shown), report.exitCode())
                    .asPreviewOf(List.of(report.asOutputOf(code.get())));
        }
        String text = SourceFile.text(given.path(), store.maxBytes());
        CaptureStore.Stored kept = store.keep(
                caller.session(),
                CaptureStore.ofNamedFile(given.path(), label, text),
                ToolCall.read(given.path().toString()));
        String preview = kept.id().isEmpty()
                ? new Preview(context)
                        .ofUnstored(text, OptionalArgument.of(given.query()).orElse(""))
                : new Preview(context).ofText(text);
        kept = store.awaitIndexed(kept);
        String shown = answer(kept, given.query()).orElse(preview);
        return new Reply(withNote(shown, "[kcp: " + kept.note() + "]"), new FileReport(kept, shown))
                .asPreviewOf(text.length());
    }

    private Reply batch(Batch given, Caller caller) throws IOException, InterruptedException {
        List<String> queries = given.queries().stream()
                .filter(query -> !query.isBlank())
                .distinct()
                .toList();
        if (given.commands().isEmpty() || given.commands().size() > MAX_BATCH_SIZE || queries.size() > MAX_BATCH_SIZE) {
            throw new BadInputException(
                    "a batch has 1 to " + MAX_BATCH_SIZE + " commands, and at most as many queries");
        }
        // All are checked first, so that a refusal leaves nothing half done.
        PermissionCheck permissions = permissions(caller);
        given.commands().forEach(step -> permissions.checkRun(step.command()));
        // The name gives no unit, and nobody means a command to have less than a second.
        boolean inSeconds = given.timeout() < MS_PER_SECOND;
        int timeoutMs = inSeconds ? given.timeout() * MS_PER_SECOND : given.timeout();

        var all = new ArrayList<CommandReport>();
        var outputs = new ArrayList<Reply.Source>();
        var labels = new HashSet<String>();
        var text = new StringBuilder();
        int room = ChunkReader.MAX_REPLY_CHARS / given.commands().size();
        for (Step step : given.commands()) {
            String wanted = OptionalArgument.of(step.label()).orElse(step.command());
            String label =
                    labels.add(wanted.toLowerCase(Locale.ROOT)) ? wanted : wanted + " (" + (all.size() + 1) + ")";
            CommandReport report = runner(caller).run(label, step.command(), timeoutMs);
            all.add(report);
            outputs.add(report.asOutputOf(step.command()));
            // The queries may miss an error, and cannot find output that was not stored.
            boolean show = queries.isEmpty()
                    || report.exitCode() != 0
                    || report.capture().id().isEmpty();
            text.append("## ")
                    .append(Text.oneLine(label, 60))
                    .append('\n')
                    .append(withNote(
                            show
                                    ? Preview.headAndTail(
                                            report.preview(),
                                            room,
                                            context.config().get(CapturePlugin.HEAD_RATIO))
                                    : "",
                            report.note()))
                    .append('\n');
        }
        Set<String> ids = all.stream()
                .map(report -> report.capture().id())
                .filter(id -> !id.isEmpty())
                .collect(Collectors.toSet());
        String answers = ids.isEmpty() ? "" : chunks.answers(ids, queries, BATCH_CHUNKS);
        return new Reply(
                        (text + answers).stripTrailing(),
                        new BatchReport(all, answers),
                        all.stream().anyMatch(report -> report.exitCode() != 0) ? 1 : 0,
                        inSeconds
                                ? "timeout " + given.timeout() + " was taken as "
                                        + Text.count(given.timeout(), "second")
                                        + "; from 1000 on, it is in milliseconds"
                                : "")
                .asPreviewOf(outputs);
    }

    private Optional<String> answer(CaptureStore.Stored kept, @Nullable String query) {
        return OptionalArgument.of(query)
                .filter(_ -> !kept.id().isEmpty())
                .map(words -> chunks.answers(Set.of(kept.id()), List.of(words), FILE_CHUNKS));
    }

    private PermissionCheck permissions(Caller caller) {
        return new PermissionCheck(context.permissions(caller));
    }

    private CommandRunner runner(Caller caller) {
        return new CommandRunner(context, store, caller);
    }

    private static String withNote(String text, String note) {
        return text.isBlank() ? note : text.stripTrailing() + "\n" + note;
    }
}
