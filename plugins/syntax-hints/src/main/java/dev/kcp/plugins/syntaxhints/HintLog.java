package dev.kcp.plugins.syntaxhints;

import static java.util.Objects.requireNonNullElse;

import dev.kcp.api.PluginContext;
import dev.kcp.api.hook.Session;
import dev.kcp.api.store.Database;
import dev.kcp.api.text.Text;
import dev.kcp.api.tool.Reply;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Keeps the hints that were given: in the archive, so that a new daemon repeats none, and in {@code usage.db}. */
final class HintLog {
    static final String JOB = "write-hints";

    /** What {@code kcp stats} shows. The characters are a part of what it counts as added. */
    record Totals(long blocks, long usageErrors, long projectLists, long chars) {}

    /** A hint, or without one, the start of a new context or a fold. */
    private record Change(
            Session session, Instant time, @Nullable Hint hint, boolean isFold) {}

    private static final List<String> MIGRATIONS = List.of("""
            CREATE TABLE syntax_hints_given (
                session_id TEXT NOT NULL, project TEXT NOT NULL, agent TEXT NOT NULL, time INTEGER NOT NULL,
                kind TEXT NOT NULL, mark TEXT NOT NULL, chars INTEGER NOT NULL, in_context INTEGER NOT NULL);
            CREATE INDEX syntax_hints_given_session ON syntax_hints_given (session_id);
            """);
    private static final int MAX_QUEUED = 10_000;

    private final PluginContext context;
    private final UsageDb usage;
    private final BlockingQueue<Change> queue = new LinkedBlockingQueue<>(MAX_QUEUED);
    private final Database database;

    HintLog(PluginContext context) {
        this.context = context;
        this.usage = new UsageDb(context);
        context.storage().markNotUserText("syntax_hints_given", "kind");
        this.database = context.storage().database("hints", MIGRATIONS);
    }

    void add(Hint hint) {
        queue(hint.session(), hint, false);
    }

    void newContext(Session session) {
        queue(session, null, false);
    }

    void folded(Session session) {
        queue(session, null, true);
    }

    HintTracker.State stateOf(String sessionId) {
        var state = new HintTracker.State();
        record Row(String mark, String agent, boolean inContext, boolean counts, long chars) {}
        for (Row row : database.query(
                "SELECT *, chars > 0 AND kind <> 'PROJECT' AS counts FROM syntax_hints_given WHERE session_id = ?",
                row -> new Row(
                        row.text("mark"),
                        row.text("agent"),
                        row.number("in_context") == 1,
                        row.number("counts") == 1,
                        row.number("chars")),
                sessionId)) {
            state.count += row.counts() ? 1 : 0;
            if (row.inContext()) {
                state.marks.put(row.mark(), row.agent());
                if (row.chars() == 0) {
                    state.fromResults.add(row.mark());
                }
            }
        }
        return state;
    }

    /** Writes what is queued. If the archive is busy, it stays queued. */
    synchronized void flush() {
        List<Change> batch = List.copyOf(queue);
        if (batch.isEmpty()) {
            return;
        }
        var shown = new ArrayList<UsageDb.Injection>();
        database.write(transaction -> batch.stream()
                .filter(change -> context.storage()
                        .mayKeep(
                                change.session().id(), change.session().folder().toString(), change.time()))
                .forEach(change -> {
                    store(change, transaction);
                    if (change.hint() != null && change.hint().chars() > 0) {
                        shown.add(new UsageDb.Injection(change.time(), change.hint()));
                    }
                }));
        batch.forEach(_ -> queue.remove());
        usage.add(shown);
    }

    /** Takes out of {@code usage.db} what is about to be forgotten. Only the archive knows a session's whole folder. */
    synchronized void forget() {
        flush();
        record Place(String sessionId, String project, Instant time) {}
        usage.forget(database
                .query(
                        "SELECT session_id, project, min(time) AS time FROM syntax_hints_given GROUP BY 1, 2",
                        row -> new Place(
                                row.text("session_id"), row.text("project"), Instant.ofEpochMilli(row.number("time"))))
                .stream()
                .filter(place -> !context.storage().mayKeep(place.sessionId(), place.project(), place.time()))
                .map(Place::sessionId)
                .collect(Collectors.toSet()));
    }

    Reply report() {
        flush();
        Totals totals = database.query(
                        """
                        SELECT sum(kind = 'BLOCK') AS blocks, sum(kind = 'USAGE_ERROR') AS errors,
                            sum(kind = 'PROJECT') AS lists, sum(chars) AS chars
                        FROM syntax_hints_given WHERE chars > 0""",
                        row -> new Totals(
                                row.number("blocks"), row.number("errors"), row.number("lists"), row.number("chars")))
                .getFirst();
        return new Reply(
                String.format(
                        Locale.ROOT,
                        "Hints, of all time: %,d at first use, %,d after usage errors, %,d at session start. Their text, %s, counts as added.",
                        totals.blocks(),
                        totals.usageErrors(),
                        totals.projectLists(),
                        Text.count(totals.chars(), "character")),
                totals);
    }

    private void queue(Session session, @Nullable Hint hint, boolean isFold) {
        // With the queue full the archive is out of order, and the worst to come of it is a repeated hint.
        if (!session.isReplay()
                && queue.offer(new Change(session, context.clock().instant(), hint, isFold))) {
            context.wake(JOB);
        }
    }

    private static void store(Change change, Database.Transaction transaction) {
        Session session = change.session();
        String agent = requireNonNullElse(session.agentId(), "");
        Hint hint = change.hint();
        if (hint == null) {
            transaction.update(
                    "UPDATE syntax_hints_given SET in_context = 0 WHERE session_id = ? AND agent = ?"
                            + (change.isFold() ? " AND chars = 0" : ""),
                    session.id(),
                    agent);
        } else {
            transaction.update(
                    "INSERT INTO syntax_hints_given VALUES (?, ?, ?, ?, ?, ?, ?, 1)",
                    session.id(),
                    session.folder().toString(),
                    agent,
                    change.time().toEpochMilli(),
                    new Database.Verbatim(hint.kind().name()),
                    hint.mark(),
                    hint.chars());
        }
    }
}
