package dev.kcp.plugins.semanticsearch;

import dev.kcp.api.search.IndexStore;
import dev.kcp.api.search.Query;
import dev.kcp.api.search.Retriever;
import dev.kcp.api.search.Vectors;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;

/** Finds the passages whose vectors are nearest to the query's. */
record ByMeaning(Availability availability, MiniLm miniLm) implements Retriever {
    /** Of so many of the best keyword matches, the few that are nearest lead the query. */
    private static final int CONSIDERED = 10;

    private static final int LEADERS = 3;

    /** One that is less like the query than this has its words by chance. */
    private static final double LEADER_COSINE = 0.4;

    @Override
    public List<IndexStore.Match> find(Query query, Supplier<List<IndexStore.Match>> byWords) throws IOException {
        var wording = new Wording(query.text());
        Availability.Means means = availability.working().orElse(null);
        if (means == null
                || wording.isExact()
                || means.vectors().coverage(means.model()).embedded() == 0
                || (means.embedder().equals(miniLm) && wording.plainWords().noneMatch(miniLm.wordPiece()::knows))) {
            return List.of();
        }
        float[] asked = availability.embed(means, query.text()).orElse(null);
        if (asked == null) {
            return List.of();
        }
        // The candidates are picked while the keyword index is still at work.
        List<Vectors.Near> nearest =
                means.vectors().nearest(means.model(), asked, () -> led(asked, prose(means, byWords.get())), query);
        List<IndexStore.Match> found = Weights.score(nearest, query.limit(), wording);
        List<IndexStore.Match> keywords = byWords.get();
        return found.isEmpty()
                ? found
                : Weights.withUnread(found, keywords, means.vectors().lacking(means.model(), keywords));
    }

    private static List<float[]> prose(Availability.Means means, List<IndexStore.Match> keywords) {
        return keywords.stream()
                .limit(CONSIDERED)
                .filter(match -> match.group().isEmpty() && !match.passage().code())
                .flatMap(match -> means.vectors().of(means.model(), match).stream())
                .toList();
    }

    /** Prose that has the query's words and is about the same says it at more length. The query moves up to half of the way there. */
    static float[] led(float[] asked, List<float[]> prose) {
        double length = Math.sqrt(product(asked, asked));
        float[] moved = asked.clone();
        for (float[] leader : prose.stream()
                .sorted(Comparator.comparingDouble(vector -> -product(asked, vector)))
                .limit(LEADERS)
                .toList()) {
            if (product(asked, leader) >= LEADER_COSINE * length) {
                for (int n = 0; n < moved.length; n++) {
                    moved[n] += (float) (length * leader[n] / LEADERS);
                }
            }
        }
        return moved;
    }

    private static double product(float[] a, float[] b) {
        double sum = 0;
        for (int n = 0; n < a.length; n++) {
            sum += a[n] * b[n];
        }
        return sum;
    }
}
