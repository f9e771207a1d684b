package dev.kcp.plugins.gemini.hook;

import dev.kcp.api.hook.Session;
import dev.kcp.api.hook.ToolCall;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The calls that have begun and not ended. The client gives a hook no id of a call, and takes no context before one. So the
 * end of a call is matched to its start by its subject, and gets the id and the context from there.
 */
final class OpenCalls {
    /** A call that the user declines never ends. */
    private static final int MAX_CALLS = 256;

    record Open(String session, ToolCall call, String context) {}

    private final List<Open> calls = new ArrayList<>();

    synchronized void begin(Session session, ToolCall call, String context) {
        if (calls.size() == MAX_CALLS) {
            calls.removeFirst();
        }
        calls.add(new Open(session.id(), call, context));
    }

    /** Takes out the latest call that is like this one. */
    synchronized Optional<Open> end(Session session, ToolCall call) {
        for (int at = calls.size() - 1; at >= 0; at--) {
            Open open = calls.get(at);
            if (open.session().equals(session.id())
                    && open.call().tool().equals(call.tool())
                    && open.call().subject().equals(call.subject())) {
                return Optional.of(calls.remove(at));
            }
        }
        return Optional.empty();
    }

    synchronized void endAll(Session session) {
        calls.removeIf(open -> open.session().equals(session.id()));
    }
}
