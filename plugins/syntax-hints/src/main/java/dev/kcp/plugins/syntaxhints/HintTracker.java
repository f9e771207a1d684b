package dev.kcp.plugins.syntaxhints;

import static java.util.Objects.requireNonNullElse;

import dev.kcp.api.hook.Session;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.Set;
import java.util.function.IntSupplier;
import java.util.function.Supplier;

/** Tracks the hints that each context has had, and enforces each session's cap. */
final class HintTracker {
    private static final int MAX_SESSIONS = 200;

    /** Of one session: the marks in its contexts, each with its agent, and how many hints it has had in all. */
    static final class State {
        final Map<String, String> marks = new HashMap<>();

        /** Those of the marks that stand for a tool's result, and not for a hint beside one. */
        final Set<String> fromResults = new HashSet<>();

        int count;
    }

    private final HintLog log;
    private final IntSupplier cap;
    private final SequencedMap<String, State> sessions = new LinkedHashMap<>(16, 0.75f, true);

    HintTracker(HintLog log, IntSupplier cap) {
        this.log = log;
        this.cap = cap;
    }

    /** The text, unless the context has it already or the session has had enough. */
    synchronized Optional<String> once(
            Session session, Hint.Kind kind, String key, String topic, Supplier<String> text) {
        State state = state(session);
        int max = cap.getAsInt();
        // A hint after a usage error is worth more than a block, so blocks leave room for some.
        boolean room = switch (kind) {
            case BLOCK -> state.count < max - max / 4;
            case USAGE_ERROR -> state.count < max;
            case PROJECT -> max > 0;
        };
        if (!room || state.marks.containsKey(new Hint(session, kind, key, topic, 0).mark())) {
            return Optional.empty();
        }
        String words = text.get();
        add(state, new Hint(session, kind, key, topic, words.length()));
        return Optional.of(words);
    }

    /** Notes that the context knows a command, since it asked for the hint or printed the help. */
    synchronized void knows(Session session, String key) {
        add(state(session), new Hint(session, Hint.Kind.BLOCK, key, key, 0));
    }

    /** After a compaction, a rewind or {@code /clear}, the agent no longer sees what it was told. */
    synchronized void newContext(Session session) {
        state(session).marks.values().removeIf(requireNonNullElse(session.agentId(), "")::equals);
        log.newContext(session);
    }

    /** A fold keeps the hints, but may have replaced the help that the agent printed or asked for. */
    synchronized void folded(Session session) {
        State state = state(session);
        String agent = requireNonNullElse(session.agentId(), "");
        state.marks
                .entrySet()
                .removeIf(mark -> mark.getValue().equals(agent) && state.fromResults.contains(mark.getKey()));
        log.folded(session);
    }

    private void add(State state, Hint hint) {
        if (!hint.session().id().isEmpty() && state.marks.put(hint.mark(), hint.agent()) == null) {
            state.count += hint.counts() ? 1 : 0;
            if (hint.chars() == 0) {
                state.fromResults.add(hint.mark());
            } else {
                state.fromResults.remove(hint.mark());
            }
            log.add(hint);
        }
    }

    private State state(Session session) {
        if (sessions.size() > MAX_SESSIONS) {
            sessions.pollFirstEntry();
        }
        return sessions.computeIfAbsent(session.id(), log::stateOf);
    }
}
