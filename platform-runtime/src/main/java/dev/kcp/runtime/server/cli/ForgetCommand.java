package dev.kcp.runtime.server.cli;

import static java.util.stream.Collectors.joining;

import dev.kcp.api.file.PrivateFiles;
import dev.kcp.api.project.Project;
import dev.kcp.api.search.Document;
import dev.kcp.api.text.Text;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.runtime.base.Home;
import dev.kcp.runtime.search.SearchService;
import dev.kcp.runtime.server.maintenance.ForgetService;
import dev.kcp.runtime.store.Purge;
import dev.kcp.runtime.store.Stores;
import dev.kcp.runtime.store.backup.Restore;
import dev.kcp.runtime.store.document.Documents;
import dev.kcp.runtime.store.mask.ForgetRule;
import dev.kcp.runtime.store.mask.ForgetRules;
import dev.kcp.runtime.store.path.PathVariants;
import dev.kcp.runtime.store.project.Checkouts;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.reader.UnicodeReader;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Removes a session, a project or some text from all that kcp has stored, for good.")
public final class ForgetCommand implements Callable<Integer> {
    /** What was forgotten, and how many stored texts that reached. */
    record Report(boolean dryRun, List<String> sessions, List<String> folders, long documents) {}

    private static final Pattern FULL_ID = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

    private static final Pattern PART_OF_AN_ID = Pattern.compile("[-:\\p{XDigit}]{8,}");

    private final Home home;
    private final InstantSource clock;
    private final Stores stores;
    private final Checkouts projects;
    private final SearchService search;
    private final ForgetService forgetting;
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
            description =
                    "All that has happened in this project so far, by its folder or name. To stop capture too, set privacy.exclude.")
    @Nullable
    String project;

    @Option(
            names = "--text",
            paramLabel = "TEXT",
            description =
                    "This text, in any letter case, wherever it stands now or later; may be repeated. With -, it is read from standard input.")
    List<String> texts = new ArrayList<>();

    @Option(names = "--dry-run", description = "Only say what would go.")
    boolean dryRun;

    @Option(
            names = {"-y", "--yes"},
            description = "Do not ask first, and take a folder that holds several projects.")
    boolean yes;

    @Mixin
    final JsonOption json = new JsonOption();

    public ForgetCommand(
            Home home,
            InstantSource clock,
            Stores stores,
            Checkouts projects,
            SearchService search,
            ForgetService forgetting,
            Console console) {
        this.home = home;
        this.clock = clock;
        this.stores = stores;
        this.projects = projects;
        this.search = search;
        this.forgetting = forgetting;
        this.console = console;
    }

    @Override
    public Integer call() throws IOException {
        if (ids.isEmpty() && moreIds.isEmpty() && project == null && texts.isEmpty()) {
            throw new BadInputException("name what to forget: a session's id, --project DIR or --text TEXT");
        }
        search.freshen().run();
        Instant now = clock.instant();
        var sessions = new TreeSet<String>();
        Stream.concat(ids.stream(), moreIds.stream()).map(this::session).forEach(sessions::add);
        Optional<Project> whole = Optional.ofNullable(project).map(this::project);
        whole.ifPresent(
                found -> sessions.addAll(stores.documents().sessionsBegun((folder, _) -> found.contains(folder))));
        List<Path> folders = whole.stream()
                .flatMap(found -> found.checkouts().stream())
                .sorted()
                .toList();

        var rules = new ArrayList<ForgetRule>();
        sessions.forEach(session -> rules.add(ForgetRule.session(session, now)));
        folders.forEach(folder -> rules.add(ForgetRule.project(folder, now)));
        for (String text : texts) {
            rules.add(text(text, now));
        }
        var report = new Report(
                dryRun,
                List.copyOf(sessions),
                folders.stream()
                        .map(folder -> PathVariants.composed(folder.toString()))
                        .distinct()
                        .toList(),
                new Purge(stores, new ForgetRules(rules)).count());
        if (!dryRun) {
            // Text that comes from standard input leaves none for an answer.
            boolean asks =
                    !yes && console.caller().hasTerminal() && !(texts.contains("-") && rules.size() == texts.size());
            if (asks && !console.confirm("This would forget " + describe(report) + "\nThere is no undo. Go on?")) {
                console.note("nothing was forgotten; --yes skips the question");
                return 1;
            }
            List<String> left;
            try (var bar = console.progressBar()) {
                left = forgetting.forget(rules, bar);
            }
            noteCopies(left);
        }
        console.print(
                json.wanted,
                report,
                dryRun
                        ? "Would forget " + describe(report)
                        : "Forgot " + describe(report)
                                + "\nThe agents' own transcripts, and the files of other programs, are not kcp's and stay as they are.");
        return 0;
    }

    private void noteCopies(List<String> ofPlugins) throws IOException {
        for (String line : ofPlugins) {
            console.note(line);
        }
        for (Path file : stores.setAside()) {
            console.note(file
                    + " was set aside, and may still hold it; delete that file, and any whose name begins the same");
        }
        Path staging = Restore.staging(home);
        if (Files.exists(staging)) {
            console.note(staging + " is from a restore that has not ended, and may still hold it; delete that folder");
        }
        if (!PrivateFiles.list(home.backups()).isEmpty()) {
            console.note("the files in " + home.backups() + " may still hold it; delete them, and make a new backup");
        }
    }

    private ForgetRule text(String given, Instant now) throws IOException {
        ForgetRule rule;
        try {
            rule = ForgetRule.text(
                    given.equals("-")
                            ? new UnicodeReader(new ByteArrayInputStream(
                                            console.in().readNBytes(1 << 20)))
                                    .readAllAsString()
                            : given,
                    now);
        } catch (CharacterCodingException _) {
            throw new BadInputException("the text on standard input is not UTF-8; convert it, as with iconv");
        }
        // Without its id a session could be neither read nor forgotten.
        Optional<String> session = PART_OF_AN_ID.matcher(rule.plain()).matches()
                ? stores.documents().sessionWithIdContaining(rule.plain())
                : Optional.empty();
        if (session.isPresent()) {
            throw new BadInputException(
                    "that text is in the id of a session, which kcp needs; to remove the session, run: kcp forget "
                            + session.get());
        }
        return rule;
    }

    private String session(String given) {
        String id = given.strip();
        Documents documents = stores.documents();
        Optional<Document> found = Stream.of(id, id.toLowerCase(Locale.ROOT))
                .flatMap(name -> Stream.concat(Stream.of(name), documents.partsOf(name).stream()))
                .flatMap(name -> stores.document(name).stream())
                .findFirst()
                .or(() -> documents
                        .partOfSubagent(id)
                        .or(() -> documents.partOfSubagent(id.toLowerCase(Locale.ROOT)))
                        .flatMap(stores::document));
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
                        && new Purge(stores, new ForgetRules(List.of(ForgetRule.session(id, Instant.EPOCH)))).count()
                                > 0)) {
            return FULL_ID.matcher(id).matches() ? id.toLowerCase(Locale.ROOT) : id;
        }
        throw new BadInputException("there is no session '" + Text.oneLine(id, 60)
                + "'; 'kcp search' shows the ids of sessions, and text is forgotten with --text");
    }

    private Project project(String name) {
        Project found =
                projects.names().resolve(name, console.caller().folder()).whole();
        List<Path> others = projects.names().othersIn(found);
        if (!others.isEmpty() && !yes && found.root().getNameCount() > 0) {
            throw new BadInputException(
                    found.root() + " holds " + Text.count(others.size(), "other project") + ", such as "
                            + others.stream()
                                    .limit(3)
                                    .map(other -> String.valueOf(other.getFileName()))
                                    .collect(joining(", "))
                            + "; name one of them, or add --yes to forget them all");
        }
        if (found.root().getNameCount() == 0) {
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
                            : Text.count(report.sessions().size(), "session"));
        }
        what.addAll(report.folders());
        if (!texts.isEmpty()) {
            what.add(texts.size() == 1 ? "the text" : Text.count(texts.size(), "text"));
        }
        return String.join(", ", what) + ": " + Text.count(report.documents(), "stored text") + ".";
    }
}
