package dev.kcp.runtime.pipeline;

import dev.kcp.api.hook.HookEvent;
import dev.kcp.runtime.plugin.GuardedStage;
import dev.kcp.runtime.plugin.StageResult;
import dev.kcp.runtime.store.usage.StageFigures;
import java.util.ArrayList;
import java.util.List;

/** What the stages did in one call, as figures. Only a trace, which extends it, holds on to their texts. */
class StageLog {
    /** A stage's change to output, with the lengths before and after. */
    record Change(StageFigures.Key stage, int from, int to) {}

    private record Said(StageFigures.Key stage, int chars) {}

    private final List<StageFigures.Entry> work = new ArrayList<>();
    private final List<StageFigures.Entry> effects = new ArrayList<>();
    private final List<Change> changes = new ArrayList<>();
    private final List<Said> context = new ArrayList<>();

    /** Takes each stage's turn, with the output that it was given, if any. */
    void note(Class<? extends HookEvent> event, GuardedStage<?> stage, String given, StageResult attempt) {
        if (attempt.status() == StageResult.Status.SKIPPED) {
            return;
        }
        StageFigures.Key key = Pipeline.keyOf(event, stage);
        work.add(new StageFigures.Entry(
                key, StageFigures.call(attempt.nanos(), attempt.status() == StageResult.Status.FAILED)));
        attempt.outcome()
                .replacement()
                .filter(text -> !text.equals(given))
                .ifPresent(text -> changes.add(new Change(key, given.length(), text.length())));
        Pipeline.contextOf(event, attempt).ifPresent(text -> context.add(new Said(key, text.length())));
    }

    /** Takes what the runtime decided by itself, which only a trace has a use for. */
    void remark(String what) {}

    List<Change> changes() {
        return List.copyOf(changes);
    }

    /**
     * Shares a cut's saving among the stages that made it. Text that the client would not have shown earns nothing, and
     * the last of them pays for the closing line, so that the shares add up to what {@code kcp stats} counts.
     */
    void creditCut(List<Change> made, long baseline, long shown) {
        long before = baseline;
        for (int n = 0; n < made.size(); n++) {
            long most = baseline < made.getFirst().from() ? baseline : Long.MAX_VALUE;
            long after = n == made.size() - 1 ? shown : Math.min(made.get(n).to(), most);
            effects.add(new StageFigures.Entry(made.get(n).stage(), StageFigures.cut(before - after)));
            before = after;
        }
    }

    /** Charges each stage for its part, with the line break after it, of the context that was sent. */
    void chargeContext(int sent) {
        int left = sent;
        for (Said said : context) {
            int part = Math.min(left, said.chars() + 1);
            effects.add(new StageFigures.Entry(said.stage(), StageFigures.context(part)));
            left -= part;
        }
    }

    /** Calls, times and faults, which count whatever becomes of the reply. */
    List<StageFigures.Entry> work() {
        return work;
    }

    /** Savings and costs, which count only if the reply arrives. */
    List<StageFigures.Entry> effects() {
        return effects;
    }
}
