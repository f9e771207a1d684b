package dev.kcp.plugins.syntaxhints;

import static java.util.Objects.requireNonNull;

import dev.kcp.api.tool.Arg;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.api.tool.Caller;
import dev.kcp.api.tool.Reply;
import dev.kcp.api.tool.Tool;
import dev.kcp.manifests.Command;
import dev.kcp.manifests.Manifest;
import dev.kcp.manifests.ManifestLibrary;
import dev.kcp.manifests.Match;
import dev.kcp.manifests.ShellLine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** {@code kcp manifest generate}. It runs a program, so it is no MCP tool: the shell command that starts it needs the user's approval. */
record GenerateTool(ManifestLibrary manifests, ManifestGenerator generator) {
    record Arguments(
            @Arg(value = "The program, and perhaps a subcommand", positional = true)
            String command,

            @Arg(value = "Seconds to wait for the program", defaultValue = "5", min = 1, max = 120)
            int timeout,

            @Arg("Write it although it hides a bundled manifest")
            boolean force) {}

    record Generated(String key, String file, String from, int flags, int subcommands) {}

    Tool<Arguments> tool() {
        return Tool.of(
                        "Runs a command with --help, or else reads its manual page, and writes a manifest from that.",
                        Arguments.class,
                        this::generate)
                .cli("manifest generate");
    }

    private Reply generate(Arguments given, Caller caller) throws IOException, InterruptedException {
        List<String> words = List.of(given.command().strip().split("\\s+", -1));
        List<Command> commands = ShellLine.parse(given.command()).commands();
        if (!given.command().matches("[\\p{L}\\p{N}_./@+:\\s-]+")
                || commands.size() != 1
                || !ManifestGenerator.isKey(commands.getFirst().ownKey())) {
            throw new BadInputException("'" + HintFormatter.plain(given.command())
                    + "' is not a program's name; give one such as 'tool', 'tool build' or './deploy.sh'");
        }
        Command command = commands.getFirst();
        Optional<Match> present = manifests
                .find(command, caller.folder())
                .filter(match ->
                        match.manifest().generated() == null && !match.key().equals(command.runner()));
        if (present.isPresent() && present.get().origin() != Match.Origin.BUNDLED) {
            throw handWritten(present.get().file());
        }
        if (present.isPresent() && !given.force()) {
            throw new BadInputException("a generated manifest would hide the bundled '"
                    + present.get().key() + "'; see 'kcp hint " + present.get().key() + "', or add --force");
        }
        var programs = new HelpRunner(caller.folder(), caller.environment(), Duration.ofSeconds(given.timeout()));
        String first = words.getFirst();
        if (first.contains("/")
                ? !Files.isExecutable(caller.folder().resolve(first))
                : programs.onPath(first).isEmpty()) {
            throw new BadInputException("'" + first + "' is not a program "
                    + (first.contains("/")
                            ? "that can be run; check the path and its permissions"
                            : "on PATH; give a script with its folder, as in ./" + first));
        }
        Optional<String> help = programs.output(
                Stream.concat(words.stream(), Stream.of("--help")).toList());
        Optional<Manifest> made = help.flatMap(text -> generator.read(command, text, "help", caller.session()));
        if (made.isEmpty()
                && first.equals(command.program())
                && programs.onPath("man").isPresent()) {
            made = programs.output(List.of("man", command.ownKey()))
                    .flatMap(text -> generator.read(command, text, "manual", caller.session()));
        }
        Manifest manifest = made.orElseThrow(() -> new BadInputException("'" + given.command() + " --help' "
                + (help.isEmpty()
                        ? "did not end in " + given.timeout() + " s and was stopped; raise --timeout, or"
                        : "printed no usage or flags of its own;")
                + " write the manifest yourself, starting with 'kcp manifest new " + given.command() + "'"));
        Path file = generator.fileOf(manifest);
        if (!generator.write(manifest)) {
            throw handWritten(file.toString());
        }
        String from = requireNonNull(manifest.generated()).from();
        Manifest.Syntax syntax = manifest.syntax();
        return new Reply(
                "Wrote " + file + "\n"
                        + manifests
                                .read(file)
                                .match(Match.Origin.USER)
                                .map(match -> HintFormatter.brief(match, UsedFlags.NONE))
                                .orElse(""),
                new Generated(
                        ManifestGenerator.keyOf(manifest),
                        file.toString(),
                        from,
                        syntax.knownFlags().size(),
                        syntax.subcommands().size()));
    }

    private static BadInputException handWritten(String file) {
        return new BadInputException(file
                + " was not written by kcp, or was edited since, and stays as it is; move it away to generate another");
    }
}
