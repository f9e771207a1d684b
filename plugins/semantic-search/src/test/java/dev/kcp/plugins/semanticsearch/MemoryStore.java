package dev.kcp.plugins.semanticsearch;

import dev.kcp.api.search.Document;
import dev.kcp.api.search.IndexStore;
import dev.kcp.api.search.Query;
import dev.kcp.api.search.Vectors;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** An index that keeps the vectors of one model, for documents of one passage. It finds nothing by words. */
final class MemoryStore implements IndexStore, Vectors {
    private final Map<String, Document> documents = new LinkedHashMap<>();
    private final Map<String, float[]> vectorsByText = new LinkedHashMap<>();
    private long checkpoint;

    /** The texts that have a vector, in the order in which they got it. */
    List<String> embedded() {
        return List.copyOf(vectorsByText.keySet());
    }

    @Override
    public long checkpoint(String feed) {
        return checkpoint;
    }

    @Override
    public void put(List<Entry> entries, String feed, long reached) {
        entries.forEach(entry -> documents.put(entry.document().id(), entry.document()));
        checkpoint = reached;
    }

    @Override
    public void put(String model, Map<Pending, float[]> vectors) {
        vectors.forEach((pending, vector) -> vectorsByText.put(pending.text(), vector));
    }

    @Override
    public void remove(List<String> ids) {
        ids.forEach(documents::remove);
    }

    @Override
    public List<Match> find(Query query) {
        return List.of();
    }

    @Override
    public Optional<Vectors> vectors() {
        return Optional.of(this);
    }

    @Override
    public List<Pending> pending(String model, Query among, int limit) {
        return documents.values().stream()
                .filter(document -> among.admits(document) && !isEmbedded(document))
                .map(document -> new Pending(document.text(), List.of()))
                .limit(limit)
                .toList();
    }

    @Override
    public List<Near> nearest(String model, float[] vector, Supplier<float[]> rankBy, Query query) {
        return documents.values().stream()
                .filter(document -> query.admits(document) && isEmbedded(document))
                .map(document -> new Near(
                        new Match(
                                document.id(),
                                new Passage(0, document.text().length()),
                                cosine(rankBy.get(), vectorsByText.get(document.text()))),
                        document.collection()))
                .sorted(Comparator.comparingDouble(near -> -near.match().score()))
                .toList();
    }

    @Override
    public Optional<float[]> of(String model, Match match) {
        return Optional.ofNullable(vectorsByText.get(documents.get(match.id()).text()));
    }

    @Override
    public List<Match> lacking(String model, List<Match> matches) {
        return matches.stream().filter(match -> of(model, match).isEmpty()).toList();
    }

    @Override
    public Coverage coverage(String model) {
        return new Coverage(documents.values().stream().filter(this::isEmbedded).count(), documents.size());
    }

    private boolean isEmbedded(Document document) {
        return vectorsByText.containsKey(document.text());
    }

    private static double cosine(float[] a, float[] b) {
        return dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b));
    }

    private static double dot(float[] a, float[] b) {
        return IntStream.range(0, a.length)
                .mapToDouble(n -> (double) a[n] * b[n])
                .sum();
    }
}
