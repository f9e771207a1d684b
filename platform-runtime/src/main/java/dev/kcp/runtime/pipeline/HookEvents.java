package dev.kcp.runtime.pipeline;

import dev.kcp.api.agent.Hook;
import dev.kcp.api.hook.Fold;
import dev.kcp.api.hook.FoldCheck;
import dev.kcp.api.hook.HookEvent;
import dev.kcp.api.hook.PostToolUse;
import dev.kcp.api.hook.PostToolUseFailure;
import dev.kcp.api.hook.PreCompact;
import dev.kcp.api.hook.PreToolUse;
import dev.kcp.api.hook.Rewind;
import dev.kcp.api.hook.Session;
import dev.kcp.api.hook.SessionEnd;
import dev.kcp.api.hook.SessionStart;
import dev.kcp.api.hook.Stop;
import dev.kcp.api.hook.ToolResult;
import dev.kcp.api.hook.ToolsDeferred;
import dev.kcp.api.hook.UserPromptSubmit;
import org.jspecify.annotations.Nullable;

/** Copies of hooks and their events, with one part changed. */
final class HookEvents {
    private HookEvents() {}

    /** The end of a call, with the text that the model gets. */
    static HookEvent showing(HookEvent event, String shown, @Nullable String originalId) {
        return switch (event) {
            case PostToolUse after ->
                new PostToolUse(after.session(), after.call(), showing(after.result(), shown, originalId));
            case PostToolUseFailure after ->
                new PostToolUseFailure(after.session(), after.call(), showing(after.result(), shown, originalId));
            default -> event;
        };
    }

    /** The hook in another session. An event that this version does not know is left out. */
    static Hook in(Session session, Hook hook) {
        HookEvent event = switch (hook.event()) {
            case SessionStart start -> new SessionStart(session, start.source());
            case UserPromptSubmit prompt -> new UserPromptSubmit(session, prompt.prompt());
            case PreToolUse before -> new PreToolUse(session, before.call());
            case PostToolUse after -> new PostToolUse(session, after.call(), after.result());
            case PostToolUseFailure after -> new PostToolUseFailure(session, after.call(), after.result());
            case PreCompact _ -> new PreCompact(session);
            case FoldCheck check -> new FoldCheck(session, check.context());
            case Fold fold -> new Fold(session, fold.context(), fold.trigger(), fold.messages());
            case ToolsDeferred deferred -> new ToolsDeferred(session, deferred.charsByTool());
            case Rewind _ -> new Rewind(session);
            case Stop _ -> new Stop(session);
            case SessionEnd _ -> new SessionEnd(session);
            case null, default -> null;
        };
        return new Hook(hook.name(), session, event, hook.output(), hook.maxContext(), hook.replier());
    }

    /** The hook without the files that it names, for a sender who may be anyone on the machine. */
    static Hook withoutFiles(Hook hook) {
        Session session = hook.session();
        Hook.Output output = hook.output();
        if (output != null && output.part() != null) {
            output = new Hook.Output(
                    output.call(), output.text(), output.exitCode(), output.baseline(), null, OutputCutter.NO_TEXT);
        }
        return in(
                new Session(session.id(), session.agentId(), session.folder(), null),
                new Hook(hook.name(), session, hook.event(), output, hook.maxContext(), hook.replier()));
    }

    /** The hook of a client that has gone on without the reply. */
    static Hook unanswerable(Hook hook) {
        Hook.Output output = hook.output();
        return new Hook(
                hook.name(),
                hook.session(),
                hook.event(),
                output == null
                        ? null
                        : new Hook.Output(
                                output.call(),
                                output.text(),
                                output.exitCode(),
                                output.baseline(),
                                null,
                                "the client has gone on"),
                0,
                hook.replier());
    }

    private static ToolResult showing(ToolResult result, String shown, @Nullable String originalId) {
        return new ToolResult(
                result.status(), result.exitCode(), shown, result.duration(), originalId, result.window());
    }
}
