package dev.kcp.plugins.knowledgesync;

import dev.kcp.api.Plugin;
import dev.kcp.api.PluginContext;
import dev.kcp.api.config.Setting;
import dev.kcp.api.hook.Outcome;
import dev.kcp.api.hook.PostToolUse;
import dev.kcp.api.hook.Stage;
import dev.kcp.api.job.Job;
import dev.kcp.api.search.Provenance;
import dev.kcp.api.service.Forgetter;
import dev.kcp.api.service.HealthCheck;
import dev.kcp.api.service.Repairer;
import dev.kcp.api.service.Service;
import dev.kcp.api.service.SourceRegistry;
import dev.kcp.api.store.Database;
import dev.kcp.api.tool.Tool;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** Keeps registered folders in the collection {@code knowledge}. */
public final class KnowledgeSyncPlugin implements Plugin {
    private static final String FOLLOW = "follow-folders";

    private PluginContext context;
    private Database database;
    private Sources sources;
    private Keeper keeper;
    private Registrar registrar;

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
        sources = new Sources(context.storage(), database);
        keeper = new Keeper(context, sources, new Catalog(context.index(), database));
        registrar = new Registrar(context, sources, keeper);
    }

    @Override
    public List<Setting<?>> settings() {
        return List.of(Keeper.ENABLED, Keeper.STALE_MINUTES);
    }

    @Override
    public List<Stage<?>> stages() {
        return List.of(new Stage<>("follow-edit", PostToolUse.class, 500, this::noteEdit)
                .onlyFor("Edit", "MultiEdit", "Write", "NotebookEdit"));
    }

    @Override
    public List<Job> jobs() {
        return List.of(
                new Job(FOLLOW, Duration.ofSeconds(5), false, progress -> keeper.catchUp(false, progress)),
                new Job("freshen-folders", Duration.ofDays(1), true, progress -> keeper.catchUp(true, progress)));
    }

    @Override
    public List<Tool<?>> tools() {
        var search = new SearchTool(context, sources, keeper);
        return Stream.concat(
                        new SourceTools(context, sources, keeper, registrar).tools().stream(),
                        Stream.<Tool<?>>of(search.tool(), new LinksTool(context, sources, search, database).tool()))
                .toList();
    }

    @Override
    public List<Service<?>> services() {
        return List.of(
                new Service<SourceRegistry>(SourceRegistry.class, registrar),
                new Service<Forgetter>(Forgetter.class, new FolderForgetter(context.storage(), sources, keeper)),
                new Service<Provenance>(Provenance.class, new Exports(context.storage(), database)),
                new Service<Repairer>(Repairer.class, keeper::startOver),
                new Service<HealthCheck>(HealthCheck.class, _ -> keeper.faults()));
    }

    @Override
    public void stop() {
        if (keeper != null) {
            keeper.close();
        }
    }

    private Outcome noteEdit(PostToolUse event) {
        event.call()
                .text("file_path")
                .or(() -> event.call().text("notebook_path"))
                .ifPresent(file -> {
                    if (keeper.noteEdit(event.session().folder(), file)) {
                        context.wake(FOLLOW);
                    }
                });
        return Outcome.none();
    }
}
