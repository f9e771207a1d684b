package dev.kcp.plugins.syntaxhints;

import dev.kcp.api.Plugin;
import dev.kcp.api.PluginContext;
import dev.kcp.api.config.Setting;
import dev.kcp.api.file.OwnedFile;
import dev.kcp.api.hook.Folded;
import dev.kcp.api.hook.HookEvent;
import dev.kcp.api.hook.Outcome;
import dev.kcp.api.hook.PostToolUse;
import dev.kcp.api.hook.PostToolUseFailure;
import dev.kcp.api.hook.PreCompact;
import dev.kcp.api.hook.PreToolUse;
import dev.kcp.api.hook.Rewind;
import dev.kcp.api.hook.Session;
import dev.kcp.api.hook.SessionStart;
import dev.kcp.api.hook.Stage;
import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.hook.ToolResult;
import dev.kcp.api.job.Job;
import dev.kcp.api.service.Forgetter;
import dev.kcp.api.service.HealthCheck;
import dev.kcp.api.service.Service;
import dev.kcp.api.service.StatsSection;
import dev.kcp.api.tool.CommandHelp;
import dev.kcp.api.tool.Tool;
import dev.kcp.manifests.ManifestFile;
import dev.kcp.manifests.ManifestLibrary;
import dev.kcp.manifests.ShellLine;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tells the agent how to call a command, where that can still help. The hooks only queue; jobs write and generate. */
public final class SyntaxHintsPlugin implements Plugin {
    static final Setting<Integer> MAX_PER_SESSION = Setting.number(
            "hints.max_per_session",
            20,
            0,
            1_000,
            "The most hints in a session; the last quarter is kept for usage errors");
    static final Setting<Boolean> GENERATE = Setting.flag(
            "hints.generate", true, "Make manifests from help text that the agent printed, and from manual pages");
    static final Setting<Boolean> RUN_HELP = Setting.flag(
            "hints.auto_generate",
            false,
            "Also run --help, on programs on PATH outside the project that have already run");

    private PluginContext context;
    private ManifestLibrary manifests;
    private HintLog log;
    private HintTracker tracker;
    private TrackRecord trackRecord;
    private HintSelector hints;
    private SuppressList suppressed;
    private ManifestGenerator generator;
    private ManifestLearner learner;

    /** Called by the service loader. */
    public SyntaxHintsPlugin() {}

    @Override
    public void start(PluginContext pluginContext) {
        context = pluginContext;
        manifests = new ManifestLibrary(context.home().resolve(ManifestLibrary.USER_FOLDER));
        log = new HintLog(context);
        tracker = new HintTracker(log, () -> context.config().get(MAX_PER_SESSION));
        suppressed = new SuppressList(context.home().resolve(SuppressList.FILE));
        trackRecord = new TrackRecord(context, manifests);
        hints = new HintSelector(manifests, suppressed, tracker, trackRecord);
        generator = new ManifestGenerator(context, manifests);
        learner = new ManifestLearner(context, manifests, suppressed, generator, tracker);
    }

    @Override
    public List<Setting<?>> settings() {
        return List.of(MAX_PER_SESSION, GENERATE, RUN_HELP);
    }

    @Override
    public List<String> instructions() {
        return List.of("kcp_hint gives a command's key flags.");
    }

    @Override
    public List<OwnedFile> files() {
        return List.of(
                OwnedFile.named(SuppressList.FILE, OwnedFile.Role.SETTINGS),
                new OwnedFile(ManifestLibrary.USER_FOLDER, ManifestFile.NAMES, OwnedFile.Role.SETTINGS),
                new OwnedFile(ManifestLibrary.USER_FOLDER, Pattern.quote(AuthorTools.SCHEMA), OwnedFile.Role.DATA),
                new OwnedFile("", Pattern.quote(UsageDb.FILE) + "(-wal|-shm)?", OwnedFile.Role.DATA));
    }

    @Override
    public List<Stage<?>> stages() {
        return Stream.<Stage<?>>of(
                        new Stage<>("project-commands", SessionStart.class, 500, this::begin),
                        new Stage<>("new-context", PreCompact.class, 500, this::newContext),
                        new Stage<>("new-context", Rewind.class, 500, this::newContext),
                        new Stage<>("new-context", Folded.class, 500, this::folded),
                        new Stage<>(
                                "hint",
                                PreToolUse.class,
                                500,
                                event -> add(event.call()
                                        .bashCommand()
                                        .map(line -> hints.before(event.session(), ShellLine.parse(line)))
                                        .orElse(""))),
                        new Stage<>(
                                "usage-error",
                                PostToolUse.class,
                                500,
                                event -> after(event.session(), event.call(), event.result())),
                        new Stage<>(
                                "usage-error",
                                PostToolUseFailure.class,
                                500,
                                event -> after(event.session(), event.call(), event.result())))
                .<Stage<?>>map(Stage::alsoInReplay)
                .toList();
    }

    @Override
    public List<Job> jobs() {
        var past = new PastSessions(context, manifests, trackRecord);
        return List.of(
                new Job(TrackRecord.JOB, Duration.ofSeconds(30), false, _ -> trackRecord.flush()),
                new Job(PastSessions.JOB, Duration.ofMinutes(5), false, _ -> past.catchUp()),
                new Job(HintLog.JOB, Duration.ofSeconds(30), false, _ -> log.flush()),
                new Job(ManifestLearner.JOB, Duration.ofHours(1), false, _ -> learner.catchUp()));
    }

    @Override
    public List<CommandHelp> help() {
        return List.of(
                CommandHelp.of(
                        "hint",
                        CommandHelp.Section.INSPECT,
                        "Gives a command's usage, key flags and common errors.",
                        "kcp hint git log"),
                CommandHelp.of(
                        "manifest",
                        CommandHelp.Section.EXTEND,
                        "Writes and checks the hints and filters for commands.",
                        "kcp manifest list docker",
                        "kcp manifest show git log",
                        "kcp manifest new deploy"));
    }

    @Override
    public List<Tool<?>> tools() {
        return Stream.of(
                        List.<Tool<?>>of(
                                new HintTool(manifests, tracker).tool(), new GenerateTool(manifests, generator).tool()),
                        new ViewTools(manifests).tools(),
                        new AuthorTools(manifests).tools())
                .flatMap(List::stream)
                .toList();
    }

    @Override
    public List<Service<?>> services() {
        return List.of(
                new Service<>(StatsSection.class, new StatsSection("hints", log::report)),
                new Service<HealthCheck>(
                        HealthCheck.class,
                        _ -> suppressed.problem().stream()
                                .map(problem ->
                                        new HealthCheck.Fault(SuppressList.FILE + ": " + problem, "Save it as UTF-8."))
                                .toList()),
                new Service<Forgetter>(Forgetter.class, () -> {
                    generator.forget();
                    log.forget();
                }));
    }

    @Override
    public void stop() {
        log.flush();
        trackRecord.flush();
    }

    private Outcome newContext(HookEvent event) {
        tracker.newContext(event.session());
        return Outcome.none();
    }

    private Outcome folded(Folded event) {
        tracker.folded(event.session());
        return Outcome.none();
    }

    private Outcome begin(SessionStart start) {
        if (start.source().matches("compact|clear")) {
            tracker.newContext(start.session());
        }
        return add(hints.ofProject(start.session()));
    }

    private Outcome after(Session session, ToolCall call, ToolResult result) {
        Optional<String> typed = call.bashCommand();
        if (typed.isEmpty() || result.exitCode() == null) {
            return Outcome.none();
        }
        var run = new ShellRun(session, typed.get(), ShellLine.parse(typed.get()), result);
        Optional<Mistake> mistake = Mistake.in(run, manifests);
        if (!session.isReplay()) {
            learner.notice(run, mistake.flatMap(Mistake::usageError));
            trackRecord.notice(run, mistake);
        }
        hints.noticeRequest(run);
        return add(mistake.map(found -> hints.after(session, found)).orElse(""));
    }

    private static Outcome add(String text) {
        return text.isEmpty() ? Outcome.none() : Outcome.addContext(text);
    }
}
