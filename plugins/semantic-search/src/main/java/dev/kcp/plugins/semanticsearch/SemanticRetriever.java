package dev.kcp.plugins.semanticsearch;

import dev.kcp.api.search.Embedder;
import dev.kcp.api.search.IndexStore;
import dev.kcp.api.search.Query;
import dev.kcp.api.search.Retriever;
import dev.kcp.api.search.Vectors;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;

/**
 * Finds the passages whose vectors are nearest to the query's. They are ranked with pseudo-relevance feedback, as in
 * Rocchio's algorithm: the query's vector first moves towards the best keyword matches.
 */
record SemanticRetriever(QueryEmbedder queries) implements Retriever {
    /** The feedback is chosen among this many of the best keyword matches. */
    private static final int FEEDBACK_CANDIDATES = 10;

    private static final int FEEDBACK_PASSAGES = 3;

    @Override
    public List<IndexStore.Match> find(Query query, Supplier<List<IndexStore.Match>> byWords) throws IOException {
        QueryEmbedder.Embedded asked = queries.embed(query).orElse(null);
        if (asked == null) {
            return List.of();
        }
        Availability.Backend backend = asked.backend();
        // The candidates are picked while the keyword index is still at work.
        List<Vectors.Near> nearest = backend
                .vectors()
                .nearest(
                        backend.model(),
                        asked.vector(),
                        () -> withFeedback(asked.vector(), prose(backend, byWords.get()), asked.thresholds()),
                        query)
                .stream()
                .map(near -> new Vectors.Near(
                        near.match()
                                .scored(
                                        asked.thresholds()
                                                .standardize(near.match().score()),
                                        List.of()),
                        near.collection()))
                .toList();
        List<IndexStore.Match> found = SemanticScorer.score(nearest, query.limit(), asked.style());
        List<IndexStore.Match> keywords = byWords.get();
        return found.isEmpty()
                ? found
                : SemanticScorer.withUnembedded(
                        found, keywords, backend.vectors().lacking(backend.model(), keywords));
    }

    private static List<float[]> prose(Availability.Backend backend, List<IndexStore.Match> keywords) {
        return keywords.stream()
                .limit(FEEDBACK_CANDIDATES)
                .filter(match -> match.group().isEmpty() && !match.passage().code())
                .flatMap(match -> backend.vectors().of(backend.model(), match).stream())
                .toList();
    }

    /**
     * Moves the query up to half of the way to the nearest of these vectors. Prose that has the query's words and is on
     * its topic says the same at more length. Less related prose has its words by chance, and gives no feedback.
     */
    static float[] withFeedback(float[] queryVector, List<float[]> prose, Embedder.Thresholds thresholds) {
        double norm = Math.sqrt(dot(queryVector, queryVector));
        float[] moved = queryVector.clone();
        for (float[] feedback : prose.stream()
                .sorted(Comparator.comparingDouble(vector -> -dot(queryVector, vector)))
                .limit(FEEDBACK_PASSAGES)
                .toList()) {
            if (dot(queryVector, feedback) >= thresholds.related() * norm) {
                for (int n = 0; n < moved.length; n++) {
                    moved[n] += (float) (norm * feedback[n] / FEEDBACK_PASSAGES);
                }
            }
        }
        return moved;
    }

    private static double dot(float[] a, float[] b) {
        double sum = 0;
        for (int n = 0; n < a.length; n++) {
            sum += a[n] * b[n];
        }
        return sum;
    }
}
