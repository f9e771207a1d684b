package dev.kcp.manifests;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kcp.support.UserText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Finds the manifest of a command: for each key, the project's file wins over the user's, and that over the bundled
 * one. A file that is broken, or is for another platform, is passed over. An edit applies at once. Safe to use from
 * any thread.
 */
public final class ManifestLibrary {
    /** The folder of the user's own manifests, in kcp's home. */
    public static final String USER_FOLDER = "commands";

    private static final int MAX_COMMANDS = 50;
    private static final String SYSTEM = System.getProperty("os.name").startsWith("Mac") ? "macos" : "linux";

    private final Path userFolder;
    private final ManifestFolders folders;
    private final Tuning tuning;

    /** Takes the folder of the user's own manifests, which need not exist. */
    public ManifestLibrary(Path userFolder) {
        this.userFolder = userFolder;
        this.folders = new ManifestFolders(userFolder);
        this.tuning = new Tuning(userFolder);
    }

    /** The folder of the user's own manifests. */
    public Path userFolder() {
        return userFolder;
    }

    /** What auto-tuning has changed. */
    public Tuning tuning() {
        return tuning;
    }

    /** The manifest of a command that runs in {@code workingFolder}. What kcp generated yields to what somebody wrote. */
    public Optional<Match> find(Command command, Path workingFolder) {
        List<Path> places = folders.seenFrom(workingFolder);
        Function<String, Stream<Match>> usable = key -> candidates(key, places)
                .filter(match -> applies(match, workingFolder))
                .filter(match -> match.manifest().appliesTo(command.isForWindows() ? "windows" : SYSTEM));
        Optional<Match> first = command.keys().stream().flatMap(usable).findFirst();
        if (first.isEmpty() || first.get().manifest().generated() == null) {
            return first;
        }
        return command.keys().stream()
                .filter(key -> !key.equals(command.runner()))
                .flatMap(usable)
                .filter(match -> match.origin() != Match.Origin.BUNDLED
                        && match.manifest().generated() == null)
                .findFirst()
                .filter(_ -> isUnedited(first.get()))
                .or(() -> first);
    }

    /** The manifest that a line is about: of its first 50 commands the first that has one, everyday commands last. */
    public Optional<Match> find(ShellLine line, Path workingFolder) {
        return line.commands().stream()
                .limit(MAX_COMMANDS)
                .map(command -> command.helpTopic().orElse(command))
                .sorted(Comparator.comparing(command -> Command.EVERYDAY.contains(command.program())))
                .flatMap(command -> find(command, workingFolder).stream())
                .findFirst();
    }

    /** The manifest that a person means by a command line or a key. If none is for this platform, another will do. */
    public Optional<Match> named(String words, Path workingFolder) {
        ShellLine line = ShellLine.parse(words);
        List<Path> places = folders.seenFrom(workingFolder);
        return find(line, workingFolder)
                .or(() -> line.commands().stream()
                        .limit(1)
                        .flatMap(command -> command.keys().stream())
                        .flatMap(key -> candidates(key, places))
                        .filter(match -> applies(match, workingFolder))
                        .findFirst());
    }

    /** The keys of all files, without reading any. */
    public SortedSet<String> keys(Path workingFolder) {
        var keys = new TreeSet<>(Bundle.keys());
        folders.seenFrom(workingFolder)
                .forEach(folder -> keys.addAll(folders.listing(folder).keySet()));
        return keys;
    }

    /** The usable manifests from one place, also those that another hides. They are read as the stream is. */
    public Stream<Match> from(Match.Origin origin, Path workingFolder) {
        Stream<ManifestFile> files = origin == Match.Origin.BUNDLED
                ? Bundle.all()
                : folders.seenFrom(workingFolder).stream()
                        .filter(folder -> folders.origin(folder) == origin)
                        .flatMap(folders::all);
        return files.flatMap(file -> file.match(origin).stream()).map(this::tuned);
    }

    /** Whether a manifest is for the system that kcp runs on. */
    public static boolean isForThisSystem(Manifest manifest) {
        return manifest.appliesTo(SYSTEM);
    }

    /** The project's and the user's files, broken ones too. */
    public List<ManifestFile> ownFiles(Path workingFolder) {
        return folders.seenFrom(workingFolder).stream().flatMap(folders::all).toList();
    }

    /** Reads a file from anywhere, by the rules of its place. */
    public ManifestFile read(Path file) {
        return folders.read(file);
    }

    /** The file of a manifest, as written. */
    public static String source(Match match) throws IOException {
        return UserText.decode(
                match.origin() == Match.Origin.BUNDLED
                        ? Bundle.content(match.file())
                        : Files.readAllBytes(Path.of(match.file())));
    }

    /** The JSON Schema of the format. */
    public static String schema() {
        return new String(Bundle.resource("manifest.schema.json"), UTF_8);
    }

    private Stream<Match> candidates(String key, List<Path> places) {
        return Stream.concat(
                places.stream().flatMap(folder -> folders.find(folder, key)),
                Stream.of(key).flatMap(same -> Bundle.find(same).stream()).map(this::tuned));
    }

    private Match tuned(Match match) {
        int lines = match.origin() == Match.Origin.BUNDLED && match.manifest().filter() != null
                ? tuning.caps().getOrDefault(match.key(), 0)
                : 0;
        return new Match(match.key(), match.origin(), match.file(), match.version(), match.manifest(), lines);
    }

    private static boolean isUnedited(Match match) {
        try {
            return ManifestWriter.isUntouched(Path.of(match.file()));
        } catch (IOException _) {
            return true;
        }
    }

    private static boolean applies(Match match, Path workingFolder) {
        Manifest.Generated generated = match.manifest().generated();
        return generated == null || (workingFolder + "/").startsWith(generated.folder() + "/");
    }
}
