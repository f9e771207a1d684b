package dev.kcp.runtime.pipeline;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kcp.api.hook.Session;
import dev.kcp.runtime.base.Deadline;
import dev.kcp.runtime.pipeline.savings.Effect;
import dev.kcp.runtime.store.large.RawOutput;
import java.time.Instant;
import java.util.regex.Matcher;

/** Answers made-up hook payloads as the daemon would, with the stages that may run in a replay. Nothing is stored. */
public final class DryRun {
    /** The trap leaves shorter failures alone. */
    private static final int MIN_TRAPPED_LENGTH = 2_000;

    /**
     * The outcome of one hook.
     *
     * @param shown all that the model would have got of a changed result; empty if it was not changed
     */
    public record Answer(Effect effect, String shown) {}

    private final Pipeline pipeline;
    private final OutputCutter shaper;
    private final boolean trap;
    private volatile Instant time = Instant.EPOCH;

    /** Takes whether failing commands are shortened. */
    public DryRun(Pipeline pipeline, OutputCutter live, boolean trap) {
        this.pipeline = pipeline.forReplay();
        this.shaper =
                new OutputCutter(live.originals(), live.admission(), new RecentCalls(), live.faults(), () -> time);
        this.trap = trap;
    }

    /** Sets the time that the stages are told. */
    public void setTime(Instant recorded) {
        time = recorded;
    }

    /** Takes a session that {@link Session#isReplay is a replay}. */
    public Answer answer(Session session, ObjectNode json) {
        var payload = new Payload(json);
        Matcher failure = HookCall.EXIT_CODE.matcher(payload.text("error"));
        if (trap
                && failure.lookingAt()
                && payload.call().bashCommand().isPresent()
                && payload.text("error").length() > MIN_TRAPPED_LENGTH) {
            RawOutput output = RawOutput.of(payload.text("error").substring(failure.end()));
            shaper.shapeEarly(
                            pipeline,
                            session,
                            payload.call(),
                            output,
                            Integer.parseInt(failure.group(1)),
                            Deadline.NEVER)
                    .ifPresent(cut -> json.put("error", failure.group() + cut.text()));
        }
        var call =
                new HookCall(payload, OutputFiles.ANYWHERE, session, pipeline, shaper, Deadline.NEVER, new StageLog());
        JsonNode reply = call.run().path("hookSpecificOutput");
        String shown = new ToolResponse(payload.text("tool_name"), reply.path("updatedToolOutput"))
                .text()
                .orElse("");
        return new Answer(
                call.effect(),
                shown.isEmpty()
                        ? ""
                        : shown + "\n" + reply.path("additionalContext").asText());
    }
}
