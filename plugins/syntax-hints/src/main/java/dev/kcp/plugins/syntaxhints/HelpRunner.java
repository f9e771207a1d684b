package dev.kcp.plugins.syntaxhints;

import dev.kcp.support.ChildProcess;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Runs a program for its help text: with no input, for a limited time, and leaving no process behind. */
record HelpRunner(Path folder, Map<String, String> environment, Duration timeout) {
    private static final int MAX_OUTPUT_BYTES = 2 << 20;

    /** These variables make a program print plain, wide text in English, with no pager. */
    private static final Map<String, String> PLAIN_TEXT = Map.of(
            "PAGER",
            "cat",
            "MANPAGER",
            "cat",
            "GIT_PAGER",
            "cat",
            "NO_COLOR",
            "1",
            "COLUMNS",
            "160",
            "MANWIDTH",
            "160",
            "LC_ALL",
            "C.UTF-8");

    /** Finds a name as the shell would, also through a relative entry of the PATH. */
    Optional<Path> onPath(String name) {
        return Stream.of(environment.getOrDefault("PATH", "").split(":", -1))
                .map(place -> folder.resolve(place).resolve(name))
                .filter(ChildProcess::isProgram)
                .findFirst();
    }

    /** What the program printed, whatever its exit code; empty if it did not end in time. */
    Optional<String> output(List<String> words) throws IOException, InterruptedException {
        var variables = new HashMap<>(environment);
        variables.putAll(PLAIN_TEXT);
        ChildProcess.Output output = new ChildProcess(words, folder, variables, timeout).capture(MAX_OUTPUT_BYTES);
        return output.exit().timedOut() ? Optional.empty() : Optional.of(output.out());
    }
}
