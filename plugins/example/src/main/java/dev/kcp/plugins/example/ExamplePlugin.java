package dev.kcp.plugins.example;

import dev.kcp.api.Plugin;
import dev.kcp.api.PluginContext;
import dev.kcp.api.agent.Agent;
import dev.kcp.api.agent.AgentContext;
import dev.kcp.api.config.Setting;
import dev.kcp.api.hook.Stage;
import dev.kcp.api.job.Job;
import dev.kcp.api.search.Chunker;
import dev.kcp.api.search.Embedder;
import dev.kcp.api.search.IndexStore;
import dev.kcp.api.search.OwnedCollection;
import dev.kcp.api.search.Reranker;
import dev.kcp.api.search.Retriever;
import dev.kcp.api.search.Team;
import dev.kcp.api.service.CommandCatalog;
import dev.kcp.api.service.Forgetter;
import dev.kcp.api.service.HealthCheck;
import dev.kcp.api.service.Service;
import dev.kcp.api.service.StatsSection;
import dev.kcp.api.tool.CommandHelp;
import dev.kcp.api.tool.Tool;
import dev.kcp.api.transcript.TranscriptReader;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** Names what the plugin contributes. Whatever would take the place of a bundled part is off until a setting asks for it. */
public final class ExamplePlugin implements Plugin {
    static final Setting<Boolean> OWN_STORE = Setting.flag("example.store", false, "Hold the index in memory");
    static final Setting<Boolean> OWN_EMBEDDER =
            Setting.flag("example.embedder", false, "Embed texts by their spelling");
    static final Setting<Boolean> OWN_CATALOG =
            Setting.flag("example.catalog", false, "Count savings by program alone");

    private PluginContext context;
    private Notes notes;
    private Reminder reminder;

    /** Called by the service loader. */
    public ExamplePlugin() {}

    @Override
    public void start(PluginContext pluginContext) {
        context = pluginContext;
        notes = Notes.open(context);
        reminder = new Reminder();
    }

    @Override
    public List<Setting<?>> settings() {
        return List.of(LastLines.LINES, SharedFolder.PATH, OWN_STORE, OWN_EMBEDDER, OWN_CATALOG);
    }

    @Override
    public List<Stage<?>> stages() {
        return List.of(Heartbeats.stage(), new LastLines(context.config()).stage(), reminder.stage());
    }

    @Override
    public List<OwnedCollection> collections() {
        return List.of(new OwnedCollection(Note.COLLECTION, false));
    }

    @Override
    public List<CommandHelp> help() {
        return List.of(CommandHelp.of(
                "example",
                CommandHelp.Section.STORE,
                "Keeps notes, to show how a plugin is written.",
                "kcp example note The staging database is read-only"));
    }

    @Override
    public List<Tool<?>> tools() {
        return List.of(new NoteTool(notes, reminder).tool());
    }

    @Override
    public List<Job> jobs() {
        return List.of(new Job(Notes.JOB, Duration.ofHours(1), true, notes::index));
    }

    @Override
    public List<Service<?>> services() {
        return List.of(
                new Service<>(Chunker.class, new LineByLine()),
                new Service<>(Retriever.class, new InsideWords(notes)),
                new Service<>(Reranker.class, new UrgentFirst(notes)),
                new Service<>(TranscriptReader.class, new ChatReader(context.json())),
                new Service<>(StatsSection.class, new StatsSection("notes", notes::report)),
                new Service<HealthCheck>(HealthCheck.class, this::checkHealth),
                new Service<Forgetter>(Forgetter.class, reminder::clear),
                new Service<>(Team.class, new SharedFolder(context.config())).onlyWith(SharedFolder.PATH),
                new Service<>(CommandCatalog.class, new Programs()).onlyWith(OWN_CATALOG),
                new Service<>(Embedder.class, new Trigrams()).onlyWith(OWN_EMBEDDER),
                new Service<>(IndexStore.class, new MemoryStore()).onlyWith(OWN_STORE));
    }

    @Override
    public List<String> instructions() {
        return List.of("example_note saves a note on this project, which kcp_search then finds.");
    }

    @Override
    public List<Agent> agents(AgentContext agentContext) {
        return List.of(new ChatAgent());
    }

    @Override
    public List<String> variables() {
        return List.of(ChatReader.FOLDER);
    }

    private List<HealthCheck.Fault> checkHealth(Path folder) {
        return context.config().get(OWN_STORE) && context.config().get(OWN_EMBEDDER)
                ? List.of(new HealthCheck.Fault(
                        "example.embedder has no effect, since the index in memory keeps no vectors",
                        "Run: kcp config set example.store false"))
                : List.of();
    }
}
