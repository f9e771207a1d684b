package dev.kcp.runtime.store.backup;

import dev.kcp.api.job.Job;
import dev.kcp.runtime.base.config.ConfigText;
import dev.kcp.runtime.base.config.RuntimeSettings;
import dev.kcp.runtime.store.Stores;
import dev.kcp.runtime.store.sqlite.DatabaseFile;
import dev.kcp.runtime.store.sqlite.Snapshots;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.function.Supplier;

/**
 * Takes a snapshot after the first scan, and then daily if something has changed. A first scan is known by what it does:
 * the number of sessions' parts, or of notes, is over twice what the last snapshot has.
 */
public final class SnapshotSchedule implements Job.Task {
    private static final Duration DAILY = Duration.ofDays(1);

    /** A snapshot waits for a scan to end, and no longer than this for a pause in an ordinary day's work. */
    private static final Duration MAX_WAIT_FOR_A_PAUSE = Duration.ofMinutes(10);

    private static final Duration AFTER_A_FAILURE = Duration.ofHours(1);

    /** The daemon's stop waits for the snapshot of an archive up to this size. A larger one's follows at the next start. */
    private static final long MAX_BYTES_AT_STOP = 64 << 20;

    private final Stores stores;
    private final Supplier<ConfigText> settings;
    private final InstantSource clock;
    private long position = -1;
    private boolean looked;
    private Instant lastLook = Instant.EPOCH;
    private volatile Instant failed = Instant.EPOCH;

    public SnapshotSchedule(Stores stores, Supplier<ConfigText> settings, InstantSource clock) {
        this.stores = stores;
        this.settings = settings;
        this.clock = clock;
    }

    @Override
    public synchronized void run(Job.Progress progress) throws IOException {
        if (isGone()) {
            return;
        }
        stores.recordTables();
        long before = position;
        position = stores.snapshots().position();
        looked &= position == before;
        if (before < 0) {
            lastLook = clock.instant();
        }
        if ((position == before && !looked) || isOver(MAX_WAIT_FOR_A_PAUSE, lastLook)) {
            looked = true;
            lastLook = clock.instant();
            takeIfDue();
        }
    }

    /** Takes one that is due without waiting for a pause. */
    public void finish() throws IOException {
        if (isGone()) {
            return;
        }
        stores.recordTables();
        if (stores.snapshots().archiveBytes() <= MAX_BYTES_AT_STOP) {
            takeIfDue();
        }
    }

    private void takeIfDue() throws IOException {
        // Until a repair or a purge has ended, the databases hold what a snapshot must not, or lack what the last one
        // has.
        if (!settings.get().get(RuntimeSettings.SNAPSHOTS)
                || !isOver(AFTER_A_FAILURE, failed)
                || stores.durableFiles().stream().anyMatch(DatabaseFile::needsRepair)
                || !stores.forgotten().pending().isEmpty()) {
            return;
        }
        Snapshots.Content now = stores.snapshots().content();
        boolean due = stores.snapshots()
                .newest()
                .map(last -> now.sessions() > 2 * last.content().sessions()
                        || now.notes() > 2 * last.content().notes()
                        || (!now.equals(last.content()) && isOver(DAILY, Instant.ofEpochMilli(last.time()))))
                .orElse(now.documents() + now.notes() > 0);
        if (due) {
            failed = clock.instant();
            stores.snapshots().take();
            failed = Instant.EPOCH;
        }
    }

    /** A daemon that outlives its home by a moment must not bring the folder back. */
    private boolean isGone() {
        return !Files.exists(stores.archive().file().path());
    }

    /** A clock that has gone back counts like one that has gone on. */
    private boolean isOver(Duration time, Instant since) {
        return Duration.between(since, clock.instant()).abs().compareTo(time) >= 0;
    }
}
