package dev.kcp.plugins.codex.transcript;

import dev.kcp.api.json.JsonValue;

/**
 * Whose rollout it is, by its first record.
 *
 * @param session of a subagent, that of its parent
 * @param agent the id of the subagent; empty for a session
 * @param firstOrdinal the number of a subagent's first record after the copy of its parent's history; 0 if it is not given
 * @param hasCopy whether it is a subagent's, and begins with such a copy
 * @param isNested whether {@code session} is in truth another subagent
 */
record RolloutHeader(
        String session, String agent, String branch, long firstOrdinal, boolean hasCopy, boolean isNested) {
    static final RolloutHeader UNKNOWN = new RolloutHeader("", "", "", 0, false, false);

    /** So many characters of a UUIDv7 are its time. */
    private static final int TIME_CHARS = 13;

    static RolloutHeader of(JsonValue meta) {
        String id = meta.get("id").text();
        String branch = meta.get("git").get("branch").text();
        JsonValue subagent = meta.get("source").get("subagent");
        String parent = meta.get("session_id")
                .string()
                .filter(root -> !root.equals(id))
                .or(() -> meta.get("parent_thread_id").string())
                .or(() -> subagent.get("thread_spawn").get("parent_thread_id").string())
                .orElse("");
        if (parent.isEmpty() || (subagent.raw() == null && !meta.has("parent_thread_id"))) {
            return new RolloutHeader(id, "", branch, 0, false, false);
        }
        long first = meta.get("subagent_history_start_ordinal").number();
        return new RolloutHeader(
                parent,
                id,
                branch,
                first,
                first > 0 || meta.has("forked_from_id"),
                !parent.equals(meta.get("session_id").text())
                        && subagent.get("thread_spawn").get("depth").number() > 1);
    }

    RolloutHeader under(String root) {
        return new RolloutHeader(root, agent, branch, firstOrdinal, hasCopy, false);
    }

    /** Whether the copy has ended at this record. Without ordinals, it ends at the first turn that is younger than the subagent. */
    boolean endsCopy(JsonValue line) {
        if (firstOrdinal > 0) {
            return line.get("ordinal").number() >= firstOrdinal;
        }
        String turn = line.get("payload").get("turn_id").text();
        return turn.length() == agent.length()
                && turn.length() > TIME_CHARS
                && turn.substring(0, TIME_CHARS).compareTo(agent.substring(0, TIME_CHARS)) >= 0;
    }
}
