package dev.kcp.plugins.semanticsearch;

import dev.kcp.api.PluginContext;
import dev.kcp.api.search.Embedder;
import dev.kcp.api.search.Vectors;
import dev.kcp.api.service.HealthCheck;
import dev.kcp.api.tool.Reply;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Says whether search by meaning can work now, and if not, why. */
final class Availability {
    private static final Duration RETRY = Duration.ofMinutes(5);

    /** The embedder in use, and where its vectors go. */
    record Means(Embedder embedder, String model, Vectors vectors) {}

    /** The field {@code embeddings} of {@code kcp stats}. */
    record Report(boolean enabled, String model, long embedded, long passages) {}

    private record Failure(String model, String cause, Instant time) {}

    private final PluginContext context;
    private volatile @Nullable Failure failure;

    Availability(PluginContext context) {
        this.context = context;
    }

    /** Empty while it is off, or the index keeps no vectors. */
    Optional<Means> means() {
        // A dropped-in one comes first, once the plugins have started.
        return context.services(Embedder.class).stream()
                .findFirst()
                .filter(_ -> context.config().get(SemanticSearchPlugin.ENABLED))
                .flatMap(embedder ->
                        context.index().vectors().map(vectors -> new Means(embedder, embedder.model(), vectors)));
    }

    /** The same, but empty for a while after the embedder has failed. */
    Optional<Means> working() {
        Failure last = failure;
        return means().filter(means -> last == null
                || !last.model.equals(means.model)
                || last.time.plus(RETRY).isBefore(context.clock().instant()));
    }

    /** Empty if the embedder fails, which {@link #faults} then tells. */
    Optional<float[]> embed(Means means, String text) {
        try {
            float[] vector = means.embedder.embed(text);
            failure = null;
            return Optional.of(vector);
        } catch (Exception | LinkageError e) {
            Throwable cause = e instanceof ExceptionInInitializerError && e.getCause() != null ? e.getCause() : e;
            if (!Thread.currentThread().isInterrupted() && !(e instanceof InterruptedException)) {
                failure = new Failure(
                        means.model,
                        cause.toString().lines().findFirst().orElse(""),
                        context.clock().instant());
            }
            return Optional.empty();
        }
    }

    /** Why it does not work. Being switched off is no fault. */
    List<HealthCheck.Fault> faults() {
        if (!context.config().get(SemanticSearchPlugin.ENABLED)) {
            return List.of(HealthCheck.Fault.notice("search by meaning is off, since embeddings.enabled is false"));
        }
        Optional<Means> means = means();
        if (means.isEmpty()) {
            return List.of(
                    HealthCheck.Fault.notice("search by meaning is off, since the index in use keeps no vectors"));
        }
        Failure last = embed(means.get(), "A trial.").isPresent() ? null : failure;
        return last == null
                ? List.of()
                : List.of(new HealthCheck.Fault(
                        "search is by keywords alone, since the model " + last.model + " does not run: " + last.cause,
                        "Mend that and run 'kcp daemon stop', or: kcp config set embeddings.enabled false"));
    }

    Reply report() {
        Report report = means().map(means -> {
                    Vectors.Coverage coverage = means.vectors.coverage(means.model);
                    return new Report(true, means.model, coverage.embedded(), coverage.passages());
                })
                .orElse(new Report(false, "", 0, 0));
        return new Reply(
                report.enabled
                        ? String.format(
                                Locale.ROOT,
                                "Search by meaning covers %,d of %,d passages, with %s.",
                                report.embedded,
                                report.passages,
                                report.model)
                        : "Search by meaning is off.",
                report);
    }
}
