package dev.kcp.plugins.storepostgres.team;

import static dev.kcp.plugins.storepostgres.server.Copies.Purpose.TEAM;

import dev.kcp.api.PluginContext;
import dev.kcp.api.job.Job;
import dev.kcp.api.search.Document;
import dev.kcp.api.search.Index;
import dev.kcp.api.search.IndexStore;
import dev.kcp.api.store.Database;
import dev.kcp.plugins.storepostgres.corpus.Home;
import dev.kcp.plugins.storepostgres.corpus.Rows;
import dev.kcp.plugins.storepostgres.server.Copies;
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
    private static final int REMOVED_AT_ONCE = 200;

    /** About how much text one transaction holds, so that it ends in time on a slow line. */
    private static final int CHARS_AT_ONCE = 1_000_000;

    private final PluginContext context;
    private final Home home;
    private final Copies copies;
    private final FolderHistory history;
    private final Database bookmarks;
    private final ReentrantLock working = new ReentrantLock(true);
    private VectorPusher vectors;

    /** What the server has, by id; null while that is not known. Only ids that it has are ever named to it. */
    private @Nullable Map<String, Long> there;

    private Bookmark bookmark = Bookmark.NONE;
    private long sent;
    private long removed;

    Pusher(PluginContext context, Home home, Copies copies, FolderHistory history) {
        this.copies = copies;
        this.history = history;
        this.context = context;
        this.home = home;
        bookmarks = Bookmark.table(context.storage());
        vectors = new VectorPusher(context, home);
    }

    Home home() {
        return home;
    }

    /** Sends the documents that are due and, if asked to, the vectors. */
    Pushed push(Job.Progress progress, boolean withVectors) throws InterruptedException {
        working.lockInterruptibly();
        try {
            sent = 0;
            removed = 0;
            pushDocuments(progress);
            if (there != null && there.isEmpty()) {
                copies.remove(TEAM, home.server().address());
            }
            if (withVectors) {
                vectors.push(sent > 0, working::hasQueuedThreads);
            }
            return new Pushed(sent, removed);
        } catch (RuntimeException e) {
            doubt();
            throw e;
        } finally {
            working.unlock();
        }
    }

    /** Pushes all that is due, taking nothing about the server for granted. */
    Pushed checkAndPush(Job.Progress progress) throws InterruptedException {
        working.lockInterruptibly();
        try {
            doubt();
            return push(progress, true);
        } finally {
            working.unlock();
        }
    }

    /** Removes the rows of all the role's homes, and returns how many documents that was. */
    long leave() throws InterruptedException {
        working.lockInterruptibly();
        try {
            home.key();
            String mine = "SELECT key FROM homes WHERE member = current_user";
            long all = home.server()
                    .slowly(sql -> sql.number("SELECT count(*) FROM documents WHERE home IN (" + mine + ")"));
            for (long left = all; left > 0; left -= REMOVED_AT_ONCE) {
                home.server().write(sql -> {
                    // Without its cursor, a machine that still shares starts again.
                    sql.run(
                            "DELETE FROM marks WHERE home IN (" + mine
                                    + "); DELETE FROM documents WHERE key IN (SELECT key FROM documents WHERE home IN ("
                                    + mine + ") LIMIT ?)",
                            REMOVED_AT_ONCE);
                    return true;
                });
            }
            home.server().write(sql -> {
                sql.run("DELETE FROM homes WHERE member = current_user");
                return true;
            });
            Bookmark.NONE.save(bookmarks);
            copies.remove(TEAM, home.server().address());
            return all;
        } finally {
            doubt();
            working.unlock();
        }
    }

    /** Has the next push compare every document, since a repair loses some without a removal. */
    void startOver() throws InterruptedException {
        working.lockInterruptibly();
        try {
            Bookmark.NONE.save(Bookmark.table(context.storage()));
            doubt();
        } finally {
            working.unlock();
        }
    }

    private void doubt() {
        there = null;
        vectors = new VectorPusher(context, home);
        home.doubt();
    }

    private void pushDocuments(Job.Progress progress) throws InterruptedException {
        Map<String, Long> known = there == null ? load() : there;
        // The config is read for each batch, so that taking a name out stops a long push.
        while (!Thread.interrupted()) {
            Shares shares = Shares.of(context, history);
            if (!shares.signature().equals(bookmark.signature())) {
                remove(
                        known.keySet().stream()
                                .filter(id -> context.index()
                                        .get(id)
                                        .filter(shares::covers)
                                        .isEmpty())
                                .toList(),
                        known);
                commit(new Rows(), Bookmark.beginning(shares.signature()));
            }
            if (shares.projects().isEmpty() && shares.sources().isEmpty()) {
                return;
            }
            Index.Changes changes = context.index().changes(bookmark.cursor(), shares::covers);
            if (changes.cursor().equals(bookmark.cursor())) {
                return;
            }
            // One of these documents may be the first to show that a folder holds another repository now.
            if (!Shares.of(context, history).signature().equals(bookmark.signature())) {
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
        // A home that pushed before copies were noted has only its bookmark to show for it, while the server is down.
        if (copies.all().stream().noneMatch(copy -> copy.purpose() == TEAM)
                && !Bookmark.read(bookmarks).cursor().isEmpty()) {
            noteCopy();
        }
        bookmark = Bookmark.agreed(bookmarks, home.mark(MARK).orElse(""));
        Map<String, Long> known = home.digests();
        if (!known.isEmpty()) {
            noteCopy();
        }
        there = known;
        return known;
    }

    private void noteCopy() {
        copies.add(TEAM, home.server().address());
    }

    private void remove(List<String> ids, Map<String, Long> known) {
        for (List<String> some :
                ids.stream().gather(Gatherers.windowFixed(REMOVED_AT_ONCE)).toList()) {
            home.change(some, new Rows(), Map.of());
            some.forEach(known::remove);
            removed += some.size();
        }
    }

    private void send(Index.Changes changes, Shares shares, Map<String, Long> known) {
        var rows = new Rows();
        long chars = 0;
        for (IndexStore.Entry entry : changes.entries()) {
            Document document = shares.outward(entry.document());
            String projectName = shares.projectName(document);
            Long digest = Rows.digest(document, projectName);
            if (!digest.equals(known.put(document.id(), digest))) {
                noteCopy();
                rows.add(new IndexStore.Entry(document, entry.passages()), projectName);
                chars += document.text().length();
                sent++;
            }
            if (chars > CHARS_AT_ONCE) {
                home.change(List.of(), rows, Map.of());
                rows = new Rows();
                chars = 0;
            }
        }
        commit(rows, bookmark.at(changes.cursor()));
    }

    private void commit(Rows rows, Bookmark reached) {
        home.change(List.of(), rows, Map.of(MARK, reached.mark()));
        reached.save(bookmarks);
        bookmark = reached;
    }
}
