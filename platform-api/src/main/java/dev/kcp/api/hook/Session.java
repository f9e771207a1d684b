package dev.kcp.api.hook;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * The conversation in which something happened.
 *
 * @param id the client's session id; empty outside a session, as in a plain {@code kcp filter}, from which a stage
 *     must learn nothing
 * @param agentId the subagent, which has a context of its own; null in the main conversation
 * @param folder the working directory, which follows {@code cd}
 * @param transcript the client's record of the conversation, if it named one
 * @apiNote Stable.
 * @since 1.0
 */
public record Session(
        String id,
        @Nullable String agentId,
        Path folder,
        @Nullable Path transcript) {
    /** How the id of a replayed session begins. */
    public static final String REPLAY = "replay:";

    /** Whether {@code kcp replay} or {@code kcp hook --trace} is playing it. A stage must then store nothing and run nothing. */
    public boolean isReplay() {
        return id.startsWith(REPLAY);
    }
}
