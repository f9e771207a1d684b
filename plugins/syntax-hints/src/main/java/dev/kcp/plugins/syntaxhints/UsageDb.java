package dev.kcp.plugins.syntaxhints;

import dev.kcp.api.PluginContext;
import dev.kcp.api.store.Database;
import dev.kcp.api.store.Storage;
import java.nio.file.Files;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;

/** {@code usage.db}, as kcp-commands writes it and kcp-dashboard reads it. */
record UsageDb(PluginContext context) {
    record Injection(Instant time, Hint hint) {}

    static final String FILE = "usage.db";

    private static final int CHARS_PER_TOKEN = 4;

    void add(List<Injection> injections) {
        if (injections.isEmpty()) {
            return;
        }
        write(transaction -> injections.forEach(one -> transaction.update(
                "INSERT INTO usage_events (timestamp, event_type, project, unit_id, token_estimate, session_id) VALUES (?, 'inject', ?, ?, ?, ?)",
                one.time().toString(),
                Objects.toString(one.hint().session().folder().getFileName(), ""),
                one.hint().key(),
                one.hint().chars() / CHARS_PER_TOKEN,
                one.hint().session().id())));
    }

    /** Deletes the rows of these sessions and of forgotten ones, and those that hold forgotten text. */
    void forget(Set<String> sessions) {
        if (!Files.exists(context.home().resolve(FILE))) {
            return;
        }
        record Row(long id, String session, String text) {}
        Storage storage = context.storage();
        write(transaction -> transaction
                .query(
                        "SELECT id, session_id, concat_ws(' ', project, unit_id, query) AS text FROM usage_events",
                        row -> new Row(row.number("id"), row.text("session_id"), row.text("text")))
                .stream()
                .filter(row -> sessions.contains(row.session())
                        || !storage.mayKeep(row.session(), "", Instant.EPOCH)
                        || storage.mask(row.text()).contains(Storage.FORGOTTEN))
                .forEach(row -> transaction.update("DELETE FROM usage_events WHERE id = ?", row.id())));
    }

    private void write(Consumer<Database.Transaction> work) {
        context.storage().writeShared(FILE, transaction -> {
            transaction.update("""
                    CREATE TABLE IF NOT EXISTS usage_events (
                        id INTEGER PRIMARY KEY AUTOINCREMENT, timestamp TEXT NOT NULL, event_type TEXT NOT NULL, project TEXT,
                        query TEXT, unit_id TEXT, result_count INTEGER, token_estimate INTEGER, manifest_token_total INTEGER,
                        session_id TEXT)""");
            if (!transaction
                    .query("SELECT name FROM pragma_table_info('usage_events')", row -> row.text("name"))
                    .contains("session_id")) {
                transaction.update("ALTER TABLE usage_events ADD COLUMN session_id TEXT");
            }
            work.accept(transaction);
        });
    }
}
