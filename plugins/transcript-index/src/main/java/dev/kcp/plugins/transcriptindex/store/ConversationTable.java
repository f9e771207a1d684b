package dev.kcp.plugins.transcriptindex.store;

import dev.kcp.api.PluginContext;
import dev.kcp.api.store.Database;
import dev.kcp.api.text.Text;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds or makes the row of a conversation, within one transaction. */
record ConversationTable(PluginContext context, Database.Transaction transaction) {
    private static final int MIN_KEY_LENGTH = 8;
    private static final int MAX_KEY_LENGTH = 40;

    /** The other tables that have rows for a conversation. */
    static final List<String> TABLES_BY_KEY = Stream.of(
                    "tools", "files", "seen", "calls", "errors", "growth", "turns", "commands")
            .map(name -> "transcript_index_" + name)
            .toList();

    Optional<ConversationWriter.Stored> find(String sessionId, String agentId) {
        return transaction
                .query(
                        """
                        SELECT *, (SELECT key FROM transcript_index_conversations WHERE session_id = ?1 AND agent_id = '') AS session_key
                        FROM transcript_index_conversations WHERE session_id = ?1 AND agent_id = ?2""",
                        row -> new ConversationWriter.Stored(
                                new ConversationId(row.text("key"), row.text("session_key"), sessionId, agentId),
                                row.text("source"),
                                (int) row.number("revision"),
                                row.number("imported") == 1,
                                (int) row.number("parts"),
                                row.text("project"),
                                row.text("branch"),
                                Instant.ofEpochMilli(row.number("ended")),
                                Instant.ofEpochMilli(row.number("kept_until")),
                                Title.of(row),
                                (int) row.number("old_parts"),
                                new Position((int) row.number("matched_part"), (int) row.number("matched_block"))),
                        sessionId,
                        agentId)
                .stream()
                .findFirst();
    }

    /** A transcript takes the place of what was imported, unless it begins after that ended. A subagent's session gets a row too. */
    ConversationWriter.Stored open(
            String sessionId, String agentId, String source, int revision, boolean imported, Instant begins) {
        Optional<ConversationWriter.Stored> found = find(sessionId, agentId);
        if (found.isPresent() && found.get().imported() == imported) {
            return found.get();
        }
        if (found.isPresent() && !imported && begins.isAfter(found.get().ended())) {
            transaction.update(
                    "UPDATE transcript_index_conversations SET imported = 0, source = ?, revision = ? WHERE key = ?",
                    new Database.Verbatim(source),
                    revision,
                    found.get().identity().key());
            return find(sessionId, agentId).orElseThrow();
        }
        if (!agentId.isEmpty() && find(sessionId, "").isEmpty()) {
            open(sessionId, "", source, revision, imported, begins);
        }
        found.ifPresent(this::empty);
        // A reply's tokens are counted once, so a conversation that is read again keeps its counts.
        transaction.update(
                """
                INSERT OR REPLACE INTO transcript_index_conversations
                    (key, session_id, agent_id, source, imported, revision, input, output, cache_read, cache_write)
                SELECT ?1, ?2, ?3, ?4, ?5, ?6, total(input), total(output), total(cache_read), total(cache_write)
                FROM transcript_index_conversations WHERE key = ?1""",
                found.map(old -> old.identity().key())
                        .orElseGet(() -> freeKey(agentId.isEmpty() ? sessionId : agentId)),
                sessionId,
                agentId,
                new Database.Verbatim(source),
                imported,
                revision);
        return find(sessionId, agentId).orElseThrow();
    }

    /** The conversations that meet a condition in SQL. */
    List<ConversationWriter.Stored> where(String condition) {
        return transaction
                .query(
                        "SELECT session_id, agent_id FROM transcript_index_conversations WHERE " + condition,
                        row -> Map.entry(row.text("session_id"), row.text("agent_id")))
                .stream()
                .flatMap(name -> find(name.getKey(), name.getValue()).stream())
                .toList();
    }

    /** Clears the last prompt and answer of each conversation that had them in a project which is being forgotten. */
    void dropForgottenEndings() {
        transaction
                .query("SELECT * FROM transcript_index_conversations", row -> {
                    Instant ended = Instant.ofEpochMilli(row.number("ended"));
                    return Stream.of("prompted_in", "answered_in")
                                    .allMatch(column -> context.storage().mayKeep("", row.text(column), ended))
                            ? ""
                            : row.text("key");
                })
                .stream()
                .filter(key -> !key.isEmpty())
                .forEach(key -> transaction.update(
                        "UPDATE transcript_index_conversations SET last_prompt = '', last_answer = '', prompted_in = '', answered_in = '' WHERE key = ?",
                        key));
    }

    /** Removes its text, and its rows in the other tables. */
    void empty(ConversationWriter.Stored old) {
        context.index()
                .remove(IntStream.rangeClosed(1, old.parts())
                        .mapToObj(old.identity()::partId)
                        .toList());
        for (String table : TABLES_BY_KEY) {
            transaction.update(
                    "DELETE FROM " + table + " WHERE key = ?", old.identity().key());
        }
    }

    private String freeKey(String id) {
        String plain = Text.truncate(
                id.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "-").replaceFirst("^-", "s"), MAX_KEY_LENGTH);
        return IntStream.iterate(Math.min(MIN_KEY_LENGTH, plain.length()), length -> length + 1)
                .mapToObj(length -> length <= plain.length()
                        ? plain.substring(0, length)
                        : plain + "-" + (length - plain.length() + 1))
                .filter(key -> !key.endsWith("-")
                        && transaction
                                .query("SELECT 1 FROM transcript_index_conversations WHERE key = ?", _ -> true, key)
                                .isEmpty())
                .findFirst()
                .orElseThrow();
    }
}
