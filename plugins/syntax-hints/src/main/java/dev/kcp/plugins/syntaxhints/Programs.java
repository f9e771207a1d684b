package dev.kcp.plugins.syntaxhints;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;

/** Runs a program for its help text: with no input, for a limited time, and leaving no process behind. */
record Programs(Path folder, Map<String, String> environment, Duration limit) {
    private static final int MAX_OUTPUT = 2 << 20;

    /**
     * Gives the program a process group of its own, which Java cannot. The group is killed when the program ends, and
     * when this shell's input does, which is also what happens if the daemon dies.
     */
    private static final String SUPERVISOR = """
            exec 3<&0 2>/dev/null
            set -m
            "$@" </dev/null 2>&1 3<&- &
            child=$!
            set +m
            { read -r _ <&3; kill -KILL -- -$child; } >/dev/null &
            wait $child
            kill -KILL -- -$child
            """;

    /** Where a name without a folder is found on the PATH. */
    Optional<Path> onPath(String name) {
        return Stream.of(environment.getOrDefault("PATH", "").split(":", -1))
                .map(place -> folder.resolve(place).resolve(name))
                .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
                .findFirst();
    }

    /** What the program printed, whatever its exit code; empty if it did not end in time. */
    Optional<String> output(List<String> words) throws IOException, InterruptedException {
        var builder = new ProcessBuilder(
                        Stream.concat(Stream.of("bash", "--norc", "-p", "-c", SUPERVISOR, "kcp"), words.stream())
                                .toList())
                .directory(folder.toFile());
        builder.environment().clear();
        builder.environment().putAll(environment);
        builder.environment()
                .putAll(Map.of(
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
                        "C.UTF-8"));
        Process process = builder.start();
        var output = new FutureTask<>(() -> process.getInputStream().readNBytes(MAX_OUTPUT));
        Thread.ofPlatform().name("help-text").daemon().start(output);
        try {
            return Optional.of(new String(output.get(limit.toMillis(), TimeUnit.MILLISECONDS), UTF_8));
        } catch (ExecutionException | TimeoutException _) {
            return Optional.empty();
        } finally {
            // Those that left the group can be found only while their parent lives.
            process.descendants()
                    .filter(other ->
                            other.parent().filter(process.toHandle()::equals).isEmpty())
                    .forEach(ProcessHandle::destroyForcibly);
            process.getOutputStream().close();
            var _ = process.waitFor(Duration.ofSeconds(2));
        }
    }
}
