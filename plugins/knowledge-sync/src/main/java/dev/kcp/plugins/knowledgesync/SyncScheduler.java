package dev.kcp.plugins.knowledgesync;

import dev.kcp.api.PluginContext;
import dev.kcp.api.config.Setting;
import dev.kcp.api.job.Job;
import dev.kcp.api.service.HealthCheck;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.api.tool.Caller;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides when each source is read, and lets one sync run at a time. */
final class SyncScheduler implements AutoCloseable {
    static final Setting<Boolean> ENABLED =
            Setting.flag("knowledge.enabled", true, "Keep registered folders in the index");
    static final Setting<Integer> STALE_MINUTES = Setting.number(
            "knowledge.sync_stale_minutes",
            60,
            0,
            525_600,
            "Walk a folder again after so long, for changes that were not noticed");

    private static final Duration MIN_BACKGROUND_WALK_INTERVAL = Duration.ofMinutes(1);

    /** Background syncs stop this long after the last search or edit, since indexing would keep the daemon alive. */
    private static final Duration IDLE_TIMEOUT = Duration.ofMinutes(2);

    private static final Duration REFRESH_LOCK_TIMEOUT = Duration.ofSeconds(3);
    private static final int MAX_QUEUED_EDITS = 256;

    private final PluginContext context;
    private final SourceTable sources;
    private final FileCatalog catalog;
    private final ReentrantLock syncing = new ReentrantLock(true);
    private final Map<Long, ChangeTracker> trackers = new ConcurrentHashMap<>();
    private final Queue<Path> edits = new ArrayBlockingQueue<>(MAX_QUEUED_EDITS);
    private volatile Instant lastUse;

    /**
     * Set when something was forgotten since the last walks. It starts out set, since that may have happened while the
     * plugin was off.
     */
    private final AtomicBoolean walkAll = new AtomicBoolean(true);

    SyncScheduler(PluginContext context, SourceTable sources, FileCatalog catalog) {
        this.context = context;
        this.sources = sources;
        this.catalog = catalog;
        lastUse = context.clock().instant();
    }

    /**
     * Queues a file that an agent has edited, and returns whether a sync is needed. It reads nothing, since a hook
     * waits.
     */
    boolean noteEdit(Path folder, String file) {
        lastUse = context.clock().instant();
        return !trackers.isEmpty() && file.indexOf('\0') < 0 && edits.offer(folder.resolve(file));
    }

    /** Reads the files that are known to have changed, and walks the sources that are due. */
    void catchUp(boolean forSearch, Job.Progress progress) throws InterruptedException {
        if (forSearch) {
            lastUse = context.clock().instant();
        } else if (lastUse.plus(IDLE_TIMEOUT).isBefore(context.clock().instant())) {
            return;
        }
        syncing.lockInterruptibly();
        try {
            if (walkAll.getAndSet(false)) {
                removeForgotten();
                trackers.values().forEach(ChangeTracker::invalidate);
            }
            List<Source> all = context.config().get(ENABLED) ? sources.all() : List.of();
            closeTrackersExcept(all);
            var edited = new HashSet<Path>();
            for (Path file; (file = edits.poll()) != null; ) {
                edited.add(SourceRegistrar.realPath(file));
            }
            Duration maxAge = Duration.ofMinutes(context.config().get(STALE_MINUTES));
            for (Source source : all) {
                SyncScope scope = tracker(source)
                        .due(
                                source,
                                edited,
                                forSearch,
                                maxAge.isZero() && !forSearch ? MIN_BACKGROUND_WALK_INTERVAL : maxAge,
                                context.clock().instant());
                if (!scope.names().isEmpty()) {
                    // Two names can be stored alike once words of them are forgotten, and only a whole walk tells them
                    // apart.
                    boolean isMasked = scope.names().stream()
                            .anyMatch(name -> !context.storage().mask(name).equals(name));
                    run(source, isMasked ? SyncScope.WHOLE : scope, null, progress);
                }
            }
        } finally {
            syncing.unlock();
        }
    }

    /** Catches up before a tool answers, unless a long sync is under way. */
    void refresh(Job.Progress progress) throws InterruptedException {
        if (syncing.tryLock(REFRESH_LOCK_TIMEOUT.toSeconds(), TimeUnit.SECONDS)) {
            try {
                catchUp(true, progress);
            } finally {
                syncing.unlock();
            }
        }
    }

    /** Walks a source now. The supplier runs under the lock, so it may register the source first. */
    SyncResult sync(Supplier<Source> source, Caller caller) throws InterruptedException {
        syncing.lockInterruptibly();
        try {
            return run(source.get(), SyncScope.WHOLE, caller, caller.progress().ofStep(1, 2));
        } finally {
            syncing.unlock();
        }
    }

    void remove(Source source) throws InterruptedException {
        syncing.lockInterruptibly();
        try {
            catalog.removeSource(source);
            closeTrackersExcept(sources.all());
        } finally {
            syncing.unlock();
        }
    }

    /**
     * Takes the files that hold something forgotten out of the index at once. The next walk indexes what is left of
     * them.
     */
    void purgeForgotten() {
        removeForgotten();
        walkAll.set(true);
    }

    /** Makes the next walk read every file again. */
    void rereadAll() throws InterruptedException {
        syncing.lockInterruptibly();
        try {
            catalog.database()
                    .write(transaction -> transaction.update("UPDATE knowledge_sync_files SET stamp = 0, digest = ''"));
            trackers.values().forEach(ChangeTracker::invalidate);
            lastUse = context.clock().instant();
        } finally {
            syncing.unlock();
        }
    }

    /** Describes a source. Only the files that pass {@code visible} are counted or named. */
    SourceStatus status(Source source, Predicate<Path> visible) {
        ChangeTracker tracker = trackers.get(source.id());
        return new SourceStatus(
                source.label(),
                source.folder().toString(),
                source.glob(),
                Enrichment.words(source.enrichments()),
                catalog.count(source, visible),
                source.synced().equals(Instant.EPOCH) ? null : source.synced().truncatedTo(ChronoUnit.SECONDS),
                failure(source),
                Stream.concat(
                                tracker == null ? Stream.empty() : tracker.problems().stream(),
                                catalog.problems(source).stream())
                        .filter(problem -> visible.test(source.folder().resolve(problem.file())))
                        .map(problem -> new FileProblem(context.storage().mask(problem.file()), problem.cause()))
                        .toList());
    }

    List<HealthCheck.Fault> faults() {
        return sources.all().stream()
                .filter(source ->
                        context.config().get(ENABLED) && !failure(source).isEmpty())
                .map(source -> new HealthCheck.Fault(
                        "knowledge source '" + source.label() + "' at " + source.folder() + " cannot be synced: "
                                + failure(source),
                        "mend that, or run: kcp knowledge remove " + source.label()))
                .toList();
    }

    void checkEnabled() {
        if (!context.config().get(ENABLED)) {
            throw new BadInputException(
                    "folders are not synced; turn that on with: kcp config set knowledge.enabled true");
        }
    }

    @Override
    public void close() {
        trackers.values().forEach(ChangeTracker::close);
    }

    private void removeForgotten() {
        catalog.removeOrphanedExports();
        catalog.remove(catalog.orphans());
        catalog.remove(new ExportTable(context.storage(), catalog.database()).outdated());
    }

    private String failure(Source source) {
        if (source.isDamaged()) {
            return SyncPass.DAMAGED;
        }
        ChangeTracker tracker = trackers.get(source.id());
        return source.isMissing()
                ? SyncPass.MISSING
                : tracker == null || tracker.failure().equals(SyncPass.MISSING) ? "" : tracker.failure();
    }

    private SyncResult run(Source source, SyncScope scope, @Nullable Caller caller, Job.Progress progress)
            throws InterruptedException {
        ChangeTracker tracker = tracker(source);
        Instant began = context.clock().instant();
        try {
            SyncResult report = new SyncPass(
                            context,
                            catalog,
                            source,
                            scope,
                            caller == null ? _ -> true : context.visibility(caller)::allows)
                    .run(tracker.watcherFor(source), caller, progress);
            tracker.record(scope, report, began, context.clock().instant());
            if (scope.isWhole() && report.failure().isEmpty()) {
                sources.markSynced(source, source.currentFileKey(), began);
            }
            return report;
        } catch (InterruptedException e) {
            tracker.invalidate();
            lastUse = context.clock().instant();
            throw e;
        }
    }

    private ChangeTracker tracker(Source source) {
        return trackers.computeIfAbsent(source.id(), _ -> new ChangeTracker());
    }

    /** Stops tracking all other sources, which also covers those that {@code kcp forget} has removed. */
    private void closeTrackersExcept(List<Source> kept) {
        trackers.forEach((id, tracker) -> {
            if (kept.stream().noneMatch(source -> source.id() == id)) {
                trackers.remove(id);
                tracker.close();
            }
        });
    }
}
