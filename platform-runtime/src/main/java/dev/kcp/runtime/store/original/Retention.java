package dev.kcp.runtime.store.original;

import dev.kcp.api.job.Job;
import dev.kcp.runtime.base.config.ConfigText;
import dev.kcp.runtime.base.config.RuntimeSettings;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Removes originals once they are too old or too many. Permanent captures and held results stay, and do not count. */
public final class Retention implements Job.Task {
    private static final Duration BY_AGE = Duration.ofMinutes(10);

    /** A long weekend. A longer pause looks just like a wrong clock, and counts as this much. */
    private static final Duration MAX_STEP = Duration.ofDays(3);

    /** An original is huge if this many would fill the store. */
    private static final int HUGE = 100;

    private final Originals originals;
    private final OriginalAges ages;
    private final Supplier<ConfigText> settings;
    private final InstantSource clock;
    private Instant looked = Instant.EPOCH;
    private long written;

    public Retention(Originals originals, Supplier<ConfigText> settings, InstantSource clock) {
        this.originals = originals;
        this.ages = originals.ages();
        this.settings = settings;
        this.clock = clock;
    }

    /** Looks through the store every ten minutes, or sooner once a twentieth of the size limit has been written. */
    @Override
    public void run(Job.Progress progress) {
        ConfigText config = settings.get();
        long limit = config.get(RuntimeSettings.ORIGINALS_MB) * (1L << 20);
        Duration retention = Duration.ofDays(config.get(RuntimeSettings.RETENTION_DAYS));
        Instant now = clock.instant();
        written += originals.takeBytesWritten();
        // With a typo in these settings, the defaults might delete what the user meant to keep.
        if ((Duration.between(looked, now).abs().compareTo(BY_AGE) < 0 && written < limit / 20)
                || !config.isSound(List.of(RuntimeSettings.RETENTION_DAYS, RuntimeSettings.ORIGINALS_MB))) {
            return;
        }
        long newest = originals.feed().newest();
        ages.observe(now, Collections.min(List.of(MAX_STEP, retention.dividedBy(4))));
        originals.sessionHolds().release(retention);
        List<String> ids = toRemove(ages.all(now), retention, limit);
        if (!ids.isEmpty()) {
            originals.remove(ids, newest);
        }
        originals.replacements().expire(ages.cutoff(now, retention));
        looked = now;
        written = 0;
    }

    /**
     * Those that are too old, and then those that do not fit. Huge ones go first for as long as they fill over half of the
     * limit, so that a few runaway outputs cost no other its id. The youngest is never too large.
     */
    private static List<String> toRemove(List<OriginalAges.Aged> youngestFirst, Duration retention, long limit) {
        var gone = new LinkedHashSet<String>();
        var kept = new ArrayList<OriginalAges.Aged>();
        for (OriginalAges.Aged one : youngestFirst) {
            if (one.age().compareTo(retention) > 0) {
                gone.add(one.id());
            } else {
                kept.add(
                        kept.isEmpty()
                                ? new OriginalAges.Aged(one.id(), Math.min(one.size(), limit / 2), one.age())
                                : one);
            }
        }
        Predicate<OriginalAges.Aged> isHuge = one -> one.size() > limit / HUGE;
        long total = kept.stream().mapToLong(OriginalAges.Aged::size).sum();
        long huge =
                kept.stream().filter(isHuge).mapToLong(OriginalAges.Aged::size).sum();
        List<OriginalAges.Aged> oldestFirst = kept.stream().skip(1).toList().reversed();
        for (OriginalAges.Aged one : oldestFirst) {
            if (total > limit && huge > limit / 2 && isHuge.test(one)) {
                gone.add(one.id());
                total -= one.size();
                huge -= one.size();
            }
        }
        for (OriginalAges.Aged one : oldestFirst) {
            if (total > limit && gone.add(one.id())) {
                total -= one.size();
            }
        }
        return List.copyOf(gone);
    }
}
