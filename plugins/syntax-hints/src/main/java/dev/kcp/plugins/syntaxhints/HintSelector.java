package dev.kcp.plugins.syntaxhints;

import static java.util.stream.Collectors.joining;

import dev.kcp.api.hook.Session;
import dev.kcp.manifests.Command;
import dev.kcp.manifests.ManifestLibrary;
import dev.kcp.manifests.Match;
import dev.kcp.manifests.ShellLine;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Decides what the agent is told, unasked. Each method returns empty text for nothing. */
record HintSelector(ManifestLibrary manifests, SuppressList suppressed, HintTracker tracker, TrackRecord trackRecord) {
    private static final int MAX_BLOCKS = 2;
    private static final int MAX_PIPELINES = 20;
    private static final int MAX_PROJECT_COMMANDS = 30;
    private static final Set<String> FEEDERS = Set.of("cat", "echo", "printf");

    /** The blocks of the commands that lead the line's pipelines. What only reads their output is not worth one. */
    String before(Session session, ShellLine line) {
        var blocks = new ArrayList<String>();
        for (List<Command> pipeline :
                line.pipelines().subList(0, Math.min(line.pipelines().size(), MAX_PIPELINES))) {
            Command command = pipeline.stream()
                    .filter(part -> !FEEDERS.contains(part.program()))
                    .findFirst()
                    .orElse(pipeline.getFirst());
            if (blocks.size() < MAX_BLOCKS
                    && !suppressed.covers(command.program())
                    && command.helpTopic().isEmpty()
                    && !command.isVersionQuery()) {
                manifests
                        .find(command, session.folder())
                        .filter(match ->
                                !suppressed.covers(match.manifest().command()) && !trackRecord.isMastered(match))
                        .flatMap(match -> tracker.once(
                                session,
                                Hint.Kind.BLOCK,
                                match.key(),
                                match.key(),
                                () -> HintFormatter.brief(
                                        match,
                                        UsedFlags.in(
                                                command.arguments(),
                                                match.manifest().syntax()))))
                        .ifPresent(blocks::add);
            }
        }
        return String.join("\n", blocks);
    }

    /** What the agent meant, and the fix that the manifest knows. Suppressed commands get this too. */
    String after(Session session, Mistake mistake) {
        String key = mistake.match().map(Match::key).orElse(mistake.command().program());
        String topic = key + " "
                + mistake.usageError()
                        .map(UsageError::word)
                        .orElseGet(() -> mistake.commonError().orElseThrow().error());
        return tracker.once(session, Hint.Kind.USAGE_ERROR, key, topic, () -> {
                    Optional<String> suggestion = mistake.usageError()
                            .map(found ->
                                    new Suggestion(found, mistake.match(), manifests.keys(session.folder())).text());
                    Optional<String> fix = mistake.commonError()
                            .map(entry -> HintFormatter.fix(mistake.match().orElseThrow(), entry));
                    return Stream.concat(suggestion.stream(), fix.stream()).collect(joining("\n"));
                })
                .orElse("");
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
