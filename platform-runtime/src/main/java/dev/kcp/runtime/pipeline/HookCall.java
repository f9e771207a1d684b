package dev.kcp.runtime.pipeline;

import static java.util.stream.Collectors.joining;

import dev.kcp.api.agent.Hook;
import dev.kcp.api.hook.Fold;
import dev.kcp.api.hook.FoldCheck;
import dev.kcp.api.hook.Folded;
import dev.kcp.api.hook.HookEvent;
import dev.kcp.api.hook.Outcome;
import dev.kcp.api.hook.PostToolUseFailure;
import dev.kcp.api.hook.PreToolUse;
import dev.kcp.api.hook.Rewind;
import dev.kcp.api.hook.Session;
import dev.kcp.api.hook.SessionStart;
import dev.kcp.api.hook.Stop;
import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.hook.ToolOutput;
import dev.kcp.api.hook.ToolsDeferred;
import dev.kcp.api.hook.UserPromptSubmit;
import dev.kcp.api.text.Text;
import dev.kcp.runtime.base.Deadline;
import dev.kcp.runtime.base.JsonLimits;
import dev.kcp.runtime.base.token.Sample;
import dev.kcp.runtime.pipeline.savings.Change;
import dev.kcp.runtime.pipeline.savings.Effect;
import dev.kcp.runtime.plugin.GuardedStage;
import dev.kcp.runtime.store.StoragePolicy;
import dev.kcp.runtime.store.large.RawOutput;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One hook's way through the pipeline: its output is cut, its event is raised, and both are counted. */
final class HookCall {
    private static final ToolCall NO_CALL = new ToolCall("", "", Map.of());

    private final Hook hook;
    private final Session session;
    private final ToolCall call;
    private final Pipeline pipeline;
    private final OutputCutter cutter;
    private final Deadline deadline;
    private final StageLog log;
    private final List<Effect> ofStubs = new ArrayList<>();
    private final List<Change> marks = new ArrayList<>();
    private OutputCutter.@Nullable Cut shownCut;
    private Effect effect;
    private int contextLeft;

    HookCall(Hook hook, Pipeline pipeline, OutputCutter cutter, Deadline deadline, StageLog log) {
        this.hook = hook;
        this.session = hook.session();
        this.call = callOf(hook);
        this.pipeline = pipeline;
        this.cutter = cutter;
        this.deadline = deadline;
        this.log = log;
        effect = Effect.of(session, call);
        contextLeft = hook.maxContext();
    }

    /** The call that a hook is about; one without a tool if there is none. */
    static ToolCall callOf(Hook hook) {
        Hook.Output output = hook.output();
        return GuardedStage.callOf(hook.event()).orElse(output == null ? NO_CALL : output.call());
    }

    /** Whether anything of a hook may be kept. No stage sees one of which nothing may. */
    static boolean isAdmitted(Hook hook, StoragePolicy policy) {
        Hook.Output output = hook.output();
        return policy.admits(hook.session(), callOf(hook), output == null ? Stream.empty() : Stream.of(output.text()));
    }

    /** Takes a hook that {@link #isAdmitted}. The answer never has a permission decision or changed input. */
    Hook.Answer run() {
        Hook.Output output = hook.output();
        HookEvent event = hook.event();
        if (event == null) {
            if (output == null) {
                log.remark("kcp has no stages for this event; 'kcp pipeline' lists those that it has");
            }
            return new Hook.Answer(output == null ? null : cutEarly(output).orElse(null), "", "");
        }
        if (event instanceof FoldCheck) {
            return new Hook.Answer(
                    null, "", "", pipeline.ask(event, deadline, log).stream().anyMatch(Outcome::foldsNow), Map.of());
        }
        if (event instanceof ToolsDeferred deferred) {
            deferred.charsByTool().forEach((tool, chars) -> marks.add(new Change(Change.Kind.DEFERRED, tool, chars)));
            effect = effect.adding(deferred.note());
            return new Hook.Answer(null, "", "");
        }
        if (event instanceof Fold fold) {
            return fold(fold);
        }
        if (event instanceof Folded folded) {
            took(folded);
            return new Hook.Answer(null, "", ResultFolder.announcement(folded));
        }
        // A headless session has only one prompt, so the end of the turn may be the first to name its transcript after
        // a fold.
        if (event instanceof SessionStart
                || event instanceof UserPromptSubmit
                || (event instanceof Stop && session.agentId() == null)) {
            new ResultFolder(cutter).noteUse(event);
        }
        if (event instanceof Rewind) {
            marks.add(Change.of(Change.Kind.REWOUND, 0));
        }
        if (event instanceof PreToolUse) {
            cutter.recent().begin(session, call);
        }
        if (output == null) {
            return new Hook.Answer(null, raise(event, Optional.empty()), "");
        }
        Optional<String> replacement = output.obstacle().isEmpty() ? replace(output) : Optional.empty();
        if (replacement.isEmpty()) {
            countUnchanged(output, event instanceof PostToolUseFailure);
        }
        Optional<OutputCutter.Cut> beside = output.obstacle().isEmpty() ? Optional.empty() : cutBeside(output);
        Optional<String> lost = beside.flatMap(cut -> LostLines.of(cut, output.text()));
        String shown = replacement.orElse(output.text());
        String originalId = beside.map(OutputCutter.Cut::originalId)
                .or(() -> Footer.idIn(shown))
                .orElse(null);
        return new Hook.Answer(replacement.orElse(null), raise(HookEvents.showing(event, shown, originalId), lost), "");
    }

    /** What the answer saves and costs, if it arrives. */
    List<Effect> effects() {
        return Stream.concat(ofStubs.stream(), Stream.of(effect.marking(marks))).toList();
    }

    /** Notes that the answer did not arrive, so the model got the output as it was. */
    void withdraw() {
        if (shownCut != null) {
            cutter.withdraw(session, shownCut);
        }
    }

    private Hook.Answer fold(Fold fold) {
        Folded folded = new ResultFolder(cutter).fold(fold, pipeline.ask(fold, deadline, log));
        if (folded.stubs().isEmpty()) {
            return new Hook.Answer(null, "", "");
        }
        cutter.recent().rereads.noteFold(fold, folded);
        if (!hook.replier().reportsFold()) {
            took(folded);
        }
        var stubs = new LinkedHashMap<String, String>();
        folded.stubs().forEach(stub -> stubs.put(stub.result().call().id(), stub.text()));
        return new Hook.Answer(null, "", ResultFolder.announcement(folded), false, stubs);
    }

    /** Takes a fold that has reached the client. */
    private void took(Folded folded) {
        pipeline.run(folded, deadline, log);
        for (Folded.Stub stub : folded.stubs()) {
            String whole = stub.result().text();
            ofStubs.add(Effect.of(session, stub.result().call())
                    .freeing(Sample.of(whole).sized(whole.length() - stub.text().length())));
        }
        marks.add(Change.of(Change.Kind.FOLDED, folded.context().window()));
        if (folded.trigger() != Fold.Trigger.KCP) {
            marks.add(Change.of(Change.Kind.SUMMARY_AVOIDED, 0));
        }
    }

    private Optional<String> cutEarly(Hook.Output output) {
        return output.obstacle().isEmpty() ? replacement(output) : Optional.empty();
    }

    private Optional<String> replacement(Hook.Output output) {
        Optional<OutputCutter.Cut> cut = cut(output, this::fits).filter(OutputCutter.Cut::isShown);
        shownCut = cut.orElse(null);
        return cut.map(OutputCutter.Cut::text);
    }

    private Optional<String> replace(Hook.Output output) {
        Optional<String> replacement = replacement(output);
        replacement.ifPresent(shown -> {
            cutter.recent().rereads.note(session, call, true);
            effect = effect.withResult(Sample.of(output.text()).sized(output.baseline()), Sample.of(shown));
            log.creditCut(log.changes(), output.baseline(), shown.length());
        });
        return replacement;
    }

    /** Output that cannot be replaced is cut only to find what the client has lost of it. */
    private Optional<OutputCutter.Cut> cutBeside(Hook.Output output) {
        log.remark(output.obstacle());
        Hook.Part part = output.part();
        return part == null || part.whole() == null ? Optional.empty() : cut(output, _ -> false);
    }

    private Optional<OutputCutter.Cut> cut(Hook.Output output, Predicate<String> isShown) {
        Hook.Part part = output.part();
        Hook.Source source = part == null ? null : part.whole();
        Optional<RawOutput> original = source == null
                ? Optional.of(RawOutput.of(output.text()))
                : read(source).filter(whole -> cutter.admits(session, call, whole));
        if (original.isEmpty()) {
            log.remark(OutputCutter.NO_TEXT);
            return Optional.empty();
        }
        String text = original.get().text();
        var event = new ToolOutput(
                session,
                call,
                text,
                text,
                output.exitCode(),
                output.baseline(),
                cutter.clock().instant(),
                part != null && source == null);
        return cutter.cut(
                pipeline,
                event,
                original.get(),
                part == null ? Integer.MAX_VALUE : part.limit(),
                isShown,
                deadline,
                log);
    }

    /** Empty if it cannot be read, or is over the limit. */
    private static Optional<RawOutput> read(Hook.Source source) {
        try {
            if (source.size() > JsonLimits.MAX_BYTES) {
                return Optional.empty();
            }
            try (InputStream in = source.open()) {
                return Optional.of(RawOutput.read(in));
            }
        } catch (IOException _) {
            return Optional.empty();
        }
    }

    private boolean fits(String replacement) {
        int taken = hook.replier().contextTakenBy(replacement);
        if (taken > contextLeft) {
            log.remark("the change is dropped: the client could not show so much beside this result");
            return false;
        }
        contextLeft -= taken;
        return true;
    }

    /** Counts output that this hook did not change: it may have been cut early, or be kcp's own. */
    private void countUnchanged(Hook.Output output, boolean failed) {
        Optional<RecentCalls.EarlyCut> early =
                Footer.idIn(output.text()).flatMap(id -> cutter.recent().earlyCut(call, id));
        Sample got = Sample.of(output.text()).sized(output.baseline());
        boolean reread = cutter.recent().rereads.note(session, call, early.isPresent());
        boolean isOwn = cutter.own().isCommand(call);
        if (reread || (isOwn && cutter.own().readsBack(call.subject()))) {
            effect = effect.readingBack(got);
        } else if (early.isPresent()) {
            Sample original = early.get().original();
            int baseline = cutter.agents().baseline(call, failed, original.chars());
            effect = effect.withResult(original.sized(baseline), got);
            log.creditCut(early.get().changes(), baseline, output.baseline());
        } else if (!isOwn && call.kind() != ToolCall.Kind.KCP) {
            // The MCP server has counted the reply of one of kcp's tools.
            effect = effect.withResult(got, null);
        }
    }

    /** Runs an event's stages, and returns as much of their context as the client takes. */
    private String raise(HookEvent event, Optional<String> lostLines) {
        String offered = Stream.concat(lostLines.stream(), pipeline.run(event, deadline, log).stream())
                .collect(joining("\n"));
        String context = Text.truncate(offered, contextLeft);
        if (context.length() < offered.length()) {
            log.remark(
                    hook.maxContext() == 0
                            ? "the context is dropped: the client takes none at this event"
                            : "the context is cut to " + Text.number(contextLeft)
                                    + " characters, as the client takes no more");
        }
        log.chargeContext(
                Math.max(0, context.length() - lostLines.map(String::length).orElse(0)));
        effect = effect.adding(context);
        return context;
    }
}
