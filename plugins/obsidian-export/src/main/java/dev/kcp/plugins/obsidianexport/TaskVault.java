package dev.kcp.plugins.obsidianexport;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.kcp.api.config.Setting;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.api.tool.Caller;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Has TaskVault make a note, and say where it is. */
record TaskVault(String program, Caller caller) {
    static final Setting<String> PROGRAM = Setting.text(
            "integration.taskvault_bin", "", "TaskVault's program, if kcp promote is to make its notes through it");

    private static final Duration TIMEOUT = Duration.ofSeconds(30);
    private static final int MAX_BYTES = 65_536;

    /** Neither an option nor a path. */
    private static final Pattern PLAIN = Pattern.compile("(?![-.])[^/\\\\\\p{Cc}]++");

    private record Ending(int exitCode, String out, String err) {
        String complaint() {
            return "exit " + exitCode + " "
                    + Markdown.oneLine(
                            (err + "\n" + out).strip().lines().findFirst().orElse(""));
        }
    }

    /** An output that exists already is used again, whatever TaskVault says of making it. */
    Path output(String name, String project) throws IOException, InterruptedException {
        if (!PLAIN.matcher(name).matches() || !PLAIN.matcher(project).matches()) {
            throw new BadInputException(
                    "for TaskVault, give a name and a project without slashes that do not begin with a dash or a dot");
        }
        Ending made = run("new-output", name, "--project", project);
        Ending found = run("path", "output", name);
        Path file = caller.folder()
                .resolve(found.out().replace('\0', ' ').strip().lines().reduce("", (_, last) -> last));
        if (found.exitCode() != 0
                || !Files.isRegularFile(file)
                || !file.toString().endsWith(".md")) {
            throw refusal(
                    made.exitCode() != 0
                            ? "new-output failed: " + made.complaint()
                            : found.exitCode() != 0
                                    ? "path failed: " + found.complaint()
                                    : "path named " + Markdown.oneLine(file.toString()) + ", which is no note");
        }
        return file.toRealPath();
    }

    /** The nearest folder above a note that Obsidian has opened as a vault, or else the note's own. */
    static Path vaultOf(Path note) {
        Path own = requireNonNull(note.getParent());
        return Stream.iterate(own, Objects::nonNull, Path::getParent)
                .filter(folder -> Files.isDirectory(folder.resolve(".obsidian")))
                .findFirst()
                .orElse(own);
    }

    private Ending run(String... arguments) throws IOException, InterruptedException {
        var builder = new ProcessBuilder(Stream.concat(Stream.of(locate().toString()), Stream.of(arguments))
                        .toList())
                .directory(caller.folder().toFile());
        builder.environment().clear();
        builder.environment().putAll(caller.environment());
        Process process = builder.start();
        try {
            process.getOutputStream().close();
            Future<String> out = collect(process.getInputStream());
            Future<String> err = collect(process.getErrorStream());
            if (!process.waitFor(TIMEOUT)) {
                throw refusal(arguments[0] + " did not end within " + TIMEOUT.toSeconds() + " s");
            }
            return new Ending(process.exitValue(), out.get(5, TimeUnit.SECONDS), err.get(5, TimeUnit.SECONDS));
        } catch (ExecutionException | TimeoutException _) {
            throw refusal(arguments[0] + " gave no output that could be read");
        } finally {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly();
        }
    }

    private static Future<String> collect(InputStream stream) {
        var reading = new FutureTask<>(() -> {
            try (stream) {
                return new String(stream.readNBytes(MAX_BYTES), UTF_8);
            }
        });
        Thread.ofPlatform().daemon().start(reading);
        return reading;
    }

    /** On the caller's PATH, and never in the working folder, which may be a stranger's repository. */
    private Path locate() {
        Stream<Path> places = program.contains("/")
                ? Stream.of(Vault.fromHome(program, caller.environment()))
                : Stream.of(caller.environment().getOrDefault("PATH", "").split(":", -1))
                        .filter(folder -> folder.startsWith("/"))
                        .map(folder -> Path.of(folder, program));
        return places.filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
                .findFirst()
                .orElseThrow(() -> refusal("was not found"));
    }

    private BadInputException refusal(String what) {
        return new BadInputException(program + " " + what.strip() + "; mend that, or clear " + PROGRAM.key()
                + " to write straight into the vault");
    }
}
