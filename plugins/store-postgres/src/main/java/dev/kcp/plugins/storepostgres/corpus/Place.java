package dev.kcp.plugins.storepostgres.corpus;

import dev.kcp.api.search.IndexStore;
import dev.kcp.api.search.Vectors;
import dev.kcp.plugins.storepostgres.server.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;

/** Where a passage of the home's own stands. */
public record Place(long key, String id, String group, String collection, IndexStore.Passage passage) {
    /** The columns that {@link #read} takes, of the passages {@code p} and the documents {@code d}. */
    static final String COLUMNS = "p.key, d.id, d.group_name, d.collection, p.start, p.stop, p.heading, p.code";

    static Place read(ResultSet row) throws SQLException {
        return new Place(
                row.getLong("key"),
                row.getString("id"),
                row.getString("group_name"),
                row.getString("collection"),
                new IndexStore.Passage(
                        row.getInt("start"), row.getInt("stop"), row.getInt("heading"), row.getBoolean("code")));
    }

    /** What a search found, in its order. A passage that has gone meanwhile is left out. */
    public static List<Vectors.Near> of(Sql sql, List<Ranked> found) throws SQLException {
        return sql.query(
                "SELECT " + COLUMNS
                        + ", score FROM unnest(?::bigint[], ?::float8[]) WITH ORDINALITY AS found (key, score, n)"
                        + " JOIN passages p USING (key) JOIN documents d ON d.key = p.document ORDER BY n",
                row -> new Vectors.Near(read(row).match(row.getDouble("score")), row.getString("collection")),
                found.stream().map(Ranked::passage).toList(),
                found.stream().map(Ranked::score).toList());
    }

    public IndexStore.Match match(double score) {
        return new IndexStore.Match(id, group, passage, score, List.of());
    }
}
