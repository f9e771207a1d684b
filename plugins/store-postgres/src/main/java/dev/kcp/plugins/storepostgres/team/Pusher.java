package dev.kcp.plugins.storepostgres.team;

import static dev.kcp.plugins.storepostgres.server.KnownServers.Purpose.TEAM;

import dev.kcp.api.PluginContext;
import dev.kcp.api.job.Job;
import dev.kcp.api.search.Document;
import dev.kcp.api.search.Index;
import dev.kcp.api.search.IndexStore;
import dev.kcp.api.store.Database;
import dev.kcp.plugins.storepostgres.corpus.HomeStore;
import dev.kcp.plugins.storepostgres.corpus.RowBatch;
import dev.kcp.plugins.storepostgres.server.KnownServers;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Gatherers;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the server in step with what is shared. The server holds the cursor, and changes it with the documents, so a push
 * goes on from where it was after any failure. It is not contacted while nothing happens here.
 */
final class Pusher {
    /** What one push did. */
    record Pushed(long sent, long removed) {}

    private static final String MARK = "pushed";
    private static final int REMOVE_BATCH_SIZE = 200;

    /** About how much text one transaction holds, so that it ends in time on a slow line. */
    private static final int BATCH_CHARS = 1_000_000;

    private final PluginContext context;
    private final HomeStore home;
    private final KnownServers copies;
    private final FolderHistory history;
    private final Database checkpointTable;
    private final ReentrantLock lock = new ReentrantLock(true);
    private VectorPusher vectors;

    /**
     * The digests of the server's documents by id; null while they are not known. No other id is ever sent for removal.
     */
    private @Nullable Map<String, Long> onServer;

    private PushCheckpoint checkpoint = PushCheckpoint.NONE;
    private long sent;
    private long removed;

    Pusher(PluginContext context, HomeStore home, KnownServers copies, FolderHistory history) {
        this.copies = copies;
        this.history = history;
        this.context = context;
        this.home = home;
        checkpointTable = PushCheckpoint.table(context.storage());
        vectors = new VectorPusher(context, home);
    }

    HomeStore home() {
        return home;
    }

    /** Sends the documents that are due and, if asked to, the vectors. */
    Pushed push(Job.Progress progress, boolean withVectors) throws InterruptedException {
        lock.lockInterruptibly();
        try {
            sent = 0;
            removed = 0;
            pushDocuments(progress);
            if (onServer != null && onServer.isEmpty()) {
                copies.remove(TEAM, home.server().address());
            }
            if (withVectors) {
                vectors.push(sent > 0, lock::hasQueuedThreads);
            }
            return new Pushed(sent, removed);
        } catch (RuntimeException e) {
            invalidate();
            throw e;
        } finally {
            lock.unlock();
        }
    }

    /** Pushes all that is due, taking nothing about the server for granted. */
    Pushed checkAndPush(Job.Progress progress) throws InterruptedException {
        lock.lockInterruptibly();
        try {
            invalidate();
            return push(progress, true);
        } finally {
            lock.unlock();
        }
    }

    /** Removes the rows of all the role's homes, and returns how many documents that was. */
    long leave() throws InterruptedException {
        lock.lockInterruptibly();
        try {
            home.key();
            String mine = "SELECT key FROM homes WHERE member = current_user";
            long all = home.server()
                    .readSlowly(sql -> sql.number("SELECT count(*) FROM documents WHERE home IN (" + mine + ")"));
            for (long left = all; left > 0; left -= REMOVE_BATCH_SIZE) {
                home.server().write(sql -> {
                    // Without its cursor, a machine that still shares starts again.
                    sql.run(
                            "DELETE FROM marks WHERE home IN (" + mine
                                    + "); DELETE FROM documents WHERE key IN (SELECT key FROM documents WHERE home IN ("
                                    + mine + ") LIMIT ?)",
                            REMOVE_BATCH_SIZE);
                    return true;
                });
            }
            home.server().write(sql -> {
                sql.run("DELETE FROM homes WHERE member = current_user");
                return true;
            });
            PushCheckpoint.NONE.save(checkpointTable);
            copies.remove(TEAM, home.server().address());
            return all;
        } finally {
            invalidate();
            lock.unlock();
        }
    }

    /**
     * Makes the next push compare every document, since a repair may lose documents without recording their removal.
     */
    void startOver() throws InterruptedException {
        lock.lockInterruptibly();
        try {
            PushCheckpoint.NONE.save(PushCheckpoint.table(context.storage()));
            invalidate();
        } finally {
            lock.unlock();
        }
    }

    private void invalidate() {
        onServer = null;
        vectors = new VectorPusher(context, home);
        home.invalidate();
    }

    private void pushDocuments(Job.Progress progress) throws InterruptedException {
        Map<String, Long> known = onServer == null ? load() : onServer;
        // The config is read for each batch, so that taking a name out stops a long push.
        while (!Thread.interrupted()) {
            Shares shares = Shares.of(context, history);
            if (!shares.signature().equals(checkpoint.sharesSignature())) {
                remove(
                        known.keySet().stream()
                                .filter(id -> context.index()
                                        .get(id)
                                        .filter(shares::covers)
                                        .isEmpty())
                                .toList(),
                        known);
                commit(new RowBatch(), PushCheckpoint.beginning(shares.signature()));
            }
            if (shares.projects().isEmpty() && shares.sources().isEmpty()) {
                return;
            }
            Index.Changes changes = context.index().changes(checkpoint.cursor(), shares::covers);
            if (changes.cursor().equals(checkpoint.cursor())) {
                return;
            }
            // One of these documents may be the first to show that a folder holds another repository now.
            if (!Shares.of(context, history).signature().equals(checkpoint.sharesSignature())) {
                continue;
            }
            remove(changes.gone().stream().filter(known::containsKey).toList(), known);
            send(changes, shares, known);
            if (sent + removed > 0) {
                progress.report(
                        sent + removed, sent + removed + changes.entries().size());
            }
        }
        throw new InterruptedException();
    }

    private Map<String, Long> load() {
        // A home that pushed before the list of servers existed has only its checkpoint as evidence while the server is
        // down.
        if (copies.all().stream().noneMatch(copy -> copy.purpose() == TEAM)
                && !PushCheckpoint.read(checkpointTable).cursor().isEmpty()) {
            noteCopy();
        }
        checkpoint = PushCheckpoint.agreed(checkpointTable, home.mark(MARK).orElse(""));
        Map<String, Long> known = home.digests();
        if (!known.isEmpty()) {
            noteCopy();
        }
        onServer = known;
        return known;
    }

    private void noteCopy() {
        copies.add(TEAM, home.server().address());
    }

    private void remove(List<String> ids, Map<String, Long> known) {
        for (List<String> some :
                ids.stream().gather(Gatherers.windowFixed(REMOVE_BATCH_SIZE)).toList()) {
            home.change(some, new RowBatch(), Map.of());
            some.forEach(known::remove);
            removed += some.size();
        }
    }

    private void send(Index.Changes changes, Shares shares, Map<String, Long> known) {
        var rows = new RowBatch();
        long chars = 0;
        for (IndexStore.Entry entry : changes.entries()) {
            Document document = shares.redactTitle(entry.document());
            String projectName = shares.projectName(document);
            Long digest = RowBatch.digest(document, projectName);
            if (!digest.equals(known.put(document.id(), digest))) {
                noteCopy();
                rows.add(new IndexStore.Entry(document, entry.passages()), projectName);
                chars += document.text().length();
                sent++;
            }
            if (chars > BATCH_CHARS) {
                home.change(List.of(), rows, Map.of());
                rows = new RowBatch();
                chars = 0;
            }
        }
        commit(rows, checkpoint.at(changes.cursor()));
    }

    private void commit(RowBatch rows, PushCheckpoint reached) {
        home.change(List.of(), rows, Map.of(MARK, reached.mark()));
        reached.save(checkpointTable);
        checkpoint = reached;
    }
}
