package dev.kcp.plugins.syntaxhints;

import static java.util.stream.Collectors.joining;

import dev.kcp.api.hook.Session;
import dev.kcp.manifests.Command;
import dev.kcp.manifests.Manifest;
import dev.kcp.manifests.ManifestLibrary;
import dev.kcp.manifests.Match;
import dev.kcp.manifests.ShellLine;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** Decides what the agent is told, unasked. Each method returns empty text for nothing. */
record HintSelector(ManifestLibrary manifests, SuppressList suppressed, HintTracker tracker) {
    private static final int MAX_BLOCKS = 2;
    private static final int MAX_PIPELINES = 20;
    private static final int MAX_PROJECT_COMMANDS = 30;

    /** The blocks of the commands that lead the line's pipelines. What only reads their output is not worth one. */
    String before(Session session, ShellLine line) {
        var blocks = new ArrayList<String>();
        for (List<Command> pipeline :
                line.pipelines().subList(0, Math.min(line.pipelines().size(), MAX_PIPELINES))) {
            Command command = pipeline.stream()
                    .filter(part -> !part.program().matches("cat|echo|printf"))
                    .findFirst()
                    .orElse(pipeline.getFirst());
            if (blocks.size() < MAX_BLOCKS
                    && !suppressed.covers(command.program())
                    && command.helpTopic().isEmpty()
                    && !command.arguments().equals(List.of("--version"))) {
                manifests
                        .find(command, session.folder())
                        .filter(match -> !suppressed.covers(match.manifest().command()))
                        .flatMap(match -> tracker.once(
                                session, Hint.Kind.BLOCK, match.key(), match.key(), () -> HintFormatter.brief(match)))
                        .ifPresent(blocks::add);
            }
        }
        return String.join("\n", blocks);
    }

    /** What the agent meant, and the fix that the manifest knows. Suppressed commands get this too. */
    String after(ShellRun run, Optional<UsageError> usageError) {
        if (!run.mayHaveFailed()) {
            return "";
        }
        Path folder = run.session().folder();
        List<String> output = run.ends().lines().toList();
        for (Command command : usageError.map(found -> List.of(found.command())).orElseGet(run::commands)) {
            List<String> complaints = output.stream()
                    .filter(line -> usageError.isPresent() || run.mayBeComplaint(command, line))
                    .map(line -> line.toLowerCase(Locale.ROOT))
                    .toList();
            Optional<Match> match = complaints.isEmpty() ? Optional.empty() : manifests.find(command, folder);
            Optional<Manifest.CommonError> known = match.stream()
                    .flatMap(found -> found.manifest().syntax().commonErrors().stream())
                    .filter(entry -> {
                        String piece = entry.error().strip().toLowerCase(Locale.ROOT);
                        return complaints.stream().anyMatch(line -> line.contains(piece));
                    })
                    .max(Comparator.comparingInt(entry -> entry.error().length()));
            if (usageError.isPresent() || known.isPresent()) {
                String key = match.map(Match::key).orElse(command.program());
                String topic = key + " "
                        + usageError
                                .map(UsageError::word)
                                .orElseGet(() -> known.orElseThrow().error());
                return tracker.once(
                                run.session(),
                                Hint.Kind.USAGE_ERROR,
                                key,
                                topic,
                                () -> Stream.concat(
                                                usageError
                                                        .map(found -> new Suggestion(
                                                                        found, match, manifests.keys(folder))
                                                                .text())
                                                        .stream(),
                                                known
                                                        .map(entry -> HintFormatter.fix(match.orElseThrow(), entry))
                                                        .stream())
                                        .collect(joining("\n")))
                        .orElse("");
            }
        }
        return "";
    }

    /** What the agent read with {@code kcp hint} is not shown again. Only the hook tells which agent that was. */
    void noticeRequest(ShellRun run) {
        for (Command command : run.commands()) {
            List<String> words = command.arguments();
            if (command.program().equals("kcp")
                    && !words.isEmpty()
                    && words.getFirst().equals("hint")
                    && !run.failed()) {
                manifests
                        .named(
                                String.join(" ", words.subList(1, words.size())),
                                run.session().folder())
                        .ifPresent(match -> tracker.knows(run.session(), match.key()));
            }
        }
    }

    /** A line for each of the project's own manifests. */
    String ofProject(Session session) {
        List<Match> own = manifests
                .from(Match.Origin.PROJECT, session.folder())
                .filter(match -> ManifestLibrary.isForThisSystem(match.manifest()))
                .limit(MAX_PROJECT_COMMANDS + 1)
                .toList();
        return own.isEmpty()
                ? ""
                : tracker.once(
                                session,
                                Hint.Kind.PROJECT,
                                "project",
                                "",
                                () ->
                                        "[kcp] Commands that this project describes in .kcp/commands; kcp_hint has their flags:\n"
                                                + own.stream()
                                                        .limit(MAX_PROJECT_COMMANDS)
                                                        .map(HintFormatter::line)
                                                        .collect(joining("\n"))
                                                + (own.size() > MAX_PROJECT_COMMANDS
                                                        ? "\n  and more, which 'kcp manifest list' names"
                                                        : ""))
                        .orElse("");
    }
}
