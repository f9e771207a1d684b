package dev.kcp.plugins.syntaxhints;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.kcp.api.text.Text;
import dev.kcp.api.tool.Arg;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.api.tool.Caller;
import dev.kcp.api.tool.Reply;
import dev.kcp.api.tool.Tool;
import dev.kcp.api.tool.View;
import dev.kcp.manifests.Command;
import dev.kcp.manifests.ManifestFile;
import dev.kcp.manifests.ManifestLibrary;
import dev.kcp.manifests.Match;
import dev.kcp.manifests.Problem;
import dev.kcp.manifests.ShellLine;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code kcp manifest new}, {@code check} and {@code schema}. */
record AuthorTools(ManifestLibrary manifests) {
    static final String SCHEMA = "manifest.schema.json";

    private static final int MAX_FILES = 10_000;
    private static final int MAX_DEPTH = 4;

    record NewArguments(
            @Arg(value = "The program, and perhaps a subcommand", positional = true)
            String command,

            @Arg("Put it among your own manifests, and not in this project")
            boolean user) {}

    record CheckArguments(
            @Arg(value = "A file or a folder (default: this project's manifests and your own)", positional = true)
            @Nullable
            Path path) {}

    record None() {}

    record Made(String file) {}

    record Checked(int files, long errors, long warnings, List<Problem> problems) {}

    List<Tool<?>> tools() {
        return List.of(
                Tool.of("Writes a manifest to start from.", NewArguments.class, this::create)
                        .cli("manifest new"),
                Tool.of(
                                "Names the file, line and cause of each mistake in manifests.",
                                CheckArguments.class,
                                this::check)
                        .cli("manifest check"),
                Tool.of(
                                "Prints the JSON Schema of manifests, for editors.",
                                None.class,
                                (_, _) -> Reply.of(ManifestLibrary.schema())
                                        .shownAs(new View.Verbatim(ManifestLibrary.schema())))
                        .cli("manifest schema"));
    }

    private Reply create(NewArguments given, Caller caller) throws IOException {
        Command command = ShellLine.parse(given.command()).commands().stream()
                .findFirst()
                .filter(first -> ManifestGenerator.isKey(first.ownKey()))
                .orElseThrow(() -> new BadInputException("'" + HintFormatter.plain(given.command())
                        + "' is not a program's name; give one such as 'tool build' or './deploy.sh'"));
        Path folder = given.user() ? manifests.userFolder() : projectFolder(caller.folder());
        Optional<Match> present = manifests.find(command, caller.folder());
        present.filter(match -> match.key().equals(command.ownKey()) || declares(match, command))
                .filter(match -> Path.of(match.file()).startsWith(folder))
                .ifPresent(match -> {
                    throw taken(match.file());
                });
        Path file = Files.createDirectories(folder).resolve(command.ownKey() + ".yaml");
        String call =
                command.written() + command.subcommand().map(word -> " " + word).orElse("");
        String template;
        try (InputStream in = requireNonNull(AuthorTools.class.getResourceAsStream("template.yaml"))) {
            template = new String(in.readAllBytes(), UTF_8);
        }
        try {
            Files.writeString(
                    file,
                    template.formatted(
                            command.program(),
                            command.subcommand()
                                    .map(word -> "subcommand: '" + word + "'\n")
                                    .orElse(""),
                            call.replace("'", "''")),
                    StandardOpenOption.CREATE_NEW);
        } catch (FileAlreadyExistsException _) {
            throw taken(file.toString());
        }
        if (!Files.exists(folder.resolve(SCHEMA), LinkOption.NOFOLLOW_LINKS)) {
            Files.writeString(folder.resolve(SCHEMA), ManifestLibrary.schema());
        }
        String hides = present.filter(match -> match.origin() == Match.Origin.BUNDLED)
                .map(match ->
                        "\nIt takes the place of the bundled '" + match.key() + "', with its hints and any filter.")
                .orElse("");
        return new Reply(
                "Wrote " + file + hides + "\nEdit it, then try:\n  kcp manifest check\n  kcp hint " + call + "\n  "
                        + call + " 2>&1 | kcp manifest test " + command.ownKey(),
                new Made(file.toString()));
    }

    private static boolean declares(Match match, Command command) {
        return ManifestGenerator.keyOf(match.manifest()).equals(command.ownKey());
    }

    private static BadInputException taken(String file) {
        return new BadInputException(file + " is there already; edit it, or remove it first");
    }

    /** The folder that applies here or, if there is none, a new one at the top of the checkout. */
    private Path projectFolder(Path here) {
        return Stream.iterate(here, Objects::nonNull, Path::getParent)
                .filter(folder -> Files.exists(folder.resolve(".git"))
                        || (Files.isDirectory(folder.resolve(".kcp/commands"))
                                && !folder.resolve(".kcp/commands").equals(manifests.userFolder())))
                .findFirst()
                .orElse(here)
                .resolve(".kcp/commands");
    }

    private Reply check(CheckArguments given, Caller caller) throws IOException {
        List<ManifestFile> files = given.path() == null ? manifests.ownFiles(caller.folder()) : under(given.path());
        Path suppress = manifests.userFolder().resolveSibling(SuppressList.FILE);
        Optional<Problem> skipped = given.path() == null
                ? new SuppressList(suppress).problem().map(cause -> new Problem(suppress.toString(), 1, cause, true))
                : Optional.empty();
        List<Problem> problems = Stream.concat(
                        files.stream().flatMap(file -> file.problems().stream()), skipped.stream())
                .toList();
        long errors = problems.stream().filter(Problem::error).count();
        long warnings = problems.size() - errors;
        return new Reply(
                problems.stream().map(problem -> problem + "\n").collect(joining()) + "Checked "
                        + Text.count(files.size(), "manifest") + ": " + Text.count(errors, "error") + ", "
                        + Text.count(warnings, "warning") + ".",
                new Checked(files.size(), errors, warnings, problems),
                errors > 0);
    }

    private List<ManifestFile> under(Path path) throws IOException {
        if (!Files.exists(path)) {
            throw new BadInputException(path + " does not exist; name a manifest or a folder of them");
        }
        if (!Files.isDirectory(path)) {
            return List.of(manifests.read(path));
        }
        // In a project's own folder, other YAML files are no manifests.
        Path folder = Files.isDirectory(path.resolve(".kcp/commands")) ? path.resolve(".kcp/commands") : path;
        try (Stream<Path> entries = Files.walk(folder.resolve("."), MAX_DEPTH)) {
            List<ManifestFile> files = entries.map(Path::normalize)
                    .filter(file -> ManifestFile.keyOf(file.toString()).isPresent())
                    .limit(MAX_FILES)
                    .sorted()
                    .map(manifests::read)
                    .toList();
            if (files.isEmpty()) {
                throw new BadInputException(folder + " holds no .yaml file; 'kcp manifest new COMMAND' writes one");
            }
            return files;
        }
    }
}
