package dev.kcp.plugins.outputfilter;

import dev.kcp.api.Plugin;
import dev.kcp.api.PluginContext;
import dev.kcp.api.config.Setting;
import dev.kcp.api.file.OwnedFile;
import dev.kcp.api.hook.Outcome;
import dev.kcp.api.hook.PostToolUse;
import dev.kcp.api.hook.PostToolUseFailure;
import dev.kcp.api.hook.Session;
import dev.kcp.api.hook.Stage;
import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.hook.ToolResult;
import dev.kcp.api.job.Job;
import dev.kcp.api.service.CommandCatalog;
import dev.kcp.api.service.HealthCheck;
import dev.kcp.api.service.Service;
import dev.kcp.api.tool.CommandHelp;
import dev.kcp.api.tool.Tool;
import dev.kcp.api.transcript.Entry;
import dev.kcp.manifests.Command;
import dev.kcp.manifests.ManifestFile;
import dev.kcp.manifests.ManifestLibrary;
import dev.kcp.manifests.Match;
import dev.kcp.manifests.Problem;
import dev.kcp.manifests.ShellLine;
import dev.kcp.manifests.Tuning;
import dev.kcp.plugins.outputfilter.digest.Listings;
import dev.kcp.plugins.outputfilter.digest.Tables;
import dev.kcp.plugins.outputfilter.policy.OutputSources;
import dev.kcp.plugins.outputfilter.policy.Policy;
import dev.kcp.plugins.outputfilter.repeat.ContextTracker;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Shortens the output of tools, and keeps the failures that it came too late to shorten. */
public final class OutputFilterPlugin implements Plugin {
    private PluginContext context;
    private ManifestLibrary manifests;
    private Policy policy;
    private FilterStages stages;
    private KeptCommands kept;
    private Tuner tuner;
    private CutReviewer review;

    /** Called by the service loader. */
    public OutputFilterPlugin() {}

    @Override
    public void start(PluginContext pluginContext) {
        context = pluginContext;
        manifests = new ManifestLibrary(pluginContext.home().resolve(ManifestLibrary.USER_FOLDER));
        policy = new Policy(context.config(), manifests);
        var database = new TuningDatabase(context.storage());
        var readBacks = new ReadBacks(context, database);
        kept = new KeptCommands(context, database);
        stages = new FilterStages(policy, new ContextTracker(), readBacks, kept);
        tuner = new Tuner(context, manifests, database, readBacks);
        review = new CutReviewer(context, manifests, policy, tuner, readBacks);
    }

    @Override
    public List<Setting<?>> settings() {
        return List.of(
                Policy.LEVEL,
                Policy.COMMANDS,
                Policy.TOOLS,
                Policy.MIN_CHARS,
                Policy.MAX_CHARS,
                Tuner.ENABLED,
                Tuner.CEILING);
    }

    @Override
    public List<OwnedFile> files() {
        return List.of(
                new OwnedFile(ManifestLibrary.USER_FOLDER, ManifestFile.NAMES, OwnedFile.Role.SETTINGS),
                new OwnedFile(ManifestLibrary.USER_FOLDER, Pattern.quote(Tuning.FILE), OwnedFile.Role.SETTINGS),
                new OwnedFile("", Pattern.quote(Tuner.LOG) + "(\\.1)?", OwnedFile.Role.DATA));
    }

    @Override
    public List<Stage<?>> stages() {
        List<Stage<?>> reviewing = List.of(
                new Stage<>("keep-failure", PostToolUseFailure.class, 500, this::keepFailure),
                new Stage<>(
                        "review",
                        PostToolUse.class,
                        500,
                        event -> afterCall(event.session(), event.call(), event.result())),
                new Stage<>(
                        "review",
                        PostToolUseFailure.class,
                        500,
                        event -> afterCall(event.session(), event.call(), event.result())));
        return Stream.of(stages.shaping(), stages.watching(), reviewing)
                .<Stage<?>>flatMap(List::stream)
                .toList();
    }

    @Override
    public List<Job> jobs() {
        return List.of(new Job(CutReviewer.JOB, Duration.ofHours(1), false, _ -> review.catchUp()));
    }

    @Override
    public void stop() throws IOException {
        review.catchUp();
    }

    @Override
    public List<CommandHelp> help() {
        return List.of(CommandHelp.of(
                "keep",
                CommandHelp.Section.INSPECT,
                "Never cuts a command's output again in this project.",
                "kcp keep 'make test'",
                "kcp keep --undo 'make test'"));
    }

    @Override
    public List<Tool<?>> tools() {
        return List.of(
                new FilterRoute(context, manifests).tool(),
                new ManifestTestTool(manifests, context.config()).tool(),
                kept.tool(),
                tuner.resetTool());
    }

    @Override
    public List<Service<?>> services() {
        return List.of(
                new Service<CommandCatalog>(CommandCatalog.class, new CommandCatalog() {
                    @Override
                    public Optional<Entry> describe(Session session, String command) {
                        return OutputFilterPlugin.this.describe(session, command);
                    }

                    @Override
                    public String filterAdvice() {
                        return "To write one: kcp manifest new COMMAND";
                    }
                }),
                new Service<HealthCheck>(HealthCheck.class, new HealthCheck() {
                    @Override
                    public List<Fault> check(Path folder) {
                        return manifests.ownFiles(folder).stream()
                                .flatMap(file -> file.problems().stream())
                                .filter(Problem::error)
                                .map(problem -> new Fault(
                                        problem.toString(), "Edit that file; until then the faulty part is not used."))
                                .toList();
                    }

                    @Override
                    public boolean concernsFiltering() {
                        return true;
                    }
                }));
    }

    /** A command has a filter if it has a manifest's, a stage of its own, or output that is meant to stay whole. */
    private Optional<CommandCatalog.Entry> describe(Session session, String command) {
        ShellLine line = ShellLine.parse(command);
        OutputSources sources = OutputSources.of(line);
        Optional<Command> main = sources.programs().stream()
                .findFirst()
                .or(() -> line.commands().stream()
                        .filter(one -> !one.program().equals("cd"))
                        .findFirst());
        Optional<Match> match = main.flatMap(one -> manifests.find(one, session.folder()));
        String name = match.map(Match::key).or(() -> main.map(Command::program)).orElse("");
        boolean covered = sources.programs().isEmpty()
                || match.flatMap(Match::filter).isPresent()
                || main.filter(one -> Tables.knows(one) || Listings.knows(one)).isPresent();
        return Optional.of(new CommandCatalog.Entry(name, covered));
    }

    private Outcome afterCall(Session session, ToolCall call, ToolResult result) {
        kept.note(session, call);
        return review.queue(session, call, result);
    }

    /** Stores a failure that reached the model uncut, so that search can find it later. */
    private Outcome keepFailure(PostToolUseFailure failure) {
        ToolResult result = failure.result();
        if (result.originalId() == null && result.text().length() > Policy.shortOutput(context.config())) {
            failure.call()
                    .bashCommand()
                    .ifPresent(command -> context.storage().keepOriginal(failure.session(), command, result.text()));
        }
        return Outcome.none();
    }
}
