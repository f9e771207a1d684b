package dev.kcp.runtime.pipeline;

import dev.kcp.api.agent.Hook;
import dev.kcp.api.hook.HookEvent;
import dev.kcp.api.hook.Session;
import dev.kcp.api.hook.SessionEnd;
import dev.kcp.api.json.JsonValue;
import dev.kcp.runtime.base.Deadline;
import dev.kcp.runtime.pipeline.savings.Effect;
import java.time.Instant;
import java.util.List;

/** Answers recorded hooks as the daemon would, with the stages that may run in a replay. Nothing is stored. */
public final class DryRun {
    private static final int MAX_CONTEXT_CHARS = 10_000;

    /** The outcome of one hook. */
    public record Result(Hook.Answer answer, List<Effect> effects) {}

    private final Pipeline pipeline;
    private final OutputCutter cutter;
    private volatile Instant time = Instant.EPOCH;

    public DryRun(Pipeline pipeline, OutputCutter live) {
        this.pipeline = pipeline.forReplay();
        this.cutter = live.detached(() -> time);
    }

    /** Sets the time that the stages are told. */
    public void setTime(Instant recorded) {
        time = recorded;
    }

    /** Takes a hook whose session {@link Session#isReplay is a replay}. */
    public Result answer(Hook hook) {
        if (!hook.session().isReplay()) {
            throw new IllegalArgumentException("a recorded hook must have the session that the player gave it");
        }
        var call = new HookCall(hook, pipeline, cutter, Deadline.NEVER, new StageLog());
        Hook.Answer answer = HookCall.isAdmitted(hook, cutter.policy()) ? call.run() : new Hook.Answer(null, "", "");
        return new Result(answer, call.effects());
    }

    /** Raises an event that no transcript has, such as that of a fold. */
    public Result raise(HookEvent event) {
        return answer(new Hook("", event.session(), event, null, MAX_CONTEXT_CHARS, _ -> JsonValue.EMPTY_OBJECT));
    }

    /** Lets the stages forget a session. */
    public void end(Session session) {
        pipeline.run(new SessionEnd(session), Deadline.NEVER, new StageLog());
    }
}
