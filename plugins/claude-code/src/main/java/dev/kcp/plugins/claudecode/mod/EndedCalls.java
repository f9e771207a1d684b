package dev.kcp.plugins.claudecode.mod;

import dev.kcp.api.hook.Session;
import dev.kcp.plugins.claudecode.hook.CallEnd;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Objects;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.SequencedSet;
import java.util.function.Predicate;

/** What the settings hooks have said of the calls whose results the mod has yet to relay. In memory only. */
public final class EndedCalls {
    /**
     * The end of a call.
     *
     * @param afterword the client's words after a command's output; may be empty
     * @param answered whether the settings hook has raised its event, as it knew nothing of the mod
     * @param offered whether it has also offered the output to the stages
     */
    public record Ended(CallEnd end, String afterword, boolean answered, boolean offered) {}

    private static final int MAX_ENTRIES = 128;

    private final SequencedMap<String, Ended> calls = new LinkedHashMap<>();

    /** The calls whose results came before any hook had told of their ends. */
    private final SequencedSet<String> relayedFirst = new LinkedHashSet<>();

    public synchronized void put(Ended ended) {
        calls.putLast(ended.end().call().id(), ended);
        if (calls.size() > MAX_ENTRIES) {
            calls.pollFirstEntry();
        }
    }

    synchronized Optional<Ended> take(String callId) {
        Ended ended = calls.remove(callId);
        if (ended == null && relayedFirst.add(callId) && relayedFirst.size() > MAX_ENTRIES) {
            relayedFirst.removeFirst();
        }
        return Optional.ofNullable(ended);
    }

    public synchronized boolean wasRelayed(String callId) {
        return relayedFirst.contains(callId);
    }

    /** Forgets a context's calls. Returns whether one was left to the mod, which never came for it. */
    public synchronized boolean drop(Session session) {
        Predicate<Ended> its = ended -> ended.end().session().id().equals(session.id())
                && Objects.equals(ended.end().session().agentId(), session.agentId());
        boolean missed = calls.values().stream().anyMatch(its.and(ended -> !ended.answered()));
        calls.values().removeIf(its);
        return missed;
    }
}
