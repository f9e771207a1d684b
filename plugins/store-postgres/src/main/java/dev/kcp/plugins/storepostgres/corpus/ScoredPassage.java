package dev.kcp.plugins.storepostgres.corpus;

import java.sql.ResultSet;
import java.sql.SQLException;

/**
 * A passage that a search found.
 *
 * @param unit equal for those passages of a home which give one hit together
 */
public record ScoredPassage(long passage, int home, long unit, double score) {
    /** Reads the columns {@code key}, {@code home}, {@code unit} and {@code score}. */
    static ScoredPassage read(ResultSet row) throws SQLException {
        return new ScoredPassage(row.getLong("key"), row.getInt("home"), row.getLong("unit"), row.getDouble("score"));
    }

    /**
     * Makes SQL that keeps the best candidate of each unit. The candidates need the columns of {@link #read}, and
     * {@code time}.
     */
    static String best(String candidates, int limit) {
        return "SELECT * FROM (SELECT DISTINCT ON (home, unit) * FROM (" + candidates
                + ") candidates ORDER BY home, unit, score DESC, time DESC, key) best ORDER BY score DESC, time DESC, key DESC LIMIT "
                + limit;
    }
}
