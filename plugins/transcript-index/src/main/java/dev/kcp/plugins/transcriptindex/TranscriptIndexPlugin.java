package dev.kcp.plugins.transcriptindex;

import dev.kcp.api.Plugin;
import dev.kcp.api.PluginContext;
import dev.kcp.api.config.Setting;
import dev.kcp.api.hook.HookEvent;
import dev.kcp.api.hook.Outcome;
import dev.kcp.api.hook.PostToolUse;
import dev.kcp.api.hook.PostToolUseFailure;
import dev.kcp.api.hook.SessionEnd;
import dev.kcp.api.hook.SessionStart;
import dev.kcp.api.hook.Stage;
import dev.kcp.api.hook.Stop;
import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.hook.UserPromptSubmit;
import dev.kcp.api.install.Installer;
import dev.kcp.api.job.Job;
import dev.kcp.api.search.Chunker;
import dev.kcp.api.search.Document;
import dev.kcp.api.search.HitReader;
import dev.kcp.api.search.OwnedCollection;
import dev.kcp.api.search.Provenance;
import dev.kcp.api.service.Forgetter;
import dev.kcp.api.service.Repairer;
import dev.kcp.api.service.Service;
import dev.kcp.api.service.StatsSection;
import dev.kcp.api.store.Database;
import dev.kcp.api.store.Storage;
import dev.kcp.api.tool.CommandHelp;
import dev.kcp.api.tool.Tool;
import dev.kcp.api.transcript.SessionArchive;
import dev.kcp.api.transcript.SessionCatalog;
import dev.kcp.plugins.transcriptindex.exchange.ConversationChunker;
import dev.kcp.plugins.transcriptindex.exchange.ExchangeReader;
import dev.kcp.plugins.transcriptindex.exchange.WhyTool;
import dev.kcp.plugins.transcriptindex.notes.Notes;
import dev.kcp.plugins.transcriptindex.notes.RememberTool;
import dev.kcp.plugins.transcriptindex.recall.ErrorPointers;
import dev.kcp.plugins.transcriptindex.recall.LegacyRoutes;
import dev.kcp.plugins.transcriptindex.recall.ListTools;
import dev.kcp.plugins.transcriptindex.recall.ScanTools;
import dev.kcp.plugins.transcriptindex.recall.SearchTools;
import dev.kcp.plugins.transcriptindex.recall.SessionBrief;
import dev.kcp.plugins.transcriptindex.recall.SessionView;
import dev.kcp.plugins.transcriptindex.recall.Sessions;
import dev.kcp.plugins.transcriptindex.recall.StoredSessions;
import dev.kcp.plugins.transcriptindex.recall.Totals;
import dev.kcp.plugins.transcriptindex.scan.ScanScheduler;
import dev.kcp.plugins.transcriptindex.scan.SessionFollower;
import dev.kcp.plugins.transcriptindex.store.CallSpans;
import dev.kcp.plugins.transcriptindex.store.PartWriter;
import dev.kcp.plugins.transcriptindex.store.Recorder;
import dev.kcp.plugins.transcriptindex.store.Repair;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Reads agents' transcripts into the collection {@code sessions}, and offers what they hold to people and to the model. */
public final class TranscriptIndexPlugin implements Plugin {
    private static final Setting<Boolean> BRIEF = Setting.flag(
            "memory.session_brief", true, "At a session's start, give the project's notes and say where it was left");
    private static final Setting<Boolean> POINTERS = Setting.flag(
            "memory.error_pointers", true, "When a command fails as one did before, point to what got past it");

    private PluginContext context;
    private Database database;
    private Recorder recorder;
    private Sessions sessions;
    private Notes notes;
    private ScanScheduler scans;
    private SessionFollower follower;

    /** Called by the service loader. */
    public TranscriptIndexPlugin() {}

    @Override
    public void start(PluginContext pluginContext) {
        context = pluginContext;
        context.storage().markNotUserText("transcript_index_conversations", "source");
        context.storage().markNotUserText("transcript_index_seen", "hashes");
        context.storage().markNotUserText("transcript_index_turns", "hashes");
        context.storage().markNotUserText("transcript_index_commands", "status");
        context.storage().markNotUserText("transcript_index_growth", "sizes");
        context.storage().markNotUserText("transcript_index_calls", "id");
        context.storage().markNotUserText(PartWriter.COLLECTION, "source", Document.AGENT_ID);
        database = openSessions(context.storage());
        recorder = new Recorder(context, database);
        sessions = new Sessions(context, database);
        notes = new Notes(context, context.storage().database("notes", TranscriptIndexPlugin.class, "notes-1.sql"));
        scans = new ScanScheduler(context, recorder);
        follower = new SessionFollower(context, recorder);
    }

    @Override
    public List<Setting<?>> settings() {
        return List.of(BRIEF, POINTERS);
    }

    @Override
    public List<Stage<?>> stages() {
        var brief = new SessionBrief(sessions, notes);
        var pointers = new ErrorPointers(sessions);
        return List.of(
                follow(UserPromptSubmit.class),
                follow(PostToolUse.class),
                follow(PostToolUseFailure.class),
                follow(Stop.class),
                follow(SessionStart.class),
                follow(SessionEnd.class),
                new Stage<>("session-brief", SessionStart.class, 500, event -> add(BRIEF, () -> brief.at(event))),
                new Stage<>(
                        "error-pointer",
                        PostToolUseFailure.class,
                        500,
                        event -> add(POINTERS, () -> pointers.after(event.session(), event.call(), event.result()))),
                new Stage<>(
                                "error-pointer",
                                PostToolUse.class,
                                500,
                                event -> add(
                                        POINTERS, () -> pointers.after(event.session(), event.call(), event.result())))
                        .onlyForKinds(ToolCall.Kind.SHELL));
    }

    @Override
    public List<Job> jobs() {
        return List.of(scans.job(), follower.job());
    }

    @Override
    public List<OwnedCollection> collections() {
        return List.of(new OwnedCollection(PartWriter.COLLECTION, true), new OwnedCollection(Notes.COLLECTION, false));
    }

    @Override
    public List<CommandHelp> help() {
        return List.of(
                CommandHelp.of(
                        "list",
                        CommandHelp.Section.EVERYDAY,
                        "Lists past sessions, the last active first.",
                        "kcp list --project . --since 7d"),
                CommandHelp.of(
                        "remember",
                        CommandHelp.Section.EVERYDAY,
                        "Keeps a note for this project's later sessions.",
                        "kcp remember 'We use pnpm, not npm'",
                        "kcp remember --forget m7b9a07"),
                CommandHelp.of(
                        "session",
                        CommandHelp.Section.RECALL,
                        "Shows a past session, and how to resume it.",
                        "kcp session 36b0d247 --page 2"),
                CommandHelp.of(
                        "why",
                        CommandHelp.Section.RECALL,
                        "Shows the exchanges that wrote a file or its lines.",
                        "kcp why src/cart.py:40-52"),
                CommandHelp.of(
                        "history",
                        CommandHelp.Section.RECALL,
                        "Lists the sessions that read or changed a file.",
                        "kcp history src/cart.py"),
                CommandHelp.of(
                        "agents",
                        CommandHelp.Section.RECALL,
                        "Lists or searches the work of past subagents.",
                        "kcp agents list --session 36b0d247",
                        "kcp agents search flaky test"),
                CommandHelp.of(
                        "scan", CommandHelp.Section.MAINTAIN, "Reads what is new in the agents' transcripts now."));
    }

    @Override
    public List<Tool<?>> tools() {
        return Stream.of(
                        new ScanTools(scans, sessions).tools(),
                        new ListTools(context, sessions).tools(),
                        new SearchTools(context, sessions).tools(),
                        new SessionView(context, sessions).tools(),
                        List.<Tool<?>>of(
                                new Totals(database).tool(),
                                new RememberTool(context, notes).tool(),
                                new WhyTool(context, sessions).tool()),
                        new LegacyRoutes(context, sessions, new Totals(database)).tools())
                .flatMap(List::stream)
                .toList();
    }

    @Override
    public List<Service<?>> services() {
        return List.of(
                new Service<SessionArchive>(SessionArchive.class, recorder::addImported),
                new Service<SessionCatalog>(
                        SessionCatalog.class, new StoredSessions(context, sessions, scans::isInFirstScan)),
                new Service<Repairer>(Repairer.class, () -> {
                    new Repair(context, database).run();
                    scans.soon();
                }),
                new Service<>(Chunker.class, new ConversationChunker()),
                new Service<>(HitReader.class, new ExchangeReader(sessions)),
                new Service<>(Provenance.class, new CallSpans(context.index())),
                new Service<Repairer>(Repairer.class, notes::repair),
                new Service<Chunker>(Chunker.class, Notes::divide),
                new Service<Forgetter>(Forgetter.class, recorder::prepareToForget),
                new Service<>(StatsSection.class, new StatsSection("memory", new Totals(database)::reply)));
    }

    @Override
    public List<Installer> installers() {
        return List.of(new SearchPreview());
    }

    /** Opens the tables of the sessions, and migrates them. */
    static Database openSessions(Storage storage) {
        return storage.database(
                "sessions",
                TranscriptIndexPlugin.class,
                "tables-1.sql",
                "tables-2.sql",
                "tables-3.sql",
                "tables-4.sql",
                "tables-5.sql",
                "tables-6.sql",
                "tables-7.sql");
    }

    private <E extends HookEvent> Stage<E> follow(Class<E> event) {
        return new Stage<>("follow-session", event, 500, heard -> {
            follower.note(heard.session());
            return Outcome.none();
        });
    }

    private Outcome add(Setting<Boolean> wanted, Supplier<Optional<String>> text) {
        return context.config().get(wanted)
                ? text.get().map(Outcome::addContext).orElse(Outcome.none())
                : Outcome.none();
    }
}
