package dev.kcp.plugins.transcriptindex.store;

import dev.kcp.api.store.Database;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** The entries that a conversation has, by hashes of their ids. By them, reading twice adds nothing. */
final class SeenEntries {
    /** Whether an entry was met before. */
    enum Status {
        NEW,
        /** It is among the {@link OldParts}, and has not been met since. */
        OLD,
        SEEN
    }

    private final Database.Transaction transaction;
    private final ConversationId identity;
    private final Set<Long> seen = new HashSet<>();
    private final Set<Long> old = new HashSet<>();
    private final StringBuilder added = new StringBuilder();

    SeenEntries(Database.Transaction transaction, ConversationId identity, boolean isNew) {
        this.transaction = transaction;
        this.identity = identity;
        if (!isNew) {
            transaction
                    .query(
                            "SELECT hashes, old FROM transcript_index_seen WHERE key = ?",
                            row -> Map.entry(row.text("hashes"), row.number("old") == 1 ? old : seen),
                            identity.key())
                    .forEach(row -> StoredText.hashes(row.getKey()).forEach(row.getValue()::add));
        }
    }

    Status meet(String id) {
        long hash = StoredText.hash(id);
        if (!seen.add(hash)) {
            return Status.SEEN;
        }
        added.append(StoredText.listed(hash));
        return old.contains(hash) ? Status.OLD : Status.NEW;
    }

    /** Whether it is among the {@link OldParts}. */
    boolean isOld(String id) {
        return old.contains(StoredText.hash(id));
    }

    void save() {
        if (!added.isEmpty()) {
            transaction.update(
                    "INSERT INTO transcript_index_seen VALUES (?, ?, ?, 0)",
                    identity.key(),
                    identity.sessionId(),
                    new Database.Verbatim(added.toString()));
        }
    }
}
