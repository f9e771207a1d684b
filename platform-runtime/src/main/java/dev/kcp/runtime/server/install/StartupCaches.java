package dev.kcp.runtime.server.install;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kcp.api.file.PrivateFiles;
import dev.kcp.api.job.Job;
import dev.kcp.api.text.Text;
import dev.kcp.runtime.base.App;
import dev.kcp.runtime.base.Deadline;
import dev.kcp.runtime.base.Home;
import dev.kcp.runtime.base.Invocation;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The JVM's ahead-of-time caches of one copy of the program. They hold the jars' paths, so they are made in place, and again after a move. */
public record StartupCaches(App app, Home home) {
    /** What it means to be without them. */
    public static final String EFFECT = "kcp works, but takes about twice as long to start";

    static final Duration TIMEOUT = Duration.ofMinutes(10);

    private static final Duration POLL = Duration.ofMillis(100);

    /** How {@code make-caches} announces a stage: its number, their count, and what it does. */
    private static final Pattern STAGE = Pattern.compile("(?m)^== (\\d{1,3})/(\\d{1,3}) (.+)\\R");

    /** Whether the launcher will use them. */
    public boolean areMade() throws IOException {
        Path madeIn = app.root().resolve("cache/made-in");
        return Files.exists(madeIn) && read(madeIn).equals(app.root().toRealPath() + "\n");
    }

    /** The output of the last attempt, if that failed. */
    public Path log() {
        return home.logs().resolve("caches.log");
    }

    /** Makes them, or says why that failed. */
    Optional<String> make(Job.Progress progress, Duration timeout) throws InterruptedException {
        try {
            Process script = start();
            Deadline deadline = Deadline.in(timeout);
            while (!script.waitFor(POLL)) {
                lastStage(read(log()))
                        .ifPresent(stage ->
                                progress.report(Long.parseLong(stage.group(1)) - 1, Long.parseLong(stage.group(2))));
                if (deadline.hasPassed()) {
                    List<ProcessHandle> children = script.descendants().toList();
                    script.destroy();
                    children.forEach(ProcessHandle::destroyForcibly);
                    return Optional.of(cause("no end after " + Text.count(timeout.toMinutes(), "minute")));
                }
            }
            if (!areMade()) {
                return Optional.of(cause("exit code " + script.exitValue()));
            }
            Files.delete(log());
            return Optional.empty();
        } catch (IOException e) {
            return Optional.of(Text.cause(e));
        }
    }

    /** The trial session gets none of the variables that name the user's own histories. */
    private Process start() throws IOException {
        var script = new ProcessBuilder(
                        app.root().resolve("libexec/make-caches").toString())
                .redirectInput(new File("/dev/null"))
                .redirectOutput(PrivateFiles.touch(log()).toFile())
                .redirectErrorStream(true);
        script.environment().keySet().retainAll(Invocation.INHERITED);
        return script.start();
    }

    private String cause(String ending) throws IOException {
        String output = read(log());
        Optional<MatchResult> stage = lastStage(output);
        return ending
                + stage.map(found -> " while " + found.group(3)).orElse("")
                + output.substring(stage.map(MatchResult::end).orElse(0))
                        .lines()
                        .filter(line -> !line.isBlank())
                        .reduce((_, later) -> later)
                        .map(line -> ": " + Text.oneLine(line, 200))
                        .orElse("")
                + "; see " + log();
    }

    private static Optional<MatchResult> lastStage(String output) {
        return STAGE.matcher(output).results().reduce((_, later) -> later);
    }

    private static String read(Path file) throws IOException {
        return new String(Files.readAllBytes(file), UTF_8);
    }
}
