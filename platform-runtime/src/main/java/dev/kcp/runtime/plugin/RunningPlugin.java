package dev.kcp.runtime.plugin;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.kcp.api.Plugin;
import dev.kcp.api.config.Setting;
import dev.kcp.api.hook.Session;
import dev.kcp.api.job.Job;
import dev.kcp.api.search.Chunker;
import dev.kcp.api.search.Document;
import dev.kcp.api.search.IndexStore;
import dev.kcp.api.search.Provenance;
import dev.kcp.api.search.Retriever;
import dev.kcp.api.search.Team;
import dev.kcp.api.service.CommandCatalog;
import dev.kcp.api.service.Forgetter;
import dev.kcp.api.service.HealthCheck;
import dev.kcp.api.service.Repairer;
import dev.kcp.api.service.Service;
import dev.kcp.api.service.StatsSection;
import dev.kcp.api.store.SecretPattern;
import dev.kcp.api.text.Text;
import dev.kcp.api.tool.Reply;
import dev.kcp.api.tool.Tool;
import dev.kcp.runtime.base.Deadline;
import dev.kcp.runtime.base.Mappers;
import dev.kcp.runtime.base.Regexes;
import dev.kcp.runtime.plugin.job.JobThread;
import dev.kcp.runtime.plugin.tool.BoundTool;
import dev.kcp.runtime.search.SearchService;
import dev.kcp.runtime.search.TeamSearch;
import dev.kcp.runtime.search.chunk.Chunking;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A plugin that has started, with what it contributed and the faults it has had since. */
public final class RunningPlugin {
    /** How long a plugin has to start, to stop, or to check its health. */
    public static final Duration TIME_LIMIT = Duration.ofSeconds(5);

    private static final int MAX_LOGGED_FAULTS = 10;

    private final HostedContext context;
    private final ClassLoader loader;
    private final Plugin plugin;
    private final List<Setting<?>> settings;
    private final List<GuardedStage<?>> stages;
    private final List<Service<?>> services;
    private final List<String> instructions;
    private final Declarations declarations;
    private final AtomicLong faults = new AtomicLong();
    private volatile String lastFault = "";
    private @Nullable List<BoundTool<?>> tools;

    private RunningPlugin(HostedContext context, ClassLoader loader, Plugin plugin, boolean bundled) throws Exception {
        this.context = context;
        this.loader = loader;
        this.plugin = plugin;
        plugin.start(context);
        settings = List.copyOf(plugin.settings());
        instructions = List.copyOf(plugin.instructions());
        declarations = Declarations.of(
                context.id(), plugin, Optional.of(context.facilities().agentContext()), this::fault);
        services = List.copyOf(plugin.services());
        services.stream()
                .filter(service -> service.type().equals(SecretPattern.class))
                .forEach(service -> Regexes.checkMaskPattern(((SecretPattern) service.provider()).regex()));
        stages = plugin.stages().stream()
                .<GuardedStage<?>>map(
                        stage -> new GuardedStage<>(stage, context.id(), loader, context.clock(), this::fault))
                .toList();
        // A tool that is ill-formed fails the start. The bundled ones are known to be sound, and no hook needs them.
        tools = bundled ? null : bindTools();
        for (Job job : plugin.jobs()) {
            context.jobs()
                    .put(
                            job.name(),
                            new JobThread(
                                    job,
                                    loader,
                                    this::fault,
                                    context.facilities().activity()));
        }
    }

    /** Starts a plugin on this thread. */
    static RunningPlugin start(String id, boolean bundled, ClassLoader loader, Plugin plugin, HostServices facilities)
            throws Exception {
        return new RunningPlugin(
                new HostedContext(id, facilities, Mappers.create(), new ConcurrentHashMap<>()),
                loader,
                plugin,
                bundled);
    }

    List<String> secretPatterns() {
        return services(SecretPattern.class).stream().map(SecretPattern::regex).toList();
    }

    private List<BoundTool<?>> bindTools() {
        return plugin.tools().stream().<BoundTool<?>>map(tool -> bind(tool)).toList();
    }

    private <A extends Record> BoundTool<A> bind(Tool<A> tool) {
        return new BoundTool<>(
                tool,
                (arguments, caller) -> context.facilities()
                        .visibilities()
                        .of(caller)
                        .during(() ->
                                Guard.inContext(loader, () -> tool.handler().call(arguments, caller))),
                context.mapper(),
                this::fault);
    }

    public String id() {
        return context.id();
    }

    public Declarations declarations() {
        return declarations;
    }

    /** Its lines of the MCP instructions. */
    public List<String> instructions() {
        return instructions;
    }

    public List<Setting<?>> settings() {
        return settings;
    }

    public List<GuardedStage<?>> stages() {
        return stages;
    }

    public synchronized List<BoundTool<?>> tools() {
        if (tools == null) {
            tools = bindTools();
        }
        return tools;
    }

    public List<JobThread> jobs() {
        return context.jobs().values().stream()
                .sorted(Comparator.comparing(thread -> thread.job().name()))
                .toList();
    }

    public <T> List<T> services(Class<T> type) {
        return services.stream()
                .filter(service -> service.type().equals(type)
                        && service.isOffered(context.facilities().config()))
                .map(service -> type.cast(service.provider()))
                .toList();
    }

    public Optional<TeamSearch.Remote> team() {
        return services(Team.class).stream().findFirst().map(team -> new GuardedTeam(team, loader, this::fault));
    }

    /** The index that it offers in place of the built-in one. */
    public Optional<IndexStore> indexStore() {
        return services(IndexStore.class).stream()
                .findFirst()
                .map(store -> new GuardedIndexStore(store, loader, this::fault));
    }

    /** Its retrievers, each of which finds nothing if it fails or is late. */
    public List<SearchService.Retrieval> retrievers() {
        return services(Retriever.class).stream().map(this::guarded).toList();
    }

    private SearchService.Retrieval guarded(Retriever retriever) {
        return (query, byWords) -> {
            Future<List<IndexStore.Match>> running =
                    Guard.begin(loader, () -> List.copyOf(retriever.find(query, byWords)));
            return () -> {
                try {
                    return Guard.await(running, TIME_LIMIT);
                } catch (Guard.Failure e) {
                    fault("its retriever " + e.what());
                    return List.of();
                }
            };
        };
    }

    /** Its chunkers, each of which declines if it fails or is late. */
    public List<Function<Document, List<IndexStore.Passage>>> chunkers() {
        return services(Chunker.class).stream()
                .<Function<Document, List<IndexStore.Passage>>>map(chunker -> document -> attempt(
                                "chunker", TIME_LIMIT, () -> Chunking.checked(chunker.divide(document), document))
                        .orElse(List.of()))
                .toList();
    }

    /** The calls behind a document's text. Empty if the plugin failed to say. */
    public Optional<List<Provenance.Span>> provenance(Document document) {
        List<Provenance> providers = services(Provenance.class);
        return providers.isEmpty()
                ? Optional.of(List.of())
                : attempt(
                        "provenance",
                        TIME_LIMIT,
                        () -> providers.stream()
                                .flatMap(provider -> provider.of(document).stream())
                                .toList());
    }

    /** Its sections of {@code kcp stats} by name, each with its data as a JSON tree. */
    public Map<String, Reply> statsSections() {
        var sections = new LinkedHashMap<String, Reply>();
        for (StatsSection section : services(StatsSection.class)) {
            attempt("section of the stats", TIME_LIMIT, () -> {
                        Reply reply = section.report().call();
                        return new Reply(reply.text(), context.mapper().<JsonNode>valueToTree(reply.data()));
                    })
                    .ifPresent(reply -> sections.put(section.name(), reply));
        }
        return sections;
    }

    /** What the plugin calls a shell line, if it has a {@link CommandCatalog}. */
    public Optional<CommandCatalog.Entry> describe(Session session, String command) {
        return services(CommandCatalog.class).stream()
                .findFirst()
                .flatMap(catalog -> attempt(
                        "catalog of commands", TIME_LIMIT, () -> requireNonNull(catalog.describe(session, command))))
                .flatMap(entry -> entry);
    }

    /** How to write a filter, if the plugin's {@link CommandCatalog} says so. */
    Optional<String> filterAdvice() {
        return services(CommandCatalog.class).stream()
                .findFirst()
                .flatMap(catalog ->
                        attempt("catalog of commands", TIME_LIMIT, () -> Text.oneLine(catalog.filterAdvice(), 200)))
                .filter(advice -> !advice.isEmpty());
    }

    /** A failure here must not keep anything from being forgotten. */
    public void prepareToForget() {
        services(Forgetter.class)
                .forEach(forgetter -> attempt("forgetter", Duration.ofMinutes(1), () -> {
                    forgetter.prepare();
                    return true;
                }));
    }

    public void repair() {
        services(Repairer.class)
                .forEach(repairer -> attempt("repair", Duration.ofMinutes(1), () -> {
                    repairer.repair();
                    return true;
                }));
    }

    /** Returns what the user should know of copies that are left. */
    public List<String> finishForgetting() {
        return services(Forgetter.class).stream()
                .flatMap(forgetter ->
                        attempt("forgetter", Duration.ofMinutes(1), forgetter::finish).flatMap(left -> left).stream())
                .flatMap(String::lines)
                .toList();
    }

    private <T> Optional<T> attempt(String what, Duration limit, Callable<T> code) {
        try {
            return Optional.of(Guard.call(loader, limit, code));
        } catch (Guard.Failure e) {
            fault("its " + what + " " + e.what());
            return Optional.empty();
        }
    }

    public List<String> serviceNames() {
        return services.stream().map(service -> service.type().getSimpleName()).toList();
    }

    /** Runs the plugin's health checks. One that fails is itself a finding. */
    public List<HealthCheck.Fault> checkHealth(Path folder, Predicate<HealthCheck> wanted) {
        var found = new ArrayList<HealthCheck.Fault>();
        for (HealthCheck check : services(HealthCheck.class)) {
            try {
                found.addAll(Guard.call(
                        loader,
                        TIME_LIMIT,
                        () -> wanted.test(check) ? List.copyOf(check.check(folder)) : List.<HealthCheck.Fault>of()));
            } catch (Guard.Failure e) {
                found.add(new HealthCheck.Fault(
                        "its health check " + e.what(), "Update the plugin, or run: kcp plugins disable " + id()));
            }
        }
        return found;
    }

    /** Such as "2 faults; the last: stage x threw ...", or empty. */
    public String faultSummary() {
        return faults.get() == 0 ? "" : Text.count(faults.get(), "fault") + "; the last: " + lastFault;
    }

    void stop() {
        Deadline deadline = Deadline.in(TIME_LIMIT);
        jobs().forEach(job -> job.stop(deadline));
        try {
            Guard.call(loader, TIME_LIMIT, () -> {
                plugin.stop();
                return true;
            });
        } catch (Guard.Failure e) {
            fault("its stop " + e.what());
        }
    }

    private void fault(String what) {
        lastFault = Text.oneLine(what, 300);
        if (faults.incrementAndGet() <= MAX_LOGGED_FAULTS) {
            context.facilities().faults().add("plugin " + id() + ": " + what);
        }
    }
}
