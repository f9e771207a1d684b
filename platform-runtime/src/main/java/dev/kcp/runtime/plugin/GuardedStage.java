package dev.kcp.runtime.plugin;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.kcp.api.hook.HookEvent;
import dev.kcp.api.hook.Outcome;
import dev.kcp.api.hook.PostToolUse;
import dev.kcp.api.hook.PostToolUseFailure;
import dev.kcp.api.hook.PreToolUse;
import dev.kcp.api.hook.Stage;
import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.hook.ToolOutput;
import dev.kcp.api.text.Text;
import dev.kcp.runtime.base.config.ConfigText;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A stage that can only fail by having no effect. One that keeps missing its deadline is {@linkplain CircuitBreaker rested}. */
public final class GuardedStage<E extends HookEvent> {
    private static final StageResult SUSPENDED = StageResult.skipped("it " + CircuitBreaker.SUSPENDED);

    private final Stage<E> stage;
    private final String pluginId;
    private final ClassLoader loader;
    private final CircuitBreaker breaker;
    private final FaultListener faults;
    private final StageResult tooShort;
    private final StageResult otherTool;

    public GuardedStage(
            Stage<E> stage, String pluginId, ClassLoader loader, InstantSource clock, FaultListener faults) {
        this(stage, pluginId, loader, new CircuitBreaker(clock), faults);
    }

    private GuardedStage(
            Stage<E> stage, String pluginId, ClassLoader loader, CircuitBreaker breaker, FaultListener faults) {
        this.stage = stage;
        this.pluginId = pluginId;
        this.loader = loader;
        this.breaker = breaker;
        this.faults = faults;
        tooShort = StageResult.skipped(
                stage.threshold() == null
                        ? ""
                        : "the output is not over " + stage.threshold().key());
        otherTool = StageResult.skipped("it is only for "
                + Stream.concat(
                                stage.tools().stream(),
                                stage.kinds().stream().map(kind -> kind.name().toLowerCase(Locale.ROOT) + " calls"))
                        .sorted()
                        .collect(joining(", ")));
    }

    public String name() {
        return stage.name();
    }

    public String pluginId() {
        return pluginId;
    }

    public int order() {
        return stage.order();
    }

    public boolean handles(Class<? extends HookEvent> event) {
        return stage.event().isAssignableFrom(event);
    }

    /** A copy that rests if this stage does now, and whose faults are held against nobody. */
    public GuardedStage<E> detached() {
        return new GuardedStage<>(stage, pluginId, loader, breaker.detached(), _ -> {});
    }

    /** Whether it runs only once {@code pipeline.swap} puts it in another's place. */
    public boolean isStandby() {
        return stage.standby();
    }

    public boolean isReplayed() {
        return stage.replayed();
    }

    /** Whether it is being skipped for having hung. */
    public boolean isSuspended() {
        return breaker.isSuspended();
    }

    /** Why it is not to be given an event that it {@link #handles}, if so. */
    Optional<StageResult> skipping(HookEvent event, ConfigText config) {
        if (event instanceof ToolOutput output
                && stage.threshold() != null
                && output.original().length() <= config.get(stage.threshold())) {
            return Optional.of(tooShort);
        }
        if (!isFor(event)) {
            return Optional.of(otherTool);
        }
        return isSuspended() ? Optional.of(SUSPENDED) : Optional.empty();
    }

    /** Runs the plugin's code on this thread. */
    Outcome handle(HookEvent event) throws Exception {
        Outcome outcome = requireNonNull(
                breaker.track(() -> Guard.inContext(
                        loader, () -> stage.handler().handle(stage.event().cast(event)))),
                "the handler returned null; return Outcome.none()");
        if (outcome.replacement()
                .filter(text -> text.isBlank() || !(event instanceof ToolOutput))
                .isPresent()) {
            throw new IllegalArgumentException("only a ToolOutput can be replaced, and not by blank text");
        }
        return outcome;
    }

    StageResult answered(Outcome outcome, long nanos) {
        breaker.answered();
        return new StageResult(StageResult.Status.RAN, "", nanos, outcome);
    }

    StageResult threw(Throwable thrown, long nanos) {
        String what = "threw an error: " + Text.cause(thrown);
        faults.fault("stage " + name() + " " + what);
        return failed(what, nanos);
    }

    /** Records a missed deadline. It counts against the stage only if the stage had its full time. */
    StageResult wasLate(Duration limit, boolean fullAllowance, long nanos) {
        if (!fullAllowance) {
            return new StageResult(StageResult.Status.CUT_SHORT, "the hook's time ran out", nanos, Outcome.none());
        }
        breaker.missed();
        faults.late("stage " + name() + " " + Guard.tookOver(limit));
        return failed(Guard.tookOver(limit), nanos);
    }

    private static StageResult failed(String what, long nanos) {
        return new StageResult(StageResult.Status.FAILED, what, nanos, Outcome.none());
    }

    private boolean isFor(HookEvent event) {
        return callOf(event).map(stage::wants).orElse(true);
    }

    /** The call that an event is about. A switch over types would have the JVM make a class at a daemon's first hook. */
    public static Optional<ToolCall> callOf(@Nullable HookEvent event) {
        if (event instanceof PreToolUse before) {
            return Optional.of(before.call());
        }
        if (event instanceof ToolOutput output) {
            return Optional.of(output.call());
        }
        if (event instanceof PostToolUse after) {
            return Optional.of(after.call());
        }
        return event instanceof PostToolUseFailure after ? Optional.of(after.call()) : Optional.empty();
    }
}
