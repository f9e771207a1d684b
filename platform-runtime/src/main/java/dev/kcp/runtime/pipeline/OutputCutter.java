package dev.kcp.runtime.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kcp.api.hook.Session;
import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.hook.ToolOutput;
import dev.kcp.api.store.StorageException;
import dev.kcp.api.text.Text;
import dev.kcp.runtime.base.Deadline;
import dev.kcp.runtime.base.FaultLog;
import dev.kcp.runtime.base.token.Sample;
import dev.kcp.runtime.plugin.Agents;
import dev.kcp.runtime.store.StoragePolicy;
import dev.kcp.runtime.store.large.RawOutput;
import dev.kcp.runtime.store.original.Originals;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Sends output through the stages, and holds every one to the rule: store, then cut. */
public record OutputCutter(
        Originals originals,
        StoragePolicy policy,
        Agents agents,
        OwnOutput own,
        RecentCalls recent,
        FaultLog faults,
        InstantSource clock) {
    static final String NO_TEXT = "no stage is offered the output, since it has no text that kcp can replace";

    /**
     * Output that the stages changed.
     *
     * @param text what to show, with the footer
     * @param isShown whether the client takes that text in place of the output
     */
    public record Cut(String text, String originalId, boolean isShown) {}

    /** One for a replay or a trace, which knows no call of a real session. */
    OutputCutter detached(InstantSource time) {
        return new OutputCutter(originals, policy, agents, own, new RecentCalls(), faults, time);
    }

    /**
     * Cuts a command's output before the client has read it, as {@code kcp filter} does. A saving is counted only when a
     * hook later shows that the model got the shorter text.
     */
    public Optional<Cut> cutEarly(
            Pipeline pipeline, Session session, ToolCall call, RawOutput output, int exitCode, Deadline deadline) {
        if (!admits(session, call, output)) {
            return Optional.empty();
        }
        String text = output.text();
        var log = new StageLog();
        int baseline = agents.baseline(call, exitCode != 0, text.length());
        Optional<Cut> cut = cut(
                pipeline,
                new ToolOutput(session, call, text, text, exitCode, baseline, clock.instant()),
                output,
                Integer.MAX_VALUE,
                _ -> true,
                deadline,
                log);
        if (!session.id().isEmpty()) {
            pipeline.count(session.isReplay() ? List.of() : log.work());
            cut.ifPresent(made -> recent.noteEarlyCut(
                    call,
                    made.originalId(),
                    new RecentCalls.EarlyCut(Sample.of(text).sized(output.chars()), log.changes())));
        }
        return cut;
    }

    /** What the stages leave of output that the caller has stored. Outside a conversation, they compare it with no earlier call. */
    public String preview(Pipeline pipeline, Session session, ToolCall call, String text, int exitCode) {
        return pipeline.shape(
                new ToolOutput(
                        new Session("", null, session.folder(), null),
                        call,
                        text,
                        text,
                        exitCode,
                        text.length(),
                        clock.instant()),
                Deadline.NEVER,
                new StageLog());
    }

    /** Whether anything of this output may be kept. It is read only if a project is excluded. */
    boolean admits(Session session, ToolCall call, RawOutput output) {
        return policy.admits(session, call, output.pieces().map(piece -> new String(piece, UTF_8)));
    }

    /**
     * Takes output that kcp {@link #admits}.
     *
     * @param limit the size above which the client would not have shown it. What the stages leave is held to that too
     * @param isShown whether the client would take a text. If not, it is not recorded as what the model got
     */
    Optional<Cut> cut(
            Pipeline pipeline,
            ToolOutput output,
            RawOutput original,
            int limit,
            Predicate<String> isShown,
            Deadline deadline,
            StageLog log) {
        ToolCall call = output.call();
        if (output.text().isBlank()) {
            log.remark(NO_TEXT);
            return Optional.empty();
        }
        if (call.kind() == ToolCall.Kind.KCP
                || own.isCommand(call)
                || Footer.idIn(output.text()).isPresent()) {
            log.remark("no stage is offered the output, since kcp wrote it or has already cut it");
            return Optional.empty();
        }
        String shaped = pipeline.shape(output, deadline, log);
        if (shaped.equals(output.original())) {
            return Optional.empty();
        }
        String shown = shaped.length() > limit ? ends(shaped, output.baseline()) : shaped;
        boolean taken = isShown.test(Footer.append(shown, original, output.isPartial(), Originals.SAMPLE_ID));
        try {
            String id = originals.keep(output.session(), OriginalTitles.of(call), original, taken ? shown : null);
            return Optional.of(new Cut(Footer.append(shown, original, output.isPartial(), id), id, taken));
        } catch (StorageException e) {
            faults.add("output was left whole, since it could not be stored: " + e.getMessage());
            return Optional.empty();
        }
    }

    /** Takes back the record that the model got a cut. The original stays. */
    void withdraw(Session session, Cut cut) {
        try {
            if (!session.isReplay()) {
                originals.replacements().withdraw(session, cut.originalId());
            }
        } catch (StorageException e) {
            faults.add("a cut that came too late is still listed as shown: " + e.getMessage());
        }
    }

    /** The start and the end of a text, in whole lines where it has them. */
    private static String ends(String text, int chars) {
        String head = Text.truncate(text, chars / 2);
        head = head.contains("\n") ? head.substring(0, head.lastIndexOf('\n')) : head;
        int from = text.length() - Math.min(chars / 2, text.length() - head.length());
        int lineEnd = text.indexOf('\n', from);
        from = lineEnd >= 0 && lineEnd + 1 < text.length()
                ? lineEnd + 1
                : Character.isLowSurrogate(text.charAt(from)) ? from + 1 : from;
        return head + "\n[kcp: " + Text.count(from - head.length(), "character") + " not shown]\n"
                + text.substring(from);
    }
}
