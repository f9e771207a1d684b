package dev.kcp.plugins.capture;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kcp.api.tool.BadInputException;
import dev.kcp.api.tool.Caller;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;

/**
 * What a command did.
 *
 * @param output standard output and error, as they came
 * @param dropped how many bytes of it were past the limit
 */
record Run(String output, int exitCode, boolean timedOut, long dropped) {
    /** As the program {@code timeout} has it. */
    static final int TIMED_OUT = 124;

    static final Path NO_INPUT = Path.of("/dev/null");

    private static final Pattern COLOUR = Pattern.compile("\\e\\[[0-9;]*+[mK]");
    private static final Duration GRACE = Duration.ofSeconds(1);
    private static final Duration CLEANUP_TIMEOUT = Duration.ofSeconds(5);
    private static final List<String> LAUNCHERS_OWN = List.of("KCP_TERMINAL", "KCP_UMASK", "KCP_CLIENT");

    /** Runs a command in the caller's folder and environment. An interrupt ends it as a time-out does. */
    static Run of(String command, Path input, Caller caller, Duration limit, int mostBytes)
            throws IOException, InterruptedException {
        Process process = start(command, input, caller);
        var output = new Ends(mostBytes);
        Thread reader = Thread.ofPlatform().daemon().name("capture").start(() -> {
            try (InputStream in = process.getInputStream()) {
                in.transferTo(output);
            } catch (IOException _) {
                // The pipe was closed, which is the end of the output.
            }
        });
        boolean ended = false;
        try {
            ended = process.waitFor(limit);
        } finally {
            end(process);
        }
        // A process that could not be ended, as one under sudo, may still hold the pipe.
        reader.join(GRACE);
        return new Run(output.text(), ended ? process.exitValue() : TIMED_OUT, !ended, output.dropped());
    }

    Run uncoloured() {
        return withOutput(COLOUR.matcher(output).replaceAll(""));
    }

    Run withOutput(String text) {
        return new Run(text, exitCode, timedOut, dropped);
    }

    private static Process start(String command, Path input, Caller caller) throws IOException {
        String script;
        try (InputStream in = Objects.requireNonNull(Run.class.getResourceAsStream("supervise.bash"))) {
            script = new String(in.readAllBytes(), UTF_8);
        }
        String umask = caller.environment().getOrDefault("KCP_UMASK", "022");
        var builder = new ProcessBuilder("/usr/bin/env", "bash", "-c", script, "kcp", umask, command, input.toString())
                .directory(caller.folder().toFile())
                .redirectErrorStream(true);
        builder.environment().clear();
        builder.environment().putAll(caller.environment());
        builder.environment().put("PWD", caller.folder().toString());
        LAUNCHERS_OWN.forEach(builder.environment()::remove);
        try {
            return builder.start();
        } catch (IOException e) {
            throw new BadInputException("the command cannot be started in " + caller.folder() + " ("
                    + Objects.requireNonNullElse(e.getCause(), e).getMessage()
                    + "); check the folder, or put the command in a script");
        }
    }

    /** The script ends the command's processes when its input closes. Descendants that it cannot recognise are ended here. */
    private static void end(Process process) throws InterruptedException {
        List<ProcessHandle> tree = process.isAlive() ? process.descendants().toList() : List.of();
        try {
            try {
                process.getOutputStream().close();
            } catch (IOException _) {
                // The script has just ended by itself.
            }
            process.waitFor(CLEANUP_TIMEOUT);
        } finally {
            tree.forEach(ProcessHandle::destroyForcibly);
        }
    }
}
