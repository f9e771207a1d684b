package dev.kcp.plugins.storepostgres.corpus;

import dev.kcp.api.search.IndexStore;
import dev.kcp.api.search.Vectors;
import dev.kcp.plugins.storepostgres.server.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;

/** Where one of this home's passages stands in its document. */
public record PassageLocation(long key, String id, String group, String collection, IndexStore.Passage passage) {
    /** The columns that {@link #read} takes, of the passages {@code p} and the documents {@code d}. */
    static final String COLUMNS = "p.key, d.id, d.group_name, d.collection, p.start, p.stop, p.heading, p.code";

    static PassageLocation read(ResultSet row) throws SQLException {
        return new PassageLocation(
                row.getLong("key"),
                row.getString("id"),
                row.getString("group_name"),
                row.getString("collection"),
                new IndexStore.Passage(
                        row.getInt("start"), row.getInt("stop"), row.getInt("heading"), row.getBoolean("code")));
    }

    /** Locates the passages that a search found, in their order. One that has gone meanwhile is left out. */
    public static List<Vectors.Near> of(Sql sql, List<ScoredPassage> found) throws SQLException {
        return sql.query(
                "SELECT " + COLUMNS
                        + ", score FROM unnest(?::bigint[], ?::float8[]) WITH ORDINALITY AS found (key, score, n)"
                        + " JOIN passages p USING (key) JOIN documents d ON d.key = p.document ORDER BY n",
                row -> new Vectors.Near(read(row).match(row.getDouble("score")), row.getString("collection")),
                found.stream().map(ScoredPassage::passage).toList(),
                found.stream().map(ScoredPassage::score).toList());
    }

    public IndexStore.Match match(double score) {
        return new IndexStore.Match(id, group, passage, score, List.of());
    }
}
