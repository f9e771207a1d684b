package dev.kcp.plugins.transcriptindex.store;

/**
 * Which conversation something belongs to.
 *
 * @param key what users type for it: the shortest start of its id that no other has, of eight characters or more
 * @param sessionKey the same as the key, except in a subagent
 */
record ConversationId(String key, String sessionKey, String sessionId, String agentId) {
    String partId(int number) {
        return key + ":" + number;
    }

    String group() {
        return agentId.isEmpty() ? key : sessionKey + "/" + key;
    }
}
