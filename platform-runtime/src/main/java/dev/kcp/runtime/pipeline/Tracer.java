package dev.kcp.runtime.pipeline;

import com.fasterxml.jackson.databind.JsonNode;
import dev.kcp.api.hook.HookEvent;
import dev.kcp.api.hook.Session;
import dev.kcp.api.hook.SessionEnd;
import dev.kcp.api.hook.ToolOutput;
import dev.kcp.runtime.base.Deadline;
import dev.kcp.runtime.base.Invocation;
import dev.kcp.runtime.base.Mappers;
import dev.kcp.runtime.base.Numbers;
import dev.kcp.runtime.plugin.GuardedStage;
import dev.kcp.runtime.plugin.StageResult;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * Answers payloads as the hook would, and says how. The stages get a replayed session in place of the payload's, so
 * nothing is stored and no real session is touched. The payloads of one session share it until this is closed.
 */
public final class Tracer implements AutoCloseable {
    private record Turn(Class<? extends HookEvent> event, GuardedStage<?> stage, String given, StageResult attempt) {}

    private static final class Watched extends StageLog {
        final List<Turn> turns = new ArrayList<>();
        final List<String> remarks = new ArrayList<>();

        @Override
        void note(Class<? extends HookEvent> event, GuardedStage<?> stage, String given, StageResult attempt) {
            turns.add(new Turn(event, stage, given, attempt));
        }

        @Override
        void remark(String what) {
            remarks.add(what);
        }
    }

    private final Pipeline pipeline;
    private final OutputCutter shaper;
    private final Path folder;
    private final OutputFiles files;
    private final Map<String, Session> standIns = new HashMap<>();

    /** The caller's folder is that of payloads which name none. */
    public Tracer(Pipeline pipeline, OutputCutter live, Invocation caller) {
        this.pipeline = pipeline.forTrace();
        this.shaper =
                new OutputCutter(live.originals(), live.admission(), new RecentCalls(), live.faults(), live.clock());
        this.folder = caller.folder();
        this.files = OutputFiles.of(caller);
    }

    /** Takes a JSON object. */
    public Trace trace(JsonNode json) {
        long start = System.nanoTime();
        var payload = new Payload(json);
        var journal = new Watched();
        Session real = payload.session(folder);
        JsonNode reply = Mappers.SHARED.createObjectNode();
        if (shaper.admission().admits(real, payload.call(), Stream.of(payload.result()))) {
            Deadline deadline = Deadline.in(Deadline.forHook(payload.event())).minus(Hooks.TO_REPLY);
            reply = new HookCall(payload, files, standIn(real), pipeline, shaper, deadline, journal).run();
        } else {
            journal.remark(
                    "no stage sees this call: its session is forgotten, it is in or reaches into an excluded project, or config.yaml has a mistake");
        }
        if (reply.path("hookSpecificOutput").has("updatedToolOutput")) {
            journal.remark("a trace stores no original, so the id in the closing line may not open");
        }
        return new Trace(
                payload.event(),
                payload.call().tool(),
                Numbers.millis(System.nanoTime() - start),
                journal.turns.stream().map(Tracer::step).toList(),
                journal.remarks,
                reply);
    }

    /** Lets the stages forget the sessions. */
    @Override
    public void close() {
        Pipeline replayed = pipeline.forReplay();
        standIns.values().forEach(session -> replayed.run(new SessionEnd(session), Deadline.NEVER, new StageLog()));
    }

    /** It has no transcript, which a stage might go and index. */
    private Session standIn(Session real) {
        String id = standIns.computeIfAbsent(
                        real.id(), _ -> new Session(Session.REPLAY + UUID.randomUUID(), null, real.folder(), null))
                .id();
        return new Session(id, real.agentId(), real.folder(), null);
    }

    private static Trace.Step step(Turn turn) {
        StageResult attempt = turn.attempt();
        boolean ignored = turn.event().equals(ToolOutput.class)
                && attempt.outcome().context().isPresent();
        return new Trace.Step(
                turn.event().getSimpleName(),
                turn.stage().name(),
                turn.stage().pluginId(),
                attempt.status().name().toLowerCase(Locale.ROOT),
                ignored ? "its context is dropped: add context at PostToolUse" : attempt.reason(),
                Numbers.millis(attempt.nanos()),
                Pipeline.contextOf(turn.event(), attempt).orElse(""),
                attempt.outcome()
                        .replacement()
                        .filter(text -> !text.equals(turn.given()))
                        .map(text -> OutputDiff.between(turn.given(), text))
                        .orElse(null));
    }
}
