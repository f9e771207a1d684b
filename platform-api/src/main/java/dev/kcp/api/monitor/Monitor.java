package dev.kcp.api.monitor;

import dev.kcp.api.install.Finding;
import dev.kcp.api.service.HealthCheck;
import dev.kcp.api.tool.Caller;
import dev.kcp.api.transcript.Entry;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.function.IntPredicate;

/**
 * What kcp has done and is doing, for a plugin that shows it. These calls read the stores, so keep them out of stages.
 * Days are those of the daemon's zone, today included.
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
     * @param number tells the cuts of one original apart; 0 if it was made before version 0.2. Since 1.1
     * @param shownChars the length of what was shown, as its closing line gives it; 0 if that is not known. Since 1.1
     */
    record Cut(
            String id,
            String title,
            Instant time,
            String sessionId,
            long originalBytes,
            long shownBytes,
            long number,
            long shownChars) {
        /** A cut that has no number. */
        public Cut(String id, String title, Instant time, String sessionId, long originalBytes, long shownBytes) {
            this(id, title, time, sessionId, originalBytes, shownBytes, 0, 0);
        }
    }

    /**
     * A line that the model got.
     *
     * @param source its number in the original, from 1; 0 if a stage wrote it
     * @param isPart whether it is less than that line
     * @param isMasked whether the model got more than this copy has, since a secret or forgotten text was taken out
     * @since 1.1
     */
    record ShownLine(String text, int source, boolean isPart, boolean isMasked) {}

    /**
     * What the model got in place of an original, without the line that names the original.
     *
     * @param isFold whether it is the stub of a fold, before which the model had the whole
     * @param hasSources false if it was stored before version 0.2, which kept only the text
     * @since 1.1
     */
    record Replacement(boolean isFold, boolean hasSources, List<ShownLine> lines) {}

    /**
     * Some lines of an original.
     *
     * @param total how many it has
     * @param texts by their numbers from 1, without the line feed. One of over half a megabyte may lack its end
     * @since 1.1
     */
    record Excerpt(int total, SortedMap<Integer, String> texts) {}

    /**
     * A fold that the client took.
     *
     * @param results those that it replaced for the first time, as far as they are still stored
     * @since 1.1
     */
    record FoldState(Instant time, List<Cut> results) {}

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

    /**
     * Each way in which an original was cut or folded, the latest first.
     *
     * @since 1.1
     */
    default List<Cut> cutsOf(String originalId) {
        return List.of();
    }

    /**
     * What was shown at a cut, as it was recorded then. Empty if that was not kept.
     *
     * @since 1.1
     */
    default Optional<Replacement> replacement(Cut cut) {
        return Optional.empty();
    }

    /**
     * The lines of an original whose numbers pass a test. A large one is read piece by piece. Empty if it is not stored.
     *
     * @since 1.1
     */
    default Optional<Excerpt> excerpt(String originalId, IntPredicate wanted) {
        return Optional.empty();
    }

    /**
     * The folds of one context, in order.
     *
     * @param agentId of a subagent; empty for the main conversation
     * @since 1.1
     */
    default List<FoldState> folds(String sessionId, String agentId) {
        return List.of();
    }

    /**
     * The bill of a session with its subagents, as far as it ran with kcp.
     *
     * @since 1.1
     */
    default Bill bill(String sessionId) {
        return Bill.EMPTY;
    }

    /**
     * The bill of one recorded context, in which kcp is taken to have changed nothing.
     *
     * @since 1.1
     */
    default Bill price(List<Entry> conversation) {
        return Bill.EMPTY;
    }

    /**
     * What {@code kcp doctor} finds when this caller runs it. That can take seconds.
     *
     * @since 1.1
     */
    default List<Finding> findings(Caller caller) {
        return List.of();
    }

    /** Every jar, with what its health checks say to a user who works in that folder. Each has five seconds. */
    List<PluginState> plugins(Path folder);

    /** Every event, with its stages' figures of the last {@code days} days. */
    List<EventStages> pipeline(int days);

    /** The jobs of the plugins and of the runtime. */
    List<JobState> jobs();
}
