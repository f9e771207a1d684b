package dev.kcp.plugins.transcriptindex.store;

import dev.kcp.api.PluginContext;
import dev.kcp.api.search.Document;
import dev.kcp.api.store.Database;
import java.util.List;
import java.util.stream.IntStream;

/** Prepares the tables for a new reading of all transcripts, after some rows or parts may have been lost. */
public record Repair(PluginContext context, Database database) {
    private record StoredRow(ConversationId identity, int parts) {}

    /** A conversation that lacks a part, or has an old one, is marked as imported: its transcript replaces it, and without one it stays. */
    public void run() {
        List<StoredRow> incomplete = database
                .query(
                        "SELECT key, session_id, agent_id, parts FROM transcript_index_conversations",
                        row -> new StoredRow(
                                new ConversationId(row.text("key"), "", row.text("session_id"), row.text("agent_id")),
                                (int) row.number("parts")))
                .stream()
                .filter(conversation -> IntStream.rangeClosed(1, conversation.parts())
                                .anyMatch(part -> context.index()
                                        .get(conversation.identity().partId(part))
                                        .filter(stored -> !stored.fields().containsKey(Document.FROM_SNAPSHOT))
                                        .isEmpty())
                        || partsStored(conversation) > conversation.parts())
                .toList();
        database.write(transaction -> {
            incomplete.forEach(conversation -> transaction.update(
                    "UPDATE transcript_index_conversations SET imported = 1, parts = ? WHERE key = ?",
                    partsStored(conversation),
                    conversation.identity().key()));
            transaction.update(
                    "UPDATE transcript_index_conversations SET imported = 1 WHERE parts > 0 AND key NOT IN (SELECT key FROM transcript_index_seen)");
            for (String table : ConversationTable.TABLES_BY_KEY) {
                transaction.update("DELETE FROM " + table
                        + " WHERE key NOT IN (SELECT key FROM transcript_index_conversations WHERE parts > 0)");
            }
            transaction.update("""
                    DELETE FROM transcript_index_repeats WHERE substr(part, 1, instr(part, ':') - 1)
                    NOT IN (SELECT key FROM transcript_index_conversations WHERE parts > 0 AND NOT imported)""");
            transaction.update("DELETE FROM transcript_index_cursors");
        });
    }

    /** Counts the parts in the index, since a row that was restored from a snapshot may be behind. */
    private int partsStored(StoredRow conversation) {
        int parts = conversation.parts();
        while (context.index().get(conversation.identity().partId(parts + 1)).isPresent()) {
            parts++;
        }
        return parts;
    }
}
