package dev.kcp.runtime.plugin;

import dev.kcp.api.hook.Outcome;

/**
 * What came of offering an event to a stage.
 *
 * @param reason why there is no answer; empty if there is one
 * @param nanos how long the hook waited for it
 */
public record StageResult(Status status, String reason, long nanos, Outcome outcome) {
    /** A stage that is {@code CUT_SHORT} is not at fault: those before it had used up the hook's time. */
    public enum Status {
        RAN,
        FAILED,
        CUT_SHORT,
        SKIPPED
    }

    public static StageResult skipped(String reason) {
        return new StageResult(Status.SKIPPED, reason, 0, Outcome.none());
    }
}
