package dev.kcp.api.monitor;

import dev.kcp.api.service.HealthCheck;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * What kcp has done and is doing, for a plugin that shows it. These calls read the stores, so keep them out of stages.
 * Days are counted by UTC, today included.
 *
 * @apiNote Stable.
 * @since 1.0
 */
public interface Monitor {
    /**
     * Output that the stages changed. {@link dev.kcp.api.store.Storage#original} has the text that they were given.
     *
     * @param title the command, or the tool and its subject
     * @param sessionId empty if it was not made in a conversation
     * @param shownBytes 0 if what was shown was too long to keep
     */
    record Cut(String id, String title, Instant time, String sessionId, long originalBytes, long shownBytes) {}

    /**
     * A plugin jar.
     *
     * @param state {@code running}, {@code starting}, {@code disabled}, {@code replaced} or {@code failed}
     * @param trouble why it is not running, or the faults that it has had; may be empty
     * @param findings those of its health checks
     */
    record PluginState(String id, String description, String state, String trouble, List<HealthCheck.Fault> findings) {}

    /**
     * A stage at one event, as {@code kcp pipeline} lists it.
     *
     * @param state {@code on}, {@code off} by the config, or {@code resting} after it hung
     * @param savedChars what its cuts removed, less the context that it added
     */
    record StageState(
            String name,
            String plugin,
            int order,
            String state,
            long calls,
            double totalMs,
            double meanMs,
            double maxMs,
            long faults,
            long cuts,
            long removedChars,
            long addedChars,
            long savedChars) {}

    /** The stages of an event, in the order in which they run. */
    record EventStages(String event, List<StageState> stages) {}

    /**
     * A background job.
     *
     * @param total 0 between runs, or if it reports no progress
     * @param failure of its last run; empty if that went well
     */
    record JobState(String name, long done, long total, String failure) {}

    /**
     * What kcp has done in one session and its subagents, in characters.
     *
     * @param results the tool results that it saw
     * @param cuts those of them that it changed
     * @param folds how often it folded a context
     * @param removed what the cuts and folds took out of what the client would have shown
     * @param added the context that the stages added
     * @param readBack what the model fetched again
     * @since 1.1
     */
    record SessionFigures(long results, long cuts, long folds, long removed, long added, long readBack) {
        /** What was removed, less what was added and read back. */
        public long saved() {
            return removed - added - readBack;
        }
    }

    /**
     * The figures of one session; all 0 if kcp has seen nothing of it.
     *
     * @since 1.1
     */
    SessionFigures session(String sessionId);

    /** The savings of the last {@code days} days. */
    Balance savings(int days);

    /**
     * Up to {@code limit} of the cuts whose originals have not expired, the newest first, after skipping {@code
     * offset}.
     */
    List<Cut> cuts(int offset, int limit);

    /** What was last shown in place of an original, without the closing line. Empty if that was not kept. */
    Optional<String> shown(String originalId);

    /** Every jar, with what its health checks say to a user who works in that folder. Each has five seconds. */
    List<PluginState> plugins(Path folder);

    /** Every event, with its stages' figures of the last {@code days} days. */
    List<EventStages> pipeline(int days);

    /** The jobs of the plugins and of the runtime. */
    List<JobState> jobs();
}
