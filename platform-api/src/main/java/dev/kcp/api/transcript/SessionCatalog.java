package dev.kcp.api.transcript;

import dev.kcp.api.project.Project;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A {@link dev.kcp.api.service.Service} that reads sessions back from kcp's own copy, also those whose transcript is gone. */
public interface SessionCatalog {
    /**
     * The facts of a session.
     *
     * @param id what users type for it
     * @param agent such as {@code claude}, or the tool from which it was imported
     * @param folder in which it began; may be empty, as may the branch and the model
     * @param title the start of its first prompt
     */
    record About(
            String id,
            String sessionId,
            String agent,
            String folder,
            String branch,
            String model,
            Instant started,
            Instant ended,
            String title) {}

    /** A prompt or an answer. */
    record Turn(boolean byUser, String text) {}

    /** What was said in a session, without its tool calls and subagents, and the files that it changed. */
    record Dialogue(List<Turn> turns, List<String> changedFiles) {}

    /** The sessions of a project, or of all if null, that were active at that time or later; the latest first. */
    List<About> list(@Nullable Project project, Instant since);

    /**
     * The session of any id that kcp prints.
     *
     * @throws dev.kcp.api.tool.BadInputException if there is none
     */
    About find(String id);

    /** Reads one session. */
    Dialogue read(About session);
}
