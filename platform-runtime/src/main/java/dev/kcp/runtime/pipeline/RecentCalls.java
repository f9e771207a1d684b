package dev.kcp.runtime.pipeline;

import dev.kcp.api.hook.Session;
import dev.kcp.api.hook.ToolCall;
import dev.kcp.runtime.base.token.Sample;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;

/** What the hooks have said about the latest calls, for the MCP server and for later hooks. In memory only. */
public final class RecentCalls {
    /** A cut that no hook has shown to have reached the model yet. */
    record EarlyCut(Sample original, List<StageLog.Change> changes) {}

    private static final int MAX_ENTRIES = 512;

    private final SequencedMap<String, Session> sessions = new LinkedHashMap<>();
    private final SequencedMap<String, EarlyCut> earlyCuts = new LinkedHashMap<>();

    final RereadDetector rereads = new RereadDetector();

    synchronized void begin(Session session, ToolCall call) {
        remember(sessions, call.id(), session);
    }

    /** The session that made a call. The MCP server's own idea of it goes stale when the user clears the conversation. */
    public synchronized Optional<Session> sessionOf(String callId) {
        return Optional.ofNullable(sessions.get(callId));
    }

    synchronized void noteEarlyCut(ToolCall call, String originalId, EarlyCut cut) {
        remember(earlyCuts, originalId + call.subject().hashCode(), cut);
    }

    /** The early cut with this original, if it was made for this very command. */
    synchronized Optional<EarlyCut> earlyCut(ToolCall call, String originalId) {
        return Optional.ofNullable(earlyCuts.get(originalId + call.subject().hashCode()));
    }

    /** Keeps the latest entries of a map. */
    static <V> void remember(SequencedMap<String, V> map, String key, V value) {
        map.putLast(key, value);
        if (map.size() > MAX_ENTRIES) {
            map.pollFirstEntry();
        }
    }
}
