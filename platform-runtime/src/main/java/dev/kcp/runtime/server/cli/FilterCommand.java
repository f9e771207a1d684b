package dev.kcp.runtime.server.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.kcp.api.hook.Session;
import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.service.HealthCheck;
import dev.kcp.api.text.Text;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.runtime.base.Deadline;
import dev.kcp.runtime.base.Mappers;
import dev.kcp.runtime.pipeline.OutputCutter;
import dev.kcp.runtime.pipeline.Pipelines;
import dev.kcp.runtime.plugin.PluginHost;
import dev.kcp.runtime.plugin.RunningPlugin;
import dev.kcp.runtime.store.large.RawOutput;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Reads a command's output on standard input, and prints what the model would be shown.")
public final class FilterCommand implements Callable<Integer> {
    record Filtered(String text, @Nullable String id) {}

    private final OutputCutter cutter;
    private final PluginHost host;
    private final Pipelines pipelines;
    private final Console console;

    @Option(
            names = "--command",
            required = true,
            paramLabel = "LINE",
            description = "The command line that printed it. It is not run.")
    String command = "";

    @Option(names = "--exit-code", paramLabel = "N", description = "Its exit code (default: 0).")
    int exitCode;

    @Option(
            names = "--session",
            paramLabel = "ID",
            description = "Treat it as part of this session, under the hook's deadline.")
    String session = "";

    @Option(names = "--agent", paramLabel = "ID", description = "The subagent within the session.")
    @Nullable
    String agent;

    @Mixin
    final JsonOption json = new JsonOption();

    public FilterCommand(OutputCutter cutter, PluginHost host, Pipelines pipelines, Console console) {
        this.cutter = cutter;
        this.host = host;
        this.pipelines = pipelines;
        this.console = console;
    }

    @Override
    public Integer call() throws IOException {
        if (agent != null && session.isEmpty()) {
            throw new BadInputException("--agent needs --session");
        }
        RawOutput output = RawOutput.read(console.in());
        Optional<OutputCutter.Cut> cut = cutter.cutEarly(
                pipelines.current(),
                new Session(session, agent, console.caller().folder(), null),
                ToolCall.shell(command),
                output,
                exitCode,
                session.isEmpty() ? Deadline.NEVER : Deadline.in(Deadline.FOR_A_HOOK));
        // Outside a session a person is trying things out, and should hear that a manifest was passed over.
        for (RunningPlugin plugin : session.isEmpty() ? host.current().running() : List.<RunningPlugin>of()) {
            for (HealthCheck.Fault fault :
                    plugin.services().checkHealth(console.caller().folder(), HealthCheck::concernsFiltering)) {
                console.note(Text.oneLine(fault.what(), 400));
            }
        }
        if (json.wanted) {
            console.printVerbatim(Mappers.write(cut.map(made -> new Filtered(made.text(), made.originalId()))
                    .orElseGet(() -> new Filtered(
                            output.pieces()
                                    .map(piece -> new String(piece, UTF_8))
                                    .collect(joining()),
                            null))));
        } else if (cut.isPresent()) {
            console.printVerbatim(cut.get().text());
        } else {
            console.write(output.pieces());
        }
        return 0;
    }
}
