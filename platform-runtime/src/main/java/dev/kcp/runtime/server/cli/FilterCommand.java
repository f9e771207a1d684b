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
import dev.kcp.runtime.plugin.RunningPlugin;
import dev.kcp.runtime.server.Platform;
import dev.kcp.runtime.store.large.RawOutput;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Reads a command's output on standard input, and prints what the model would be shown.")
final class FilterCommand implements Callable<Integer> {
    record Filtered(String text, @Nullable String id) {}

    private final Platform platform;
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

    FilterCommand(Platform platform, Console console) {
        this.platform = platform;
        this.console = console;
    }

    @Override
    public Integer call() throws IOException {
        if (agent != null && session.isEmpty()) {
            throw new BadInputException("--agent needs --session");
        }
        RawOutput output = RawOutput.read(console.in());
        Optional<OutputCutter.Cut> cut = platform.hooks()
                .shaper()
                .shapeEarly(
                        platform.pipeline(),
                        new Session(session, agent, console.caller().folder(), null),
                        new ToolCall("", "Bash", Map.of("command", command)),
                        output,
                        exitCode,
                        session.isEmpty() ? Deadline.NEVER : Deadline.in(Deadline.FOR_A_HOOK));
        // Outside a session a person is trying things out, and should hear that a manifest was passed over.
        for (RunningPlugin plugin : session.isEmpty() ? platform.plugins().running() : List.<RunningPlugin>of()) {
            for (HealthCheck.Fault fault :
                    plugin.checkHealth(console.caller().folder(), HealthCheck::concernsFiltering)) {
                console.note(Text.oneLine(fault.what(), 400));
            }
        }
        if (json.wanted) {
            console.print(Mappers.write(cut.map(made -> new Filtered(made.text(), made.originalId()))
                    .orElseGet(() -> new Filtered(
                            output.pieces()
                                    .map(piece -> new String(piece, UTF_8))
                                    .collect(joining()),
                            null))));
        } else if (cut.isPresent()) {
            console.print(cut.get().text());
        } else {
            console.write(output.pieces());
        }
        return 0;
    }
}
