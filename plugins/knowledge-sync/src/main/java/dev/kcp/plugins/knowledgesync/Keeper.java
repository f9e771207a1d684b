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
final class Keeper implements AutoCloseable {
    static final Setting<Boolean> ENABLED =
            Setting.flag("knowledge.enabled", true, "Keep registered folders in the index");
    static final Setting<Integer> STALE_MINUTES = Setting.number(
            "knowledge.sync_stale_minutes",
            60,
            0,
            525_600,
            "Walk a folder again after so long, for changes that were not noticed");

    private static final Duration MIN_STALE_LENGTH = Duration.ofMinutes(1);

    /** Indexing keeps the daemon alive, so changes that come long after the last use wait for the next search. */
    private static final Duration ATTENTION = Duration.ofMinutes(2);

    private final PluginContext context;
    private final Sources sources;
    private final Catalog catalog;
    private final ReentrantLock syncing = new ReentrantLock(true);
    private final Map<Long, Follower> followers = new ConcurrentHashMap<>();
    private final Queue<Path> edits = new ArrayBlockingQueue<>(256);
    private volatile Instant lastUse;

    /** Whether something may have been forgotten since the last walks, as it may before the plugin started. */
    private final AtomicBoolean walkAll = new AtomicBoolean(true);

    Keeper(PluginContext context, Sources sources, Catalog catalog) {
        this.context = context;
        this.sources = sources;
        this.catalog = catalog;
        lastUse = context.clock().instant();
    }

    /** On the hook's path, so it only takes note. Returns whether there is anything to do. */
    boolean noteEdit(Path folder, String file) {
        lastUse = context.clock().instant();
        return !followers.isEmpty() && file.indexOf('\0') < 0 && edits.offer(folder.resolve(file));
    }

    /** Reads what is known to have changed, and walks the sources whose turn it is. */
    void catchUp(boolean forSearch, Job.Progress progress) throws InterruptedException {
        if (forSearch) {
            lastUse = context.clock().instant();
        } else if (lastUse.plus(ATTENTION).isBefore(context.clock().instant())) {
            return;
        }
        syncing.lockInterruptibly();
        try {
            if (walkAll.getAndSet(false)) {
                removeForgotten();
                followers.values().forEach(Follower::loseTrack);
            }
            List<Source> all = context.config().get(ENABLED) ? sources.all() : List.of();
            dropAllBut(all);
            var edited = new HashSet<Path>();
            for (Path file; (file = edits.poll()) != null; ) {
                edited.add(Registrar.real(file));
            }
            Duration stale = Duration.ofMinutes(context.config().get(STALE_MINUTES));
            for (Source source : all) {
                Reach reach = follower(source)
                        .due(
                                source,
                                edited,
                                forSearch,
                                stale.isZero() && !forSearch ? MIN_STALE_LENGTH : stale,
                                context.clock().instant());
                if (!reach.names().isEmpty()) {
                    // Two names can be stored alike once words of them are forgotten, and only a whole walk tells them
                    // apart.
                    boolean isMasked = reach.names().stream()
                            .anyMatch(name -> !context.storage().mask(name).equals(name));
                    run(source, isMasked ? Reach.WHOLE : reach, null, progress);
                }
            }
        } finally {
            syncing.unlock();
        }
    }

    /** Catches up before an answer, unless a long sync is under way. */
    void freshen(Job.Progress progress) throws InterruptedException {
        if (syncing.tryLock(3, TimeUnit.SECONDS)) {
            try {
                catchUp(true, progress);
            } finally {
                syncing.unlock();
            }
        }
    }

    /** Walks a source now. The first step runs once no other sync does, and names it. */
    Report sync(Supplier<Source> source, Caller caller) throws InterruptedException {
        syncing.lockInterruptibly();
        try {
            return run(source.get(), Reach.WHOLE, caller, caller.progress());
        } finally {
            syncing.unlock();
        }
    }

    void remove(Source source) throws InterruptedException {
        syncing.lockInterruptibly();
        try {
            catalog.removeSource(source);
            dropAllBut(sources.all());
        } finally {
            syncing.unlock();
        }
    }

    /** Takes the files with something forgotten out of the index at once. The next walk brings back the rest of them. */
    void dropForgotten() {
        removeForgotten();
        walkAll.set(true);
    }

    /** Has every file read again, at the next walk. */
    void startOver() throws InterruptedException {
        syncing.lockInterruptibly();
        try {
            catalog.database()
                    .write(transaction -> transaction.update("UPDATE knowledge_sync_files SET stamp = 0, digest = ''"));
            followers.values().forEach(Follower::loseTrack);
            lastUse = context.clock().instant();
        } finally {
            syncing.unlock();
        }
    }

    /** Takes a test of which files the reader may be told of. */
    Status status(Source source, Predicate<Path> visible) {
        Follower follower = followers.get(source.id());
        return new Status(
                source.label(),
                source.folder().toString(),
                source.glob(),
                Enrichment.words(source.enrichments()),
                catalog.count(source, visible),
                source.synced().equals(Instant.EPOCH) ? null : source.synced().truncatedTo(ChronoUnit.SECONDS),
                failure(source),
                Stream.concat(
                                follower == null ? Stream.empty() : follower.problems().stream(),
                                catalog.problems(source).stream())
                        .filter(problem -> visible.test(source.folder().resolve(problem.file())))
                        .map(problem -> new Problem(context.storage().mask(problem.file()), problem.cause()))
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
        followers.values().forEach(Follower::close);
    }

    private void removeForgotten() {
        catalog.removeOrphanedExports();
        catalog.remove(catalog.orphans());
        catalog.remove(new Exports(context.storage(), catalog.database()).outdated());
    }

    private String failure(Source source) {
        if (source.isDamaged()) {
            return Sync.DAMAGED;
        }
        Follower follower = followers.get(source.id());
        return source.isMissing()
                ? Sync.MISSING
                : follower == null || follower.failure().equals(Sync.MISSING) ? "" : follower.failure();
    }

    private Report run(Source source, Reach reach, @Nullable Caller caller, Job.Progress progress)
            throws InterruptedException {
        Follower follower = follower(source);
        Instant began = context.clock().instant();
        try {
            Report report = new Sync(
                            context,
                            catalog,
                            source,
                            reach,
                            caller == null ? _ -> true : context.visibility(caller)::allows)
                    .run(follower.watchOf(source), caller, progress);
            follower.record(reach, report, began, context.clock().instant());
            if (reach.isWhole() && report.failure().isEmpty()) {
                sources.markSynced(source, source.identityNow(), began);
            }
            return report;
        } catch (InterruptedException e) {
            follower.loseTrack();
            lastUse = context.clock().instant();
            throw e;
        }
    }

    private Follower follower(Source source) {
        return followers.computeIfAbsent(source.id(), _ -> new Follower());
    }

    /** {@code kcp forget} removes sources too. */
    private void dropAllBut(List<Source> kept) {
        followers.forEach((id, follower) -> {
            if (kept.stream().noneMatch(source -> source.id() == id)) {
                followers.remove(id);
                follower.close();
            }
        });
    }
}
