package dev.kcp.api.hook;

import java.time.Instant;

/**
 * Output on its way to the model: the one event whose stages can {@linkplain Outcome#replace replace} it.
 *
 * <p>It is raised before {@link PostToolUse}, before a failing command's shell exits, and by {@code kcp filter}. It is
 * not raised for empty output or for what kcp itself returned. If the stages change the text, the runtime stores the
 * original and adds a line that says how to read it back; if it cannot be stored, the change is dropped. It takes no
 * added context: add that when the call has ended.
 *
 * <p>The client numbers the lines of a Read. So unless a replacement for one has as many lines as the file, the runtime
 * shows its lines up to the first changed one as the result, and the rest beside it, as context.
 *
 * @param session the conversation in which it happened
 * @param call the call that gave the output
 * @param text the output as the earlier stages left it
 * @param original the whole output, also where the client would show only a part
 * @param exitCode of a Bash command; 0 for other tools
 * @param baseline how many characters the model would get without kcp; showing more is a cost
 * @param time now, or in a replay, when it was recorded
 * @apiNote Stable.
 * @since 1.0
 */
public record ToolOutput(
        Session session, ToolCall call, String text, String original, int exitCode, int baseline, Instant time)
        implements HookEvent {
    /** A copy whose text is {@code replacement}, as the next stage sees it. */
    public ToolOutput withText(String replacement) {
        return new ToolOutput(session, call, replacement, original, exitCode, baseline, time);
    }
}
