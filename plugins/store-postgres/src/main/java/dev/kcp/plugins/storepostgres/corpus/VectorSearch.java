package dev.kcp.plugins.storepostgres.corpus;

import dev.kcp.api.search.Query;
import dev.kcp.plugins.storepostgres.server.Server;
import java.util.List;

/** Searches by meaning: pgvector's index picks candidates by their sketches, and their vectors rank them. */
public record VectorSearch(Server server, String model, Query query, SearchScope scope) {
    private static final int CANDIDATES = 200;

    /** Where the filters leave no more passages than this, all are compared: the index would find few that pass. */
    private static final int MAX_EXACT_SCAN = 5_000;

    /** Keeps a text that stands in many places from taking all the candidates. */
    private static final int MAX_PASSAGES_PER_TEXT = 4;

    /** The keys of the passages that may be nearest to a vector. */
    public List<Long> candidates(float[] vector) {
        Filter filter = Filter.of(query, scope);
        return server.read(sql -> {
            if (filter.narrows()) {
                List<Long> passing = sql.query(
                        "SELECT key FROM passages p WHERE " + filter.condition() + " LIMIT " + (MAX_EXACT_SCAN + 1),
                        row -> row.getLong(1),
                        filter.between(List.of()));
                if (passing.size() <= MAX_EXACT_SCAN) {
                    return passing;
                }
            }
            return sql.query(
                    """
                    SELECT p.key FROM (SELECT digest, home FROM vectors WHERE model = ? ORDER BY sketch <~> ?::bit(512)) v,
                    LATERAL (SELECT key FROM passages p WHERE p.digest = v.digest AND p.home = v.home AND %s LIMIT %d) p LIMIT %d""".formatted(filter.condition(), MAX_PASSAGES_PER_TEXT, Math.max(CANDIDATES, 2 * query.limit())),
                    row -> row.getLong(1),
                    filter.between(List.of(model, VectorEncoding.bits(vector))));
        });
    }

    /** The best of the candidates, each with its cosine. */
    public List<ScoredPassage> rank(List<Long> candidates, float[] vector) {
        String scored = """
                SELECT p.key, p.home, %s AS unit, p.time, -(v.vector <#> ?::halfvec) AS score
                FROM passages p JOIN vectors v USING (digest, home) WHERE p.key = ANY (?::bigint[]) AND v.model = ? AND vector_dims(v.vector) = ?""".formatted(Filter.of(query, scope).unit());
        return candidates.isEmpty()
                ? List.of()
                : server.read(sql -> sql.query(
                        ScoredPassage.best(scored, query.limit()),
                        ScoredPassage::read,
                        VectorEncoding.unit(vector),
                        candidates,
                        model,
                        vector.length));
    }
}
