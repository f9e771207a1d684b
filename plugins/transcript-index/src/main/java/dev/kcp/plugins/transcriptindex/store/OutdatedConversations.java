package dev.kcp.plugins.transcriptindex.store;

import dev.kcp.api.PluginContext;
import dev.kcp.api.store.Database;
import dev.kcp.api.transcript.Origin;
import java.time.Instant;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Clears what an earlier revision of a reader stored, in the transaction that stores all of the new reading, or else
 * keeps it. Either happens once to a conversation.
 */
record OutdatedConversations(PluginContext context, Database.Transaction transaction, String source, int revision) {
    void clear(Origin origin) {
        find(origin.session(), origin.agent()).ifPresent(this::reset);
        find(origin.agent(), "").ifPresent(old -> move(old, origin));
    }

    /** Clears a subagent that was stored as a session, and puts its row, with its key, under its parent. */
    private void move(ConversationWriter.Stored old, Origin origin) {
        removeSession(origin.agent());
        int moved = transaction.update(
                """
                INSERT OR IGNORE INTO transcript_index_conversations (key, session_id, agent_id, source, imported, revision)
                SELECT ?1, ?2, ?3, ?4, 0, ?5
                WHERE NOT EXISTS (SELECT 1 FROM transcript_index_conversations WHERE session_id = ?2 AND agent_id = ?3)""", old.identity().key(), origin.session(), origin.agent(), new Database.Verbatim(source), revision);
        var table = new ConversationTable(context, transaction);
        if (moved > 0 && table.find(origin.session(), "").isEmpty()) {
            table.open(origin.session(), "", source, revision, false, Instant.EPOCH);
        }
    }

    /** Removes what was stored as a session and is none. Its row stays only while subagents belong to it. */
    void removeSession(String id) {
        find(id, "").ifPresent(old -> {
            reset(old);
            transaction.update("""
                    DELETE FROM transcript_index_conversations WHERE session_id = ?1
                    AND NOT EXISTS (SELECT 1 FROM transcript_index_conversations WHERE session_id = ?1 AND agent_id <> '')""", id);
        });
    }

    /** Keeps what is stored of an entry's conversation, under either of its names, and clears a row without text. */
    void keep(Origin origin) {
        if (Stream.of(find(origin.session(), origin.agent()), find(origin.agent(), ""))
                .flatMap(Optional::stream)
                .allMatch(old -> old.parts() == 0)) {
            clear(origin);
        } else {
            keep(origin.session(), origin.agent());
            keep(origin.agent(), "");
        }
    }

    /** Saves a conversation from being cleared. Only what is said after its end will be added. */
    void keep(String sessionId, String agentId) {
        Optional<ConversationWriter.Stored> found = find(sessionId, agentId);
        found.ifPresent(old -> transaction.update(
                "UPDATE transcript_index_conversations SET revision = ?, kept_until = coalesce(ended, 0) WHERE key = ?",
                revision,
                old.identity().key()));
    }

    private Optional<ConversationWriter.Stored> find(String sessionId, String agentId) {
        return new ConversationTable(context, transaction)
                .find(sessionId, agentId)
                .filter(old -> old.source().equals(source) && !old.imported() && old.revision() < revision);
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
