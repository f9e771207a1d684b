package dev.kcp.api.hook;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How a tool call ended.
 *
 * @param status the outcome, as the client sees it
 * @param exitCode of a Bash command; null for other tools, and while the command runs on
 * @param text the output as the model gets it
 * @param duration how long the call took
 * @param originalId the stored full text, if kcp changed the output
 * @param window the size of the model's context window in tokens; 0 if the client does not say
 * @apiNote Stable.
 * @since 1.0
 */
public record ToolResult(
        Status status,
        @Nullable Integer exitCode,
        String text,
        Duration duration,
        @Nullable String originalId,
        int window) {

    /** A result that says nothing of the window. */
    public ToolResult(
            Status status, @Nullable Integer exitCode, String text, Duration duration, @Nullable String originalId) {
        this(status, exitCode, text, duration, originalId, 0);
    }

    /** The ways in which a call ends. */
    public enum Status {
        /** Ended well. That includes exit code 1 from {@code grep} and {@code diff}. */
        SUCCEEDED,
        /** Ended with an error. */
        FAILED,
        /** Was stopped before its end. */
        INTERRUPTED,
        /** Runs on in the background. No event tells of its end. */
        BACKGROUND
    }
}
