package dev.kcp.runtime.server.daemon;

import dev.kcp.api.search.Document;
import dev.kcp.api.search.IndexStore;
import dev.kcp.api.store.StorageException;
import dev.kcp.api.tool.Tool;
import dev.kcp.runtime.base.App;
import dev.kcp.runtime.base.FaultLog;
import dev.kcp.runtime.base.Home;
import dev.kcp.runtime.base.Invocation;
import dev.kcp.runtime.base.Mappers;
import dev.kcp.runtime.base.config.ConfigFile;
import dev.kcp.runtime.pipeline.CommandOutput;
import dev.kcp.runtime.pipeline.Hooks;
import dev.kcp.runtime.pipeline.OriginalTitles;
import dev.kcp.runtime.pipeline.OutputCutter;
import dev.kcp.runtime.pipeline.OwnOutput;
import dev.kcp.runtime.pipeline.Pipelines;
import dev.kcp.runtime.pipeline.RecentCalls;
import dev.kcp.runtime.pipeline.replay.Replay;
import dev.kcp.runtime.pipeline.savings.Meter;
import dev.kcp.runtime.plugin.Agents;
import dev.kcp.runtime.plugin.DaemonEnvironment;
import dev.kcp.runtime.plugin.Declarations;
import dev.kcp.runtime.plugin.HostServices;
import dev.kcp.runtime.plugin.HostedAgentContext;
import dev.kcp.runtime.plugin.PluginHost;
import dev.kcp.runtime.plugin.Plugins;
import dev.kcp.runtime.plugin.ToolRegistry;
import dev.kcp.runtime.plugin.tool.BoundTool;
import dev.kcp.runtime.search.DocumentWriter;
import dev.kcp.runtime.search.Fusion;
import dev.kcp.runtime.search.Indexer;
import dev.kcp.runtime.search.SearchService;
import dev.kcp.runtime.search.TeamSearch;
import dev.kcp.runtime.search.chunk.Chunking;
import dev.kcp.runtime.search.keyword.KeywordIndex;
import dev.kcp.runtime.server.author.PluginFolder;
import dev.kcp.runtime.server.cli.BackupCommand;
import dev.kcp.runtime.server.cli.Cli;
import dev.kcp.runtime.server.cli.CompletionCommand;
import dev.kcp.runtime.server.cli.ConfigCommand;
import dev.kcp.runtime.server.cli.DaemonStatusCommand;
import dev.kcp.runtime.server.cli.DoctorCommand;
import dev.kcp.runtime.server.cli.FilterCommand;
import dev.kcp.runtime.server.cli.ForgetCommand;
import dev.kcp.runtime.server.cli.HookCommand;
import dev.kcp.runtime.server.cli.McpCommand;
import dev.kcp.runtime.server.cli.PipelineCommand;
import dev.kcp.runtime.server.cli.PluginsCommand;
import dev.kcp.runtime.server.cli.RelinkCommand;
import dev.kcp.runtime.server.cli.ReplayCommand;
import dev.kcp.runtime.server.cli.StatsCommand;
import dev.kcp.runtime.server.doctor.Doctor;
import dev.kcp.runtime.server.doctor.HookCheck;
import dev.kcp.runtime.server.http.HttpListeners;
import dev.kcp.runtime.server.http.Router;
import dev.kcp.runtime.server.maintenance.BackgroundJobs;
import dev.kcp.runtime.server.maintenance.ForgetService;
import dev.kcp.runtime.server.maintenance.Maintenance;
import dev.kcp.runtime.server.mcp.McpCatalog;
import dev.kcp.runtime.server.mcp.McpEndpoint;
import dev.kcp.runtime.server.status.ConfigCheck;
import dev.kcp.runtime.server.status.LiveMonitor;
import dev.kcp.runtime.server.tool.SearchTool;
import dev.kcp.runtime.server.tool.ShowTool;
import dev.kcp.runtime.store.CaptureStore;
import dev.kcp.runtime.store.StoragePolicy;
import dev.kcp.runtime.store.Stores;
import dev.kcp.runtime.store.mask.Masking;
import dev.kcp.runtime.store.mask.SecretPatterns;
import dev.kcp.runtime.store.project.Checkouts;
import dev.kcp.runtime.store.visibility.Visibilities;
import java.io.IOException;
import java.net.URI;
import java.time.InstantSource;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.stream.Stream;

/** The composition root: it builds the runtime's parts for one home, and hands each what it needs. Nothing else knows it but the daemon. */
final class Platform implements AutoCloseable {
    final ConfigFile config;
    final Maintenance maintenance;
    final Hooks hooks;
    final McpCatalog mcpCatalog;
    final HttpListeners http;

    private final App app;
    private final Home home;
    private final FaultLog faults;
    private final PluginHost host;
    private final InstantSource clock;
    private final SecretPatterns patterns;
    private final Stores stores;
    private final Agents agents = new Agents(this::plugins, this::declarations);
    private final Checkouts projects;
    private final StoragePolicy policy;
    private final Visibilities visibilities;
    private final KeywordIndex keywords;
    private final SearchService search;
    private final TeamSearch teamSearch;
    private final BackgroundJobs jobs;
    private final ForgetService forgetting;
    private final Meter meter;
    private final Pipelines pipelines;
    private final ToolRegistry tools;
    private final OutputCutter cutter;
    private final ConfigCheck configCheck;
    private final LiveMonitor monitor;

    /**
     * Nothing runs until {@link #start}.
     *
     * @param starter the client that started the daemon
     * @param threads for HTTP requests
     * @param activity called while a background job makes progress
     */
    Platform(Invocation starter, App app, InstantSource clock, Executor threads, Runnable activity) {
        this.app = app;
        this.clock = clock;
        home = starter.home();
        config = new ConfigFile(home.config());

        patterns = new SecretPatterns(home.data().resolve("patterns.json"), config::current);
        faults = new FaultLog(home, clock, this::maskForLog);
        stores = new Stores(home.data(), clock, faults::add, patterns);
        projects = new Checkouts(stores, starter.userHome(), agents::worktreeFolders);
        policy = new StoragePolicy(stores.forgotten(), config::current, projects, starter.userHome());
        visibilities = new Visibilities(
                projects,
                stores.masking()::text,
                document -> Stream.concat(
                                OriginalTitles.provenance(document).stream(),
                                plugins().provenance(document))
                        .toList(),
                this::lacksProvenance,
                agents::permissions);

        keywords = new KeywordIndex(
                stores.indexFile(),
                word -> !stores.forgotten().rules().scrub(word).equals(word),
                stores::document,
                clock);
        var chunking = new Chunking(() -> plugins().chunkers());
        var indexer = new Indexer(stores, keywords, this::indexStore, chunking);
        jobs = new BackgroundJobs(indexer, this::plugins, faults::add, activity);
        search = new SearchService(
                stores,
                this::indexStore,
                chunking,
                () -> plugins().retrievers(),
                () -> plugins().rerankers(),
                () -> Fusion.of(config),
                jobs::freshen,
                clock);
        teamSearch = new TeamSearch(() -> plugins().team(), config);
        tools = new ToolRegistry(this::ownTools, this::plugins);

        mcpCatalog = new McpCatalog(tools, this::plugins, agents, config);
        meter = new Meter(stores, policy, clock, this::plugins, agents, mcpCatalog::standingText);
        pipelines = new Pipelines(stores.usage(), this::plugins, config::current);
        cutter = new OutputCutter(
                stores.originals(),
                policy,
                agents,
                new OwnOutput(tools::hasCommand, stores.originals()::isCutOrFolded),
                new RecentCalls(),
                faults,
                clock);
        configCheck = new ConfigCheck(config, this::plugins, pipelines);
        monitor = new LiveMonitor(stores, meter, this::plugins, pipelines, jobs, caller -> doctor().examine(caller));
        var environment = new DaemonEnvironment(starter, this::declarations);
        host = new PluginHost(
                app.bundledPlugins(),
                new HostServices(
                        home,
                        config,
                        clock,
                        stores,
                        policy,
                        projects,
                        visibilities,
                        patterns,
                        new CaptureStore(stores.originals(), policy, projects::remember, jobs::wake),
                        new DocumentWriter(stores, policy, projects, jobs, chunking, this::indexStore),
                        search,
                        new CommandOutput(pipelines, cutter),
                        configCheck::settings,
                        faults,
                        this::plugins,
                        agents,
                        new HostedAgentContext(home, app, config, projects, faults),
                        environment,
                        monitor,
                        this::visit,
                        activity));

        forgetting = new ForgetService(home, stores, indexer, this::plugins, this::declarations, faults::add);
        maintenance = new Maintenance(config, host, stores, forgetting, meter, jobs, clock);
        hooks = new Hooks(config, host, pipelines, cutter, meter, faults);
        http = new HttpListeners(
                home, config, clock, faults, new Router(app, maintenance, host, tools, hooks, environment), threads);
    }

    void start() {
        Thread.ofPlatform().name("open-archive").daemon().start(stores::openArchive);
        maintenance.poll();
        jobs.start();
    }

    /** A new MCP server. Loading the SDK takes longer than the rest of the daemon's start. */
    McpEndpoint mcpEndpoint() {
        return new McpEndpoint(app, meter, maintenance, mcpCatalog, cutter);
    }

    /** A new command line. */
    Cli cli() {
        return new Cli(app, maintenance, configCheck, host, tools, agents, visibilities)
                .add("doctor", console -> new DoctorCommand(doctor(), console))
                .add("forget", console -> new ForgetCommand(home, clock, stores, projects, search, forgetting, console))
                .add("backup", console -> new BackupCommand(home, clock, stores, maintenance, host, agents, console))
                .add("relink", console -> new RelinkCommand(projects, search, console))
                .add("filter", console -> new FilterCommand(cutter, host, pipelines, console))
                .add("stats", console -> new StatsCommand(stores, host, meter, console))
                .add(
                        "replay",
                        console -> new ReplayCommand(
                                new Replay(pipelines, cutter, this::plugins, mcpCatalog::standingText), console))
                .add(
                        "plugins",
                        console -> new PluginsCommand(
                                app,
                                home,
                                config,
                                host,
                                maintenance,
                                configCheck,
                                new PluginFolder(home, config, host, maintenance),
                                console))
                .add("pipeline", console -> new PipelineCommand(stores, monitor, console))
                .add("config", console -> new ConfigCommand(config, maintenance, configCheck, console))
                .add("completion", CompletionCommand::new)
                .add("hook", console -> new HookCommand(cutter, pipelines, console))
                .add("mcp", _ -> new McpCommand())
                .add(Cli.STATUS, console -> new DaemonStatusCommand(app, home, jobs, console));
    }

    /** A line may be logged while a database is being opened or set aside, so this touches none. */
    String maskForLog(String line) {
        return new Masking(patterns, stores.forgotten()::withoutArchive, stores.verbatimColumns()).text(line);
    }

    @Override
    public void close() {
        // The plugins name the commands, so they stop after the figures are saved.
        try (stores;
                host) {
            maintenance.finish();
        } catch (StorageException | IOException e) {
            faults.add("the last figures, or a snapshot, could not be saved: " + e.getMessage());
        }
    }

    private Doctor doctor() {
        return new Doctor(
                app,
                home,
                config,
                stores,
                faults,
                host,
                configCheck,
                new HookCheck(config, host, pipelines, cutter, stores.usage()));
    }

    private List<BoundTool<?>> ownTools() {
        return List.of(
                bind(new ShowTool(stores, teamSearch, () -> plugins().hitReaders(), config).tool()),
                bind(new SearchTool(
                                search,
                                teamSearch,
                                policy,
                                projects,
                                this::declarations,
                                () -> plugins().hitReaders(),
                                config,
                                clock)
                        .tool()));
    }

    private <A extends Record> BoundTool<A> bind(Tool<A> tool) {
        return new BoundTool<>(
                tool,
                (arguments, caller) ->
                        visibilities.of(caller).during(() -> tool.handler().call(arguments, caller)),
                Mappers.SHARED,
                faults::add);
    }

    // The parts that the host needs are built before it, so they reach it and the listeners through these.

    private Plugins plugins() {
        return host.current();
    }

    private List<Declarations> declarations() {
        return host.declarations();
    }

    private boolean lacksProvenance(Document document) {
        return host.lacksProvenance(document);
    }

    private IndexStore indexStore() {
        return plugins().indexStore().orElse(keywords);
    }

    private URI visit(String site) {
        return http.visit(site);
    }
}
