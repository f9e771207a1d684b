package dev.kcp.plugins.transcriptindex.recall;

import dev.kcp.api.PluginContext;
import dev.kcp.api.project.Project;
import dev.kcp.api.search.Document;
import dev.kcp.api.search.Query;
import dev.kcp.api.store.StorageException;
import dev.kcp.api.tool.Arg;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.api.tool.Caller;
import dev.kcp.api.tool.Reply;
import dev.kcp.api.tool.Route;
import dev.kcp.api.tool.Tool;
import dev.kcp.plugins.transcriptindex.store.PartWriter;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The HTTP routes of kcp-memory, with its JSON. */
public record LegacyRoutes(PluginContext context, Sessions sessions, Totals totals) {
    /** Where kcp-memory listened. */
    static final int PORT = 7735;

    record Search(
            @Arg("The words to find") String q,

            @Arg(value = "The most hits", defaultValue = "20", min = 1, max = 1_000)
            int limit) {}

    record Latest(
            @Arg("A project folder") @Nullable String project,

            @Arg(value = "The most sessions", defaultValue = "50", min = 1, max = 100_000)
            int limit) {}

    record Health(String status, long sessions, String version) {}

    record Degraded(String status, String error) {}

    record Results(String query, int count, List<Item> results) {}

    record Listed(@Nullable String project, int count, List<Item> sessions) {}

    /** A session. Its rank is negative in a search, where lower is better, and 0 in a list. */
    record Item(
            String sessionId,
            String projectDir,
            @Nullable String gitBranch,
            String slug,
            @Nullable String model,
            Instant startedAt,
            Instant endedAt,
            long turnCount,
            long toolCallCount,
            String title,
            String firstMessage,
            double rank) {
        static Item of(Summary session, double rank) {
            return new Item(
                    session.sessionId(),
                    session.projectDir(),
                    session.gitBranch().isEmpty() ? null : session.gitBranch(),
                    session.projectDir().replaceAll("[^A-Za-z0-9]", "-"),
                    session.model().isEmpty() ? null : session.model(),
                    session.startedAt(),
                    session.endedAt(),
                    session.turnCount(),
                    session.toolCallCount(),
                    session.title(),
                    session.firstMessage(),
                    rank);
        }
    }

    public List<Tool<?>> tools() {
        return List.of(
                Tool.of("Tells whether sessions can be read.", Totals.None.class, (_, _) -> data(health()))
                        .http(Route.get("/health").alsoOnLegacyPort(PORT)),
                Tool.of("Searches sessions.", Search.class, (given, _) -> data(search(given)))
                        .http(Route.get("/search").alsoOnLegacyPort(PORT)),
                Tool.of("Lists sessions.", Latest.class, (given, caller) -> data(latest(given, caller)))
                        .http(Route.get("/sessions").alsoOnLegacyPort(PORT)),
                Tool.of("Counts sessions.", Totals.None.class, (_, _) -> data(totals.all()))
                        .http(Route.get("/stats").alsoOnLegacyPort(PORT)));
    }

    private Record health() {
        try {
            return new Health(
                    "ok",
                    totals.counts().sessions(),
                    Optional.ofNullable(LegacyRoutes.class.getModule().getDescriptor())
                            .flatMap(module -> module.rawVersion())
                            .orElse(""));
        } catch (StorageException e) {
            return new Degraded("degraded", String.valueOf(e.getMessage()));
        }
    }

    private Results search(Search given) {
        List<Item> results =
                context
                        .search()
                        .find(Query.of(given.q())
                                .in(Set.of(PartWriter.COLLECTION))
                                .limit(given.limit()))
                        .stream()
                        .flatMap(hit -> sessions
                                .session(hit.fields().getOrDefault(Document.SESSION_ID, ""))
                                .map(session -> Item.of(session, -hit.score()))
                                .stream())
                        .toList();
        return new Results(given.q(), results.size(), results);
    }

    private Listed latest(Latest given, Caller caller) {
        List<Item> latest = sessions.latest(project(given, caller), Instant.EPOCH, given.limit()).stream()
                .map(session -> Item.of(session, 0))
                .sorted(Comparator.comparing(Item::startedAt).reversed())
                .toList();
        return new Listed(Objects.toString(given.project(), null), latest.size(), latest);
    }

    /** To this route's clients, a project of which nothing is stored has no sessions, and is no error. */
    private @Nullable Project project(Latest given, Caller caller) {
        try {
            return ProjectFilter.of(context, given.project(), caller);
        } catch (BadInputException _) {
            return new Project(caller.folder(), Set.of());
        }
    }

    private static Reply data(Record value) {
        return new Reply("", value);
    }
}
