package dev.kcp.runtime.pipeline;

import dev.kcp.api.agent.Hook;
import dev.kcp.api.hook.HookEvent;
import dev.kcp.api.hook.PostToolUse;
import dev.kcp.api.hook.PostToolUseFailure;
import dev.kcp.api.hook.PreToolUse;
import dev.kcp.api.hook.Session;
import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.hook.ToolOutput;
import dev.kcp.api.text.Text;
import dev.kcp.runtime.base.Deadline;
import dev.kcp.runtime.base.FileStamp;
import dev.kcp.runtime.base.JsonLimits;
import dev.kcp.runtime.base.token.Sample;
import dev.kcp.runtime.pipeline.savings.Effect;
import dev.kcp.runtime.store.StoragePolicy;
import dev.kcp.runtime.store.large.RawOutput;
import java.io.FileInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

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
        return switch (hook.event()) {
            case PreToolUse before -> before.call();
            case PostToolUse after -> after.call();
            case PostToolUseFailure after -> after.call();
            case null, default -> output == null ? NO_CALL : output.call();
        };
    }

    /** Whether anything of a hook may be kept. No stage sees one of which nothing may. */
    static boolean isAdmitted(Hook hook, StoragePolicy policy) {
        return policy.admits(
                hook.session(), callOf(hook), Stream.ofNullable(hook.output()).map(Hook.Output::text));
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
        if (event instanceof PreToolUse) {
            cutter.recent().begin(session, call);
        }
        if (output == null) {
            return new Hook.Answer(null, raise(event), "");
        }
        Optional<String> replacement = cut(output);
        if (replacement.isEmpty()) {
            countUnchanged(output, event instanceof PostToolUseFailure);
        }
        return new Hook.Answer(
                replacement.orElse(null), raise(HookEvents.showing(event, replacement.orElse(output.text()))), "");
    }

    /** What the answer saves and costs, if it arrives. */
    Effect effect() {
        return effect;
    }

    private Optional<String> cutEarly(Hook.Output output) {
        return whole(output)
                .flatMap(whole -> cutter.cutEarly(pipeline, session, call, whole, output.exitCode(), deadline))
                .map(OutputCutter.Cut::text);
    }

    private Optional<String> cut(Hook.Output output) {
        Optional<String> replacement = whole(output)
                .flatMap(whole -> cutter.cut(
                        pipeline,
                        new ToolOutput(
                                session,
                                call,
                                whole.text(),
                                whole.text(),
                                output.exitCode(),
                                output.baseline(),
                                cutter.clock().instant()),
                        whole,
                        deadline,
                        log))
                .map(OutputCutter.Cut::text)
                .filter(this::fits);
        replacement.ifPresent(shown -> {
            cutter.recent().rereads.note(session, call, true);
            effect = effect.withResult(Sample.of(output.text()).sized(output.baseline()), Sample.of(shown));
            log.creditCut(log.changes(), output.baseline(), shown.length());
        });
        return replacement;
    }

    /** All of an output, if it can be replaced. */
    private Optional<RawOutput> whole(Hook.Output output) {
        Path file = output.file();
        if (!output.obstacle().isEmpty()) {
            log.remark(output.obstacle());
            return Optional.empty();
        }
        Optional<RawOutput> whole = file == null
                ? Optional.of(RawOutput.of(output.text()))
                : read(file).filter(saved -> cutter.admits(session, call, saved));
        if (whole.isEmpty()) {
            log.remark(OutputCutter.NO_TEXT);
        }
        return whole;
    }

    /** Empty if it is no plain file, cannot be read, or is over the limit. */
    private static Optional<RawOutput> read(Path file) {
        if (!Files.isRegularFile(file) || FileStamp.of(file).size() > JsonLimits.MAX_BYTES) {
            return Optional.empty();
        }
        // A stream, since reading a channel in one piece leaves a native buffer of that size with the thread.
        try (var in = new FileInputStream(file.toFile())) {
            return Optional.of(RawOutput.read(in));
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
        if (cutter.own().isCommand(call) || reread) {
            effect = effect.readingBack(got);
        } else if (early.isPresent()) {
            Sample original = early.get().original();
            int baseline = cutter.agents().baseline(call, failed, original.chars());
            effect = effect.withResult(original.sized(baseline), got);
            log.creditCut(early.get().changes(), baseline, output.baseline());
        } else if (call.kind() != ToolCall.Kind.KCP) {
            // The MCP server has counted the reply of one of kcp's tools.
            effect = effect.withResult(got, null);
        }
    }

    /** Runs an event's stages, and returns as much of their context as the client takes. */
    private String raise(HookEvent event) {
        String offered = String.join("\n", pipeline.run(event, deadline, log));
        String context = Text.truncate(offered, contextLeft);
        if (context.length() < offered.length()) {
            log.remark(
                    hook.maxContext() == 0
                            ? "the context is dropped: the client takes none at this event"
                            : "the context is cut to " + Text.number(contextLeft)
                                    + " characters, as the client takes no more");
        }
        log.chargeContext(context.length());
        effect = effect.adding(context);
        return context;
    }
}
