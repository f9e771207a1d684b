package dev.kcp.plugins.transcriptindex.store;

import static java.util.Objects.requireNonNullElse;

import dev.kcp.api.PluginContext;
import dev.kcp.api.store.Database;
import dev.kcp.api.transcript.Origin;
import java.time.Instant;
import java.util.Optional;

/**
 * Clears what an earlier revision of a reader stored, in the transaction that stores the first entries of the new
 * reading. So a conversation whose file is gone stays, and one that is cleared is never cleared again.
 */
record OutdatedConversations(PluginContext context, Database.Transaction transaction, String source, int revision) {
    /** Takes the first entry of a conversation. A file that begins after the stored text ended only continues it. */
    void clear(Origin first) {
        find(first.session(), first.agent()).ifPresent(old -> {
            if (requireNonNullElse(first.time(), Instant.EPOCH).isAfter(old.ended())) {
                transaction.update(
                        "UPDATE transcript_index_conversations SET revision = ? WHERE key = ?",
                        revision,
                        old.identity().key());
            } else {
                reset(old);
            }
        });
    }

    /** Removes a subagent that was stored as a session. Its row stays only while other subagents belong to it. */
    void removeAsSession(String agentId) {
        find(agentId, "").ifPresent(old -> {
            reset(old);
            transaction.update("""
                    DELETE FROM transcript_index_conversations WHERE session_id = ?1
                    AND NOT EXISTS (SELECT 1 FROM transcript_index_conversations WHERE session_id = ?1 AND agent_id <> '')""", agentId);
        });
    }

    private Optional<ConversationWriter.Stored> find(String sessionId, String agentId) {
        return new ConversationTable(context, transaction)
                .find(sessionId, agentId)
                .filter(old -> old.source().equals(source) && old.revision() < revision);
    }

    /** The key stays, since users and other sessions have it. */
    private void reset(ConversationWriter.Stored old) {
        ConversationId identity = old.identity();
        new Deduplicator(context, transaction).release(identity);
        new ConversationTable(context, transaction).empty(old);
        transaction.update(
                """
                INSERT OR REPLACE INTO transcript_index_conversations (key, session_id, agent_id, source, imported, revision)
                VALUES (?, ?, ?, ?, 0, ?)""", identity.key(), identity.sessionId(), identity.agentId(), new Database.Verbatim(source), revision);
    }
}
