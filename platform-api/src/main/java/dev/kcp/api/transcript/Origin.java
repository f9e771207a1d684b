package dev.kcp.api.transcript;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Where and when something was said. Text that is not known is empty.
 *
 * @param session the agent's own id of the session; an entry without one is dropped
 * @param agent the id of the subagent; empty in the main conversation
 * @param folder the working directory
 * @param branch the git branch
 * @param model the model that answered
 * @param time null to take that of the entry before, or else of the file
 * @apiNote Stable.
 * @since 1.0
 */
public record Origin(
        String session,
        String agent,
        String folder,
        String branch,
        String model,
        @Nullable Instant time) {
    private static final Instant LATEST = Instant.parse("9999-12-31T00:00:00Z");

    /** A time that no session can have counts as unknown. */
    public Origin {
        time = time != null && time.isAfter(Instant.EPOCH) && time.isBefore(LATEST) ? time : null;
    }
}
