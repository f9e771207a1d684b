package dev.kcp.runtime.pipeline;

import dev.kcp.api.agent.Hook;
import dev.kcp.api.agent.HookInput;
import dev.kcp.api.hook.HookEvent;
import dev.kcp.api.hook.Session;
import dev.kcp.api.hook.SessionEnd;
import dev.kcp.api.hook.ToolOutput;
import dev.kcp.api.json.JsonValue;
import dev.kcp.runtime.base.Deadline;
import dev.kcp.runtime.base.Invocation;
import dev.kcp.runtime.base.Mappers;
import dev.kcp.runtime.base.Numbers;
import dev.kcp.runtime.plugin.GuardedStage;
import dev.kcp.runtime.plugin.StageResult;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/**
 * Answers payloads as the hook would, and says how. The stages get a replayed session in place of the payload's, so
 * nothing is stored and no real session is touched. The payloads of one session share it until this is closed.
 */
public final class Tracer implements AutoCloseable {
    private record StageRun(
            Class<? extends HookEvent> event, GuardedStage<?> stage, String given, StageResult attempt) {}

    private static final class Watched extends StageLog {
        final List<StageRun> runs = new ArrayList<>();
        final List<String> remarks = new ArrayList<>();

        @Override
        void note(Class<? extends HookEvent> event, GuardedStage<?> stage, String given, StageResult attempt) {
            runs.add(new StageRun(event, stage, given, attempt));
        }

        @Override
        void remark(String what) {
            remarks.add(what);
        }
    }

    private final Pipeline pipeline;
    private final OutputCutter cutter;
    private final Invocation caller;
    private final Map<String, Session> standIns = new HashMap<>();

    /** The caller's folder is that of payloads which name none. */
    public Tracer(Pipeline pipeline, OutputCutter live, Invocation caller) {
        this.pipeline = pipeline.forTrace();
        this.cutter = live.detached(live.clock());
        this.caller = caller;
    }

    /** Empty if no agent knows the payload. */
    public Optional<Trace> trace(JsonValue payload) {
        long start = System.nanoTime();
        return Hooks.read(cutter.agents().all(), payload, HookInput.Channel.TRACE, caller)
                .map(hook -> trace(hook, start));
    }

    private Trace trace(Hook hook, long start) {
        var log = new Watched();
        var answer = new Hook.Answer(null, "", "");
        if (HookCall.isAdmitted(hook, cutter.policy())) {
            Deadline deadline = Deadline.in(Deadline.FOR_A_HOOK).minus(Hooks.REPLY_TIME);
            answer = new HookCall(HookEvents.in(standIn(hook.session()), hook), pipeline, cutter, deadline, log).run();
        } else {
            log.remark(
                    "no stage sees this call: its session is forgotten, it is in or reaches into an excluded project, or config.yaml has a mistake");
        }
        if (answer.replacement() != null) {
            log.remark("a trace stores no original, so the id in the closing line may not open");
        }
        return new Trace(
                hook.name(),
                HookCall.callOf(hook).tool(),
                Numbers.millis(System.nanoTime() - start),
                log.runs.stream().map(Tracer::step).toList(),
                log.remarks,
                Mappers.SHARED.valueToTree(hook.replier().reply(answer).raw()));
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

    private static Trace.Step step(StageRun run) {
        StageResult attempt = run.attempt();
        boolean ignored = run.event().equals(ToolOutput.class)
                && attempt.outcome().context().isPresent();
        return new Trace.Step(
                run.event().getSimpleName(),
                run.stage().name(),
                run.stage().pluginId(),
                attempt.status().name().toLowerCase(Locale.ROOT),
                ignored ? "its context is dropped: add context at PostToolUse" : attempt.reason(),
                Numbers.millis(attempt.nanos()),
                Pipeline.contextOf(run.event(), attempt).orElse(""),
                attempt.outcome()
                        .replacement()
                        .filter(text -> !text.equals(run.given()))
                        .map(text -> OutputDiff.between(run.given(), text))
                        .orElse(null));
    }
}
