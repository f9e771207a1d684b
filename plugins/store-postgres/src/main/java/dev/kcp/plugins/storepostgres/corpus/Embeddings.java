package dev.kcp.plugins.storepostgres.corpus;

import dev.kcp.api.search.IndexStore;
import dev.kcp.api.search.Query;
import dev.kcp.api.search.Vectors;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The vectors of a home's passages, and the queue of those that have none. */
public record Embeddings(HomeStore home) {
    /** A passage without a vector, and the text that it is made of. */
    public record Waiting(PassageLocation place, String text) {}

    private static final String MATCHES = """
            unnest(?::text[], ?::integer[]) WITH ORDINALITY AS given (id, start, n)
            JOIN documents d ON d.id = given.id AND d.home = ? JOIN passages p ON p.document = d.key AND p.start = given.start""";

    /** Refills the queue with the passages that lack a vector of this model, unless it is that model's already. */
    public void switchModel(String model) {
        int key = home.key();
        home.server().write(sql -> {
            if (!home.lock(sql, key).equals(model)) {
                sql.run("""
                        UPDATE homes SET model = ? WHERE key = ?;
                        DELETE FROM unembedded WHERE home = ?;
                        INSERT INTO unembedded SELECT key, home FROM passages p WHERE home = ?
                        AND NOT EXISTS (SELECT FROM vectors v WHERE (v.digest, v.home, v.model) = (p.digest, p.home, ?))""", model, key, key, key, model);
            }
            return true;
        });
    }

    /** The newest queued passages that pass a query's filters. */
    public List<Waiting> newest(Query among, int limit) {
        Filter filter = Filter.of(among, new SearchScope(home.key(), false));
        return home.server()
                .read(sql -> sql.query(
                        "SELECT " + PassageLocation.COLUMNS
                                + ", t.title, t.text FROM (SELECT p.* FROM unembedded u JOIN passages p ON p.key = u.passage WHERE "
                                + filter.condition()
                                + " ORDER BY p.time DESC LIMIT ?) p JOIN documents d ON d.key = p.document JOIN texts t ON t.passage = p.key ORDER BY p.time DESC, p.key",
                        row -> new Waiting(
                                PassageLocation.read(row),
                                RowBatch.embedded(
                                        row.getInt("heading") < row.getInt("start") ? row.getString("title") : "",
                                        row.getString("text"))),
                        filter.between(List.of(), limit)));
    }

    /** A page of the queue: the passages with the highest keys below {@code key}. */
    public List<PassageLocation> below(long key, int limit) {
        int own = home.key();
        return home.server()
                .readSlowly(sql -> sql.query(
                        "SELECT " + PassageLocation.COLUMNS
                                + " FROM unembedded u JOIN passages p ON p.key = u.passage JOIN documents d ON d.key = p.document"
                                + " WHERE u.home = ? AND u.passage < ? ORDER BY u.passage DESC LIMIT ?",
                        PassageLocation::read,
                        own,
                        key,
                        limit));
    }

    /**
     * Stores vectors by the keys of passages. Each serves all passages with the same text, and is dropped if its
     * passage has gone.
     */
    public void put(String model, Map<Long, float[]> vectors) {
        int key = home.key();
        List<String> sketches =
                vectors.values().stream().map(VectorEncoding::bits).toList();
        List<String> units = vectors.values().stream().map(VectorEncoding::unit).toList();
        home.server().write(sql -> {
            boolean queued = home.lock(sql, key).equals(model);
            sql.run("""
                    INSERT INTO vectors SELECT digest, home, ?, sketch::bit(512), vector::halfvec
                    FROM unnest(?::bigint[], ?::text[], ?::text[]) AS given (key, sketch, vector) JOIN passages USING (key)
                    WHERE home = ? ON CONFLICT DO NOTHING""", model, vectors.keySet(), sketches, units, key);
            sql.run("""
                    DELETE FROM unembedded WHERE ? AND passage IN (
                        SELECT same.key FROM passages p JOIN passages same USING (digest, home) WHERE p.key = ANY (?::bigint[]) AND home = ?)""", queued, vectors.keySet(), key);
            return true;
        });
    }

    public Optional<float[]> of(String model, IndexStore.Match match) {
        int key = home.key();
        return home
                .server()
                .read(sql -> sql.query(
                        "SELECT v.vector::real[] FROM " + MATCHES
                                + " JOIN vectors v ON (v.digest, v.home, v.model) = (p.digest, p.home, ?)",
                        row -> floats((Float[]) row.getArray(1).getArray()),
                        List.of(match.id()),
                        List.of(match.passage().start()),
                        key,
                        model))
                .stream()
                .findFirst();
    }

    public List<IndexStore.Match> lacking(String model, List<IndexStore.Match> matches) {
        int key = home.key();
        return home.server()
                .read(sql -> sql.query(
                        "SELECT n FROM " + MATCHES
                                + " WHERE NOT EXISTS (SELECT FROM vectors v WHERE (v.digest, v.home, v.model) = (p.digest, p.home, ?)) ORDER BY n",
                        row -> matches.get(row.getInt(1) - 1),
                        matches.stream().map(IndexStore.Match::id).toList(),
                        matches.stream().map(match -> match.passage().start()).toList(),
                        key,
                        model));
    }

    /** Counts the passages that have a vector of the queue's model. */
    public Vectors.Coverage coverage() {
        int key = home.key();
        return home.server().read(sql -> {
            long all = sql.number("SELECT count(*) FROM passages WHERE home = ?", key);
            return new Vectors.Coverage(
                    Math.max(0, all - sql.number("SELECT count(*) FROM unembedded WHERE home = ?", key)), all);
        });
    }

    private static float[] floats(Float[] boxed) {
        var plain = new float[boxed.length];
        for (int n = 0; n < plain.length; n++) {
            plain[n] = boxed[n];
        }
        return plain;
    }
}
