package dev.kcp.runtime.store.original;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kcp.api.hook.Session;
import dev.kcp.api.monitor.Monitor;
import dev.kcp.runtime.store.mask.ForgetRules;
import dev.kcp.runtime.store.sqlite.RawArgument;
import dev.kcp.runtime.store.sqlite.SqlSession;
import dev.kcp.runtime.store.sqlite.Sqlite;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The record of what the model got in place of each original: the text of a cut, or the stub of a fold. */
public final class Replacements {
    /** A replacement that is ready to be stored. {@code chars} is its length before masking. */
    record Draft(Session session, boolean isFold, int chars, ShownText shown) {}

    private static final String ORIGINAL = """
            SELECT id, title,
                coalesce((SELECT sum(size) FROM slices WHERE slices.id = originals.id), octet_length(content)) AS whole,""";

    private static final String RECORDED = ORIGINAL + """
             number, chars, made.time AS time, made.session_id, octet_length(made.shown) AS part
            FROM replacements made CROSS JOIN originals USING (id) WHERE\s""";

    /** Those that version 0.1 stored in the row of their original. */
    private static final String IN_ROW = ORIGINAL + """
             0, 0, time, session_id, octet_length(shown)
            FROM originals WHERE shown IS NOT NULL""";

    /** How many are kept of one original. */
    static final int MAX_PER_ORIGINAL = 100;

    private static final String ORPHANS = "replacements WHERE id NOT IN (SELECT id FROM originals)";
    private static final String EXPIRED = "time < ? AND NOT (is_fold AND id IN (SELECT id FROM holds))";

    private final Sqlite database;

    Replacements(Sqlite database) {
        this.database = database;
    }

    /** A page of the cuts, the newest first. */
    public List<Monitor.Cut> cuts(int offset, int limit) {
        return database.select(
                RECORDED + "NOT is_fold UNION ALL " + IN_ROW + " ORDER BY time DESC LIMIT ? OFFSET ?",
                Replacements::cut,
                limit,
                offset);
    }

    /** The cuts and folds of one original, the latest first. */
    public List<Monitor.Cut> of(String id) {
        return database.select(
                RECORDED + "id = ?1 UNION ALL " + IN_ROW + " AND id = ?1 ORDER BY time DESC, number DESC",
                Replacements::cut,
                new RawArgument(id));
    }

    /** The results that were offered for folding in one context, in order. Those of one offer have the same time. */
    public List<Monitor.Cut> folded(String sessionId, String subagent) {
        return database.select(
                RECORDED + "is_fold AND made.session_id = ? AND subagent = ? ORDER BY made.time, number",
                Replacements::cut,
                RawArgument.name(sessionId),
                RawArgument.name(subagent));
    }

    /** Empty if what was shown was too long to keep. */
    public Optional<Monitor.Replacement> read(Monitor.Cut cut) {
        return database.selectFirst(
                cut.number() == 0
                        ? "SELECT 0 AS is_fold, '' AS sources, shown FROM originals WHERE id = ? AND shown <> ''"
                        : "SELECT * FROM replacements WHERE number = ? AND shown <> ''",
                row -> new Monitor.Replacement(
                        row.number("is_fold") != 0,
                        cut.number() != 0,
                        shown(row).lines()),
                cut.number() == 0 ? new RawArgument(cut.id()) : cut.number());
    }

    /** The text that the model last got in place of an original. */
    public Optional<String> latest(String id) {
        return of(id).stream().findFirst().flatMap(this::read).map(found -> new ShownText(found.lines()).text());
    }

    /** Whether one of an original's replacements holds forgotten text. A stage may have written what the original lacks. */
    boolean hold(String id, ForgetRules rules) {
        return database
                .select("SELECT shown FROM replacements WHERE id = ?", row -> row.text("shown"), new RawArgument(id))
                .stream()
                .anyMatch(text -> !rules.scrub(text).equals(text));
    }

    /** Takes back the latest cut of an original in a context, which the model did not get after all. */
    public void withdraw(Session session, String id) {
        delete(
                id,
                "number = (SELECT number FROM replacements WHERE id = ? AND session_id = ? AND subagent = ? AND NOT is_fold ORDER BY time DESC, number DESC LIMIT 1)",
                new RawArgument(id),
                RawArgument.name(session.id()),
                subagent(session));
    }

    /** Deletes those whose original is lost, and those from before a time, but for the folds that a session holds. */
    void expire(Instant before) {
        long millis = before.toEpochMilli();
        database.select("SELECT DISTINCT id FROM replacements WHERE " + EXPIRED, row -> row.text("id"), millis)
                .forEach(id -> delete(id, EXPIRED, millis));
        if (database.selectNumber("SELECT EXISTS (SELECT 1 FROM " + ORPHANS + ")") > 0) {
            database.write(Replacements::deleteOrphans);
        }
    }

    /** Deletes those whose original was lost with a damaged file. */
    public static void deleteOrphans(SqlSession transaction) {
        transaction.update("DELETE FROM " + ORPHANS);
    }

    /** Deletes some of an original's, and takes them off its size. */
    private void delete(String id, String condition, Object... values) {
        database.write(transaction -> {
            long before = sizeOf(transaction, id);
            transaction.update(
                    "DELETE FROM replacements WHERE " + condition + " AND id = ?",
                    Stream.concat(Stream.of(values), Stream.of(new RawArgument(id)))
                            .toArray());
            transaction.update(
                    "UPDATE originals SET size = size - ? WHERE id = ?",
                    before - sizeOf(transaction, id),
                    new RawArgument(id));
        });
    }

    /** Of a cut that the context has had before, only the time is renewed. The caller sets the original's size. */
    static void add(SqlSession transaction, String id, Draft draft, long millis) {
        Session session = draft.session();
        Object[] values = {
            millis,
            new RawArgument(id),
            RawArgument.name(session.id()),
            subagent(session),
            session.folder().toString(),
            draft.isFold() ? 1 : 0,
            draft.chars(),
            new RawArgument(draft.shown().sources()),
            new RawArgument(draft.shown().text().getBytes(UTF_8))
        };
        String columns = "id, session_id, subagent, project, is_fold, chars, sources, shown";
        String places = "?, ?, ?, ?, ?, ?, ?, CAST(? AS TEXT)";
        if (draft.isFold()
                || transaction.update(
                                "UPDATE replacements SET time = ? WHERE (" + columns + ") = (" + places + ")", values)
                        == 0) {
            transaction.update("INSERT INTO replacements (time, " + columns + ") VALUES (?, " + places + ")", values);
            transaction.update(
                    "DELETE FROM replacements WHERE number IN (SELECT number FROM replacements WHERE id = ? ORDER BY time DESC, number DESC LIMIT -1 OFFSET ?)",
                    new RawArgument(id),
                    MAX_PER_ORIGINAL);
        }
    }

    private static RawArgument subagent(Session session) {
        return RawArgument.name(Objects.requireNonNullElse(session.agentId(), ""));
    }

    /** Changes the text of each replacement of an original. */
    static void rewrite(SqlSession transaction, String id, UnaryOperator<ShownText> change) {
        transaction
                .select(
                        "SELECT * FROM replacements WHERE id = ?",
                        row -> Map.entry(row.number("number"), change.apply(shown(row))),
                        new RawArgument(id))
                .forEach(changed -> transaction.update(
                        "UPDATE replacements SET sources = ?, shown = CAST(? AS TEXT) WHERE number = ?",
                        new RawArgument(changed.getValue().sources()),
                        new RawArgument(changed.getValue().text().getBytes(UTF_8)),
                        changed.getKey()));
    }

    /** The bytes that the replacements of an original take. */
    static long sizeOf(SqlSession transaction, String id) {
        return transaction.selectNumber(
                "SELECT coalesce(sum(octet_length(shown)), 0) FROM replacements WHERE id = ?", new RawArgument(id));
    }

    private static ShownText shown(SqlSession.Columns row) {
        return ShownText.parse(row.text("shown"), row.text("sources"));
    }

    private static Monitor.Cut cut(SqlSession.Columns row) {
        return new Monitor.Cut(
                row.text("id"),
                row.text("title"),
                Instant.ofEpochMilli(row.number("time")),
                row.text("session_id"),
                row.number("whole"),
                row.number("part"),
                row.number("number"),
                row.number("chars"));
    }
}
