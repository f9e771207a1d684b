package dev.kcp.plugins.outputfilter;

import dev.kcp.api.PluginContext;
import dev.kcp.api.hook.Outcome;
import dev.kcp.api.hook.Session;
import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.hook.ToolResult;
import dev.kcp.manifests.Manifest;
import dev.kcp.manifests.ManifestLibrary;
import dev.kcp.manifests.Match;
import dev.kcp.manifests.ShellLine;
import dev.kcp.plugins.outputfilter.policy.Sources;
import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Looks back at each command that has a filter, off the hook's path: logs deviations, and tells the tuner of cuts and read-backs. */
final class Review {
    static final String JOB = "review-cuts";

    private record Call(Session session, ToolCall call, ToolResult result) {}

    private static final int MOST_QUEUED = 200;
    private static final int MOST_LOGGED = 5_000;
    private static final Pattern ID = Pattern.compile("o[0-9a-f]{12}");

    private final PluginContext context;
    private final ManifestLibrary manifests;
    private final Tuner tuner;
    private final BlockingQueue<Call> queue = new LinkedBlockingQueue<>(MOST_QUEUED);

    /** The findings that were logged, each with its day and its manifest's version. */
    private final Set<String> logged = new HashSet<>();

    Review(PluginContext context, ManifestLibrary manifests, Tuner tuner) {
        this.context = context;
        this.manifests = manifests;
        this.tuner = tuner;
    }

    /** When the queue is full a call goes unreviewed, which costs only evidence. */
    Outcome queue(Session session, ToolCall call, ToolResult result) {
        if (!session.isReplay()
                && (call.tool().equals("Bash") || call.tool().endsWith("kcp_show"))
                && queue.offer(new Call(session, call, result))) {
            context.wake(JOB);
        }
        return Outcome.none();
    }

    synchronized void catchUp() throws IOException {
        while (!queue.isEmpty()) {
            Call next = queue.remove();
            Optional<String> command = next.call().bashCommand();
            Stream<String> shown =
                    command.map(Review::argumentsOfShow).orElseGet(() -> next.call().text("id").stream());
            for (String id : next.result().status() == ToolResult.Status.SUCCEEDED
                    ? shown.filter(ID.asMatchPredicate()).toList()
                    : List.<String>of()) {
                tuner.readBack(id);
            }
            if (command.isPresent()) {
                review(next, command.get());
            }
        }
    }

    private void review(Call call, String command) {
        Session session = call.session();
        Optional<Match> match =
                Sources.of(ShellLine.parse(command)).manifest(source -> manifests.find(source, session.folder()));
        Manifest.Filter rules = match.flatMap(Match::filter).orElse(null);
        Instant now = context.clock().instant();
        if (rules == null
                || !rules.enabled()
                || !context.storage().mayKeep(session.id(), session.folder().toString(), now)) {
            return;
        }
        String id = call.result().originalId();
        Optional<String> original = Optional.ofNullable(id).flatMap(context.storage()::original);
        var deviations = Deviations.of(rules, original.orElse(call.result().text()), original.isPresent());
        if (logged.size() > MOST_LOGGED) {
            logged.clear();
        }
        String today = now.truncatedTo(ChronoUnit.DAYS) + match.get().version();
        List<String> findings = deviations.findings(finding -> logged.add(today + finding));
        if (!findings.isEmpty()) {
            tuner.log(match.get().key(), String.join(" | ", findings));
        }
        if (id != null && deviations.overCap() && match.get().origin() == Match.Origin.BUNDLED) {
            tuner.cut(id, session, match.get().key(), deviations);
        }
    }

    private static Stream<String> argumentsOfShow(String line) {
        return ShellLine.parse(line).commands().stream()
                .filter(command -> command.ownKey().equals("kcp-show"))
                .flatMap(command -> command.arguments().stream());
    }
}
