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
import dev.kcp.plugins.outputfilter.policy.Level;
import dev.kcp.plugins.outputfilter.policy.OutputSources;
import dev.kcp.plugins.outputfilter.policy.Policy;
import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Looks back at each command that has a filter, off the hook's path: logs deviations, and tells the tuner of cuts and read-backs. */
final class CutReviewer {
    static final String JOB = "review-cuts";

    /** {@code repeated} is the id of the cut success that the same command gave in the call just before. */
    private record Call(
            Session session,
            ToolCall call,
            ToolResult result,
            @Nullable String repeated) {}

    private record Agent(String sessionId, @Nullable String agentId) {}

    private record Cut(ToolCall call, String originalId) {}

    private static final int MAX_QUEUED = 200;
    private static final int MAX_LOGGED = 5_000;
    private static final Pattern ID = Pattern.compile("o[0-9a-f]{12}");

    private final PluginContext context;
    private final ManifestLibrary manifests;
    private final Policy policy;
    private final Tuner tuner;
    private final ReadBacks readBacks;
    private final BlockingQueue<Call> queue = new LinkedBlockingQueue<>(MAX_QUEUED);

    /** The agents whose latest call was a cut success. */
    private final Map<Agent, Cut> latestCuts = new ConcurrentHashMap<>();

    /** The findings that were logged, each with its day and its manifest's version. */
    private final Set<String> logged = new HashSet<>();

    CutReviewer(PluginContext context, ManifestLibrary manifests, Policy policy, Tuner tuner, ReadBacks readBacks) {
        this.context = context;
        this.manifests = manifests;
        this.policy = policy;
        this.tuner = tuner;
        this.readBacks = readBacks;
    }

    /** Queues a call that has ended. When the queue is full the call is dropped, which only delays tuning. */
    Outcome queue(Session session, ToolCall call, ToolResult result) {
        if (session.isReplay()) {
            return Outcome.none();
        }
        var next = new Call(session, call, result, repeated(session, call, result));
        boolean shows = call.kind() == ToolCall.Kind.KCP && call.subject().equals("kcp_show");
        if ((call.kind() == ToolCall.Kind.SHELL || shows) && queue.offer(next)) {
            context.wake(JOB);
        }
        return Outcome.none();
    }

    /** Notes an agent's latest call, and returns the id of the cut that it asks for again, if it does. */
    private @Nullable String repeated(Session session, ToolCall call, ToolResult result) {
        var agent = new Agent(session.id(), session.agentId());
        Cut before = latestCuts.remove(agent);
        String id = result.originalId();
        if (result.status() != ToolResult.Status.SUCCEEDED || call.bashCommand().isEmpty()) {
            return null;
        }
        if (latestCuts.size() > MAX_QUEUED) {
            latestCuts.clear();
        }
        if (id != null) {
            latestCuts.put(agent, new Cut(call, id));
        }
        return before != null
                        && before.call().bashCommand().equals(call.bashCommand())
                        && !before.call().id().equals(call.id())
                        // A rerun with other output looks for news, as when it polls a job.
                        && (id == null || id.equals(before.originalId()))
                ? before.originalId()
                : null;
    }

    synchronized void catchUp() throws IOException {
        while (!queue.isEmpty()) {
            Call next = queue.remove();
            Optional<String> command = next.call().bashCommand();
            Stream<String> shown =
                    command.map(CutReviewer::argumentsOfShow).orElseGet(() -> next.call().text("id").stream());
            for (String id : next.result().status() == ToolResult.Status.SUCCEEDED
                    ? shown.filter(ID.asMatchPredicate()).toList()
                    : List.<String>of()) {
                tuner.readBack(id);
                readBacks.readBack(id);
            }
            if (next.repeated() != null) {
                readBacks.readBack(next.repeated());
            }
            if (command.isPresent()) {
                review(next, command.get());
            }
        }
    }

    private void review(Call call, String command) {
        Session session = call.session();
        String id = call.result().originalId();
        boolean succeeded = call.result().status() == ToolResult.Status.SUCCEEDED;
        if (id != null && succeeded) {
            readBacks.cut(id, session, command);
        }
        ShellLine line = ShellLine.parse(command);
        Optional<Match> match = OutputSources.of(line).manifest(source -> manifests.find(source, session.folder()));
        Manifest.Filter rules = match.flatMap(Match::filter).orElse(null);
        Instant now = context.clock().instant();
        if (rules == null
                || !rules.enabled()
                || !context.storage().mayKeep(session.id(), session.folder().toString(), now)) {
            return;
        }
        // No bundled cap applies to an answer.
        boolean capped = !succeeded
                || policy.level(call.call(), line) != Level.SAFE
                || match.get().origin() != Match.Origin.BUNDLED;
        Optional<String> original = Optional.ofNullable(id).flatMap(context.storage()::original);
        var deviations = Deviations.of(rules, original.orElse(call.result().text()), original.isPresent() && capped);
        if (logged.size() > MAX_LOGGED) {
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
