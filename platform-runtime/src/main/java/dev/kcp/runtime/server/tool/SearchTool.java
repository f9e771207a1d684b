package dev.kcp.runtime.server.tool;

import dev.kcp.api.config.Config;
import dev.kcp.api.project.Projects;
import dev.kcp.api.search.Hit;
import dev.kcp.api.search.Profile;
import dev.kcp.api.search.Query;
import dev.kcp.api.text.Text;
import dev.kcp.api.tool.Arg;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.api.tool.Caller;
import dev.kcp.api.tool.Reply;
import dev.kcp.api.tool.Tool;
import dev.kcp.runtime.base.Mappers;
import dev.kcp.runtime.base.config.RuntimeSettings;
import dev.kcp.runtime.search.SearchService;
import dev.kcp.runtime.search.TeamSearch;
import dev.kcp.runtime.store.StoragePolicy;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code kcp_search}. */
public final class SearchTool {
    public static final String NAME = "kcp_search";

    /** The most characters of hits in one reply. */
    private static final int PAGE = 30_000;

    private static final int MAX_QUERIES = 50;

    record Arguments(
            @Arg("Gives matching lines; \"quotes\" make a phrase. Empty lists the newest") @Nullable
            String query,

            @Arg("Give whole passages") List<String> queries,

            @Arg("sessions, events, outputs, web, knowledge")
            List<String> collections,

            @Arg("Part of a label, or an id") @Nullable String source,
            @Arg("code or prose") @Nullable String contentType,
            @Arg("Such as tag:x folder:y") @Nullable String filter,
            @Arg("A folder or a name") @Nullable String project,
            @Arg("Such as 7d or 2026-03-01") @Nullable String since,

            @Arg(value = "Likewise", obvious = true) @Nullable
            String until,

            @Arg(value = "Only sessions on this git branch", obvious = true) @Nullable
            String branch,

            @Arg("Sessions that touched it") @Nullable String file,

            @Arg(value = "Only where this tool was used", obvious = true) @Nullable
            String tool,

            @Arg(value = "The most hits", defaultValue = "0", max = 100, obvious = true)
            int limit,

            @Arg(value = "Hits to skip", defaultValue = "0", max = 1_000, obvious = true)
            int offset,

            @Arg(value = "The size of a passage", defaultValue = "0", max = PAGE, obvious = true)
            int snippetBytes,

            @Arg("code_review, debug, planning, vault_navigation") @Nullable
            String profile,

            @Arg(value = "Only say how much there is", obvious = true)
            boolean countOnly,

            @Arg(value = "Search registered folders too", defaultValue = "true", obvious = true)
            boolean includeKnowledge,

            @Arg(value = "Search what teammates have shared too", defaultValue = "true", obvious = true)
            boolean team,

            @Arg(value = "Show what each score is made of", obvious = true)
            boolean explain,

            @Arg(value = "Has no effect", unlisted = true) boolean useMemory) {}

    private final SearchService library;
    private final TeamSearch teammates;
    private final StoragePolicy admission;
    private final Projects projects;
    private final Config config;
    private final InstantSource clock;
    private final Throttle throttle;

    public SearchTool(
            SearchService library,
            TeamSearch teammates,
            StoragePolicy admission,
            Projects projects,
            Config config,
            InstantSource clock) {
        this.library = library;
        this.teammates = teammates;
        this.admission = admission;
        this.projects = projects;
        this.config = config;
        this.clock = clock;
        throttle = new Throttle(config, clock);
    }

    public Tool<?> tool() {
        return Tool.of(
                        "Searches past sessions, commands, stored output, pages and folders. A hit's id works with kcp_show.",
                        Arguments.class,
                        this::find)
                .mcp(NAME)
                .alias("bpx_search")
                .readOnly();
    }

    private Reply find(Arguments given, Caller caller) {
        List<String> texts = texts(given);
        Optional<Profile> profile = Profile.named(given.profile());
        // What is asked in an excluded project stays on this machine.
        boolean team = given.team() && teammates.areThere() && admission.admits(caller.session());
        Query narrowed = new Filters(
                        given.collections(),
                        given.project(),
                        given.since(),
                        given.until(),
                        given.branch(),
                        given.file(),
                        given.tool(),
                        given.source(),
                        given.contentType(),
                        given.filter())
                .query(caller.folder(), projects, library.stores(), clock.instant(), team)
                .outside(given.includeKnowledge() ? Set.of() : Set.of("knowledge"));
        Query base = profile.map(named -> named.shape(narrowed)).orElse(narrowed);
        Optional<Throttle.Limit> throttled = given.countOnly() ? Optional.empty() : throttle.count(caller.session());
        int asked = given.limit() > 0 ? given.limit() : config.get(RuntimeSettings.SEARCH_LIMIT);
        int end = given.offset()
                + Math.min(asked, throttled.map(Throttle.Limit::hits).orElse(asked));
        int size = given.snippetBytes() > 0
                ? given.snippetBytes()
                : profile.isPresent() || (given.queries().isEmpty() && !given.countOnly())
                        ? base.snippetChars()
                        : config.get(RuntimeSettings.SNIPPET);
        int top = config.get(RuntimeSettings.TOP_HITS);
        int smaller = given.snippetBytes() > 0 ? size : Math.min(size, config.get(RuntimeSettings.LATER_SNIPPET));
        int room = PAGE / texts.size();
        base = base.limit(end + 1)
                .passagesEach(size > 0 || Filters.given(given.source()).isPresent() ? end + 1 : 1);

        IntUnaryOperator sizes =
                rank -> Math.min(rank - given.offset() < top ? size : smaller, given.countOnly() ? size : room);
        var notes = new LinkedHashSet<String>();
        throttled.ifPresent(limit -> notes.add(limit.note()));
        library.freshen().run();
        var seen = new LinkedHashMap<String, Hit>();
        var parts = new ArrayList<String>();
        for (String text : texts) {
            Query query = base.withText(text).order(text.isBlank() ? Query.Order.NEWEST : Query.Order.BEST);
            Supplier<List<Hit>> own = () -> library.findAsIndexed(query, sizes);
            TeamSearch.Result result =
                    team ? teammates.beside(own, query, sizes, false) : new TeamSearch.Result(own.get(), "");
            notes.add(result.trouble());
            List<Hit> hits = result.hits();
            var part = new StringJoiner("\n");
            int next = given.offset();
            for (; next < Math.min(end, hits.size()); next++) {
                Hit hit = hits.get(next);
                String key = hit.id() + " " + hit.line() + " " + hit.snippet();
                String shown = seen.containsKey(key)
                        ? Hits.place(hit) + ", shown above"
                        : Hits.describe(List.of(hit), given.explain());
                if (!given.countOnly() && part.length() > 0 && part.length() + shown.length() > room) {
                    break;
                }
                seen.put(key, hit);
                part.add(shown);
            }
            parts.add((texts.size() > 1 ? "## " + Text.oneLine(text, 100) + "\n" : "")
                    + part.setEmptyValue("No hits.")
                    + (next < hits.size() ? "\n[kcp: more hits follow, from offset " + next + "]" : ""));
        }
        return Reply.of(
                given.countOnly()
                        ? Mappers.write(ResultCount.of(
                                texts,
                                profile.map(named -> named.name().toLowerCase(Locale.ROOT))
                                        .orElse(null),
                                List.copyOf(seen.values())))
                        : String.join("\n\n", parts)
                                + notes.stream()
                                        .filter(note -> !note.isEmpty())
                                        .map(note -> "\n[kcp: " + note + "]")
                                        .collect(Collectors.joining()));
    }

    private static List<String> texts(Arguments given) {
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
