package dev.kcp.plugins.semanticsearch;

import dev.kcp.api.PluginContext;
import dev.kcp.api.job.Job;
import dev.kcp.api.search.Query;
import dev.kcp.api.search.Vectors;
import dev.kcp.api.service.HealthCheck;
import dev.kcp.api.text.Text;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.api.tool.Reply;
import dev.kcp.api.tool.Tool;
import java.time.Duration;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Embeds the passages that have no vector: slowly in the background, or with all cores on request. Each batch is
 * stored, so either can stop at any time.
 */
final class Backfill {
    /** The order of embedding: notes and pages, then prompts and answers, then what programs printed. */
    private static final List<Query> PRIORITIES = List.of(
            Query.of("").in(Set.of("memories", "knowledge", "web")),
            Query.of("").outside(Set.of("outputs", "events")).content(Query.Content.PROSE),
            Query.of(""));

    /**
     * This many new passages since the last run mean that a scan is under way, so embedding leaves the processor to it.
     */
    private static final int BULK_LOAD_PASSAGES = 2_000;

    /** A backlog of this many passages takes so long that it may as well wait for a run of searches, which it would slow. */
    private static final int LONG_BACKLOG = 30_000;

    private static final Duration BETWEEN_SEARCHES = Duration.ofSeconds(1);

    record NoArguments() {}

    /** What {@code --json} prints. {@code texts} is how many distinct ones this run embedded. */
    record Result(String model, long texts, long embedded, long passages, double seconds) {}

    private final PluginContext context;
    private final Availability availability;
    private final QueryEmbedder queries;
    private final ReentrantLock lock = new ReentrantLock(true);
    private long passagesSeen;

    Backfill(PluginContext context, Availability availability, QueryEmbedder queries) {
        this.queries = queries;
        this.context = context;
        this.availability = availability;
    }

    Tool<?> tool() {
        return Tool.of(
                        "Embeds all that search by meaning does not cover yet, with all cores.",
                        NoArguments.class,
                        (_, caller) -> embedAll(caller.progress()))
                .cli("embed-backfill");
    }

    void runInBackground() {
        while (!Thread.currentThread().isInterrupted() && !lock.hasQueuedThreads() && lock.tryLock()) {
            try {
                if (availability
                                .working()
                                .filter(this::isDue)
                                .map(this::embedBatch)
                                .orElse(0)
                        == 0) {
                    return;
                }
            } finally {
                lock.unlock();
            }
        }
    }

    private boolean isDue(Availability.Backend backend) {
        Vectors.Coverage coverage = backend.vectors().coverage(backend.model());
        long before = passagesSeen;
        passagesSeen = coverage.passages();
        long backlog = coverage.passages() - coverage.embedded();
        return backlog > 0
                && coverage.passages() - before < BULK_LOAD_PASSAGES
                && (backlog < LONG_BACKLOG || !queries.wasAskedWithin(BETWEEN_SEARCHES));
    }

    private int embedBatch(Availability.Backend backend) {
        var vectors = new LinkedHashMap<Vectors.Pending, float[]>();
        for (Vectors.Pending text : next(backend, context.config().get(SemanticSearchPlugin.BATCH_SIZE))) {
            Optional<float[]> vector =
                    lock.hasQueuedThreads() || Thread.currentThread().isInterrupted()
                            ? Optional.empty()
                            : availability.embed(backend, text.text());
            if (vector.isEmpty()) {
                break;
            }
            vectors.put(text, vector.get());
        }
        return Thread.currentThread().isInterrupted() ? 0 : store(backend, vectors);
    }

    private Reply embedAll(Job.Progress progress) throws InterruptedException, ExecutionException {
        long start = System.nanoTime();
        Availability.Backend backend = availability.backend().orElseThrow(this::refusal);
        context.index().gather();
        // Embedding takes far longer than this.
        context.index().awaitSearchable(progress.ofStep(1, 10));
        int cores = Runtime.getRuntime().availableProcessors();
        int size = cores * context.config().get(SemanticSearchPlugin.BATCH_SIZE);
        long texts = 0;
        lock.lockInterruptibly();
        try (ExecutorService threads = Executors.newFixedThreadPool(
                cores, Thread.ofPlatform().name("embed").daemon().factory())) {
            for (List<Vectors.Pending> batch = next(backend, size); !batch.isEmpty(); batch = next(backend, size)) {
                Vectors.Coverage coverage = backend.vectors().coverage(backend.model());
                progress.report(coverage.embedded(), coverage.passages());
                // The longest texts start first, so that the cores finish together.
                List<Vectors.Pending> sorted = batch.stream()
                        .sorted(Comparator.comparingInt(text -> -text.text().length()))
                        .toList();
                List<Future<Optional<float[]>>> results = threads.invokeAll(sorted.stream()
                        .<Callable<Optional<float[]>>>map(text -> () -> availability.embed(backend, text.text()))
                        .toList());
                var vectors = new LinkedHashMap<Vectors.Pending, float[]>();
                for (int n = 0; n < sorted.size(); n++) {
                    vectors.put(sorted.get(n), results.get(n).get().orElseThrow(this::refusal));
                }
                texts += store(backend, vectors);
            }
        } finally {
            lock.unlock();
        }
        Vectors.Coverage coverage = backend.vectors().coverage(backend.model());
        var result = new Result(
                backend.model(), texts, coverage.embedded(), coverage.passages(), (System.nanoTime() - start) / 1e9);
        return new Reply(
                String.format(
                        Locale.ROOT,
                        "Embedded %s in %.1f s. %s",
                        Text.count(texts, "new text"),
                        result.seconds,
                        availability.report().text()),
                result);
    }

    private BadInputException refusal() {
        return new BadInputException(availability.faults().stream()
                .map(HealthCheck.Fault::what)
                .findFirst()
                .orElse("the embedder failed on a passage; run this again"));
    }

    private static List<Vectors.Pending> next(Availability.Backend backend, int limit) {
        return PRIORITIES.stream()
                .map(filter -> backend.vectors().pending(backend.model(), filter, limit))
                .filter(texts -> !texts.isEmpty())
                .findFirst()
                .orElse(List.of());
    }

    private static int store(Availability.Backend backend, Map<Vectors.Pending, float[]> vectors) {
        if (!vectors.isEmpty()) {
            backend.vectors().put(backend.model(), vectors);
        }
        return vectors.size();
    }
}
