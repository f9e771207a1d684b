package dev.kcp.runtime.search.vector;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.api.search.Document;
import dev.kcp.api.search.Query;
import dev.kcp.api.search.Vectors;
import dev.kcp.runtime.search.Indexer;
import dev.kcp.runtime.search.chunk.Chunking;
import dev.kcp.runtime.search.keyword.KeywordIndex;
import dev.kcp.runtime.store.Stores;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VectorIndexTest {
    private static final Query ALL = Query.of("");

    @TempDir
    Path folder;

    private Stores stores;
    private Indexer indexer;
    private Vectors vectors;

    @BeforeEach
    void open() {
        stores = new Stores(folder, InstantSource.system(), _ -> {});
        var index = new KeywordIndex(stores.indexFile(), _ -> false, stores::document, InstantSource.system());
        indexer = new Indexer(stores, index, () -> index, new Chunking(List::of));
        vectors = index.vectors().orElseThrow();
    }

    @AfterEach
    void close() {
        stores.close();
    }

    @Test
    void theNewestTextsComeFirstAndAKnownTextIsNotAskedForAgain() {
        put(List.of(note("b", 3, "second"), note("a", 1, "first"), note("c", 2, "third")));
        assertThat(vectors.pending("m", ALL, 2)).map(Vectors.Pending::text).containsExactly("second", "third");
        embed(2);

        put(List.of(note("b", 4, "second"), note("d", 5, "third")));

        assertThat(vectors.pending("m", ALL, 1)).map(Vectors.Pending::text).containsExactly("first");
        assertThat(vectors.coverage("m")).isEqualTo(new Vectors.Coverage(3, 4));
        assertThat(vectors.coverage("other")).isEqualTo(new Vectors.Coverage(0, 4));
    }

    @Test
    void theVectorOfAPassageThatWentMeanwhileIsNotStored() {
        put(List.of(note("a", 1, "first")));
        Vectors.Pending pending = vectors.pending("m", ALL, 1).getFirst();
        stores.documents().remove(List.of("a"));
        indexer.run((_, _) -> {});

        vectors.put("m", Map.of(pending, vector("first")));

        assertThat(stores.indexFile().select("SELECT 1 FROM vectors", _ -> true))
                .isEmpty();
    }

    @Test
    void theNearestAreNearlyThoseOfAnExactSearchAndKeepToTheFilters() {
        List<Document> notes = IntStream.range(0, 4_000)
                .mapToObj(n -> note("n" + n, n, "text " + n))
                .toList();
        put(notes);
        embed(4_000);
        Map<String, float[]> units = notes.stream()
                .collect(Collectors.toMap(Document::id, note -> QuantizedVector.unit(vector(note.text()))));

        long found = 0;
        for (int n = 0; n < 10; n++) {
            float[] query = QuantizedVector.unit(vector("query " + n));
            List<String> exact = units.entrySet().stream()
                    .map(unit -> Map.entry(
                            -QuantizedVector.cosine(query, QuantizedVector.of(unit.getValue())), unit.getKey()))
                    .sorted(Map.Entry.comparingByKey())
                    .limit(10)
                    .map(Map.Entry::getValue)
                    .toList();
            found += vectors.nearest("m", query, () -> query, ALL).stream()
                    .filter(near -> exact.contains(near.match().id()))
                    .count();
        }

        assertThat(found).as("of 100, in noise, which is harder than text").isGreaterThanOrEqualTo(88);
        assertThat(vectors.nearest("m", vector("text 7"), () -> vector("text 7"), ALL.among(Set.of("n8", "n9"))))
                .map(near -> near.match().id())
                .containsExactlyInAnyOrder("n8", "n9");
    }

    private void embed(int most) {
        vectors.put(
                "m",
                vectors.pending("m", ALL, most).stream()
                        .collect(Collectors.toMap(text -> text, text -> vector(text.text()))));
    }

    /** Off centre, as those of one person's texts are. */
    private static float[] vector(String text) {
        var random = new SplittableRandom(text.hashCode());
        var vector = new float[384];
        for (int n = 0; n < vector.length; n++) {
            vector[n] = (float) random.nextGaussian() + n % 2;
        }
        return vector;
    }

    private void put(List<Document> documents) {
        stores.documents().put(documents);
        indexer.run((_, _) -> {});
    }

    private static Document note(String id, int second, String text) {
        return new Document(id, "notes", "", text, Instant.ofEpochSecond(second), "/", Map.of());
    }
}
