package dev.kcp.runtime.pipeline;

import dev.kcp.api.agent.Hook;
import dev.kcp.api.hook.Session;
import dev.kcp.api.hook.SessionEnd;
import dev.kcp.runtime.base.Deadline;
import dev.kcp.runtime.pipeline.savings.Effect;
import java.time.Instant;
import java.util.Optional;

/** Answers recorded hooks as the daemon would, with the stages that may run in a replay. Nothing is stored. */
public final class DryRun {
    /**
     * The outcome of one hook.
     *
     * @param replacement what the model would have got in place of its output, if that was changed
     */
    public record Result(Effect effect, Optional<String> replacement) {}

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
        Optional<String> replacement = HookCall.isAdmitted(hook, cutter.policy())
                ? Optional.ofNullable(call.run().replacement())
                : Optional.empty();
        return new Result(call.effect(), replacement);
    }

    /** Lets the stages forget a session. */
    public void end(Session session) {
        pipeline.run(new SessionEnd(session), Deadline.NEVER, new StageLog());
    }
}
