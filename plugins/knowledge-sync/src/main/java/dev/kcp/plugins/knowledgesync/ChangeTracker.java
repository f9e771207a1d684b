package dev.kcp.plugins.knowledgesync;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Tracks what has changed in one source, and how its last sync went. Only {@link #problems} and {@link #failure} may be
 * called without the scheduler's lock.
 */
final class ChangeTracker implements AutoCloseable {
    private static final Duration MIN_INTERVAL = Duration.ofSeconds(1);
    private static final Duration RETRY_INTERVAL = Duration.ofMinutes(1);

    /**
     * The pause after a walk is this many times its duration, so that walks before searches take little of the time.
     */
    private static final int INTERVAL_PER_WALK_TIME = 10;

    private FolderWatcher watcher = new FolderWatcher();
    private String fileKey = "";
    private Instant lastWalk = Instant.MIN;
    private Duration minInterval = MIN_INTERVAL;
    private volatile List<FileProblem> problems = List.of();
    private volatile String failure = "";

    /** The part of the source that a sync should read now. It has no names if nothing is due. */
    SyncScope due(Source source, Set<Path> edits, boolean forSearch, Duration maxAge, Instant now) {
        boolean replaced = !source.currentFileKey().equals(fileKey);
        Set<Path> changed = watcher.drain();
        changed.addAll(edits);
        Duration age = Duration.between(lastWalk, now).abs();
        boolean mayHaveMissedChanges = (forSearch && !watcher.isReliable()) || !failure.isEmpty();
        return replaced || age.compareTo(maxAge) >= 0 || (mayHaveMissedChanges && age.compareTo(minInterval) >= 0)
                ? SyncScope.WHOLE
                : SyncScope.of(source.folder(), changed);
    }

    /** The source's watcher, which is a new one if another folder has taken the source's place. */
    FolderWatcher watcherFor(Source source) {
        String now = source.currentFileKey();
        if (!now.equals(fileKey) && !lastWalk.equals(Instant.MIN)) {
            watcher.close();
            watcher = new FolderWatcher();
        }
        fileKey = now;
        return watcher;
    }

    void record(SyncScope scope, SyncResult report, Instant began, Instant ended) {
        failure = report.failure();
        problems = Stream.concat(
                        problems.stream().filter(old -> !scope.covers(old.file())), report.unreadable().stream())
                .toList();
        if (scope.isWhole()) {
            lastWalk = ended;
            minInterval = !failure.isEmpty()
                    ? RETRY_INTERVAL
                    : report.added() + report.changed() > 0
                            ? MIN_INTERVAL
                            : MIN_INTERVAL.plus(Duration.between(began, ended).multipliedBy(INTERVAL_PER_WALK_TIME));
        }
    }

    /**
     * Makes a whole walk due. A sync that is interrupted needs that, since it has drained changes that it did not read.
     */
    void invalidate() {
        fileKey = "unknown";
    }

    /** The files that could not be read. */
    List<FileProblem> problems() {
        return problems;
    }

    /** Why the source as a whole could not be read; empty if it could. */
    String failure() {
        return failure;
    }

    @Override
    public void close() {
        watcher.close();
    }
}
