package dev.kcp.plugins.transcriptindex.scan;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.kcp.api.PluginContext;
import dev.kcp.api.job.Job;
import dev.kcp.api.store.StorageException;
import dev.kcp.api.tool.Caller;
import dev.kcp.api.transcript.TranscriptReader;
import dev.kcp.plugins.transcriptindex.store.Cursor;
import dev.kcp.plugins.transcriptindex.store.Recorder;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Scans all histories: at the daemon's start, every half hour, and when asked. Files are read on the job's low-priority thread. */
public final class ScanScheduler {
    private static final String JOB = "scan-sessions";
    private static final Duration PERIOD = Duration.ofMinutes(30);

    /** The call that started the daemon is answered first. If it asks for a scan, that stands for the first one. */
    private static final Duration START_DELAY = Duration.ofSeconds(1);

    private record Source(TranscriptReader reader, Path folder) {}

    private record Request(List<Source> sources, boolean force, boolean withAgents) {}

    private record Step(long done, long total) {}

    private final PluginContext context;
    private final Recorder recorder;

    /** Equal requests share one scan. */
    private final Map<Request, CompletableFuture<ScanReport>> waiting = new ConcurrentHashMap<>();

    private final CountDownLatch asked = new CountDownLatch(1);
    /** The readers of the last scan. One whose plugin starts later does not wait for the next period. */
    private volatile List<String> scanned = List.of();

    private volatile @Nullable Step step;
    private volatile boolean inFirstScan;
    private volatile Instant due = Instant.MIN;

    public ScanScheduler(PluginContext context, Recorder recorder) {
        this.context = context;
        this.recorder = recorder;
    }

    public Job job() {
        return new Job(JOB, Duration.ofMinutes(1), false, this::run);
    }

    /** Has the caller's histories scanned, and returns at once. */
    public Future<ScanReport> begin(Caller caller, boolean force, boolean withAgents) {
        Future<ScanReport> report = waiting.computeIfAbsent(
                new Request(sources(caller.environment(), caller.folder()), force, withAgents),
                _ -> new CompletableFuture<>());
        asked.countDown();
        context.wake(JOB);
        return report;
    }

    /** Has the caller's histories scanned, and returns when all that was read can be found. */
    public ScanReport complete(Caller caller, boolean force, boolean withAgents)
            throws IOException, InterruptedException {
        boolean upToDate = !force
                && !recorder.needsBackfill()
                && changed(sources(caller.environment(), caller.folder()), recorder.cursors())
                        .isEmpty();
        Future<ScanReport> underWay = upToDate
                ? CompletableFuture.completedFuture(new ScanReport(0, 0, 0, List.of()))
                : begin(caller, force, withAgents);
        while (true) {
            try {
                ScanReport report = underWay.get(100, TimeUnit.MILLISECONDS);
                context.index().awaitSearchable(caller.progress().ofStep(2, 2));
                return report;
            } catch (TimeoutException _) {
                Optional.ofNullable(step)
                        .ifPresent(now -> caller.progress().ofStep(1, 2).report(now.done(), now.total()));
            } catch (ExecutionException e) {
                throw new StorageException(
                        "the scan ended early ("
                                + requireNonNullElse(e.getCause(), e).getMessage()
                                + "); the next one goes on from there",
                        e);
            }
        }
    }

    /** Has all histories scanned now, and returns at once. */
    public void soon() {
        due = Instant.EPOCH;
        context.wake(JOB);
    }

    /** Whether the history is being read from its oldest session on, so that the latest are still missing. */
    public boolean isInFirstScan() {
        return inFirstScan;
    }

    /** The readers of all running plugins. Of two with one name, the first counts. */
    static List<TranscriptReader> readers(PluginContext context) {
        var names = new HashSet<String>();
        return context.services(TranscriptReader.class).stream()
                .filter(reader -> names.add(reader.name()))
                .toList();
    }

    private List<Source> sources(Map<String, String> environment, Path from) {
        var sources = new ArrayList<Source>();
        for (TranscriptReader reader : readers(context)) {
            try {
                reader.folders(environment)
                        .forEach(folder -> sources.add(
                                new Source(reader, from.resolve(folder).normalize())));
            } catch (RuntimeException | LinkageError e) {
                context.log().log(
                        System.Logger.Level.WARNING, "the reader " + reader.name() + " could not name its folders", e);
            }
        }
        return sources;
    }

    private static List<String> names(List<Source> sources) {
        return sources.stream().map(source -> source.reader().name()).toList();
    }

    private void run(Job.Progress progress) throws IOException, InterruptedException {
        if (due.equals(Instant.MIN)) {
            var _ = asked.await(START_DELAY.toMillis(), TimeUnit.MILLISECONDS);
        }
        Map<String, String> environment = context.environment();
        List<Source> sources = sources(environment, context.home().resolve(environment.getOrDefault("PWD", "")));
        if (waiting.isEmpty() && (!context.clock().instant().isBefore(due) || !scanned.containsAll(names(sources)))) {
            scan(new Request(sources, false, true), progress)
                    .problems()
                    .forEach(problem -> context.log().log(System.Logger.Level.INFO, problem));
        }
        for (Request request : List.copyOf(waiting.keySet())) {
            CompletableFuture<ScanReport> report = requireNonNull(waiting.remove(request));
            try {
                report.complete(scan(request, progress));
            } catch (IOException | InterruptedException | RuntimeException | Error e) {
                report.completeExceptionally(e);
                waiting.values().forEach(other -> other.completeExceptionally(e));
                waiting.clear();
                throw e;
            }
        }
    }

    /** Oldest first, so that the index has documents in about the order of their times. */
    private static List<Transcript> changed(List<Source> sources, Map<Long, Cursor> cursors) throws IOException {
        var changed = new ArrayList<Transcript>();
        for (Source source : sources) {
            Transcript.below(source.folder(), source.reader()).stream()
                    .filter(found -> !found.isReadUpTo(cursors.get(found.id())))
                    .forEach(changed::add);
        }
        changed.sort(Comparator.comparing(Transcript::modified).thenComparing(Transcript::path));
        return changed;
    }

    private ScanReport scan(Request request, Job.Progress progress) throws IOException, InterruptedException {
        Map<Long, Cursor> cursors = request.force() ? Map.of() : recorder.cursors();
        List<Transcript> changed = changed(request.sources(), cursors);
        long total = changed.stream()
                .mapToLong(found -> Math.max(
                        0,
                        found.size()
                                - Optional.ofNullable(cursors.get(found.id()))
                                        .filter(cursor -> cursor.revision()
                                                >= found.reader().revision())
                                        .map(Cursor::offset)
                                        .orElse(0L)))
                .sum();
        var pass = new ScanPass(recorder, request.withAgents(), done -> {
            // A compressed file yields more bytes than it has.
            step = new Step(Math.min(done, total), total);
            progress.report(Math.min(done, total), total);
        });
        inFirstScan = !request.force() && changed.size() > cursors.size();
        try {
            Survey.run(recorder, changed);
            for (Transcript transcript : changed) {
                pass.read(transcript, cursors.get(transcript.id()));
            }
            ScanReport report = pass.finish();
            while (recorder.needsBackfill()) {
                if (Thread.interrupted()) {
                    throw new InterruptedException("the scan was stopped");
                }
                recorder.backfill();
            }
            due = context.clock().instant().plus(PERIOD);
            scanned = names(request.sources());
            return report;
        } finally {
            step = null;
            inFirstScan = false;
        }
    }
}
