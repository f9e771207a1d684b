package dev.kcp.runtime.pipeline;

import dev.kcp.api.hook.Session;
import dev.kcp.api.hook.ToolCall;
import java.util.LinkedHashMap;
import java.util.Objects;
import java.util.SequencedMap;

/** Recognises the calls by which an agent fetches, without kcp's tools, what a cut left out. In memory only. */
final class RereadDetector {

    /** For each context, its latest call, if that was cut. */
    private final SequencedMap<String, Integer> lastCuts = new LinkedHashMap<>();

    /** The files whose latest whole Read in a context was cut. */
    private final SequencedMap<String, Integer> cutFiles = new LinkedHashMap<>();

    /** Takes each result. Returns whether it is uncut and repeats the cut call before it, or reads a file that was cut. */
    synchronized boolean note(Session session, ToolCall call, boolean cut) {
        String context = session.id() + "\0" + session.agentId();
        int subject = call.bashCommand()
                .map(String::hashCode)
                .orElseGet(() -> call.input().hashCode());
        String file = call.kind() == ToolCall.Kind.READ ? context + "\0" + call.subject() : "";
        boolean again = Objects.equals(lastCuts.remove(context), subject) || cutFiles.containsKey(file);
        if (cut) {
            RecentCalls.remember(lastCuts, context, subject);
        }
        if (cut && !file.isEmpty()) {
            RecentCalls.remember(cutFiles, file, subject);
        } else {
            cutFiles.remove(file, subject);
        }
        // A recorded session made its calls without having seen any cut.
        return again && !cut && !session.isReplay();
    }
}
