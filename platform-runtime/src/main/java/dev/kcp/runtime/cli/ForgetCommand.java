package dev.kcp.runtime.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kcp.api.project.Project;
import dev.kcp.api.search.Document;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.runtime.home.PrivateFiles;
import dev.kcp.runtime.platform.Platform;
import dev.kcp.runtime.store.Documents;
import dev.kcp.runtime.store.Purge;
import dev.kcp.runtime.store.Rule;
import dev.kcp.runtime.store.Rules;
import dev.kcp.runtime.text.Phrases;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Removes a session, a project or some text from all that kcp has stored, for good.")
final class ForgetCommand implements Callable<Integer> {
    /** What was forgotten, and how many stored texts that reached. */
    record Report(boolean dryRun, List<String> sessions, List<String> folders, long documents) {}

    private static final Pattern FULL_ID = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

    private final Platform platform;
    private final Console console;

    @Parameters(paramLabel = "ID", description = "A session, or any part or subagent of it: the whole session goes.")
    List<String> ids = new ArrayList<>();

    @Option(
            names = {"-s", "--session"},
            paramLabel = "ID",
            description = "The same as ID.")
    List<String> moreIds = new ArrayList<>();

    @Option(
            names = {"-p", "--project"},
            paramLabel = "DIR",
            description = "All that has happened in this project so far. To stop capture too, set privacy.exclude.")
    @Nullable
    String project;

    @Option(
            names = "--text",
            paramLabel = "TEXT",
            description =
                    "This text, in any letter case, wherever it stands now or later. With -, it is read from standard input.")
    @Nullable
    String text;

    @Option(names = "--dry-run", description = "Only say what would go.")
    boolean dryRun;

    @Mixin
    final JsonOption json = new JsonOption();

    ForgetCommand(Platform platform, Console console) {
        this.platform = platform;
        this.console = console;
    }

    @Override
    public Integer call() throws IOException {
        if (ids.isEmpty() && moreIds.isEmpty() && project == null && text == null) {
            throw new BadInputException("name what to forget: a session's id, --project DIR or --text TEXT");
        }
        platform.library().freshen().run();
        Instant now = platform.clock().instant();
        var sessions = new TreeSet<String>();
        Stream.concat(ids.stream(), moreIds.stream()).map(this::session).forEach(sessions::add);
        Optional<Project> whole = Optional.ofNullable(project).map(this::project);
        whole.ifPresent(found -> sessions.addAll(platform.stores().documents().sessionsBegunIn(found)));
        List<Path> folders = whole.stream()
                .flatMap(found -> found.checkouts().stream())
                .sorted()
                .toList();

        var rules = new ArrayList<Rule>();
        sessions.forEach(session -> rules.add(Rule.session(session, now)));
        folders.forEach(folder -> rules.add(Rule.project(folder, now)));
        if (text != null) {
            rules.add(Rule.text(text.equals("-") ? new String(console.in().readNBytes(1 << 20), UTF_8) : text, now));
        }
        var report = new Report(
                dryRun,
                List.copyOf(sessions),
                folders.stream().map(Path::toString).toList(),
                new Purge(platform.stores(), new Rules(rules)).count());
        if (report.documents() == 0
                && whole.isPresent()
                && !Files.isDirectory(whole.get().root())) {
            throw new BadInputException("nothing is stored of " + whole.get().root()
                    + ", and there is no such folder; 'kcp list' shows the projects");
        }
        if (!dryRun) {
            List<String> left;
            try (var bar = console.progressBar()) {
                left = platform.forgetting().forget(rules, bar);
            }
            for (String line : left) {
                console.note(line);
            }
            for (Path file : platform.stores().setAside()) {
                console.note(
                        file
                                + " was set aside, and may still hold it; delete that file, and any whose name begins the same");
            }
            if (!PrivateFiles.list(platform.home().backups()).isEmpty()) {
                console.note("the files in " + platform.home().backups()
                        + " may still hold it; delete them, and make a new backup");
            }
        }
        console.print(json.wanted, report, describe(report));
        return 0;
    }

    private String session(String given) {
        String id = given.strip();
        Documents documents = platform.stores().documents();
        Optional<Document> found = Stream.of(id, id.toLowerCase(Locale.ROOT))
                .flatMap(name -> Stream.concat(Stream.of(name), documents.partsOf(name).stream()))
                .flatMap(name -> platform.stores().document(name).stream())
                .findFirst();
        String session = found.map(document -> document.fields().getOrDefault(Document.SESSION_ID, ""))
                .orElse("");
        if (found.isPresent() && (found.get().group().isEmpty() || session.isEmpty())) {
            throw new BadInputException(
                    id + " is in " + found.get().collection() + ", and is no session; forget its words with --text"
                            + (session.isEmpty() ? "" : ", or its session with: kcp forget " + session));
        }
        if (found.isPresent()) {
            return session;
        }
        // A session can be forgotten before it is read, and one may be known only by its commands.
        if (FULL_ID.matcher(id).matches()
                || (!id.isEmpty()
                        && new Purge(platform.stores(), new Rules(List.of(Rule.session(id, Instant.EPOCH)))).count()
                                > 0)) {
            return FULL_ID.matcher(id).matches() ? id.toLowerCase(Locale.ROOT) : id;
        }
        throw new BadInputException("there is no session '" + Phrases.oneLine(id, 60)
                + "'; 'kcp list' shows the ids, and text is forgotten with --text");
    }

    private Project project(String folder) {
        Project found =
                platform.projects().of(console.caller().folder().resolve(folder).normalize());
        if (folder.isBlank() || found.root().getNameCount() == 0) {
            throw new BadInputException(
                    "--project needs a project's folder; to delete everything, run: kcp uninstall --purge");
        }
        return found;
    }

    private String describe(Report report) {
        var what = new ArrayList<String>();
        if (!report.sessions().isEmpty()) {
            what.add(
                    report.sessions().size() == 1
                            ? "session " + report.sessions().getFirst()
                            : Phrases.count(report.sessions().size(), "session"));
        }
        what.addAll(report.folders());
        if (text != null) {
            what.add("the text");
        }
        return (dryRun ? "Would forget " : "Forgot ") + String.join(", ", what) + ": "
                + Phrases.count(report.documents(), "stored text") + "."
                + (dryRun
                        ? ""
                        : "\nThe agents' own transcripts, and kcp-memory's memory.db, are not kcp's and stay as they are.");
    }
}
