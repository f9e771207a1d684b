package dev.kcp.plugins.claudecode.hook;

import dev.kcp.api.hook.HookEvent;
import dev.kcp.api.hook.PostToolUse;
import dev.kcp.api.hook.PostToolUseFailure;
import dev.kcp.api.hook.Session;
import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.hook.ToolResult;
import dev.kcp.api.json.JsonValue;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** How a call ended, as PostToolUse or PostToolUseFailure tells it, without its text. */
public record CallEnd(
        Session session,
        ToolCall call,
        ToolResult.Status status,
        @Nullable Integer exitCode,
        Duration duration,
        int window) {
    /** What can be told from a result alone. */
    public static CallEnd of(Session session, ToolCall call, @Nullable Failure failure) {
        if (failure != null) {
            return new CallEnd(session, call, ToolResult.Status.FAILED, failure.exitCode(), Duration.ZERO, 0);
        }
        boolean background =
                new JsonValue(call.input()).get("run_in_background").isTrue();
        return new CallEnd(
                session,
                call,
                background ? ToolResult.Status.BACKGROUND : ToolResult.Status.SUCCEEDED,
                call.kind() == ToolCall.Kind.SHELL && !background ? Integer.valueOf(0) : null,
                Duration.ZERO,
                0);
    }

    /** The event, with the text as it arrived. */
    public HookEvent event(boolean failed, String text) {
        var result = new ToolResult(status, exitCode, text, duration, null, window);
        return failed ? new PostToolUseFailure(session, call, result) : new PostToolUse(session, call, result);
    }
}
