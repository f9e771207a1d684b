package dev.kcp.plugins.storepostgres.corpus;

import java.sql.ResultSet;
import java.sql.SQLException;

/**
 * A passage that a search found.
 *
 * @param unit with the home, what gives one hit
 */
public record Ranked(long passage, int home, long unit, double score) {
    /** Reads the columns {@code key}, {@code home}, {@code unit} and {@code score}. */
    static Ranked read(ResultSet row) throws SQLException {
        return new Ranked(row.getLong("key"), row.getInt("home"), row.getLong("unit"), row.getDouble("score"));
    }

    /** Keeps the best of each unit, of the candidates that a query gives with those columns and {@code time}. */
    static String best(String candidates, int limit) {
        return "SELECT * FROM (SELECT DISTINCT ON (home, unit) * FROM (" + candidates
                + ") candidates ORDER BY home, unit, score DESC, time DESC, key) best ORDER BY score DESC, time DESC, key DESC LIMIT "
                + limit;
    }
}
