package dev.kcp.runtime.server.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kcp.api.search.Hit;
import dev.kcp.api.search.Profile;
import dev.kcp.api.search.Query;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.runtime.base.LineReader;
import dev.kcp.runtime.base.Typos;
import dev.kcp.runtime.base.config.ConfigFile;
import dev.kcp.runtime.base.config.RuntimeSettings;
import dev.kcp.runtime.search.SearchService;
import dev.kcp.runtime.search.TeamSearch;
import dev.kcp.runtime.server.tool.Filters;
import dev.kcp.runtime.server.tool.Hits;
import dev.kcp.runtime.store.project.Checkouts;
import java.io.IOException;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(description = "Searches all that kcp has stored, best hit first.")
public final class SearchCommand implements Callable<Integer> {
    /** In bytes, and more than is read of a query. */
    private static final int MAX_LINE_LENGTH = 64 * 1024;

    private static final int MAX_HITS = 1_000;

    private final ConfigFile config;
    private final InstantSource clock;
    private final Checkouts projects;
    private final SearchService search;
    private final TeamSearch teamSearch;
    private final SearchService library;
    private final Console console;

    @Parameters(
            paramLabel = "WORDS",
            description =
                    "A question or words; double quotes make a phrase, and a final * a prefix. Put -- before a word that is also an option here.")
    List<String> words = new ArrayList<>();

    @Option(
            names = "--in",
            paramLabel = "COLLECTION",
            split = ",",
            description = "Only this collection: sessions, events, outputs, web, knowledge, or one that a plugin adds.")
    List<String> collections = new ArrayList<>();

    @Option(
            names = {"-p", "--project"},
            paramLabel = "DIR",
            description = "Only this project, by folder or name: any checkout of its repository, and all below.")
    @Nullable
    String project;

    @Option(names = "--since", paramLabel = "WHEN", description = "Only from then on: an age such as 7d, or a date.")
    @Nullable
    String since;

    @Option(names = "--until", paramLabel = "WHEN", description = "Only until then.")
    @Nullable
    String until;

    @Option(names = "--branch", paramLabel = "NAME", description = "Only sessions on this git branch.")
    @Nullable
    String branch;

    @Option(
            names = "--file",
            paramLabel = "PATH",
            description = "Only sessions that touched a file whose path ends so.")
    @Nullable
    String file;

    @Option(names = "--tool", paramLabel = "NAME", description = "Only where this tool was used.")
    @Nullable
    String tool;

    @Option(
            names = {"-s", "--source"},
            paramLabel = "LABEL",
            description = "Only captures and folders with this in their label, or the one with this id.")
    @Nullable
    String source;

    @Option(
            names = {"-t", "--content-type"},
            paramLabel = "KIND",
            description = "Only code, or only prose.")
    @Nullable
    String contentType;

    @Option(
            names = "--filter",
            paramLabel = "KEY:VALUE",
            description = "Only notes with these tags, folders or properties, as in 'tag:work folder:plans'.")
    @Nullable
    String filter;

    @Option(
            names = "--profile",
            paramLabel = "NAME",
            description = "Whole passages, weighed for code_review, debug, planning or vault_navigation.")
    @Nullable
    String profile;

    /** Taken for the sake of scripts that were written for bpcontext. */
    @Option(names = "--no-memory", hidden = true)
    boolean noMemory;

    @Option(names = "--team", description = "Also what teammates have shared, each hit with its author.")
    boolean team;

    @Option(names = "--explain", description = "Show what each score is made of.")
    boolean explain;

    @Option(
            names = {"-n", "-l", "--limit"},
            paramLabel = "N",
            description = "The most hits (default: search.default_limit).")
    int limit;

    @Option(names = "--batch", description = "Search for each line of standard input; with --json, one array a line.")
    boolean batch;

    @Spec
    CommandSpec spec = CommandSpec.create();

    @Mixin
    final JsonOption json = new JsonOption();

    public SearchCommand(
            ConfigFile config,
            InstantSource clock,
            Checkouts projects,
            SearchService search,
            TeamSearch teamSearch,
            Console console) {
        this.config = config;
        this.clock = clock;
        this.projects = projects;
        this.search = search;
        this.teamSearch = teamSearch;
        this.library = search;
        this.console = console;
        limit = config.get(RuntimeSettings.SEARCH_LIMIT);
    }

    @Override
    public Integer call() throws IOException {
        if (limit < 1 || limit > MAX_HITS) {
            throw new BadInputException("--limit must be from 1 to " + MAX_HITS + ", not " + limit);
        }
        if (batch != words.isEmpty()) {
            throw new BadInputException(
                    batch
                            ? "--batch reads its queries from standard input; leave out the words"
                            : "give the words to search for, as in: kcp search connection refused");
        }
        if (team && !teamSearch.areThere()) {
            throw new BadInputException(
                    "no team is set up; --team needs a plugin that offers one, and its server in 'kcp config show'");
        }
        for (String word : words) {
            Optional<String> option = word.startsWith("--")
                    ? Typos.nearest(word, spec.optionsMap().keySet())
                    : Optional.empty();
            if (option.isPresent()) {
                console.note("'" + word + "' is searched for as a word; the option is " + option.get());
            }
        }
        Path folder = console.caller().folder();
        var filters = new Filters(collections, project, since, until, branch, file, tool, source, contentType, filter);
        library.freshen().run();
        checkCollections();
        Query narrowed = filters.query(folder, projects, library.stores(), clock.instant(), team)
                .limit(limit)
                .passagesEach(source == null ? 1 : limit);
        Query base = Profile.named(profile)
                .map(named -> named.shape(narrowed).passagesEach(limit))
                .orElse(narrowed);
        if (!batch) {
            return search(base.withText(String.join(" ", words))) ? 0 : 1;
        }
        boolean whole = true;
        var queries = new LineReader(console.in(), MAX_LINE_LENGTH);
        for (byte[] query = queries.next(); query != null; query = queries.next()) {
            whole &= search(base.withText(new String(query, UTF_8).stripTrailing()));
        }
        return whole ? 0 : 1;
    }

    /** Plugins name their own collections, so any that holds documents is accepted beside the usual ones. */
    private void checkCollections() {
        List<String> usual = List.of("sessions", "events", "outputs", "web", "knowledge");
        for (String given : collections) {
            String name = given.strip().toLowerCase(Locale.ROOT);
            if (!usual.contains(name) && !library.stores().hasCollection(name)) {
                throw new BadInputException("nothing is stored in a collection '" + given + "'; "
                        + Typos.nearest(name, usual)
                                .map(meant -> "did you mean '" + meant + "'?")
                                .orElse("try one of " + String.join(", ", usual)));
            }
        }
    }

    /** Returns false if teammates' hits were asked for, and are missing. */
    private boolean search(Query query) throws IOException {
        Supplier<List<Hit>> own = () -> library.findAsIndexed(query);
        TeamSearch.Result result = team
                ? teamSearch.beside(own, query, _ -> query.snippetChars(), true)
                : new TeamSearch.Result(own.get(), "");
        List<Hit> hits = result.hits();
        console.print(json.wanted ? Hits.json(hits, explain).toString() : Hits.describe(hits, explain));
        if (!result.trouble().isEmpty()) {
            console.note(result.trouble());
        }
        return result.trouble().isEmpty();
    }
}
