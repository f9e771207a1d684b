package dev.kcp.plugins.semanticsearch;

import dev.kcp.api.PluginContext;
import dev.kcp.api.job.Job;
import dev.kcp.api.search.Query;
import dev.kcp.api.search.Vectors;
import dev.kcp.api.service.HealthCheck;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.api.tool.Reply;
import dev.kcp.api.tool.Tool;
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

/** Gives passages their vectors: slowly in the background, or with all cores on request. Each batch is stored, so either can stop at any time. */
final class Backfill {
    /** The most useful first: notes and pages, then what was said, then what programs printed. */
    private static final List<Query> TURNS = List.of(
            Query.of("").in(Set.of("knowledge", "web")),
            Query.of("").outside(Set.of("outputs", "events")).content(Query.Content.PROSE),
            Query.of(""));

    /** With more new passages than this since the last look, a scan is under way, and needs the processor more. */
    private static final int IN_BULK = 2_000;

    record Nothing() {}

    /** What {@code --json} prints. {@code texts} is how many distinct ones this run embedded. */
    record Done(String model, long texts, long embedded, long passages, double seconds) {}

    private final PluginContext context;
    private final Availability availability;
    private final ReentrantLock working = new ReentrantLock(true);
    private long passagesSeen;

    Backfill(PluginContext context, Availability availability) {
        this.context = context;
        this.availability = availability;
    }

    Tool<?> tool() {
        return Tool.of(
                        "Embeds all that search by meaning does not cover yet, with all cores.",
                        Nothing.class,
                        (_, caller) -> complete(caller.progress()))
                .cli("embed-backfill");
    }

    void inTheBackground() {
        while (!Thread.currentThread().isInterrupted() && !working.hasQueuedThreads() && working.tryLock()) {
            try {
                if (availability
                                .working()
                                .filter(this::isDue)
                                .map(this::oneBatch)
                                .orElse(0)
                        == 0) {
                    return;
                }
            } finally {
                working.unlock();
            }
        }
    }

    private boolean isDue(Availability.Means means) {
        Vectors.Coverage coverage = means.vectors().coverage(means.model());
        long before = passagesSeen;
        passagesSeen = coverage.passages();
        return coverage.embedded() < coverage.passages() && coverage.passages() - before < IN_BULK;
    }

    private int oneBatch(Availability.Means means) {
        var vectors = new LinkedHashMap<Vectors.Pending, float[]>();
        for (Vectors.Pending text : next(means, context.config().get(SemanticSearchPlugin.BATCH_SIZE))) {
            Optional<float[]> vector =
                    working.hasQueuedThreads() || Thread.currentThread().isInterrupted()
                            ? Optional.empty()
                            : availability.embed(means, text.text());
            if (vector.isEmpty()) {
                break;
            }
            vectors.put(text, vector.get());
        }
        return Thread.currentThread().isInterrupted() ? 0 : store(means, vectors);
    }

    private Reply complete(Job.Progress progress) throws InterruptedException, ExecutionException {
        long start = System.nanoTime();
        Availability.Means means = availability.means().orElseThrow(this::refusal);
        context.index().gather();
        context.index().awaitSearchable(progress);
        int cores = Runtime.getRuntime().availableProcessors();
        int size = cores * context.config().get(SemanticSearchPlugin.BATCH_SIZE);
        long texts = 0;
        working.lockInterruptibly();
        try (ExecutorService threads = Executors.newFixedThreadPool(
                cores, Thread.ofPlatform().name("embed").daemon().factory())) {
            for (List<Vectors.Pending> batch = next(means, size); !batch.isEmpty(); batch = next(means, size)) {
                Vectors.Coverage coverage = means.vectors().coverage(means.model());
                progress.report(coverage.embedded(), coverage.passages());
                // The longest first, so that the cores finish together.
                List<Vectors.Pending> sorted = batch.stream()
                        .sorted(Comparator.comparingInt(text -> -text.text().length()))
                        .toList();
                List<Future<Optional<float[]>>> results = threads.invokeAll(sorted.stream()
                        .<Callable<Optional<float[]>>>map(text -> () -> availability.embed(means, text.text()))
                        .toList());
                var vectors = new LinkedHashMap<Vectors.Pending, float[]>();
                for (int n = 0; n < sorted.size(); n++) {
                    vectors.put(sorted.get(n), results.get(n).get().orElseThrow(this::refusal));
                }
                texts += store(means, vectors);
            }
        } finally {
            working.unlock();
        }
        Vectors.Coverage coverage = means.vectors().coverage(means.model());
        var done = new Done(
                means.model(), texts, coverage.embedded(), coverage.passages(), (System.nanoTime() - start) / 1e9);
        return new Reply(
                String.format(
                        Locale.ROOT,
                        "Embedded %,d new texts in %.1f s. %s",
                        texts,
                        done.seconds,
                        availability.report().text()),
                done);
    }

    private BadInputException refusal() {
        return new BadInputException(availability.faults().stream()
                .map(HealthCheck.Fault::what)
                .findFirst()
                .orElse("the embedder failed on a passage; run this again"));
    }

    private static List<Vectors.Pending> next(Availability.Means means, int most) {
        return TURNS.stream()
                .map(turn -> means.vectors().pending(means.model(), turn, most))
                .filter(texts -> !texts.isEmpty())
                .findFirst()
                .orElse(List.of());
    }

    private static int store(Availability.Means means, Map<Vectors.Pending, float[]> vectors) {
        if (!vectors.isEmpty()) {
            means.vectors().put(means.model(), vectors);
        }
        return vectors.size();
    }
}
