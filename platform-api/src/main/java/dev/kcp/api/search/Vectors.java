package dev.kcp.api.search;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * The vectors of an index's passages, one for each model and distinct text. They go when their passages go. Safe to use from any thread;
 * failures are {@link dev.kcp.api.store.StorageException}s.
 *
 * @apiNote Stable.
 * @since 1.0
 */
public interface Vectors {
    /** A text without a vector, and the index's own keys of passages that have it. */
    record Pending(String text, List<Long> passages) {
        /** Keeps an unmodifiable copy of the keys. */
        public Pending {
            passages = List.copyOf(passages);
        }
    }

    /** A match by a vector, and its document's collection. */
    record Near(IndexStore.Match match, String collection) {}

    /** How many passages have a vector, and how many there are. */
    record Coverage(long embedded, long passages) {}

    /**
     * The texts that have no vector yet, the newest first.
     *
     * @param model the name of the {@link Embedder#model model}
     * @param among only passages that pass its filters count
     * @param most the maximum number of texts
     */
    List<Pending> pending(String model, Query among, int most);

    /** Stores vectors. Those of passages that have gone meanwhile are dropped. */
    void put(String model, Map<Pending, float[]> vectors);

    /**
     * The passages nearest to a vector, grouped, filtered and limited as {@link IndexStore#find} does. The query's
     * words are not used.
     *
     * @param vector picks a few times more candidates than the query asks for
     * @param rankBy is asked once after that, and may wait. Each score is the cosine with what it gives: the same vector, or one near it
     */
    List<Near> nearest(String model, float[] vector, Supplier<float[]> rankBy, Query query);

    /** The vector of a match's passage, with length 1; empty if it has none yet. */
    Optional<float[]> of(String model, IndexStore.Match match);

    /**
     * The cosine of a vector with that of each match's passage, in their order; empty where a passage has none yet.
     *
     * @since 1.1
     */
    default List<OptionalDouble> cosines(String model, float[] vector, List<IndexStore.Match> matches) {
        double length = Math.sqrt(dot(vector, vector));
        return matches.stream()
                .map(match -> of(model, match)
                        .map(unit -> OptionalDouble.of(dot(vector, unit) / length))
                        .orElse(OptionalDouble.empty()))
                .toList();
    }

    private static double dot(float[] a, float[] b) {
        return IntStream.range(0, a.length).mapToDouble(n -> a[n] * b[n]).sum();
    }

    /** The {@code matches} whose passage has no vector of {@code model} yet. */
    List<IndexStore.Match> lacking(String model, List<IndexStore.Match> matches);

    /** How many passages have a vector of {@code model}. */
    Coverage coverage(String model);
}
