package dev.kcp.plugins.contextbudget;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.kcp.api.store.Database;
import dev.kcp.api.store.Storage;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** The ledgers in the archive, from which they come back after a restart. */
final class LedgerTables {
    private static final List<String> TABLES =
            List.of("context_budget_sources", "context_budget_notes", "context_budget_ledgers");
    private static final String OF_CONTEXT = " WHERE session_id = ? AND agent_id = ?";

    record Listed(Ledger.Key key, String project) {}

    private final Storage storage;
    private final Database database;
    private final String putLedger;

    LedgerTables(Storage storage) throws IOException {
        this.storage = storage;
        database = storage.database("ledgers", LedgerTables.class, "tables-1.sql");
        putLedger = script("ledger-put.sql");
    }

    /** The last used first. */
    List<Listed> list() {
        return database.query(
                "SELECT session_id, agent_id, project FROM context_budget_ledgers ORDER BY updated DESC",
                row -> new Listed(new Ledger.Key(row.text("session_id"), row.text("agent_id")), row.text("project")));
    }

    /** Rows are checked and masked again, since {@code kcp forget} may not have reached them yet. */
    Optional<Ledger.State> load(Ledger.Key key) {
        List<Source> sources = rows(
                "context_budget_sources",
                key,
                row -> new Source(
                        masked(row, "name"),
                        row.number("tokens"),
                        row.number("uses"),
                        row.text("project"),
                        time(row, "time")));
        List<Note> notes = rows(
                "context_budget_notes",
                key,
                row -> new Note(
                        Note.Kind.of(row.number("kind")),
                        masked(row, "subject"),
                        masked(row, "detail"),
                        row.text("project"),
                        time(row, "time")));
        return rows(
                        "context_budget_ledgers",
                        key,
                        row -> new Ledger.State(
                                key,
                                row.text("project"),
                                row.text("transcript"),
                                time(row, "updated"),
                                new Gauge(
                                        (int) row.number("window_size"),
                                        row.number("reported"),
                                        row.number("added"),
                                        row.number("calls"),
                                        row.number("from_calls"),
                                        (int) row.number("alerted"),
                                        time(row, "since")),
                                masked(row, "snapshot"),
                                sources,
                                notes))
                .stream()
                .findFirst()
                .flatMap(this::admitted);
    }

    void store(List<Ledger.State> states) {
        if (states.isEmpty()) {
            return;
        }
        database.write(transaction -> {
            for (Ledger.State state : states) {
                delete(transaction, state.key());
                admitted(state).ifPresent(kept -> insert(transaction, kept));
            }
        });
    }

    void dropSnapshots() {
        database.write(transaction ->
                transaction.update("UPDATE context_budget_ledgers SET snapshot = '' WHERE snapshot <> ''"));
    }

    void expire(Instant before) {
        List<Ledger.Key> old = database.query(
                "SELECT session_id, agent_id FROM context_budget_ledgers WHERE updated < ?",
                row -> new Ledger.Key(row.text("session_id"), row.text("agent_id")),
                before.toEpochMilli());
        if (!old.isEmpty()) {
            database.write(transaction -> old.forEach(key -> delete(transaction, key)));
        }
    }

    /** As much of a ledger as may be kept: a session can have worked in a folder that was forgotten since. */
    private Optional<Ledger.State> admitted(Ledger.State state) {
        String id = state.key().sessionId();
        return Optional.of(state)
                .filter(_ -> storage.mayKeep(id, state.project(), state.updated()))
                .map(_ -> new Ledger.State(
                        state.key(),
                        state.project(),
                        state.transcript(),
                        state.updated(),
                        state.gauge(),
                        state.snapshot(),
                        state.sources().stream()
                                .filter(source -> storage.mayKeep(id, source.folder(), source.time()))
                                .toList(),
                        state.notes().stream()
                                .filter(note -> storage.mayKeep(id, note.folder(), note.time()))
                                .toList()));
    }

    private void insert(Database.Transaction transaction, Ledger.State state) {
        String session = state.key().sessionId();
        String agent = state.key().agentId();
        Gauge gauge = state.gauge();
        transaction.update(
                putLedger,
                session,
                agent,
                state.project(),
                state.transcript(),
                state.updated().toEpochMilli(),
                gauge.window(),
                gauge.reported(),
                gauge.added(),
                gauge.calls(),
                gauge.fromCalls(),
                gauge.alerted(),
                gauge.since().toEpochMilli(),
                state.snapshot());
        for (Source source : state.sources()) {
            transaction.update(
                    "INSERT INTO context_budget_sources VALUES (?, ?, ?, ?, ?, ?, ?)",
                    session,
                    agent,
                    source.folder(),
                    source.name(),
                    source.tokens(),
                    source.uses(),
                    source.time().toEpochMilli());
        }
        for (Note note : state.notes()) {
            transaction.update(
                    "INSERT INTO context_budget_notes VALUES (?, ?, ?, ?, ?, ?, ?)",
                    session,
                    agent,
                    note.folder(),
                    note.kind().code,
                    note.subject(),
                    note.detail(),
                    note.time().toEpochMilli());
        }
    }

    private static void delete(Database.Transaction transaction, Ledger.Key key) {
        TABLES.forEach(
                table -> transaction.update("DELETE FROM " + table + OF_CONTEXT, key.sessionId(), key.agentId()));
    }

    private <T> List<T> rows(String table, Ledger.Key key, Function<Database.Row, T> reader) {
        return database.query(
                "SELECT * FROM " + table + OF_CONTEXT + " ORDER BY rowid", reader, key.sessionId(), key.agentId());
    }

    private String masked(Database.Row row, String column) {
        return storage.mask(row.text(column));
    }

    private static Instant time(Database.Row row, String column) {
        return Instant.ofEpochMilli(row.number(column));
    }

    private static String script(String name) throws IOException {
        try (InputStream in = requireNonNull(LedgerTables.class.getResourceAsStream(name))) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }
}
