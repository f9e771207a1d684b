package dev.kcp.runtime.plugin;

import dev.kcp.api.hook.Fold;
import dev.kcp.api.hook.HookEvent;
import dev.kcp.api.hook.Outcome;
import dev.kcp.api.hook.ToolOutput;
import dev.kcp.runtime.base.Deadline;
import dev.kcp.runtime.base.config.ConfigText;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Gives an event to its stages, one after the other. They share one borrowed thread, since passing the work to another
 * and back costs more than most stages do. The caller watches the time: it leaves a stage that is late behind with its
 * thread, and has the others run on a new one.
 */
public final class StageRunner {
    /** A stage's run, with the output that it was given, if any. */
    public record StageRun(GuardedStage<?> stage, String given, StageResult attempt) {}

    /** One that is not {@code full} has less than its allowance, which earlier stages have eaten into. */
    private record Call(int number, GuardedStage<?> stage, HookEvent event, long began, Duration limit, boolean full) {
        long nanos() {
            return System.nanoTime() - began;
        }
    }

    private static final int CHARS_PER_EXTRA_MILLISECOND = 10_000;
    private static final long POLL_NANOS = Duration.ofMillis(50).toNanos();
    private static final StageResult TOO_LATE = StageResult.skipped("the hook's time had run out");

    private final List<GuardedStage<?>> stages;
    private final ConfigText config;
    private final long usualMillis;
    private final Deadline deadline;
    private final List<StageRun> taken = new ArrayList<>();
    private HookEvent event;
    private volatile @Nullable Call current;

    /** Takes the time limit of each stage. A long output adds to it. */
    public StageRunner(
            List<GuardedStage<?>> stages, HookEvent event, ConfigText config, long usualMillis, Deadline deadline) {
        this.stages = stages;
        this.event = event;
        this.config = config;
        this.usualMillis = usualMillis;
        this.deadline = deadline;
    }

    /** Returns a run for each stage. A replaced output is what the next stage is given. */
    public List<StageRun> run() {
        for (Call call = advance(); call != null; ) {
            Call first = call;
            var worker = new FutureTask<>(() -> work(first));
            PluginThreads.inForeground(worker);
            call = watch(worker);
        }
        synchronized (this) {
            return List.copyOf(taken);
        }
    }

    private boolean work(Call first) {
        for (Call next = first; next != null; ) {
            Call call = next;
            Supplier<StageResult> attempt;
            try {
                Outcome outcome = call.stage().handle(call.event());
                attempt = () -> call.stage().answered(outcome, call.nanos());
            } catch (Throwable e) {
                attempt = () -> call.stage().threw(e, call.nanos());
            }
            // An interrupt that one stage left behind is not meant for the next.
            var _ = Thread.interrupted();
            next = end(call, attempt);
        }
        return true;
    }

    /** Returns when all is done, or with the call that needs a new thread. */
    private @Nullable Call watch(Future<?> worker) {
        Guard.spin(worker);
        for (Call call = current; call != null; call = current) {
            Call watched = call;
            try {
                worker.get(Math.min(POLL_NANOS, call.limit().toNanos() - call.nanos()), TimeUnit.NANOSECONDS);
            } catch (TimeoutException | InterruptedException | ExecutionException e) {
                boolean interrupted = e instanceof InterruptedException;
                if (interrupted) {
                    Thread.currentThread().interrupt();
                }
                synchronized (this) {
                    // The thread died between two stages, as when memory runs out, so nobody will go on.
                    if (e instanceof ExecutionException
                            && watched.number() != taken.size()
                            && watched.equals(current)) {
                        throw new IllegalStateException(e);
                    }
                    if (watched.number() == taken.size()
                            && (!(e instanceof TimeoutException)
                                    || watched.nanos() >= watched.limit().toNanos())) {
                        worker.cancel(true);
                        return end(
                                watched,
                                () -> e instanceof ExecutionException
                                        ? watched.stage().threw(e, watched.nanos())
                                        : watched.stage()
                                                .wasLate(
                                                        watched.limit(),
                                                        watched.full() && !interrupted,
                                                        watched.nanos()));
                    }
                }
            }
        }
        return null;
    }

    /** Of the stage's thread and the watcher, the first to get here ends the call, and goes on to the next. */
    private synchronized @Nullable Call end(Call call, Supplier<StageResult> how) {
        if (call.number() != taken.size()) {
            return null;
        }
        StageResult attempt = how.get();
        take(attempt);
        if (event instanceof ToolOutput output
                && attempt.outcome().replacement().isPresent()) {
            event = output.withText(attempt.outcome().replacement().get());
        }
        return advance();
    }

    /** Passes the stages that have nothing to do. */
    private synchronized @Nullable Call advance() {
        while (taken.size() < stages.size()) {
            GuardedStage<?> stage = stages.get(taken.size());
            long allowance = usualMillis + size() / CHARS_PER_EXTRA_MILLISECOND;
            long limit = Math.min(allowance, deadline.remaining());
            Optional<StageResult> skipped = stage.skipping(event, config);
            if (skipped.isEmpty() && limit > 0) {
                current = new Call(
                        taken.size(), stage, event, System.nanoTime(), Duration.ofMillis(limit), limit == allowance);
                return current;
            }
            take(skipped.orElse(TOO_LATE));
        }
        current = null;
        return null;
    }

    private void take(StageResult attempt) {
        taken.add(new StageRun(stages.get(taken.size()), given(), attempt));
    }

    private String given() {
        return event instanceof ToolOutput output ? output.text() : "";
    }

    /** A fold's text counts five times, since all of it is searched for what to keep. */
    private long size() {
        return event instanceof Fold fold
                ? 5
                        * fold.results().stream()
                                .mapToLong(result -> result.text().length())
                                .sum()
                : given().length();
    }
}
