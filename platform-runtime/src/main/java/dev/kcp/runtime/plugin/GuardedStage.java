package dev.kcp.runtime.plugin;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.kcp.api.hook.HookEvent;
import dev.kcp.api.hook.Outcome;
import dev.kcp.api.hook.PostToolUse;
import dev.kcp.api.hook.PostToolUseFailure;
import dev.kcp.api.hook.PreToolUse;
import dev.kcp.api.hook.Stage;
import dev.kcp.api.hook.ToolOutput;
import dev.kcp.api.text.Text;
import dev.kcp.runtime.base.config.ConfigText;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * A stage that can only fail by having no effect. One that misses its deadline twice running is rested for a minute,
 * so that it does not slow every call, and one whose calls never return is given no more threads.
 */
public final class GuardedStage<E extends HookEvent> {
    private static final int MISSES_BEFORE_REST = 2;
    private static final Duration REST = Duration.ofMinutes(1);
    private static final int MAX_CALLS_AT_ONCE = 64;
    private static final StageResult RESTING = StageResult.skipped("it is resting after it hung");

    private final Stage<E> stage;
    private final String pluginId;
    private final ClassLoader loader;
    private final InstantSource clock;
    private final Consumer<String> faults;
    private final StageResult tooShort;
    private final StageResult otherTool;
    private final AtomicInteger misses = new AtomicInteger();
    private final AtomicInteger underWay = new AtomicInteger();
    private volatile Instant restsUntil = Instant.MIN;

    public GuardedStage(
            Stage<E> stage, String pluginId, ClassLoader loader, InstantSource clock, Consumer<String> faults) {
        this.stage = stage;
        this.pluginId = pluginId;
        this.loader = loader;
        this.clock = clock;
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

    /** The same stage, as it is now, but whose faults are held against nobody. */
    public GuardedStage<E> detached() {
        var copy = new GuardedStage<>(stage, pluginId, loader, clock, _ -> {});
        copy.restsUntil = isResting() ? Instant.MAX : Instant.MIN;
        return copy;
    }

    public boolean isReplayed() {
        return stage.replayed();
    }

    /** Whether it is being skipped for having hung. */
    public boolean isResting() {
        int stuck = underWay.get();
        return clock.instant().isBefore(restsUntil)
                || stuck >= MAX_CALLS_AT_ONCE
                || (misses.get() >= MISSES_BEFORE_REST && stuck >= MISSES_BEFORE_REST);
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
        return isResting() ? Optional.of(RESTING) : Optional.empty();
    }

    /** Runs the plugin's code on this thread. */
    Outcome handle(HookEvent event) throws Exception {
        underWay.incrementAndGet();
        try {
            Outcome outcome = requireNonNull(
                    Guard.inContext(
                            loader, () -> stage.handler().handle(stage.event().cast(event))),
                    "the handler returned null; return Outcome.none()");
            if (outcome.replacement()
                    .filter(text -> text.isBlank() || !(event instanceof ToolOutput))
                    .isPresent()) {
                throw new IllegalArgumentException("only a ToolOutput can be replaced, and not by blank text");
            }
            return outcome;
        } finally {
            underWay.decrementAndGet();
        }
    }

    StageResult answered(Outcome outcome, long nanos) {
        misses.set(0);
        return new StageResult(StageResult.Status.RAN, "", nanos, outcome);
    }

    StageResult threw(Throwable thrown, long nanos) {
        return failed("threw " + Text.cause(thrown), nanos);
    }

    /** Takes whether it had its full allowance; otherwise the miss is not its fault. */
    StageResult wasLate(Duration limit, boolean fullAllowance, long nanos) {
        if (!fullAllowance) {
            return new StageResult(StageResult.Status.CUT_SHORT, "the hook's time ran out", nanos, Outcome.none());
        }
        if (misses.incrementAndGet() >= MISSES_BEFORE_REST) {
            restsUntil = clock.instant().plus(REST);
        }
        return failed(Guard.tookOver(limit), nanos);
    }

    private StageResult failed(String what, long nanos) {
        faults.accept("stage " + name() + " " + what);
        return new StageResult(StageResult.Status.FAILED, what, nanos, Outcome.none());
    }

    private boolean isFor(HookEvent event) {
        return switch (event) {
            case PreToolUse before -> stage.wants(before.call());
            case ToolOutput output -> stage.wants(output.call());
            case PostToolUse after -> stage.wants(after.call());
            case PostToolUseFailure after -> stage.wants(after.call());
            default -> true;
        };
    }
}
