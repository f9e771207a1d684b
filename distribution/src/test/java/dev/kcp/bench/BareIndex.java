package dev.kcp.bench;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;

/** What indexing is measured against: a table with FTS5's defaults, filled in one transaction. Only the inserts and the commit are timed. */
final class BareIndex implements AutoCloseable {
    private final Connection database;
    private final PreparedStatement insert;
    private long nanos;

    BareIndex(Path file) throws SQLException {
        database = DriverManager.getConnection("jdbc:sqlite:" + file);
        database.setAutoCommit(false);
        try (Statement create = database.createStatement()) {
            create.executeUpdate("CREATE VIRTUAL TABLE texts USING fts5 (text)");
        }
        insert = database.prepareStatement("INSERT INTO texts VALUES (?)");
    }

    void add(String text) throws SQLException {
        insert.setString(1, text);
        nanos -= System.nanoTime();
        insert.executeUpdate();
        nanos += System.nanoTime();
    }

    /** Returns the nanoseconds that all of it took. */
    long commit() throws SQLException {
        nanos -= System.nanoTime();
        database.commit();
        return nanos + System.nanoTime();
    }

    @Override
    public void close() throws SQLException {
        try (database) {
            insert.close();
        }
    }
}
