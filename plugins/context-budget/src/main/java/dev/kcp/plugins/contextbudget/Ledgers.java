package dev.kcp.plugins.contextbudget;

import static java.util.Objects.requireNonNull;

import dev.kcp.api.PluginContext;
import dev.kcp.api.hook.Session;
import dev.kcp.api.store.StorageException;
import dev.kcp.api.transcript.ContextReader;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.Predicate;

/** Holds the ledgers of active contexts in memory, so that a hook never waits for a write. */
final class Ledgers {
    private static final Duration IDLE = Duration.ofMinutes(10);

    private final PluginContext context;
    private final LedgerTables tables;
    private final ConcurrentHashMap<Ledger.Key, Ledger> open = new ConcurrentHashMap<>();
    private final Set<Ledger.Key> unsaved = ConcurrentHashMap.newKeySet();

    Ledgers(PluginContext context, LedgerTables tables) {
        this.context = context;
        this.tables = tables;
    }

    /** To the millisecond, like the times in transcripts and tables. */
    Instant now() {
        return context.clock().instant().truncatedTo(ChronoUnit.MILLIS);
    }

    /** Runs {@code work} with the session's ledger locked. It must not update another, which could deadlock. */
    <T> T update(Session session, Function<Ledger, T> work) {
        var result = new AtomicReference<T>();
        open.compute(Ledger.Key.of(session), (key, held) -> {
            Instant now = now();
            Ledger ledger = held != null
                    ? held
                    : new Ledger(tables.load(key)
                            .orElseGet(() ->
                                    Ledger.State.empty(key, session.folder().toString(), now)));
            ledger.touch(session, now);
            result.set(work.apply(ledger));
            if (!session.isReplay()) {
                unsaved.add(key);
            }
            return ledger;
        });
        return requireNonNull(result.get());
    }

    /** A ledger with the newest usage, if there is one. */
    Optional<Ledger.State> read(Ledger.Key wanted) {
        return read(wanted, _ -> true);
    }

    /** A ledger with the newest usage, if there is one and it meets the condition. */
    Optional<Ledger.State> read(Ledger.Key wanted, Predicate<Ledger> condition) {
        var state = new AtomicReference<Ledger.State>();
        open.compute(wanted, (key, held) -> {
            Ledger ledger =
                    held != null ? held : tables.load(key).map(Ledger::new).orElse(null);
            if (ledger != null && condition.test(ledger)) {
                ledger.catchUp(context.services(ContextReader.class));
                state.set(ledger.state());
            }
            return ledger;
        });
        return Optional.ofNullable(state.get());
    }

    /**
     * Takes a hook's report of a call of one of kcp's tools. If the MCP server entered the reply under another session, it did
     * not know its client's, and that ledger counts no further.
     */
    void noteReport(Session session, String source) {
        Ledger.Key reported = Ledger.Key.of(session);
        for (Ledger.Key key : open.keySet()) {
            open.computeIfPresent(key, (_, ledger) -> {
                if (!key.equals(reported)
                        && session.folder().startsWith(ledger.project())
                        && ledger.takeReport(source)) {
                    ledger.markHooked();
                }
                return ledger;
            });
        }
    }

    /** Writes what has changed, and lets go of the ledgers that are idle. */
    void save() {
        save(now().minus(IDLE));
    }

    /** Saves and evicts every ledger, so that {@code kcp forget} finds all in the tables. Snapshots are dropped and made anew. */
    synchronized void prepareToForget() {
        save(Instant.MAX);
        open.clear();
        tables.dropSnapshots();
    }

    private synchronized void save(Instant idleBefore) {
        var changed = new ArrayList<Ledger.State>();
        for (Ledger.Key key : List.copyOf(unsaved)) {
            unsaved.remove(key);
            open.computeIfPresent(key, (_, ledger) -> {
                changed.add(ledger.state());
                return ledger;
            });
        }
        try {
            tables.store(changed);
        } catch (StorageException e) {
            changed.forEach(state -> unsaved.add(state.key()));
            throw e;
        }
        for (Ledger.Key key : open.keySet()) {
            open.computeIfPresent(
                    key,
                    (_, ledger) -> ledger.updated().isBefore(idleBefore) && !unsaved.contains(key) ? null : ledger);
        }
    }
}
