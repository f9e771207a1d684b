package dev.kcp.plugins.obsidianexport;

import static java.util.Objects.requireNonNull;

import dev.kcp.api.config.Setting;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.api.tool.Caller;
import dev.kcp.support.ChildProcess;
import dev.kcp.support.ChildProcess.Output;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Has TaskVault make a note, and say where it is. */
record TaskVault(String program, Caller caller) {
    static final Setting<String> PROGRAM = Setting.text(
            "integration.taskvault_bin", "", "TaskVault's program, if kcp promote is to make its notes through it");

    private static final Duration TIMEOUT = Duration.ofSeconds(30);
    private static final int MAX_BYTES = 65_536;

    /** Matches a name that is neither an option nor a path. */
    private static final Pattern PLAIN = Pattern.compile("(?![-.])[^/\\\\\\p{Cc}]++");

    /** Returns the note of an output. One that exists already is used again, even if TaskVault refuses to make it. */
    Path output(String name, String project) throws IOException, InterruptedException {
        if (!PLAIN.matcher(name).matches() || !PLAIN.matcher(project).matches()) {
            throw new BadInputException(
                    "for TaskVault, give a name and a project without slashes that do not begin with a dash or a dot");
        }
        Output made = run("new-output", name, "--project", project);
        Output found = run("path", "output", name);
        Path file = caller.folder()
                .resolve(found.out().replace('\0', ' ').strip().lines().reduce("", (_, last) -> last));
        if (found.exit().code() != 0
                || !Files.isRegularFile(file)
                || !file.toString().endsWith(".md")) {
            throw refusal(
                    made.exit().code() != 0
                            ? "new-output failed: " + complaint(made)
                            : found.exit().code() != 0
                                    ? "path failed: " + complaint(found)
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

    private Output run(String... arguments) throws IOException, InterruptedException {
        List<String> command = Stream.concat(Stream.of(locate().toString()), Stream.of(arguments))
                .toList();
        Output output = new ChildProcess(command, caller.folder(), caller.environment(), TIMEOUT)
                .separateErrors()
                .capture(MAX_BYTES);
        if (output.exit().timedOut()) {
            throw refusal(arguments[0] + " did not end within " + TIMEOUT.toSeconds() + " s");
        }
        return output;
    }

    /** The exit code and the first line of a failed run. */
    private static String complaint(Output failed) {
        return "exit " + failed.exit().code() + " "
                + Markdown.oneLine((failed.err() + "\n" + failed.out())
                        .strip()
                        .lines()
                        .findFirst()
                        .orElse(""));
    }

    private Path locate() {
        Optional<Path> found = program.contains("/")
                ? Optional.of(Vault.fromHome(program, caller.environment())).filter(ChildProcess::isProgram)
                : ChildProcess.find(program, caller.environment().getOrDefault("PATH", ""));
        return found.orElseThrow(() -> refusal("was not found"));
    }

    private BadInputException refusal(String what) {
        return new BadInputException(program + " " + what.strip() + "; mend that, or clear " + PROGRAM.key()
                + " to write straight into the vault");
    }
}
