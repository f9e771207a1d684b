package dev.kcp.runtime.pipeline;

import dev.kcp.api.hook.Fold;
import dev.kcp.api.hook.Folded;
import dev.kcp.api.hook.Session;
import dev.kcp.api.hook.ToolCall;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.SequencedMap;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Recognises the calls by which an agent fetches, without kcp's tools, what a cut or a fold left out. In memory only. */
final class RereadDetector {

    /** For each context, its latest call, if that was cut. */
    private final SequencedMap<String, Integer> lastCuts = new LinkedHashMap<>();

    /** The files whose latest whole Read in a context was cut. */
    private final SequencedMap<String, Integer> cutFiles = new LinkedHashMap<>();

    /** The lines of each file that a fold took out of a context, and that were neither read nor changed since. */
    private final SequencedMap<String, List<Lines>> foldedFiles = new LinkedHashMap<>();

    private record Lines(double from, double until) {
        /** An edit, and a read that names no range, take in all of the file. */
        static Lines of(ToolCall call) {
            double from = Math.max(1, argument(call, "offset", 1));
            return new Lines(from, from + argument(call, "limit", Double.POSITIVE_INFINITY));
        }

        private static double argument(ToolCall call, String name, double absent) {
            return call.input().get(name) instanceof Number number ? number.doubleValue() : absent;
        }

        Stream<Lines> without(Lines other) {
            return Stream.of(
                            new Lines(from, Math.min(until, other.from)), new Lines(Math.max(from, other.until), until))
                    .filter(rest -> rest.from < rest.until);
        }
    }

    synchronized void noteFold(Fold fold, Folded folded) {
        Set<String> stubbed =
                folded.stubs().stream().map(stub -> stub.result().call().id()).collect(Collectors.toSet());
        for (Fold.Result result : fold.results()) {
            ToolCall call = result.call();
            String file = contextOf(fold.session()) + "\0" + call.subject();
            if (!result.isStub() || call.kind() == ToolCall.Kind.EDIT) {
                unfold(file, call);
            }
            if (call.kind() == ToolCall.Kind.READ && stubbed.contains(call.id())) {
                Stream<Lines> earlier = foldedFiles.getOrDefault(file, List.of()).stream();
                RecentCalls.remember(
                        foldedFiles,
                        file,
                        Stream.concat(earlier, Stream.of(Lines.of(call)))
                                .distinct()
                                .toList());
            }
        }
    }

    /** Takes a call that the model has whole, and returns whether it reads or changes folded lines. */
    private boolean unfold(String file, ToolCall call) {
        List<Lines> folded = foldedFiles.get(file);
        if (folded == null || (call.kind() != ToolCall.Kind.READ && call.kind() != ToolCall.Kind.EDIT)) {
            return false;
        }
        List<Lines> left =
                folded.stream().flatMap(lines -> lines.without(Lines.of(call))).toList();
        foldedFiles.put(file, left);
        return !left.equals(folded);
    }

    /** Takes each result. Returns whether it is uncut and repeats the cut call before it, or reads what was cut or folded. */
    synchronized boolean note(Session session, ToolCall call, boolean cut) {
        String context = contextOf(session);
        int subject = call.bashCommand()
                .map(String::hashCode)
                .orElseGet(() -> call.input().hashCode());
        String file = call.kind() == ToolCall.Kind.READ ? context + "\0" + call.subject() : "";
        boolean again = Objects.equals(lastCuts.remove(context), subject) || cutFiles.containsKey(file);
        again |= unfold(context + "\0" + call.subject(), call) && !file.isEmpty();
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
