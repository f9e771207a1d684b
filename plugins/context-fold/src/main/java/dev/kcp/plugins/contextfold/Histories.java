package dev.kcp.plugins.contextfold;

import dev.kcp.api.hook.Session;
import java.util.LinkedHashMap;
import org.jspecify.annotations.Nullable;

/** The history of each conversation and of each subagent. Those that were used longest ago make room. */
final class Histories {
    private static final int MAX_CONTEXTS = 128;

    private record Key(String session, @Nullable String agent) {}

    private final LinkedHashMap<Key, History> byContext = new LinkedHashMap<>(16, 0.75f, true);

    synchronized History of(Session session) {
        History history = byContext.computeIfAbsent(new Key(session.id(), session.agentId()), _ -> new History());
        if (byContext.size() > MAX_CONTEXTS) {
            byContext.pollFirstEntry();
        }
        return history;
    }

    /** The end of a conversation is that of its subagents too. */
    synchronized void remove(Session session) {
        byContext
                .keySet()
                .removeIf(key -> key.session().equals(session.id())
                        && (session.agentId() == null || session.agentId().equals(key.agent())));
    }
}
