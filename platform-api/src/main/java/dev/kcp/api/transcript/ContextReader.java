package dev.kcp.api.transcript;

import dev.kcp.api.hook.Session;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A {@link dev.kcp.api.service.Service} that tells what an agent's hooks leave out about a live context, such as its size. It
 * is called from stages, on any thread and perhaps at once, so it must read little and keep no state.
 *
 * @apiNote Experimental.
 * @since 1.1
 */
public interface ContextReader {
    /**
     * The size of a context at one of the model's replies.
     *
     * @param tokens those of the request and of the reply, cached or not
     * @param time null if it was not recorded
     */
    record Usage(long tokens, @Nullable Instant time) {}

    /**
     * What a transcript has gained.
     *
     * @param offset where the next read goes on
     * @param usage that of the last reply; null if there is no new one
     * @param compaction the time of the last compaction; null if there is no new one
     */
    record Update(
            long offset, @Nullable Usage usage, @Nullable Instant compaction) {}

    /**
     * Reads on in the transcript of a session, or of its subagent if it names one.
     *
     * @param offset that of the last update, or 0
     * @return empty if the transcript is not this agent's, or cannot be read
     */
    Optional<Update> read(Session session, long offset);

    /** What a subagent was asked to do, not masked; empty if that is not known. No prompt hook tells of it. */
    default Optional<String> task(Session subagent) {
        return Optional.empty();
    }

    /** Whether the client itself sent this prompt, to tell the model of something. */
    default boolean isNotification(String prompt) {
        return false;
    }
}
