package dev.kcp.runtime.store.original;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.kcp.api.hook.Session;
import dev.kcp.runtime.store.sqlite.RawArgument;
import dev.kcp.runtime.store.sqlite.SqlSession;
import dev.kcp.runtime.store.sqlite.Sqlite;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.stream.Stream;

/**
 * Keeps folded results for as long as their session can be resumed, which is while its transcript exists. That holds whatever
 * period the client cleans up by, and for however long the session is used.
 */
public final class SessionHolds {
    /** How long a session without a known transcript can be resumed after its last use. Clients keep one for a month. */
    private static final Duration USUAL_LIFETIME = Duration.ofDays(31);

    private record Holder(String session, Instant lastUse, String transcript, boolean isFork) {
        /** A transcript that is missing may have been moved, so it gets the grace in which to turn up again. */
        boolean isOver(Instant now, Duration grace) {
            return transcript.isEmpty()
                    ? lastUse.plus(USUAL_LIFETIME).isBefore(now)
                    : lastUse.plus(grace).isBefore(now) && Files.notExists(Path.of(transcript));
        }
    }

    private final Sqlite database;
    private final InstantSource clock;

    SessionHolds(Sqlite database, InstantSource clock) {
        this.database = database;
        this.clock = clock;
    }

    /** Notes that a session is in use, and where its transcript is, if it holds anything. */
    public void renew(Session session) {
        if (database.selectNumber("SELECT count(*) FROM holders WHERE session_id = ?", RawArgument.name(session.id()))
                > 0) {
            database.write(transaction -> put(transaction, session, false));
        }
    }

    /** Notes a session that began as a copy of another, and so may have its stubs. */
    public void addFork(Session session) {
        if (!session.isReplay() && database.selectNumber("SELECT EXISTS (SELECT 1 FROM holds)") > 0) {
            database.write(transaction -> put(transaction, session, true));
        }
    }

    void add(SqlSession transaction, Session session, Collection<String> ids) {
        put(transaction, session, false);
        ids.forEach(id -> hold(transaction, session.id(), id));
    }

    /** Lets go of what only sessions that are over hold. A fork first takes over the results that its transcript names. */
    void release(Duration grace) {
        Instant now = clock.instant();
        List<Holder> all = database.select(
                "SELECT * FROM holders",
                row -> new Holder(
                        row.text("session_id"),
                        Instant.ofEpochMilli(row.number("time")),
                        row.text("transcript"),
                        row.number("is_fork") != 0));
        List<Holder> over =
                all.stream().filter(holder -> holder.isOver(now, grace)).toList();
        var ids = new HashSet<String>();
        over.forEach(holder -> ids.addAll(database.select(
                "SELECT id FROM holds WHERE session_id = ?", row -> row.text("id"), RawArgument.name(holder.session))));
        for (Holder holder : all) {
            if (holder.isFork && !ids.isEmpty() && !over.contains(holder)) {
                Set<String> copied = namedBy(holder, ids);
                database.write(transaction -> copied.forEach(id -> hold(transaction, holder.session, id)));
            }
        }
        // One that has been resumed meanwhile has a later time, and stays.
        over.forEach(holder -> database.update(
                "DELETE FROM holders WHERE session_id = ? AND time = ?",
                RawArgument.name(holder.session),
                holder.lastUse.toEpochMilli()));
    }

    /** A fork whose transcript cannot be read may name any of them. */
    private static Set<String> namedBy(Holder fork, Set<String> ids) {
        try (Stream<String> lines = Files.lines(Path.of(fork.transcript), ISO_8859_1)) {
            return Set.copyOf(lines.flatMap(line -> Originals.ID.matcher(line).results())
                    .map(MatchResult::group)
                    .filter(ids::contains)
                    .toList());
        } catch (IOException | UncheckedIOException _) {
            return ids;
        }
    }

    private static void hold(SqlSession transaction, String session, String id) {
        transaction.update("INSERT OR IGNORE INTO holds VALUES (?, ?)", new RawArgument(id), RawArgument.name(session));
    }

    private void put(SqlSession transaction, Session session, boolean isFork) {
        Path transcript = session.agentId() == null ? session.transcript() : null;
        transaction.update(
                """
                INSERT INTO holders VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET
                    time = excluded.time,
                    transcript = iif(excluded.transcript = '', transcript, excluded.transcript),
                    is_fork = max(is_fork, excluded.is_fork)""",
                RawArgument.name(session.id()),
                session.folder().toString(),
                clock.millis(),
                new RawArgument(transcript == null ? "" : transcript.toString()),
                isFork ? 1 : 0);
    }
}
