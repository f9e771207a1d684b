package dev.kcp.plugins.semanticsearch;

import dev.kcp.api.search.Embedder;
import dev.kcp.api.search.Query;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Embeds the queries that describe something. It keeps the last, since the retriever and the reranker ask in turn. */
final class QueryEmbedder {
    /** A query's vector, and the model that made it. */
    @SuppressWarnings("ArrayRecordComponent")
    record Embedded(Availability.Backend backend, QueryStyle style, float[] vector, Embedder.Thresholds thresholds) {}

    private final Availability availability;
    private final MiniLm miniLm;
    private final InstantSource clock;
    private volatile @Nullable Embedded last;
    private volatile Instant lastAsked = Instant.MIN;

    QueryEmbedder(Availability availability, MiniLm miniLm, InstantSource clock) {
        this.clock = clock;
        this.availability = availability;
        this.miniLm = miniLm;
    }

    /** Empty for a query that words alone should answer, and while there is nothing to compare it with. */
    Optional<Embedded> embed(Query query) throws IOException {
        lastAsked = clock.instant();
        var style = new QueryStyle(query.text());
        Availability.Backend backend = availability.working().orElse(null);
        Embedded embedded = backend == null
                        || style.isExact()
                        || backend.vectors().coverage(backend.model()).embedded() == 0
                        || (backend.model().equals(miniLm.model())
                                && style.plainWords().noneMatch(miniLm.wordPiece()::knows))
                ? null
                : availability
                        .attempt(
                                backend,
                                () -> new Embedded(
                                        backend,
                                        style,
                                        backend.embedder().embedQuery(query.text()),
                                        backend.embedder().thresholds()))
                        .orElse(null);
        last = embedded;
        return Optional.ofNullable(embedded);
    }

    /** Whether a search was made within this time. */
    boolean wasAskedWithin(Duration time) {
        return lastAsked.isAfter(clock.instant().minus(time));
    }

    /** Like {@link #embed}, without the work if it was the last query. */
    Optional<Embedded> embedAgain(Query query) throws IOException {
        Embedded known = last;
        return known != null && known.style.query().equals(query.text()) ? Optional.of(known) : embed(query);
    }
}
