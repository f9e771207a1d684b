package dev.kcp.plugins.semanticsearch;

import dev.kcp.api.PluginContext;
import dev.kcp.api.search.Embedder;
import dev.kcp.api.search.Vectors;
import dev.kcp.api.service.HealthCheck;
import dev.kcp.api.text.Text;
import dev.kcp.api.tool.Reply;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** Says whether search by meaning can work now, and if not, why. */
final class Availability {
    private static final Duration RETRY_DELAY = Duration.ofMinutes(5);

    /** The embedder in use, and where its vectors go. */
    record Backend(Embedder embedder, String model, Vectors vectors) {}

    /** The field {@code embeddings} of {@code kcp stats}. */
    record Report(boolean enabled, String model, long embedded, long passages) {}

    private record Failure(String model, String cause, Instant time) {}

    private final PluginContext context;
    private volatile @Nullable Failure failure;

    Availability(PluginContext context) {
        this.context = context;
    }

    /** The embedder and vectors to use; empty while search by meaning is off, or if the index keeps no vectors. */
    Optional<Backend> backend() {
        // An embedder that the user has dropped in is listed before the bundled one.
        return context.services(Embedder.class).stream()
                .findFirst()
                .filter(_ -> context.config().get(SemanticSearchPlugin.ENABLED))
                .flatMap(embedder ->
                        context.index().vectors().map(vectors -> new Backend(embedder, embedder.model(), vectors)));
    }

    /** The {@link #backend}, unless its embedder has failed in the last few minutes. */
    Optional<Backend> working() {
        Failure last = failure;
        return backend()
                .filter(backend -> last == null
                        || !last.model.equals(backend.model)
                        || last.time.plus(RETRY_DELAY).isBefore(context.clock().instant()));
    }

    /** Embeds a text; empty if the embedder fails, which {@link #faults} then reports. */
    Optional<float[]> embed(Backend backend, String text) {
        return attempt(backend, () -> backend.embedder.embed(text));
    }

    /** Asks the embedder something; empty if it fails, which {@link #faults} then reports. */
    <T> Optional<T> attempt(Backend backend, Callable<T> question) {
        try {
            T answer = question.call();
            failure = null;
            return Optional.of(answer);
        } catch (Exception | LinkageError e) {
            Throwable cause = e instanceof ExceptionInInitializerError && e.getCause() != null ? e.getCause() : e;
            if (!Thread.currentThread().isInterrupted() && !(e instanceof InterruptedException)) {
                failure = new Failure(
                        backend.model, Text.cause(cause), context.clock().instant());
            }
            return Optional.empty();
        }
    }

    /** Says why search by meaning does not work. Being switched off is only a notice. */
    List<HealthCheck.Fault> faults() {
        if (!context.config().get(SemanticSearchPlugin.ENABLED)) {
            return List.of(HealthCheck.Fault.notice("search by meaning is off, since embeddings.enabled is false"));
        }
        Optional<Backend> backend = backend();
        if (backend.isEmpty()) {
            return List.of(
                    HealthCheck.Fault.notice("search by meaning is off, since the index in use keeps no vectors"));
        }
        Failure last = embed(backend.get(), "A trial.").isPresent() ? null : failure;
        return last == null
                ? List.of()
                : List.of(new HealthCheck.Fault(
                        "search is by keywords alone, since the model " + last.model + " does not run: " + last.cause,
                        "Mend that and run 'kcp daemon stop', or: kcp config set embeddings.enabled false"));
    }

    Reply report() {
        Report report = backend()
                .map(backend -> {
                    Vectors.Coverage coverage = backend.vectors.coverage(backend.model);
                    return new Report(true, backend.model, coverage.embedded(), coverage.passages());
                })
                .orElse(new Report(false, "", 0, 0));
        return new Reply(
                report.enabled
                        ? "Search by meaning covers " + Text.number(report.embedded) + " of "
                                + Text.count(report.passages, "passage") + ", with " + report.model + "."
                        : "Search by meaning is off.",
                report);
    }
}
