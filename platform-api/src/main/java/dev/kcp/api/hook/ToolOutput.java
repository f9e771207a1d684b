package dev.kcp.api.hook;

import java.time.Instant;

/**
 * Output on its way to the model: the one event whose stages can {@linkplain Outcome#replace replace} it.
 *
 * <p>It is raised before {@link PostToolUse} and {@link PostToolUseFailure}, for each result that the client lets kcp replace,
 * and by {@code kcp filter}. It is not raised for empty output or for what kcp itself returned. If the stages change the
 * text, the runtime stores the original and adds a line that says how to read it back; if it cannot be stored, the change
 * is dropped. It takes no added context: add that when the call has ended.
 *
 * <p>The text of a file that was read comes without line numbers. The lines that a replacement keeps get their true
 * numbers back.
 *
 * @param session the conversation in which it happened
 * @param call the call that gave the output
 * @param text the output as the earlier stages left it
 * @param original the whole output, also where the client would show only a part
 * @param exitCode of a shell command; for other tools 0, or 1 after a failure
 * @param baseline how many characters the model would get without kcp; showing more is a cost
 * @param time now, or in a replay, when it was recorded
 * @param isPartial whether the client has shortened the output and the rest is lost, so that {@code original} is not whole. Since 1.1
 * @apiNote Stable.
 * @since 1.0
 */
public record ToolOutput(
        Session session,
        ToolCall call,
        String text,
        String original,
        int exitCode,
        int baseline,
        Instant time,
        boolean isPartial)
        implements HookEvent {
    /** Output whose original is whole. */
    public ToolOutput(
            Session session, ToolCall call, String text, String original, int exitCode, int baseline, Instant time) {
        this(session, call, text, original, exitCode, baseline, time, false);
    }

    /** A copy whose text is {@code replacement}, as the next stage sees it. */
    public ToolOutput withText(String replacement) {
        return new ToolOutput(session, call, replacement, original, exitCode, baseline, time, isPartial);
    }
}
