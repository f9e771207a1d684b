package dev.kcp.runtime.pipeline;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kcp.api.hook.HookEvent;
import dev.kcp.api.hook.PostToolUse;
import dev.kcp.api.hook.PostToolUseFailure;
import dev.kcp.api.hook.PreCompact;
import dev.kcp.api.hook.PreToolUse;
import dev.kcp.api.hook.Session;
import dev.kcp.api.hook.SessionEnd;
import dev.kcp.api.hook.SessionStart;
import dev.kcp.api.hook.Stop;
import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.hook.ToolOutput;
import dev.kcp.api.hook.ToolResult;
import dev.kcp.api.hook.UserPromptSubmit;
import dev.kcp.api.text.Text;
import dev.kcp.runtime.base.Deadline;
import dev.kcp.runtime.base.Mappers;
import dev.kcp.runtime.base.token.Sample;
import dev.kcp.runtime.pipeline.savings.Effect;
import dev.kcp.runtime.store.large.RawOutput;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Turns one payload into events, runs their stages, and writes the reply. */
final class HookCall {
    static final Pattern EXIT_CODE = Pattern.compile("Exit code (\\d{1,9})\\n?");

    /** The client turns longer context into a path and a preview. */
    private static final int MAX_CONTEXT = 10_000;

    private final Payload payload;
    private final OutputFiles files;
    private final Session session;
    private final ToolCall call;
    private final Pipeline pipeline;
    private final OutputCutter shaper;
    private final Deadline deadline;
    private final StageLog journal;
    private final ObjectNode answer = Mappers.SHARED.createObjectNode();
    private Effect effect;
    private String aside = "";

    HookCall(
            Payload payload,
            OutputFiles files,
            Session session,
            Pipeline pipeline,
            OutputCutter shaper,
            Deadline deadline,
            StageLog journal) {
        this.files = files;
        this.journal = journal;
        this.payload = payload;
        this.session = session;
        this.pipeline = pipeline;
        this.shaper = shaper;
        this.deadline = deadline;
        this.call = payload.call();
        this.effect = Effect.of(session, call);
    }

    /** Whether anything of this call may be kept. Its result is read only if a project is excluded. */
    boolean isAdmitted() {
        return shaper.admission().admits(session, call, Stream.of(payload).map(Payload::result));
    }

    /** The reply. It never has a permission decision or changed input. */
    ObjectNode run() {
        switch (payload.event()) {
            case "SessionStart" -> raiseForContext(new SessionStart(session, payload.text("source")));
            case "UserPromptSubmit" -> raiseForContext(new UserPromptSubmit(session, payload.text("prompt")));
            case "PreToolUse" -> beforeTool();
            case "PostToolUse" -> afterSuccess();
            case "PostToolUseFailure" -> afterFailure();
            case "PreCompact" -> raise(new PreCompact(session));
            case "Stop", "SubagentStop" -> raise(new Stop(session));
            case "SessionEnd" -> raise(new SessionEnd(session));
            // Newer clients have more events.
            default -> journal.remark("kcp has no stages for this event; 'kcp pipeline' lists those that it has");
        }
        ObjectNode reply = Mappers.SHARED.createObjectNode();
        if (!answer.isEmpty()) {
            reply.putObject("hookSpecificOutput")
                    .put("hookEventName", payload.event())
                    .setAll(answer);
        }
        return reply;
    }

    /** What the reply saves and costs, if it arrives. */
    Effect effect() {
        return effect;
    }

    private void beforeTool() {
        shaper.recent().begin(session, call);
        raiseForContext(new PreToolUse(session, call));
    }

    private void afterSuccess() {
        shaper.recent().end(call);
        var response = new ToolResponse(call.tool(), payload.response());
        response.backgroundTask().ifPresent(shaper.recent()::noteBackgroundTask);
        boolean background = response.backgroundTask().isPresent();
        String text = response.text().orElse("");
        int baseline = response.isSaved() ? Baseline.ofSaved() : Baseline.of(call.tool(), false, text.length());
        Optional<RawOutput> original = background || text.isEmpty() ? Optional.empty() : response.whole(text, files);
        if (original.isEmpty()) {
            journal.remark(OutputCutter.NO_TEXT);
        }
        Optional<OutputCutter.Cut> cut = original.flatMap(whole -> shaper.shape(
                pipeline,
                new ToolOutput(
                        session,
                        call,
                        whole.text(),
                        whole.text(),
                        0,
                        baseline,
                        shaper.clock().instant()),
                whole,
                deadline,
                journal));
        String shown = cut.map(OutputCutter.Cut::text)
                .filter(changed -> replace(response, text, changed))
                .orElse(text);
        if (answer.has("updatedToolOutput")) {
            shaper.recent().secondLooks.note(session, call, true);
            effect = effect.withResult(Sample.of(text).sized(baseline), Sample.of(shown));
            journal.creditCut(journal.changes(), baseline, shown.length());
        } else {
            countAsItCame(text, false, baseline);
        }
        ToolResult.Status status = background
                ? ToolResult.Status.BACKGROUND
                : response.wasInterrupted() ? ToolResult.Status.INTERRUPTED : ToolResult.Status.SUCCEEDED;
        Integer exitCode =
                call.bashCommand().isPresent() && status == ToolResult.Status.SUCCEEDED ? response.exitCode() : null;
        raiseForContext(new PostToolUse(
                session,
                call,
                new ToolResult(
                        status,
                        exitCode,
                        shown,
                        payload.duration(),
                        Footer.idIn(shown).orElse(null),
                        payload.window())));
    }

    /** Returns false if the client could not show the change. */
    private boolean replace(ToolResponse response, String text, String changed) {
        ReadView view = response.tool().equals("Read") ? ReadView.of(text, changed) : new ReadView(changed, "");
        if (view.aside().length() > MAX_CONTEXT) {
            journal.remark("the change is dropped: the client could not show so much beside a Read");
            return false;
        }
        answer.set("updatedToolOutput", response.withText(view.content()));
        aside = view.aside();
        return true;
    }

    private void afterFailure() {
        shaper.recent().end(call);
        String error = payload.text("error");
        Matcher code = EXIT_CODE.matcher(error);
        boolean hasCode = call.bashCommand().isPresent() && code.lookingAt();
        journal.remark(
                hasCode
                        ? "no hook can replace a failure's output; 'kcp filter --exit-code 1' shows what the trap leaves of it"
                        : "no hook can replace a failure's output");
        String text = hasCode ? error.substring(code.end()) : error;
        countAsItCame(text, true, Baseline.of(call.tool(), true, text.length()));
        ToolResult.Status status =
                payload.text("is_interrupt").equals("true") ? ToolResult.Status.INTERRUPTED : ToolResult.Status.FAILED;
        raiseForContext(new PostToolUseFailure(
                session,
                call,
                new ToolResult(
                        status,
                        hasCode ? Integer.valueOf(code.group(1)) : null,
                        text,
                        payload.duration(),
                        Footer.idIn(text).orElse(null),
                        payload.window())));
    }

    /** Counts output that this hook did not change: it may have been cut by the trap, or be kcp's own. */
    private void countAsItCame(String text, boolean failed, int shown) {
        Optional<RecentCalls.EarlyCut> before =
                Footer.idIn(text).flatMap(id -> shaper.recent().earlyCut(call, id));
        Sample got = Sample.of(text).sized(shown);
        boolean secondLook = shaper.recent().secondLooks.note(session, call, before.isPresent());
        if (OwnOutput.isCommand(call) || secondLook) {
            effect = effect.readingBack(got);
        } else if (before.isPresent()) {
            Sample original = before.get().original();
            int baseline = Baseline.of(call.tool(), failed, (int) original.chars());
            effect = effect.withResult(original.sized(baseline), got);
            journal.creditCut(before.get().changes(), baseline, shown);
        } else if (!OwnOutput.isTool(call)) {
            effect = effect.withResult(got, null);
        }
    }

    private void raise(HookEvent event) {
        if (!pipeline.run(event, deadline, journal).isEmpty()) {
            journal.remark("the context is dropped: the client takes none at this event");
        }
    }

    private void raiseForContext(HookEvent event) {
        int room = Math.max(0, MAX_CONTEXT - aside.length() - 1);
        String offered = String.join("\n", pipeline.run(event, deadline, journal));
        String context = Text.truncate(offered, room);
        if (context.length() < offered.length()) {
            journal.remark("the context is cut to " + Text.number(room) + " characters, as the client takes no more");
        }
        journal.chargeContext(context.length());
        effect = effect.adding(context);
        if (!context.isEmpty() || !aside.isEmpty()) {
            answer.put(
                    "additionalContext",
                    aside.isEmpty() || context.isEmpty() ? aside + context : aside + "\n" + context);
        }
    }
}
