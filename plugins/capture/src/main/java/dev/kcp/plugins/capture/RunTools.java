package dev.kcp.plugins.capture;

import dev.kcp.api.PluginContext;
import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.search.Document;
import dev.kcp.api.store.Capture;
import dev.kcp.api.tool.Arg;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.api.tool.Caller;
import dev.kcp.api.tool.Reply;
import dev.kcp.api.tool.Tool;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The tools that run a command or open a file. None is pre-approved or offered over HTTP. */
record RunTools(PluginContext context, Keeper keeper, ChunkReader chunks) {
    static final int MAX_MS = 3_600_000;
    private static final int MAX_IN_A_BATCH = 50;
    private static final int FILE_CHUNKS = 5;
    private static final int BATCH_CHUNKS = 3;

    record Execute(
            @Arg(value = "A line for bash, in quotes", positional = true, obvious = true)
            String command,

            @Arg(value = "A name for the output", shortName = "-l", obvious = true) @Nullable
            String label,

            @Arg(
                    value = "When to end it",
                    shortName = "-t",
                    defaultValue = "120000",
                    min = 1,
                    max = MAX_MS,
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

            @Arg(value = "ms for each", defaultValue = "60000", min = 1, max = MAX_MS)
            int timeout) {}

    /** What {@code --json} prints of a command. */
    record Ran(Keeper.Kept capture, int exitCode, boolean timedOut, long droppedBytes, String preview) {}

    record Opened(Keeper.Kept capture, String preview) {}

    record Answered(List<Ran> commands, String answers) {}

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
        gate(caller).mayRun(given.command());
        var step = new Step(Words.given(given.label()).orElse(given.command()), given.command());
        Ran ran = run(step, Run.NO_INPUT, given.timeoutMs(), caller);
        return new Reply(above(ran.preview(), note(ran)), ran, ran.exitCode());
    }

    private Reply executeFile(ExecuteFile given, Caller caller) throws IOException, InterruptedException {
        Gate gate = gate(caller);
        gate.mayRead(given.path());
        SourceFile.check(given.path());
        String label = String.valueOf(given.path().getFileName());
        Optional<String> code = Words.given(given.code());
        if (code.isPresent()) {
            gate.mayRun(code.get());
            Ran ran = run(new Step(label, code.get()), given.path(), 120_000, caller);
            String shown =
                    ran.exitCode() == 0 ? answer(ran.capture(), given.query()).orElse(ran.preview()) : ran.preview();
            return new Reply(
                    above(shown, note(ran)),
                    new Ran(ran.capture(), ran.exitCode(), ran.timedOut(), ran.droppedBytes(), shown),
                    ran.exitCode());
        }
        String text = SourceFile.text(given.path(), keeper.mostBytes());
        Keeper.Kept kept = keeper.keep(
                caller.session(),
                Keeper.ofNamedFile(given.path(), label, text),
                new ToolCall("", "Read", Map.of("file_path", given.path().toString())));
        String preview = kept.id().isEmpty()
                ? new Preview(context)
                        .ofUnstored(text, Words.given(given.query()).orElse(""))
                : new Preview(context).ofText(text);
        kept = keeper.indexed(kept);
        String shown = answer(kept, given.query()).orElse(preview);
        return new Reply(above(shown, "[kcp: " + kept.note() + "]"), new Opened(kept, shown));
    }

    private Reply batch(Batch given, Caller caller) throws IOException, InterruptedException {
        List<String> queries = given.queries().stream()
                .filter(query -> !query.isBlank())
                .distinct()
                .toList();
        if (given.commands().isEmpty() || given.commands().size() > MAX_IN_A_BATCH || queries.size() > MAX_IN_A_BATCH) {
            throw new BadInputException(
                    "a batch has 1 to " + MAX_IN_A_BATCH + " commands, and at most as many queries");
        }
        // All are checked first, so that a refusal leaves nothing half done.
        Gate gate = gate(caller);
        given.commands().forEach(step -> gate.mayRun(step.command()));
        var all = new ArrayList<Ran>();
        var labels = new HashSet<String>();
        var text = new StringBuilder();
        int room = ChunkReader.PAGE / given.commands().size();
        for (Step step : given.commands()) {
            String wanted = Words.given(step.label()).orElse(step.command());
            String label =
                    labels.add(wanted.toLowerCase(Locale.ROOT)) ? wanted : wanted + " (" + (all.size() + 1) + ")";
            Ran ran = run(new Step(label, step.command()), Run.NO_INPUT, given.timeout(), caller);
            all.add(ran);
            // No query may have asked for an error, and it would not find what is not stored.
            boolean show = queries.isEmpty()
                    || ran.exitCode() != 0
                    || ran.capture().id().isEmpty();
            text.append("## ")
                    .append(Words.brief(label, 60))
                    .append('\n')
                    .append(above(
                            show
                                    ? Preview.ends(
                                            ran.preview(),
                                            room,
                                            context.config().get(CapturePlugin.HEAD_RATIO))
                                    : "",
                            note(ran)))
                    .append('\n');
        }
        Set<String> ids = all.stream()
                .map(ran -> ran.capture().id())
                .filter(id -> !id.isEmpty())
                .collect(Collectors.toSet());
        String answers = ids.isEmpty() ? "" : chunks.answers(ids, queries, BATCH_CHUNKS);
        return new Reply(
                (text + answers).stripTrailing(),
                new Answered(all, answers),
                all.stream().anyMatch(ran -> ran.exitCode() != 0));
    }

    private Ran run(Step step, Path input, int timeoutMs, Caller caller) throws IOException, InterruptedException {
        Run run = Run.of(step.command(), input, caller, Duration.ofMillis(timeoutMs), keeper.mostBytes());
        String line = input.equals(Run.NO_INPUT)
                ? step.command()
                : "cat " + input.toString().replaceAll("[^\\p{L}\\p{N}/._-]", "\\\\$0") + " | " + step.command();
        Capture.Draft draft = Keeper.ofOutput(caller.session(), step.label(), line, run.output());
        Keeper.Kept kept = keeper.keep(caller.session(), draft, new ToolCall("", "Bash", Map.of("command", line)));
        Optional<Run> visible = visibleText(draft, caller).map(run::withOutput);
        String preview = visible.map(shown -> new Preview(context)
                        .ofOutput(
                                caller.session(),
                                step.command(),
                                shown,
                                !kept.id().isEmpty()))
                .orElse("[kcp: withheld by a Read rule]");
        // No search of this caller would ever find a capture that is withheld whole.
        return new Ran(
                visible.isPresent() ? keeper.indexed(kept) : kept,
                run.exitCode(),
                run.timedOut(),
                run.dropped(),
                preview);
    }

    /** A recursive {@code grep} passes the gate, and may still quote a file that a Read rule covers. */
    private Optional<String> visibleText(Capture.Draft output, Caller caller) {
        return context.visibility(caller)
                .of(new Document(
                        "output",
                        output.collection(),
                        output.title(),
                        output.text(),
                        context.clock().instant(),
                        caller.folder().toString(),
                        output.fields(),
                        "",
                        Set.of()))
                .map(Document::text);
    }

    private Optional<String> answer(Keeper.Kept kept, @Nullable String query) {
        return Words.given(query)
                .filter(_ -> !kept.id().isEmpty())
                .map(words -> chunks.answers(Set.of(kept.id()), List.of(words), FILE_CHUNKS));
    }

    private Gate gate(Caller caller) {
        return new Gate(context.permissions(caller), caller);
    }

    private static String note(Ran ran) {
        return "[kcp: "
                + (ran.timedOut() ? "timed out, and was ended with its child processes" : "exit code " + ran.exitCode())
                + (ran.droppedBytes() > 0
                        ? "; " + Words.size(ran.droppedBytes()) + " from the middle was past capture.max_mb and is lost"
                        : "")
                + "; "
                + (ran.preview().isBlank() && ran.capture().id().isEmpty()
                        ? "no output"
                        : ran.capture().note()) + "]";
    }

    private static String above(String text, String note) {
        return text.isBlank() ? note : text.stripTrailing() + "\n" + note;
    }
}
