package dev.kcp.plugins.contextfold;

import dev.kcp.api.hook.ToolCall;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Decides which results stay whole. A check and the fold that follows it go by the same rules. */
final class KeepRules {
    /** For so many calls after an edit, the reads of that file stay whole, since edits come in runs. */
    private static final int EDIT_SPAN = 3;

    /** What the later calls did to one target. */
    private static final class Later {
        private final List<Call> reads = new ArrayList<>();
        private boolean ran;
        private boolean succeeded;
        private boolean ranWhole;
        private boolean succeededWhole;
        private boolean edited;
        private boolean rewritten;
    }

    private KeepRules() {}

    /** A verdict for each call, the oldest first. So many of the newest stay whole. */
    static List<Verdict> judge(List<Call> calls, int newest) {
        Set<Long> beingEdited = new HashSet<>();
        for (Call call : calls.subList(Math.max(0, calls.size() - EDIT_SPAN), calls.size())) {
            if (call.kind() == ToolCall.Kind.EDIT) {
                beingEdited.add(call.target());
            }
        }
        var verdicts = new ArrayList<Verdict>(calls.size());
        var laterByTarget = new HashMap<Long, Later>();
        var referredTo = new HashSet<Long>();
        for (Call call : calls.reversed()) {
            Later later = laterByTarget.computeIfAbsent(call.target(), _ -> new Later());
            // A result that stays and refers back needs the runs before it, back to the last whole one.
            boolean isNeeded = call.ran() && referredTo.remove(call.request());
            Verdict verdict = verdicts.size() < newest || call.isSmall() || isNeeded
                    ? Verdict.KEEP
                    : judge(call, later, beingEdited.contains(call.target()));
            if (verdict == Verdict.KEEP && call.refersBack()) {
                referredTo.add(call.request());
            }
            verdicts.add(verdict);
            note(call, later);
        }
        return verdicts.reversed();
    }

    /** The size of the results that a fold would replace. */
    static long foldableChars(List<Call> calls, Level level) {
        List<Verdict> verdicts = judge(calls, level.newest());
        long chars = 0;
        for (int at = 0; at < calls.size(); at++) {
            chars += verdicts.get(at) == Verdict.KEEP ? 0 : calls.get(at).chars();
        }
        return chars;
    }

    private static Verdict judge(Call call, Later later, boolean isBeingEdited) {
        // A failure is open until the same thing has run again. For a file, any later call must also have worked.
        if (call.failed() && !(call.isAboutFile() ? later.succeeded : later.ran)) {
            return Verdict.KEEP;
        }
        if (call.kind() == ToolCall.Kind.READ && !call.failed()) {
            if (later.rewritten || later.reads.stream().anyMatch(read -> read.covers(call))) {
                return Verdict.SUPERSEDED;
            }
            return isBeingEdited ? Verdict.KEEP : later.edited ? Verdict.OUTDATED : Verdict.FOLD;
        }
        // What the model has asked kcp for is what it missed before, so that always gets an outline.
        boolean canRepeat = !call.isAboutFile() && call.kind() != ToolCall.Kind.KCP;
        return canRepeat && (call.failed() ? later.ranWhole : later.succeededWhole) ? Verdict.SUPERSEDED : Verdict.FOLD;
    }

    /** A result that refers back can close a failure, but supersedes nothing, since it lacks what stayed the same. */
    private static void note(Call call, Later later) {
        boolean isWhole = call.ran() && !call.refersBack();
        later.ran |= call.ran();
        later.ranWhole |= isWhole;
        if (call.failed()) {
            return;
        }
        later.succeeded = true;
        later.succeededWhole |= isWhole;
        later.edited |= call.kind() == ToolCall.Kind.EDIT;
        later.rewritten |= call.writesWholeFile();
        if (isWhole && call.kind() == ToolCall.Kind.READ && later.reads.stream().noneMatch(read -> read.covers(call))) {
            later.reads.add(call);
        }
    }
}
