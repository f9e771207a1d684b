package dev.kcp.runtime.pipeline.savings;

import dev.kcp.api.hook.Session;
import dev.kcp.api.monitor.Bill;
import dev.kcp.runtime.store.sqlite.RawArgument;
import dev.kcp.runtime.store.sqlite.SqlSession;
import dev.kcp.runtime.store.sqlite.Sqlite;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The archive's tables of what kcp changed in each context, and of each session's bill. */
record BillTables(Sqlite archive) {
    static void add(SqlSession transaction, Session session, Instant time, Change change) {
        transaction.update(
                "INSERT INTO context_changes VALUES (?, ?, ?, ?, ?, ?, ?)",
                RawArgument.name(session.id()),
                session.folder().toString(),
                Objects.requireNonNullElse(session.agentId(), ""),
                time.toEpochMilli(),
                new RawArgument(change.kind().name()),
                change.tool(),
                change.amount());
    }

    /** Notes when kcp met a session, unless it has before. Earlier requests are left off the bill. */
    static void start(SqlSession transaction, Session session, Instant time, int standingChars) {
        String sql = "SELECT 1 FROM context_changes WHERE session_id = ? AND kind = 'STARTED'";
        if (transaction.selectNumber(sql, RawArgument.name(session.id())) == 0) {
            add(transaction, session, time, Change.of(Change.Kind.STARTED, standingChars));
        }
    }

    static void replace(SqlSession transaction, Session session, BillLines lines) {
        RawArgument id = RawArgument.name(session.id());
        transaction.update("DELETE FROM bills WHERE session_id = ?", id);
        lines.forEach((key, sum) -> transaction.update(
                "INSERT OR REPLACE INTO bills VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                id,
                session.folder().toString(),
                key.day(),
                new RawArgument(key.item().name()),
                key.tool(),
                sum.count(),
                sum.tokens(),
                sum.cost()));
    }

    /** How often a session has had a kind of change. */
    long count(String sessionId, Change.Kind kind) {
        return archive.selectNumber(
                "SELECT count(*) FROM context_changes WHERE session_id = ? AND kind = ?",
                RawArgument.name(sessionId),
                new RawArgument(kind.name()));
    }

    /** A session's start, and then its other changes in their order. */
    List<SessionPricer.Noted> changes(String sessionId) {
        return archive.select(
                "SELECT * FROM context_changes WHERE session_id = ? ORDER BY kind <> 'STARTED', time, rowid",
                row -> new SessionPricer.Noted(
                        row.text("subagent"),
                        Instant.ofEpochMilli(row.number("time")),
                        new Change(Change.Kind.valueOf(row.text("kind")), row.text("tool"), row.number("amount"))),
                RawArgument.name(sessionId));
    }

    /** The bill of the days after this one, which counts from the epoch. */
    Bill bill(long after) {
        return billWhere("day > ?", after);
    }

    Bill billOf(String sessionId) {
        return billWhere("session_id = ?", RawArgument.name(sessionId));
    }

    private Bill billWhere(String condition, Object argument) {
        var lines = new BillLines();
        archive.select(
                        "SELECT day, item, tool, sum(count) AS count, sum(tokens) AS tokens, sum(cost) AS cost FROM bills WHERE "
                                + condition + " GROUP BY day, item, tool",
                        row -> Map.entry(
                                new BillLines.Key(
                                        row.number("day"), BillLines.Item.valueOf(row.text("item")), row.text("tool")),
                                new BillLines.Sum(row.number("count"), row.real("tokens"), row.real("cost"))),
                        argument)
                .forEach(line -> lines.add(line.getKey(), line.getValue()));
        return lines.toBill();
    }
}
