package dev.kcp.runtime.server.tool;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.kcp.api.config.Config;
import dev.kcp.api.project.Projects;
import dev.kcp.api.search.Hit;
import dev.kcp.api.search.HitReader;
import dev.kcp.api.search.Profile;
import dev.kcp.api.search.Query;
import dev.kcp.api.text.Text;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.api.tool.Caller;
import dev.kcp.api.tool.Paging;
import dev.kcp.api.tool.Reply;
import dev.kcp.api.tool.Tool;
import dev.kcp.runtime.base.LineReader;
import dev.kcp.runtime.base.Mappers;
import dev.kcp.runtime.base.config.RuntimeSettings;
import dev.kcp.runtime.plugin.Declarations;
import dev.kcp.runtime.search.SearchService;
import dev.kcp.runtime.search.TeamSearch;
import dev.kcp.runtime.search.UnseenWords;
import dev.kcp.runtime.store.StoragePolicy;
import java.io.IOException;
import java.time.InstantSource;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Searches all collections: {@code kcp search} and {@code kcp_search}. */
public final class SearchTool implements StreamingHandler<SearchArguments> {
    public static final String NAME = "kcp_search";

    /** The most characters of hits in one reply to the model. */
    static final int MAX_REPLY_CHARS = 30_000;

    /** The same for a call that asks for no size and no number of hits. */
    private static final int SHORT_REPLY_CHARS = 3_200;

    /** The same if a word of the question was never seen. */
    private static final int DOUBTFUL_REPLY_CHARS = 480;

    /** How many passages of one session a reply in text may quote. */
    private static final int HITS_PER_SESSION = 6;

    private static final int MAX_QUERIES = 50;

    /** The longest line of {@code --batch}, which is more than is read of a query. */
    private static final int MAX_LINE_BYTES = 64 * 1024;

    private final SearchService search;
    private final TeamSearch teamSearch;
    private final StoragePolicy policy;
    private final Supplier<List<HitReader>> hitReaders;
    private final Config config;
    private final SearchFilters filters;
    private final SearchThrottle throttle;

    public SearchTool(
            SearchService search,
            TeamSearch teamSearch,
            StoragePolicy policy,
            Projects projects,
            Supplier<List<Declarations>> plugins,
            Supplier<List<HitReader>> hitReaders,
            Config config,
            InstantSource clock) {
        this.search = search;
        this.teamSearch = teamSearch;
        this.policy = policy;
        this.hitReaders = hitReaders;
        this.config = config;
        filters = new SearchFilters(projects, search.stores(), plugins, clock);
        throttle = new SearchThrottle(config, clock);
    }

    public Tool<?> tool() {
        return Tool.of(
                        "Searches past sessions, commands, stored output, pages and folders. A hit's id works with kcp_show.",
                        SearchArguments.class,
                        this)
                .mcp(NAME)
                .alias("bpx_search")
                .cli("search")
                .readOnly();
    }

    @Override
    public String help() {
        return "Searches all that kcp has stored, best hit first.";
    }

    @Override
    public int run(SearchArguments given, Streams streams) throws IOException {
        String words = given.query();
        if (given.batch() != (words == null)) {
            throw new BadInputException(
                    given.batch()
                            ? "--batch reads its queries from standard input; leave out the words"
                            : "give the words to search for, as in: kcp search connection refused");
        }
        if (given.team() && !teamSearch.isAvailable()) {
            throw new BadInputException(
                    "no team is set up; --team needs a plugin that offers one, and its server in 'kcp config show'");
        }
        search.freshen().run();
        filters.checkCollections(given.collections());
        int limit = limit(given);
        Query narrowed = filters.query(given, streams.folder(), given.team())
                .limit(limit)
                .passagesEach(given.source() == null ? 1 : limit);
        Query base = Profile.named(given.profile())
                .map(named -> named.shape(narrowed).passagesEach(limit))
                .orElse(narrowed);
        if (words != null) {
            return print(base.withText(words), given, streams) ? 0 : 1;
        }
        boolean complete = true;
        var queries = new LineReader(streams.in(), MAX_LINE_BYTES);
        for (byte[] query = queries.next(); query != null; query = queries.next()) {
            complete &= print(base.withText(new String(query, UTF_8).stripTrailing()), given, streams);
        }
        return complete ? 0 : 1;
    }

    /** Returns false if teammates' hits were asked for, and are missing. */
    private boolean print(Query query, SearchArguments given, Streams streams) throws IOException {
        int perSession = streams.wantsJson() || query.snippetChars() > 0 ? 1 : HITS_PER_SESSION;
        TeamSearch.Result result = find(query, _ -> query.snippetChars(), perSession, given.team(), true);
        if (streams.wantsJson()) {
            streams.print(HitFormatter.json(result.hits(), given.explain()).toString());
        } else {
            Set<String> named = namedSources();
            UnseenWords unseen = UnseenWords.of(query, result.hits(), search);
            streams.print(
                    withUnseenWords(
                            unseen,
                            result.hits(),
                            Integer.MAX_VALUE,
                            _ -> HitFormatter.describe(result.hits(), named, given.explain())),
                    HitFormatter.views(query.text(), result.hits(), named, unseen, given.explain()));
        }
        if (!result.warning().isEmpty()) {
            streams.note(result.warning());
        }
        return result.warning().isEmpty();
    }

    @Override
    public Reply call(SearchArguments given, Caller caller) {
        List<String> texts = texts(given);
        Optional<Profile> profile = Profile.named(given.profile());
        // What is asked in an excluded project stays on this machine.
        boolean team = given.team() && teamSearch.isAvailable() && policy.admits(caller.session());
        Query narrowed = filters.query(given, caller.folder(), team)
                .outside(given.includeKnowledge() ? Set.of() : Set.of("knowledge"));
        Query base = profile.map(named -> named.shape(narrowed)).orElse(narrowed);
        Optional<SearchThrottle.Limit> throttled =
                given.countOnly() ? Optional.empty() : throttle.count(caller.session());
        var paging = new Paging(
                given.offset(),
                Math.min(limit(given), throttled.map(SearchThrottle.Limit::hits).orElse(Integer.MAX_VALUE)));
        int size = given.snippetBytes() > 0
                ? given.snippetBytes()
                : profile.isPresent() || (given.queries().isEmpty() && !given.countOnly())
                        ? base.snippetChars()
                        : config.get(RuntimeSettings.SNIPPET);
        int top = config.get(RuntimeSettings.TOP_HITS);
        int smaller = given.snippetBytes() > 0 ? size : Math.min(size, config.get(RuntimeSettings.LATER_SNIPPET));
        boolean isShort = size == 0
                && given.limit() == 0
                && !given.explain()
                && config.get(RuntimeSettings.SEARCH_LIMIT).equals(RuntimeSettings.SEARCH_LIMIT.defaultValue());
        int room = given.countOnly() ? Integer.MAX_VALUE : isShort ? SHORT_REPLY_CHARS : MAX_REPLY_CHARS / texts.size();
        IntUnaryOperator sizes = rank -> Math.min(rank - given.offset() < top ? size : smaller, room);
        base = base.limit(paging.fetchSize())
                .passagesEach(size > 0 || SearchFilters.given(given.source()).isPresent() ? paging.fetchSize() : 1);
        var notes = new LinkedHashSet<String>();
        throttled.ifPresent(limit -> notes.add(limit.note()));
        search.freshen().run();
        Set<String> sources = namedSources();
        var seen = new LinkedHashMap<String, Hit>();
        var pages = new StringJoiner("\n\n");
        for (String text : texts) {
            Query query = base.withText(text).order(text.isBlank() ? Query.Order.NEWEST : Query.Order.BEST);
            TeamSearch.Result result = find(query, sizes, size > 0 ? 1 : HITS_PER_SESSION, team, false);
            notes.add(result.warning());
            String heading = texts.size() > 1 ? "## " + Text.oneLine(text, 100) + "\n" : "";
            IntFunction<String> page = chars -> page(result.hits(), sources, paging, chars, given.explain(), seen);
            pages.add(heading
                    + (given.countOnly()
                            ? page.apply(room)
                            : withUnseenWords(
                                    UnseenWords.of(query, result.hits(), search), result.hits(), room, page)));
        }
        if (given.countOnly()) {
            String name =
                    profile.map(named -> named.name().toLowerCase(Locale.ROOT)).orElse(null);
            return Reply.of(Mappers.write(ResultCount.of(texts, name, List.copyOf(seen.values()))));
        }
        notes.remove("");
        return Reply.of(
                pages + notes.stream().map(note -> "\n[kcp: " + note + "]").collect(joining()));
    }

    /** Says which of the query's words were never seen, in place of the hits if that rules them out. */
    private static String withUnseenWords(UnseenWords unseen, List<Hit> hits, int room, IntFunction<String> described) {
        String note = "[kcp: " + unseen.note() + "]";
        if (unseen.words().isEmpty()) {
            return described.apply(room);
        }
        return switch (hits.isEmpty() ? UnseenWords.Verdict.UNRELATED : unseen.verdict()) {
            case UNRELATED -> "No hits.\n" + note;
            case DOUBTFUL -> note + "\n" + described.apply(room == SHORT_REPLY_CHARS ? DOUBTFUL_REPLY_CHARS : room);
            case SOUND -> described.apply(room) + "\n" + note;
        };
    }

    /** Describes as many hits as fit in {@code room} characters. A hit that an earlier query put in {@code seen} is only named. */
    private static String page(
            List<Hit> hits, Set<String> named, Paging paging, int room, boolean explain, Map<String, Hit> seen) {
        var text = new StringJoiner("\n");
        int next = paging.offset();
        for (Hit hit : paging.page(hits)) {
            String key = hit.id() + " " + hit.line() + " " + hit.snippet();
            String shown = seen.containsKey(key)
                    ? HitFormatter.place(hit) + ", shown above"
                    : HitFormatter.describe(hit, hits.subList(paging.offset(), next), named, explain);
            if (text.length() > 0 && text.length() + shown.length() > room) {
                break;
            }
            seen.put(key, hit);
            text.add(shown);
            next++;
        }
        return text.setEmptyValue("No hits.") + (next < hits.size() ? "\n" + Paging.footer("more hits", next) : "");
    }

    private TeamSearch.Result find(
            Query query, IntUnaryOperator snippetChars, int perSession, boolean team, boolean waitForTeam) {
        Supplier<List<Hit>> own = () -> search.findAsIndexed(query, snippetChars, perSession);
        return team ? teamSearch.beside(own, query, snippetChars, waitForTeam) : new TeamSearch.Result(own.get(), "");
    }

    private Set<String> namedSources() {
        return hitReaders.get().stream()
                .flatMap(reader -> reader.namedSources().stream())
                .collect(Collectors.toSet());
    }

    private int limit(SearchArguments given) {
        return given.limit() > 0 ? given.limit() : config.get(RuntimeSettings.SEARCH_LIMIT);
    }

    private static List<String> texts(SearchArguments given) {
        List<String> texts = Stream.concat(Stream.ofNullable(given.query()), given.queries().stream())
                .filter(text -> !text.isBlank())
                .distinct()
                .toList();
        if (given.query() == null && texts.isEmpty()) {
            throw new BadInputException(
                    "'query' is missing: give it, or some queries; an empty query lists the newest");
        }
        if (texts.size() > MAX_QUERIES) {
            throw new BadInputException("one call takes at most " + MAX_QUERIES + " queries");
        }
        return texts.isEmpty() ? List.of("") : texts;
    }
}
