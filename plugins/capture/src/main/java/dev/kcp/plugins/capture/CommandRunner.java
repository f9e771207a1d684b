package dev.kcp.plugins.capture;

import dev.kcp.api.PluginContext;
import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.search.Document;
import dev.kcp.api.store.Capture;
import dev.kcp.api.tool.Caller;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;

/** Runs a command that has passed its {@link PermissionCheck}, stores the output, and makes its preview. */
record CommandRunner(PluginContext context, CaptureStore store, Caller caller) {
    private static final Path NO_INPUT = Path.of("/dev/null");

    CommandReport run(String label, String command, int timeoutMs) throws IOException, InterruptedException {
        return report(label, command, command, execute(command, NO_INPUT, timeoutMs), timeoutMs);
    }

    /** Runs a command with a file as its input. The stored line names the file, so that rules for it cover the output too. */
    CommandReport runOn(Path file, String label, String command, int timeoutMs)
            throws IOException, InterruptedException {
        String line = "cat " + file.toString().replaceAll("[^\\p{L}\\p{N}/._-]", "\\\\$0") + " | " + command;
        return report(label, command, line, execute(command, file, timeoutMs), timeoutMs);
    }

    private CommandResult execute(String command, Path input, int timeoutMs) throws IOException, InterruptedException {
        return CommandResult.run(command, input, caller, Duration.ofMillis(timeoutMs), store.maxBytes());
    }

    private CommandReport report(String label, String command, String storedLine, CommandResult result, int timeoutMs)
            throws InterruptedException {
        Capture.Draft draft = CaptureStore.ofOutput(caller.session(), label, storedLine, result.output());
        CaptureStore.Stored stored = store.keep(caller.session(), draft, ToolCall.shell(storedLine));
        boolean isStored = !stored.id().isEmpty();
        Optional<CommandResult> visible = visibleText(draft).map(result::withOutput);
        String preview = visible.map(shown -> new Preview(context).ofOutput(caller.session(), command, shown, isStored))
                .orElse("[kcp: withheld by a Read rule]");
        // The wait is a search without words, which finds no passage that has a withheld line, and so would time out.
        boolean isAllVisible = visible.filter(result::equals).isPresent();
        return new CommandReport(
                isAllVisible ? store.awaitIndexed(stored) : stored,
                result.exitCode(),
                result.timedOut(),
                timeoutMs,
                result.droppedBytes(),
                preview);
    }

    /** A recursive {@code grep} passes the permission check, and may still quote a file that a Read rule covers. */
    private Optional<String> visibleText(Capture.Draft output) {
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
}
