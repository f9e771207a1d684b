package dev.kcp.runtime.server;

import dev.kcp.api.config.Setting;
import dev.kcp.api.hook.Session;
import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.job.Job;
import dev.kcp.api.search.IndexStore;
import dev.kcp.api.store.StorageException;
import dev.kcp.api.tool.Tool;
import dev.kcp.runtime.base.App;
import dev.kcp.runtime.base.Deadline;
import dev.kcp.runtime.base.FaultLog;
import dev.kcp.runtime.base.Home;
import dev.kcp.runtime.base.Mappers;
import dev.kcp.runtime.base.config.ConfigFile;
import dev.kcp.runtime.base.config.ConfigText;
import dev.kcp.runtime.base.config.RuntimeSettings;
import dev.kcp.runtime.pipeline.Hooks;
import dev.kcp.runtime.pipeline.OriginalTitles;
import dev.kcp.runtime.pipeline.OutputCutter;
import dev.kcp.runtime.pipeline.Pipeline;
import dev.kcp.runtime.pipeline.Pipelines;
import dev.kcp.runtime.pipeline.RecentCalls;
import dev.kcp.runtime.pipeline.savings.Meter;
import dev.kcp.runtime.plugin.HostServices;
import dev.kcp.runtime.plugin.PluginHost;
import dev.kcp.runtime.plugin.Plugins;
import dev.kcp.runtime.plugin.job.JobThread;
import dev.kcp.runtime.plugin.tool.BoundTool;
import dev.kcp.runtime.search.DocumentWriter;
import dev.kcp.runtime.search.Fusion;
import dev.kcp.runtime.search.Indexer;
import dev.kcp.runtime.search.SearchService;
import dev.kcp.runtime.search.TeamSearch;
import dev.kcp.runtime.search.chunk.Chunking;
import dev.kcp.runtime.search.keyword.KeywordIndex;
import dev.kcp.runtime.server.tool.SearchTool;
import dev.kcp.runtime.server.tool.ShowTool;
import dev.kcp.runtime.store.CaptureStore;
import dev.kcp.runtime.store.Masking;
import dev.kcp.runtime.store.Retention;
import dev.kcp.runtime.store.SecretPatterns;
import dev.kcp.runtime.store.SnapshotSchedule;
import dev.kcp.runtime.store.StoragePolicy;
import dev.kcp.runtime.store.Stores;
import dev.kcp.runtime.store.large.RawOutput;
import dev.kcp.runtime.store.project.Checkouts;
import dev.kcp.runtime.store.visibility.Visibilities;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Stream;

/** The runtime's parts, put together for one home. */
public final class Platform implements AutoCloseable {
    /** How long a search waits for new text to reach the index. */
    private static final Duration FRESHEN = Duration.ofSeconds(1);

    private final Home home;
    private final App app;
    private final ConfigFile config;
    private final FaultLog faults;
    private final SecretPatterns patterns;
    private final Stores stores;
    private final InstantSource clock;
    private final Checkouts projects;
    private final Visibilities visibilities;
    private final KeywordIndex keywords;
    private final SearchService library;
    private final TeamSearch teammates;
    private final Forgetting forgetting;
    private final Repairs repairs;
    private final PluginHost host;
    private final Pipelines pipelines;
    private final Hooks hooks;
    private final ShowTool show;
    private final SearchTool search;
    private final JobThread indexing;
    private final JobThread upkeep;
    private final JobThread unfinished;
    private final JobThread counting;
    private final JobThread snapshots;
    private final SnapshotSchedule schedule;
    private final Meter meter;
    private List<BoundTool<?>> ownTools = List.of();
    private final CompletableFuture<Function<String, URI>> visits = new CompletableFuture<>();

    /** Takes what to call while a background job makes progress. Nothing runs until {@link #start}. */
    public Platform(Home home, Path userHome, App app, InstantSource clock, Runnable activity) {
        this.clock = clock;
        this.home = home;
        this.app = app;
        config = new ConfigFile(home.config());
        patterns = new SecretPatterns(home.data().resolve("patterns.json"), config::current);
        faults = new FaultLog(home, clock, this::maskForLog);
        stores = new Stores(home.data(), clock, faults::add, patterns);
        projects = new Checkouts(stores, userHome);
        var admission = new StoragePolicy(stores.forgotten(), config::current, projects, userHome);
        visibilities = new Visibilities(
                projects,
                stores.masking()::text,
                document -> Stream.concat(
                                OriginalTitles.provenance(document).stream(),
                                plugins().provenance(document))
                        .toList());
        keywords = new KeywordIndex(
                stores.indexFile(),
                word -> !stores.forgotten().rules().scrub(word).equals(word),
                stores::document);
        var chunking = new Chunking(() -> plugins().running().stream()
                .flatMap(plugin -> plugin.chunkers().stream())
                .toList());
        var indexer = new Indexer(stores, keywords, this::indexStore, chunking);
        forgetting = new Forgetting(home, stores, indexer, this::plugins, faults::add);
        repairs = new Repairs(stores, forgetting);
        unfinished = job(
                new Job("forget", Duration.ofMinutes(1), false, progress -> {
                    // The plugins have a part in it.
                    if (!stores.forgotten().pending().isEmpty()) {
                        refresh();
                        forgetting.finish(progress);
                    }
                }),
                activity);
        var retention = new Retention(stores, config::current, clock);
        indexing = job(new Job("index", Duration.ofSeconds(2), true, indexer), activity);
        upkeep = job(
                new Job("upkeep", Duration.ofSeconds(1), false, progress -> {
                    try {
                        repairs.runIfDue(this::started);
                        stores.verbatimColumns().sync();
                        forgetting.catchUp();
                        stores.ledger().flush();
                    } finally {
                        retention.run(progress);
                    }
                }),
                activity);

        schedule = new SnapshotSchedule(stores, config::current, clock);
        snapshots = job(new Job("snapshot", Duration.ofSeconds(3), false, schedule), activity);
        meter = new Meter(stores, admission, clock, this::plugins);
        counting = job(new Job("count-tokens", Duration.ofSeconds(1), false, meter::flushIfDue), activity);
        library = new SearchService(
                stores,
                this::indexStore,
                () -> plugins().running().stream()
                        .flatMap(plugin -> plugin.retrievers().stream())
                        .toList(),
                () -> Fusion.of(config),
                this::freshen);
        host = new PluginHost(
                app.bundledPlugins(),
                new HostServices(
                        home,
                        config,
                        clock,
                        stores,
                        admission,
                        projects,
                        visibilities,
                        patterns,
                        new CaptureStore(stores.originals(), admission, projects::remember, indexing),
                        new DocumentWriter(
                                stores, admission, projects, indexing, chunking, this::indexStore, this::freshen),
                        library,
                        this::shorten,
                        this::preview,
                        this::settings,
                        faults,
                        this::plugins,
                        new LiveMonitor(this),
                        site -> visits.join().apply(site),
                        activity));
        pipelines = new Pipelines(stores.ledger());
        hooks = new Hooks(
                home,
                app,
                config,
                host,
                pipelines,
                new OutputCutter(stores.originals(), admission, new RecentCalls(), faults, clock),
                meter,
                faults);
        teammates = new TeamSearch(
                () -> plugins().running().stream()
                        .flatMap(plugin -> plugin.team().stream())
                        .findFirst(),
                config);
        show = new ShowTool(stores, teammates, config);
        search = new SearchTool(library, teammates, admission, projects, config, clock);
    }

    public void start() {
        Thread.ofPlatform().name("open-archive").daemon().start(stores::openArchive);
        config.refresh();
        host.look();
        indexing.start();
        upkeep.start();
        unfinished.start();
        counting.start();
        snapshots.start();
    }

    /** Applies any change to the config, the jars or the databases, and waits for that. */
    public void refresh() {
        Plugins running = started();
        try {
            repairs.runIfDue(() -> running);
        } catch (IOException | StorageException _) {
            // The upkeep job tries again, and reports it.
        }
    }

    /** Has all that waits in memory written to the databases. */
    public void save() {
        freshen();
        stores.ledger().flush();
        meter.flush();
    }

    /** Begins to apply any such change, and does not wait. */
    public void look() {
        config.refresh();
        host.look();
    }

    /** Stops these jars and starts them again. */
    public void reload(Set<Path> jars) {
        host.reload(jars);
    }

    /** Takes what stands behind {@link dev.kcp.api.PluginContext#visit}, which waits for it. */
    public void visitsAt(Function<String, URI> front) {
        visits.complete(front);
    }

    public Plugins plugins() {
        return host.current();
    }

    public Pipeline pipeline() {
        return pipelines.of(plugins(), config.current());
    }

    /** The runtime's tools and then the plugins'. Of two with one name, the first counts. */
    public List<BoundTool<?>> tools() {
        return Stream.concat(
                        ownTools().stream(), plugins().running().stream().flatMap(plugin -> plugin.tools().stream()))
                .toList();
    }

    public List<JobThread> jobs() {
        return Stream.concat(
                        plugins().running().stream().flatMap(plugin -> plugin.jobs().stream()),
                        Stream.of(indexing, upkeep, unfinished, counting, snapshots))
                .toList();
    }

    public List<Setting<?>> settings() {
        return Stream.concat(
                        RuntimeSettings.ALL.stream(),
                        plugins().running().stream().flatMap(plugin -> plugin.settings().stream()))
                .toList();
    }

    /** One line for each mistake in {@code config.yaml}. */
    public List<String> configMistakes() {
        ConfigText text = config.current();
        var mistakes = new ArrayList<>(text.mistakes(settings(), plugins().allRunning()));
        for (ConfigText.Entry entry : text.entries().values()) {
            RuntimeSettings.ALL.stream()
                    .filter(setting -> setting.key().equals(entry.key()) && text.isSet(setting))
                    .flatMap(setting -> unknownNameIn(setting, entry.values()).stream())
                    .forEach(cause -> mistakes.add(new ConfigText.Mistake(entry.line(), cause)));
        }
        return mistakes.stream().map(config::describe).toList();
    }

    /** Why these values would not do for a setting that names plugins or stages. */
    public Optional<String> unknownNameIn(Setting<?> setting, List<String> values) {
        if (setting.equals(RuntimeSettings.DISABLED_PLUGINS)) {
            return values.stream().flatMap(id -> plugins().slipIn(id).stream()).findFirst();
        }
        // The stages of a plugin that is not running cannot be known.
        return plugins().allRunning() ? pipeline().mistakeIn(setting, values) : Optional.empty();
    }

    /** A line may be logged while a database is being opened or set aside, so this touches none. */
    public String maskForLog(String line) {
        return new Masking(patterns, stores.forgotten()::withoutArchive, stores.verbatimColumns()).text(line);
    }

    public Home home() {
        return home;
    }

    public App app() {
        return app;
    }

    public ConfigFile config() {
        return config;
    }

    public FaultLog faults() {
        return faults;
    }

    public Stores stores() {
        return stores;
    }

    public SearchService library() {
        return library;
    }

    public TeamSearch teammates() {
        return teammates;
    }

    public Checkouts projects() {
        return projects;
    }

    public Visibilities visibilities() {
        return visibilities;
    }

    public Forgetting forgetting() {
        return forgetting;
    }

    public InstantSource clock() {
        return clock;
    }

    public Meter meter() {
        return meter;
    }

    public Hooks hooks() {
        return hooks;
    }

    public ShowTool show() {
        return show;
    }

    @Override
    public void close() {
        Deadline deadline = Deadline.in(Duration.ofSeconds(5));
        indexing.stop(deadline);
        upkeep.stop(deadline);
        unfinished.stop(deadline);
        counting.stop(deadline);
        snapshots.stop(deadline);
        // The plugins name the commands, so they stop after the figures are saved.
        try (stores;
                host) {
            stores.ledger().flush();
            meter.flush();
            schedule.finish();
        } catch (StorageException | IOException e) {
            faults.add("the last figures, or a snapshot, could not be saved: " + e.getMessage());
        }
    }

    private String shorten(Session session, String command, String output, int exitCode) {
        return hooks.shaper()
                .shapeEarly(
                        pipeline(),
                        session,
                        new ToolCall("", "Bash", Map.of("command", command)),
                        RawOutput.of(output),
                        exitCode,
                        Deadline.NEVER)
                .map(OutputCutter.Cut::text)
                .orElse(output);
    }

    private String preview(Session session, String command, String output, int exitCode) {
        return hooks.shaper()
                .preview(pipeline(), session, new ToolCall("", "Bash", Map.of("command", command)), output, exitCode);
    }

    private Plugins started() {
        config.refresh();
        host.refresh();
        return plugins();
    }

    /** Made at first use, since that sets up Jackson, for which the plugins' start need not wait. */
    private synchronized List<BoundTool<?>> ownTools() {
        if (ownTools.isEmpty()) {
            ownTools = List.of(bind(show.tool()), bind(search.tool()));
        }
        return ownTools;
    }

    private IndexStore indexStore() {
        return plugins().running().stream()
                .flatMap(plugin -> plugin.indexStore().stream())
                .findFirst()
                .orElse(keywords);
    }

    /** The plugins' jobs come first in the list, so the indexer gets what they put. One in a long run is not waited for. */
    private void freshen() {
        Deadline forFeeds = Deadline.in(FRESHEN);
        for (JobThread thread : jobs()) {
            if (thread.job().feedsSearch() && !thread.hasRunFor(FRESHEN)) {
                thread.runAndWait(thread.equals(indexing) ? Deadline.in(FRESHEN) : forFeeds);
            }
        }
    }

    private JobThread job(Job job, Runnable activity) {
        return new JobThread(job, Platform.class.getClassLoader(), faults::add, activity);
    }

    private <A extends Record> BoundTool<A> bind(Tool<A> tool) {
        return new BoundTool<>(
                tool,
                (arguments, caller) ->
                        visibilities.of(caller).during(() -> tool.handler().call(arguments, caller)),
                Mappers.SHARED,
                faults::add);
    }
}
