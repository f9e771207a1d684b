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
        private boolean edited;
        private boolean rewritten;
    }

    private KeepRules() {}

    /** A verdict for each call, the oldest first. */
    static List<Verdict> judge(List<Call> calls, Level level) {
        Set<Long> beingEdited = new HashSet<>();
        for (Call call : calls.subList(Math.max(0, calls.size() - EDIT_SPAN), calls.size())) {
            if (call.kind() == ToolCall.Kind.EDIT) {
                beingEdited.add(call.target());
            }
        }
        var verdicts = new ArrayList<Verdict>(calls.size());
        var laterByTarget = new HashMap<Long, Later>();
        for (Call call : calls.reversed()) {
            Later later = laterByTarget.computeIfAbsent(call.target(), _ -> new Later());
            verdicts.add(
                    verdicts.size() < level.newest() || call.isSmall()
                            ? Verdict.KEEP
                            : judge(call, later, beingEdited.contains(call.target())));
            note(call, later);
        }
        return verdicts.reversed();
    }

    /** The size of the results that a fold would replace. */
    static long foldableChars(List<Call> calls, Level level) {
        List<Verdict> verdicts = judge(calls, level);
        long chars = 0;
        for (int at = 0; at < calls.size(); at++) {
            chars += verdicts.get(at) == Verdict.KEEP ? 0 : calls.get(at).chars();
        }
        return chars;
    }

    private static Verdict judge(Call call, Later later, boolean isBeingEdited) {
        // A failure is open until the same thing is tried again. For a file, any later call must also have worked.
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
        return canRepeat && (call.failed() ? later.ran : later.succeeded) ? Verdict.SUPERSEDED : Verdict.FOLD;
    }

    private static void note(Call call, Later later) {
        later.ran = true;
        if (call.failed()) {
            return;
        }
        later.succeeded = true;
        later.edited |= call.kind() == ToolCall.Kind.EDIT;
        later.rewritten |= call.writesWholeFile();
        if (call.kind() == ToolCall.Kind.READ && later.reads.stream().noneMatch(read -> read.covers(call))) {
            later.reads.add(call);
        }
    }
}
