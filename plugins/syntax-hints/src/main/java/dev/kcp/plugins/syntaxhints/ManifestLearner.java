package dev.kcp.plugins.syntaxhints;

import dev.kcp.api.PluginContext;
import dev.kcp.api.hook.Session;
import dev.kcp.api.hook.ToolResult;
import dev.kcp.manifests.Command;
import dev.kcp.manifests.Manifest;
import dev.kcp.manifests.ManifestLibrary;
import dev.kcp.manifests.Match;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Makes manifests for unknown commands from what the agent's own calls offer. Unless told to, it runs only {@code man}. */
final class ManifestLearner {
    static final String JOB = "generate-manifests";

    private enum Source {
        PRINTED,
        MANUAL,
        HELP
    }

    private record Request(Session session, Command command, Source source, ToolResult result) {}

    private static final int MAX_QUEUED = 50;
    private static final int MAX_TRIED = 2_000;
    private static final Duration TIMEOUT = Duration.ofSeconds(5);

    /** Help that went through these is still help, where after {@code grep} it is a few stray lines. */
    private static final Set<String> PASS_ON = Set.of("cat", "col", "head", "less", "more", "tee");

    /** Only the first command of a line is sure to have run, and only without a wrapper is it sure to be the one on PATH. */
    private static final Pattern FIRST_WORD =
            Pattern.compile("\\s*+(?:cd [\\w./~-]++ *+&& *+)?([\\w.+-]++)(?![^\\s;]|\\s*\\()");

    private final PluginContext context;
    private final ManifestLibrary manifests;
    private final SuppressList suppressed;
    private final ManifestGenerator generator;
    private final HintTracker tracker;
    private final BlockingQueue<Request> queue = new LinkedBlockingQueue<>(MAX_QUEUED);
    private final Set<String> tried = ConcurrentHashMap.newKeySet();

    ManifestLearner(
            PluginContext context,
            ManifestLibrary manifests,
            SuppressList suppressed,
            ManifestGenerator generator,
            HintTracker tracker) {
        this.context = context;
        this.manifests = manifests;
        this.suppressed = suppressed;
        this.generator = generator;
        this.tracker = tracker;
    }

    void notice(ShellRun run, Optional<UsageError> usageError) {
        List<List<Command>> working = run.working();
        Integer exitCode = run.result().exitCode();
        // From 126 on, the shell could not start the program, or a signal ended it.
        if (working.isEmpty()
                || exitCode == null
                || exitCode >= 126
                || run.session().id().isEmpty()
                || !context.config().get(SyntaxHintsPlugin.GENERATE)) {
            return;
        }
        List<Command> pipeline = working.getFirst();
        Command first = pipeline.getFirst();
        Optional<Command> topic = first.helpTopic();
        Matcher word = FIRST_WORD.matcher(run.typed());
        if (topic.isPresent()) {
            if (working.size() == 1
                    && pipeline.stream().skip(1).allMatch(reader -> PASS_ON.contains(reader.program()))) {
                offer(run, topic.get(), Source.PRINTED);
            }
        } else if (context.config().get(SyntaxHintsPlugin.RUN_HELP)
                && (!run.failed() || !run.typed().stripLeading().startsWith("cd "))
                && word.lookingAt()
                && word.group(1).equals(first.written())
                && !run.ends().contains("not found")) {
            offer(run, alone(first), Source.HELP);
        } else {
            usageError
                    .map(UsageError::command)
                    .filter(command ->
                            command.runner() == null && command.written().equals(command.program()))
                    .ifPresent(command -> offer(run, alone(command), Source.MANUAL));
        }
    }

    void catchUp() throws IOException, InterruptedException {
        while (!queue.isEmpty()) {
            Request request = queue.remove();
            Session session = request.session();
            Optional<Match> present = manifests
                    .find(request.command(), session.folder())
                    .filter(match -> !match.key().equals(request.command().runner()));
            // A generated manifest would hide a better one, and with it its filter.
            if (present.isPresent()
                    && (present.get().manifest().generated() == null || request.source() != Source.PRINTED)) {
                continue;
            }
            Optional<Manifest> made = learn(request)
                    .filter(manifest -> present.filter(old -> old.key().equals(ManifestGenerator.keyOf(manifest))
                                    && size(old.manifest()) > size(manifest))
                            .isEmpty());
            if (made.isPresent()
                    && context.storage()
                            .mayKeep(
                                    session.id(),
                                    session.folder().toString(),
                                    context.clock().instant())
                    && generator.write(made.get())
                    && request.source() == Source.PRINTED) {
                tracker.knows(session, ManifestGenerator.keyOf(made.get()));
            }
        }
    }

    private void offer(ShellRun run, Command command, Source source) {
        if (tried.size() > MAX_TRIED) {
            tried.clear();
        }
        if (ManifestGenerator.isKey(command.ownKey())
                && !suppressed.covers(command.program())
                && (source == Source.PRINTED || tried.add(source + command.program()))
                && queue.offer(new Request(run.session(), command, source, run.result()))) {
            context.wake(JOB);
        }
    }

    private Optional<Manifest> learn(Request request) throws IOException, InterruptedException {
        Command command = request.command();
        Session session = request.session();
        if (request.source() == Source.PRINTED) {
            String text = Optional.ofNullable(request.result().originalId())
                    .flatMap(context.storage()::original)
                    .orElse(request.result().text());
            return generator.read(command, text, text.contains("SYNOPSIS") ? "manual" : "help", session);
        }
        var programs = new HelpRunner(Path.of("/"), context.environment(), TIMEOUT);
        Optional<Manifest> fromHelp = Optional.empty();
        Optional<Path> program = outsideProject(programs, command.program(), session);
        if (request.source() == Source.HELP && program.isPresent()) {
            fromHelp = programs.output(List.of(program.get().toString(), "--help"))
                    .flatMap(text -> generator.read(command, text, "help", session));
        }
        Optional<Path> man = outsideProject(programs, "man", session);
        return fromHelp.isPresent() || man.isEmpty() || program.isEmpty()
                ? fromHelp
                : programs.output(List.of(man.get().toString(), command.program()))
                        .flatMap(text -> generator.read(command, text, "manual", session));
    }

    private Optional<Path> outsideProject(HelpRunner programs, String name, Session session) throws IOException {
        Optional<Path> found = programs.onPath(name);
        Path project = generator.projectOf(session);
        if (found.isEmpty() || !Files.isDirectory(project)) {
            return Optional.empty();
        }
        Path real = project.toRealPath();
        boolean inside = found.get().toRealPath().startsWith(real)
                || found.get().resolveSibling("").toRealPath().startsWith(real);
        return inside ? Optional.empty() : found;
    }

    private static Command alone(Command command) {
        return new Command(command.program(), command.written(), List.of(), command.runner(), false);
    }

    private static int size(Manifest manifest) {
        return manifest.syntax().knownFlags().size()
                + manifest.syntax().subcommands().size();
    }
}
