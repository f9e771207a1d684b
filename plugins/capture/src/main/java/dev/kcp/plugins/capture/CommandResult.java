package dev.kcp.plugins.capture;

import dev.kcp.api.text.Ansi;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.api.tool.Caller;
import dev.kcp.support.ChildProcess;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/**
 * What a command did.
 *
 * @param output standard output and error, as they came, without colour codes
 * @param droppedBytes how many bytes of it were past the limit
 */
record CommandResult(String output, int exitCode, boolean timedOut, long droppedBytes) {
    /** Runs a line of bash in the caller's folder and environment, and keeps at most {@code maxBytes} of its output. */
    static CommandResult run(String command, Path input, Caller caller, Duration timeout, int maxBytes)
            throws IOException, InterruptedException {
        var output = new HeadTailBuffer(maxBytes);
        try {
            ChildProcess.Exit exit = new ChildProcess(
                            List.of("bash", "-c", command, "bash"), caller.folder(), caller.environment(), timeout)
                    .input(input)
                    .usersUmask()
                    .run(output);
            return new CommandResult(Ansi.strip(output.text()), exit.code(), exit.timedOut(), output.dropped());
        } catch (ChildProcess.StartException e) {
            throw new BadInputException("the command cannot be started in " + caller.folder() + " (" + e.getMessage()
                    + "); check the folder, or put the command in a script");
        }
    }

    CommandResult withOutput(String text) {
        return new CommandResult(text, exitCode, timedOut, droppedBytes);
    }
}
