package dev.kcp.runtime.search.vector;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kcp.api.search.Document;
import dev.kcp.api.search.IndexStore;
import dev.kcp.api.search.Query;
import dev.kcp.api.search.Vectors;
import dev.kcp.runtime.base.Digests;
import dev.kcp.runtime.base.Mappers;
import dev.kcp.runtime.search.chunk.Chunking;
import dev.kcp.runtime.store.sqlite.RawArgument;
import dev.kcp.runtime.store.sqlite.SqlSession;
import dev.kcp.runtime.store.sqlite.Sqlite;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ObjIntConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The built-in index's vectors. A search picks candidates by their {@link BinaryVectors}, and reads only those from the file. */
public final class VectorIndex implements Vectors {
    /** How many vectors one search reads, at least. */
    private static final int READ = 200;

    /** So that one long conversation does not take all places among them. */
    private static final int READ_OF_ONE_HIT = 4;

    private static final int DIGEST_BYTES = 16;

    private record Scored(BinaryVectors.Candidate candidate, double cosine) {
        int passage() {
            return candidate.passage();
        }
    }

    private final Sqlite database;
    private final PassageLookup passages;
    private final Function<String, Optional<Document>> documents;
    private @Nullable LoadedVectors embedded;

    public VectorIndex(Sqlite database, PassageLookup passages, Function<String, Optional<Document>> documents) {
        this.database = database;
        this.passages = passages;
        this.documents = documents;
    }

    /** Deletes the vectors that no passage has. */
    public static void sweep(SqlSession transaction) {
        transaction.update("DELETE FROM vectors WHERE key NOT IN (SELECT vector FROM meanings)");
    }

    @Override
    public List<Pending> pending(String model, Query among, int most) {
        BitSet done = done(model);
        var unknown = new LinkedHashMap<String, List<Long>>();
        for (int[] next = passages.newest(among, done, most);
                next.length > 0;
                next = passages.newest(among, done, 2_000)) {
            var known = new HashMap<Long, Long>();
            texts(next).forEach((text, keys) -> {
                List<Long> vector = keyOf(model, text);
                if (!vector.isEmpty()) {
                    keys.forEach(passage -> known.put(passage, vector.getFirst()));
                } else if (unknown.size() < most) {
                    unknown.put(text, keys);
                }
            });
            if (!known.isEmpty()) {
                database.write(transaction -> known.forEach((passage, vector) -> link(transaction, passage, vector)));
            }
            if (!unknown.isEmpty()) {
                break;
            }
            IntStream.of(next).forEach(done::set);
        }
        return unknown.entrySet().stream()
                .map(text -> new Pending(text.getKey(), text.getValue()))
                .toList();
    }

    @Override
    public void put(String model, Map<Pending, float[]> vectors) {
        database.write(transaction -> vectors.forEach((pending, vector) -> {
            if (pending.passages().stream().anyMatch(passage -> exists(passage))) {
                transaction.update(
                        "INSERT OR IGNORE INTO vectors (model, digest, vector) VALUES (?, ?, ?)",
                        new RawArgument(model),
                        new RawArgument(digest(pending.text())),
                        new RawArgument(QuantizedVector.of(vector)));
                long key = keyOf(model, pending.text()).getFirst();
                pending.passages().forEach(passage -> link(transaction, passage, key));
            }
        }));
    }

    @Override
    public List<Near> nearest(String model, float[] vector, Supplier<float[]> rankBy, Query query) {
        float[] unit = QuantizedVector.unit(vector);
        int wanted = Math.max(READ, 2 * query.limit());
        BitSet allowed = passages.passing(query);
        List<BinaryVectors.Candidate> likeliest;
        synchronized (this) {
            likeliest = current(model).likeliest(unit, allowed, wanted);
        }
        var unitOf = new LinkedHashMap<BinaryVectors.Candidate, Object>();
        var taken = new HashMap<Object, Integer>();
        for (int from = 0; from < likeliest.size() && unitOf.size() < wanted; from += wanted) {
            List<BinaryVectors.Candidate> some = likeliest.subList(from, Math.min(likeliest.size(), from + wanted));
            List<Object> units = passages.units(
                    some.stream().mapToInt(BinaryVectors.Candidate::passage).toArray(), query);
            for (int n = 0; n < some.size() && unitOf.size() < wanted; n++) {
                if (taken.merge(units.get(n), 1, Integer::sum) <= READ_OF_ONE_HIT) {
                    unitOf.put(some.get(n), units.get(n));
                }
            }
        }
        Map<Integer, byte[]> stored = read(unitOf.keySet());
        float[] last = QuantizedVector.unit(rankBy.get());
        var given = new HashSet<Object>();
        List<Scored> best = unitOf.keySet().stream()
                .flatMap(candidate -> Stream.ofNullable(stored.get(candidate.vector()))
                        .map(packed -> new Scored(candidate, QuantizedVector.cosine(last, packed))))
                .sorted(Comparator.comparingDouble(Scored::cosine)
                        .thenComparingInt(Scored::passage)
                        .reversed())
                .filter(scored -> given.add(unitOf.get(scored.candidate)))
                .limit(query.limit())
                .toList();
        Map<Integer, Near> places =
                passages.places(best.stream().mapToInt(Scored::passage).toArray());
        return best.stream()
                .flatMap(scored -> Stream.ofNullable(places.get(scored.passage()))
                        .map(place -> new Near(place.match().scored(scored.cosine, List.of()), place.collection())))
                .toList();
    }

    @Override
    public Optional<float[]> of(String model, IndexStore.Match match) {
        return stored(model, List.of(match)).getFirst().map(QuantizedVector::unpack);
    }

    @Override
    public List<OptionalDouble> cosines(String model, float[] vector, List<IndexStore.Match> matches) {
        float[] unit = QuantizedVector.unit(vector);
        return stored(model, matches).stream()
                .map(packed -> packed.map(bytes -> OptionalDouble.of(QuantizedVector.cosine(unit, bytes)))
                        .orElse(OptionalDouble.empty()))
                .toList();
    }

    @Override
    public List<IndexStore.Match> lacking(String model, List<IndexStore.Match> matches) {
        BitSet missing = missing(model);
        if (missing.isEmpty()) {
            return List.of();
        }
        int[] keys = passages.keysOf(matches);
        return IntStream.range(0, keys.length)
                .filter(n -> missing.get(keys[n]))
                .mapToObj(matches::get)
                .toList();
    }

    @Override
    public Coverage coverage(String model) {
        long all = passages.passing(Query.of("")).cardinality();
        return new Coverage(Math.max(0, all - missing(model).cardinality()), all);
    }

    /**
     * Notes the vectors of the documents that these entries are about to replace. The action that it returns takes a new
     * entry and its key, and gives each passage whose text is unchanged its vectors again, so that no sweep drops them.
     */
    public static ObjIntConsumer<IndexStore.Entry> carryOver(SqlSession transaction, List<IndexStore.Entry> entries) {
        var byDigest = new HashMap<ByteBuffer, Set<Long>>();
        var embedded = new HashSet<String>();
        transaction.select(
                """
                SELECT e.id, v.key, digest FROM json_each(?) CROSS JOIN entries e ON e.id = value
                CROSS JOIN meanings m ON passage >= e.key AND passage < e.key + length(e.passages) / 16
                CROSS JOIN vectors v ON v.key = m.vector""",
                row -> {
                    byDigest.computeIfAbsent(ByteBuffer.wrap(row.bytes("digest")), _ -> new HashSet<>())
                            .add(row.number("key"));
                    return embedded.add(row.text("id"));
                },
                new RawArgument(Mappers.write(
                        entries.stream().map(entry -> entry.document().id()).toList())));
        return (entry, key) -> {
            for (int n = 0;
                    embedded.contains(entry.document().id())
                            && n < entry.passages().size();
                    n++) {
                byte[] digest =
                        digest(text(entry.document().text(), entry.passages().get(n)));
                for (long vector : byDigest.getOrDefault(ByteBuffer.wrap(digest), Set.of())) {
                    transaction.update("INSERT INTO meanings (passage, vector) VALUES (?, ?)", key + n, vector);
                }
            }
        };
    }

    private List<Optional<byte[]>> stored(String model, List<IndexStore.Match> matches) {
        int[] keys = passages.keysOf(matches);
        var packed = new HashMap<Integer, byte[]>();
        database.select(
                "SELECT passage, v.vector FROM json_each(?) CROSS JOIN meanings m ON passage = value CROSS JOIN vectors v ON v.key = m.vector AND model = ?",
                row -> packed.put((int) row.number("passage"), row.bytes("vector")) == null,
                new RawArgument(Arrays.toString(keys)),
                new RawArgument(model));
        return IntStream.of(keys)
                .mapToObj(key -> Optional.ofNullable(packed.get(key)))
                .toList();
    }

    private BitSet missing(String model) {
        var missing = (BitSet) passages.passing(Query.of("")).clone();
        missing.andNot(done(model));
        return missing;
    }

    private synchronized BitSet done(String model) {
        return (BitSet) current(model).passages().clone();
    }

    private LoadedVectors current(String model) {
        if (embedded == null || !embedded.isOf(model)) {
            embedded = new LoadedVectors(database, model);
        }
        embedded.catchUp();
        return embedded;
    }

    private Map<Integer, byte[]> read(Set<BinaryVectors.Candidate> candidates) {
        var stored = new HashMap<Integer, byte[]>();
        database.select(
                "SELECT v.key, vector FROM json_each(?) CROSS JOIN vectors v ON v.key = value",
                row -> stored.put((int) row.number("key"), row.bytes("vector")) == null,
                new RawArgument(Arrays.toString(candidates.stream()
                        .mapToInt(BinaryVectors.Candidate::vector)
                        .sorted()
                        .toArray())));
        return stored;
    }

    /** What each passage says, with its heading, and the keys of those that say the same. */
    private Map<String, List<Long>> texts(int[] keys) {
        var texts = new LinkedHashMap<String, List<Long>>();
        Optional<Document> document = Optional.empty();
        Map<Integer, Near> places = passages.places(keys);
        for (int key : keys) {
            Optional<IndexStore.Match> place =
                    Optional.ofNullable(places.get(key)).map(Near::match);
            if (place.isPresent() && !document.map(Document::id).equals(place.map(IndexStore.Match::id))) {
                document = documents.apply(place.get().id());
            }
            if (place.isPresent() && document.isPresent()) {
                texts.computeIfAbsent(text(document.get().text(), place.get().passage()), _ -> new ArrayList<>())
                        .add((long) key);
            }
        }
        return texts;
    }

    private static String text(String whole, IndexStore.Passage passage) {
        // The index may be a moment behind a document that was replaced.
        int end = Math.min(passage.end(), whole.length());
        String heading = passage.heading() < passage.start() ? Chunking.title(whole, passage) : "";
        return (heading + "\n" + whole.substring(Math.min(passage.start(), end), end)).strip();
    }

    private List<Long> keyOf(String model, String text) {
        return database.select(
                "SELECT key FROM vectors WHERE model = ? AND digest = ?",
                row -> row.number("key"),
                new RawArgument(model),
                new RawArgument(digest(text)));
    }

    private void link(SqlSession transaction, long passage, long vector) {
        if (exists(passage)) {
            transaction.update(
                    "INSERT OR IGNORE INTO meanings (passage, vector) SELECT ?, key FROM vectors WHERE key = ?",
                    passage,
                    vector);
        }
    }

    private boolean exists(long passage) {
        return !passages.places((int) passage).isEmpty();
    }

    private static byte[] digest(String text) {
        return Arrays.copyOf(Digests.sha256().digest(text.getBytes(UTF_8)), DIGEST_BYTES);
    }
}
