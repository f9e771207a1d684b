package dev.kcp.runtime.plugin;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.kcp.api.config.Config;
import dev.kcp.api.hook.Session;
import dev.kcp.api.search.Chunker;
import dev.kcp.api.search.Document;
import dev.kcp.api.search.HitReader;
import dev.kcp.api.search.IndexStore;
import dev.kcp.api.search.Provenance;
import dev.kcp.api.search.Reranker;
import dev.kcp.api.search.Retriever;
import dev.kcp.api.search.Team;
import dev.kcp.api.search.Visibility;
import dev.kcp.api.service.CommandCatalog;
import dev.kcp.api.service.Forgetter;
import dev.kcp.api.service.HealthCheck;
import dev.kcp.api.service.Repairer;
import dev.kcp.api.service.Service;
import dev.kcp.api.service.StatsSection;
import dev.kcp.api.store.SecretPattern;
import dev.kcp.api.store.StorageException;
import dev.kcp.api.text.Text;
import dev.kcp.api.tool.Reply;
import dev.kcp.runtime.base.Regexes;
import dev.kcp.runtime.search.SearchService;
import dev.kcp.runtime.search.TeamSearch;
import dev.kcp.runtime.search.chunk.Chunking;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The services of one running plugin, each behind its {@link Guard}. */
public final class PluginServices {
    private final List<Service<?>> services;
    private final Config config;
    private final Guard guard;
    private final JsonMapper mapper;
    private final Map<Chunker, String> revisions = new ConcurrentHashMap<>();

    /** Refuses a secret pattern that is not valid. */
    PluginServices(List<Service<?>> services, Config config, Guard guard, JsonMapper mapper) {
        this.services = List.copyOf(services);
        this.config = config;
        this.guard = guard;
        this.mapper = mapper;
        services.stream()
                .filter(service -> service.type().equals(SecretPattern.class))
                .forEach(service -> Regexes.checkMaskPattern(((SecretPattern) service.provider()).regex()));
    }

    /** The names of their types, also of those that a setting has off. */
    public List<String> names() {
        return services.stream().map(service -> service.type().getSimpleName()).toList();
    }

    /** Runs the health checks. One that fails is itself a finding. */
    public List<HealthCheck.Fault> checkHealth(Path folder, Predicate<HealthCheck> wanted) {
        var found = new ArrayList<HealthCheck.Fault>();
        for (HealthCheck check : unguarded(HealthCheck.class)) {
            try {
                found.addAll(guard.call(
                        "health check",
                        Guard.TIME_LIMIT,
                        () -> wanted.test(check) ? List.copyOf(check.check(folder)) : List.<HealthCheck.Fault>of()));
            } catch (Guard.Failure e) {
                found.add(new HealthCheck.Fault(
                        "its health check " + e.what(),
                        "Update the plugin, or run: kcp plugins disable " + guard.pluginId()));
            }
        }
        return found;
    }

    /** A failure here must not keep anything from being forgotten. */
    public void prepareToForget() {
        unguarded(Forgetter.class)
                .forEach(forgetter -> guard.attempt("forgetter", Guard.LONG_LIMIT, Guard.callable(forgetter::prepare)));
    }

    /** Returns what the user should know of copies that are left. */
    public List<String> finishForgetting() {
        return ask(Forgetter.class, "forgetter", Guard.LONG_LIMIT, forgetter -> forgetter::finish)
                .flatMap(Optional::stream)
                .flatMap(String::lines)
                .toList();
    }

    public void repair() {
        unguarded(Repairer.class)
                .forEach(repairer -> guard.attempt("repair", Guard.LONG_LIMIT, Guard.callable(repairer::repair)));
    }

    /** The providers as the plugin gave them, for its own use. */
    <T> List<T> unguarded(Class<T> type) {
        return services.stream()
                .filter(service -> service.type().equals(type) && service.isOffered(config))
                .map(service -> type.cast(service.provider()))
                .toList();
    }

    /** The providers, for another plugin's use. */
    <T> Stream<T> guarded(Class<T> type) {
        return unguarded(type).stream().map(provider -> ServiceProxy.of(type, provider, guard));
    }

    List<String> secretPatterns() {
        return unguarded(SecretPattern.class).stream().map(SecretPattern::regex).toList();
    }

    Stream<TeamSearch.Remote> teams() {
        return unguarded(Team.class).stream().map(team -> new GuardedTeam(team, guard));
    }

    Stream<IndexStore> indexStores() {
        return unguarded(IndexStore.class).stream().map(store -> new GuardedIndexStore(store, guard));
    }

    /** Each finds nothing if it fails or is late. */
    Stream<SearchService.Retrieval> retrievers() {
        return unguarded(Retriever.class).stream().map(retriever -> (query, byWords) -> {
            Guard.Pending<List<IndexStore.Match>> call =
                    guard.begin("retriever", () -> List.copyOf(retriever.find(query, byWords)));
            return () -> guard.attempt("retriever", Guard.TIME_LIMIT, call).orElse(List.of());
        });
    }

    /** Each declines if it fails or is late. */
    Stream<Chunking.GuardedChunker> chunkers() {
        return unguarded(Chunker.class).stream()
                .map(chunker -> new Chunking.GuardedChunker(
                        revisions.computeIfAbsent(
                                chunker,
                                _ -> guard.attempt(
                                                "chunker", Guard.TIME_LIMIT, () -> requireNonNull(chunker.revision()))
                                        .orElse("")),
                        document -> guard.attempt(
                                        "chunker",
                                        Guard.TIME_LIMIT,
                                        () -> Chunking.checked(chunker.divide(document), document))
                                .orElse(List.of())));
    }

    /** Each changes nothing if it fails or is late. */
    Stream<SearchService.Reranking> rerankers() {
        return unguarded(Reranker.class).stream()
                .map(reranker -> (query, candidates) -> guard.attempt(
                                "reranker", Guard.TIME_LIMIT, () -> List.copyOf(reranker.rerank(query, candidates)))
                        .orElse(List.of()));
    }

    /** The calls behind a document's text. Without them the Read rules cannot be applied, so a failure is the caller's too. */
    Stream<Provenance.Span> provenance(Document document) {
        return unguarded(Provenance.class).stream()
                .flatMap(provider -> guard
                        .attempt("provenance", Guard.TIME_LIMIT, () -> List.copyOf(provider.of(document)))
                        .orElseThrow(() -> new StorageException(
                                "the plugin " + guard.pluginId()
                                        + " failed, so the Read rules cannot be applied; see kcp doctor",
                                null))
                        .stream());
    }

    /** Each declines if it fails or is late. */
    Stream<HitReader> hitReaders() {
        return unguarded(HitReader.class).stream().map(reader -> new HitReader() {
            @Override
            public Optional<String> around(Document document, int line, Visibility visibility) {
                return guard.attempt(
                                "hit reader",
                                Guard.TIME_LIMIT,
                                () -> requireNonNull(reader.around(document, line, visibility)))
                        .flatMap(text -> text);
            }

            @Override
            public Set<String> namedSources() {
                return guard.attempt("hit reader", Guard.TIME_LIMIT, () -> Set.copyOf(reader.namedSources()))
                        .orElse(Set.of());
            }
        });
    }

    /** Its sections of {@code kcp stats} with their names, each with its data as a JSON tree. */
    Stream<Map.Entry<String, Reply>> statsSections() {
        return ask(StatsSection.class, "section of the stats", Guard.TIME_LIMIT, section -> () -> {
            Reply reply = section.report().call();
            return Map.entry(section.name(), new Reply(reply.text(), mapper.<JsonNode>valueToTree(reply.data())));
        });
    }

    /** What its catalogs call a shell line. */
    Stream<CommandCatalog.Entry> describe(Session session, String command) {
        return ask(
                        CommandCatalog.class,
                        "catalog of commands",
                        Guard.TIME_LIMIT,
                        catalog -> () -> catalog.describe(session, command))
                .flatMap(Optional::stream);
    }

    /** How to write a filter, if its catalogs say so. */
    Stream<String> filterAdvice() {
        return ask(
                        CommandCatalog.class,
                        "catalog of commands",
                        Guard.TIME_LIMIT,
                        catalog -> () -> Text.oneLine(catalog.filterAdvice(), 200))
                .filter(advice -> !advice.isEmpty());
    }

    /** The answers of those providers that do not fail. */
    private <S, T> Stream<T> ask(Class<S> type, String part, Duration limit, Function<S, Callable<T>> question) {
        return unguarded(type).stream()
                .flatMap(provider -> guard.attempt(part, limit, question.apply(provider)).stream());
    }
}
