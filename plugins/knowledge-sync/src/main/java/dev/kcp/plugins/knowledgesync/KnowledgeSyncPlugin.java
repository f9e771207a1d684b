package dev.kcp.plugins.knowledgesync;

import dev.kcp.api.Plugin;
import dev.kcp.api.PluginContext;
import dev.kcp.api.config.Setting;
import dev.kcp.api.hook.Outcome;
import dev.kcp.api.hook.PostToolUse;
import dev.kcp.api.hook.Stage;
import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.job.Job;
import dev.kcp.api.search.OwnedCollection;
import dev.kcp.api.search.Provenance;
import dev.kcp.api.service.Forgetter;
import dev.kcp.api.service.HealthCheck;
import dev.kcp.api.service.Repairer;
import dev.kcp.api.service.Service;
import dev.kcp.api.service.SourceRegistry;
import dev.kcp.api.store.Database;
import dev.kcp.api.tool.CommandHelp;
import dev.kcp.api.tool.Tool;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** Keeps registered folders in the collection {@code knowledge}. */
public final class KnowledgeSyncPlugin implements Plugin {
    private static final String SYNC_JOB = "follow-folders";

    private PluginContext context;
    private Database database;
    private SourceTable sources;
    private SyncScheduler scheduler;
    private SourceRegistrar registrar;

    /** Called by the service loader. */
    public KnowledgeSyncPlugin() {}

    @Override
    public void start(PluginContext pluginContext) {
        context = pluginContext;
        database = context.storage()
                .database("sources", KnowledgeSyncPlugin.class, "tables-1.sql", "tables-2.sql", "tables-3.sql");
        context.storage()
                .markNotUserText(
                        "knowledge_sync_sources",
                        "label",
                        "project",
                        "link",
                        "glob",
                        "enrichments",
                        "guard",
                        "identity",
                        "git_variables");
        context.storage().markNotUserText("knowledge_sync_files", "digest");
        context.storage().markNotUserText("knowledge_sync_quotes", "origin");
        context.storage().markNotUserText("knowledge_sync_quoted", "id");
        context.storage().markNotUserText("knowledge_sync_origins", "id", "session_id");
        sources = new SourceTable(context.storage(), database);
        scheduler = new SyncScheduler(context, sources, new FileCatalog(context.index(), database));
        registrar = new SourceRegistrar(context, sources, scheduler);
    }

    @Override
    public List<Setting<?>> settings() {
        return List.of(SyncScheduler.ENABLED, SyncScheduler.STALE_MINUTES);
    }

    @Override
    public List<Stage<?>> stages() {
        return List.of(
                new Stage<>("follow-edit", PostToolUse.class, 500, this::noteEdit).onlyForKinds(ToolCall.Kind.EDIT));
    }

    @Override
    public List<Job> jobs() {
        return List.of(
                new Job(SYNC_JOB, Duration.ofSeconds(5), false, progress -> scheduler.catchUp(false, progress)),
                new Job("freshen-folders", Duration.ofDays(1), true, progress -> scheduler.catchUp(true, progress)));
    }

    @Override
    public List<OwnedCollection> collections() {
        return List.of(new OwnedCollection(ContentReader.COLLECTION, true));
    }

    @Override
    public List<CommandHelp> help() {
        return List.of(CommandHelp.of(
                "knowledge",
                CommandHelp.Section.STORE,
                "Keeps folders and Obsidian vaults searchable.",
                "kcp knowledge add ~/notes --label notes",
                "kcp knowledge search release checklist",
                "kcp knowledge status"));
    }

    @Override
    public List<Tool<?>> tools() {
        var search = new SearchTool(context, sources, scheduler);
        return Stream.concat(
                        new SourceTools(context, sources, scheduler, registrar).tools().stream(),
                        Stream.<Tool<?>>of(search.tool(), new LinksTool(context, sources, search, database).tool()))
                .toList();
    }

    @Override
    public List<Service<?>> services() {
        return List.of(
                new Service<SourceRegistry>(SourceRegistry.class, registrar),
                new Service<Forgetter>(Forgetter.class, new FolderForgetter(context.storage(), sources, scheduler)),
                new Service<Provenance>(Provenance.class, new ExportTable(context.storage(), database)),
                new Service<Repairer>(Repairer.class, scheduler::rereadAll),
                new Service<HealthCheck>(HealthCheck.class, _ -> scheduler.faults()));
    }

    @Override
    public void stop() {
        if (scheduler != null) {
            scheduler.close();
        }
    }

    private Outcome noteEdit(PostToolUse event) {
        String file = event.call().subject();
        if (!file.isEmpty() && scheduler.noteEdit(event.session().folder(), file)) {
            context.wake(SYNC_JOB);
        }
        return Outcome.none();
    }
}
