package dev.kcp.plugins.eventlog;

import static java.util.Objects.requireNonNullElse;

import dev.kcp.api.PluginContext;
import dev.kcp.api.job.Job;
import dev.kcp.api.search.Document;
import dev.kcp.api.store.Database;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Turns new lines of the log into documents, whoever wrote them. Their ids come from their content, so reading a line again, or its copy in another record, doubles no event.
 */
final class EventImporter {
    private static final List<String> MIGRATIONS = List.of("""
            CREATE TABLE event_log_cursor (id INTEGER PRIMARY KEY CHECK (id = 1), byte_offset INTEGER NOT NULL, fingerprint INTEGER NOT NULL);
            -- The call that an outcome belongs to: by tool-use id, or else the latest of its session and command.
            CREATE TABLE event_log_calls (pair_key TEXT PRIMARY KEY, document_id TEXT NOT NULL) WITHOUT ROWID;
            """ + RunTable.TABLE);

    private final PluginContext context;
    private final Database database;
    private final LogTail tail;

    EventImporter(PluginContext context) {
        this.context = context;
        this.database = context.storage().database("import", MIGRATIONS);
        this.tail = new LogTail(context.home().resolve(EventLogPlugin.FILE));
    }

    Database database() {
        return database;
    }

    synchronized void catchUp(Job.Progress progress) throws IOException {
        LogTail.Cursor cursor = database
                .query(
                        "SELECT * FROM event_log_cursor",
                        row -> new LogTail.Cursor(row.number("byte_offset"), row.number("fingerprint")))
                .stream()
                .findFirst()
                .orElse(LogTail.Cursor.START);
        while (!Thread.currentThread().isInterrupted()) {
            LogTail.Batch batch = tail.read(cursor);
            if (batch.next().equals(cursor)) {
                return;
            }
            database.write(transaction -> {
                store(batch.lines(), transaction);
                transaction.update(
                        "INSERT OR REPLACE INTO event_log_cursor VALUES (1, ?, ?)",
                        batch.next().offset(),
                        batch.next().fingerprint());
            });
            cursor = batch.next();
            progress.report(cursor.offset(), batch.size());
        }
    }

    /** Resets the cursor. It also drops the pairs whose document is gone, which would pass for forgotten calls. */
    synchronized void startOver() {
        List<String> gone = database
                .query(
                        "SELECT pair_key, document_id FROM event_log_calls",
                        row -> Map.entry(row.text("pair_key"), row.text("document_id")))
                .stream()
                .filter(pair -> context.index().get(pair.getValue()).isEmpty())
                .map(Map.Entry::getKey)
                .toList();
        database.write(transaction -> {
            gone.forEach(key ->
                    transaction.update("DELETE FROM event_log_calls WHERE pair_key = ?", new Database.Verbatim(key)));
            transaction.update("DELETE FROM event_log_cursor");
        });
    }

    /** The events at the very end of the log, whether they were read or not. */
    List<LoggedLine> lastEvents() {
        return tail.lastLines().stream().flatMap(text -> parse(text).stream()).toList();
    }

    /** Takes lines from elsewhere, and returns how many calls were new. */
    int add(List<String> lines) {
        return database.writeAndGet(transaction -> store(lines, transaction));
    }

    private int store(List<String> lines, Database.Transaction transaction) {
        int added = 0;
        for (LoggedLine line :
                lines.stream().flatMap(text -> parse(text).stream()).toList()) {
            Optional<String> paired = line.isOutcome() || line.hasToolUseId()
                    ? transaction
                            .query(
                                    "SELECT document_id FROM event_log_calls WHERE pair_key = ?",
                                    row -> row.text("document_id"),
                                    new Database.Verbatim(line.pairKey()))
                            .stream()
                            .findFirst()
                    : Optional.empty();
            String id = paired.orElse(line.documentId());
            Optional<Document> known = context.index().get(id);
            // The call was forgotten, or forgetting has changed its line, and so its id.
            if (known.isEmpty() && (paired.isPresent() || (line.lostText() && !line.hasToolUseId()))) {
                continue;
            }
            Document call = known.orElseGet(
                    () -> line.document(context.storage()::mask, context.clock().instant()));
            if (!context.storage().mayKeep(line.call(), call.project(), requireNonNullElse(line.outputPreview(), ""))) {
                continue;
            }
            if (paired.isEmpty() && (!line.isOutcome() || line.hasToolUseId())) {
                transaction.update(
                        "INSERT OR REPLACE INTO event_log_calls VALUES (?, ?)",
                        new Database.Verbatim(line.pairKey()),
                        new Database.Verbatim(id));
            }
            Document updated = line.isOutcome() ? line.addTo(call) : call;
            if (!known.equals(Optional.of(updated))) {
                context.index().put(List.of(updated));
                Optional<Document> stored = context.index().get(id);
                stored.ifPresent(document -> RunTable.note(document, transaction));
                added += known.isEmpty() && stored.isPresent() ? 1 : 0;
            }
        }
        return added;
    }

    /** A line that is no event is skipped. Where a writer died in mid-line, the event that follows on it is kept. */
    private Optional<LoggedLine> parse(String text) {
        return parseFrom(text, text.indexOf('{'))
                .or(() -> parseFrom(text, Math.max(text.lastIndexOf("{\"ts\""), text.lastIndexOf("{\"type\""))));
    }

    private Optional<LoggedLine> parseFrom(String text, int start) {
        try {
            return start < 0
                    ? Optional.empty()
                    : Optional.of(context.json().read(text.substring(start), LoggedLine.class))
                            .filter(line -> line.command() != null);
        } catch (IllegalArgumentException _) {
            return Optional.empty();
        }
    }
}
