package dev.kcp.runtime.pipeline;

import dev.kcp.api.hook.Fold;
import dev.kcp.api.hook.Folded;
import dev.kcp.api.hook.Session;
import dev.kcp.api.hook.ToolCall;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedMap;
import java.util.Set;
import java.util.stream.Collectors;

/** Recognises the calls by which an agent fetches, without kcp's tools, what a cut or a fold left out. In memory only. */
final class RereadDetector {

    /** For each context, its latest call, if that was cut. */
    private final SequencedMap<String, Integer> lastCuts = new LinkedHashMap<>();

    /** The files whose latest whole Read in a context was cut. */
    private final SequencedMap<String, Integer> cutFiles = new LinkedHashMap<>();

    /** The files whose latest Read in a context was folded, and that were not changed since; with that Read's arguments. */
    private final SequencedMap<String, Map<String, Object>> foldedFiles = new LinkedHashMap<>();

    synchronized void noteFold(Fold fold, Folded folded) {
        Set<String> stubbed =
                folded.stubs().stream().map(stub -> stub.result().call().id()).collect(Collectors.toSet());
        for (Fold.Result result : fold.results()) {
            ToolCall call = result.call();
            String file = contextOf(fold.session()) + "\0" + call.subject();
            if (call.kind() == ToolCall.Kind.READ && stubbed.contains(call.id())) {
                RecentCalls.remember(foldedFiles, file, call.input());
            } else if (call.kind() == ToolCall.Kind.EDIT || (call.kind() == ToolCall.Kind.READ && !result.isStub())) {
                foldedFiles.remove(file);
            }
        }
    }

    /** Takes each result. Returns whether it is uncut and repeats the cut call before it, or reads what was cut or folded. */
    synchronized boolean note(Session session, ToolCall call, boolean cut) {
        String context = contextOf(session);
        int subject = call.bashCommand()
                .map(String::hashCode)
                .orElseGet(() -> call.input().hashCode());
        String file = call.kind() == ToolCall.Kind.READ ? context + "\0" + call.subject() : "";
        boolean again = Objects.equals(lastCuts.remove(context), subject) || cutFiles.containsKey(file);
        if (call.kind() == ToolCall.Kind.READ || call.kind() == ToolCall.Kind.EDIT) {
            Map<String, Object> folded = foldedFiles.remove(context + "\0" + call.subject());
            // A Read with no argument but the path has all of the file.
            again |= folded != null && !file.isEmpty() && (folded.size() == 1 || folded.equals(call.input()));
        }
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

    private static String contextOf(Session session) {
        return session.id() + "\0" + session.agentId();
    }
}
