package dev.kcp.plugins.contextfold;

import dev.kcp.api.hook.Fold;
import dev.kcp.api.hook.ToolCall;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * One fold, worked out from its messages alone.
 *
 * @param results the oldest first
 * @param calls one for each result
 * @param verdicts one for each result
 */
record FoldPlan(Fold fold, List<Fold.Result> results, List<Call> calls, List<Verdict> verdicts) {
    static FoldPlan of(Fold fold, Level level) {
        List<Fold.Result> results = fold.results();
        List<Call> calls = results.stream().map(FoldPlan::callOf).toList();
        return new FoldPlan(fold, results, calls, KeepRules.judge(calls, Math.max(level.newest(), unseen(fold))));
    }

    private static Call callOf(Fold.Result result) {
        Call call = Call.of(
                result.call(), result.text(), result.failed(), result.text().startsWith(Quotes.EXIT_CODE));
        return result.isPinned() || result.isStub() ? call.pinned() : call;
    }

    /** How many results came after the model's last message. It has not read them yet, however many they are. */
    private static int unseen(Fold fold) {
        return fold.messages().reversed().stream()
                .takeWhile(message -> !message.isFromModel())
                .mapToInt(message -> message.results().size())
                .sum();
    }

    /** The calls whose results a later fold may still replace. What was offered is not counted on again, whatever came of it. */
    List<Call> keptCalls() {
        return IntStream.range(0, calls.size())
                .filter(at -> verdicts.get(at) == Verdict.KEEP)
                .mapToObj(calls::get)
                .filter(call -> !call.isSmall())
                .toList();
    }

    /** All calls, for a fold that is called off. Of those that were offered, only the named ones are counted on again. */
    List<Call> callsCountingOn(Set<String> ids) {
        return IntStream.range(0, calls.size())
                .mapToObj(at -> verdicts.get(at) == Verdict.KEEP
                                || ids.contains(results.get(at).call().id())
                        ? calls.get(at)
                        : calls.get(at).pinned())
                .toList();
    }

    /** The size of the results that get a stub. */
    long offeredChars() {
        return IntStream.range(0, calls.size())
                .filter(at -> verdicts.get(at) != Verdict.KEEP)
                .mapToLong(at -> calls.get(at).chars())
                .sum();
    }

    /**
     * The stubs, by the id of the call. Reads go first, so that a name stands beside its file and line where it can. A result
     * stays if its stub would be over half its size, since that loses more than it saves.
     */
    Map<String, String> stubs() {
        var writer = new StubWriter(namesThatStay());
        var stubs = new HashMap<String, String>();
        List<Integer> order = IntStream.range(0, results.size())
                .filter(at -> verdicts.get(at) != Verdict.KEEP)
                .boxed()
                .sorted(Comparator.comparing(at -> calls.get(at).kind() != ToolCall.Kind.READ))
                .toList();
        for (int at : order) {
            Fold.Result result = results.get(at);
            String stub = writer.write(result, verdicts.get(at));
            if (stub.length() <= result.text().length() / 2) {
                stubs.put(result.call().id(), stub);
            }
        }
        return stubs;
    }

    private Set<String> namesThatStay() {
        var names = new HashSet<String>();
        for (Fold.Message message : fold.messages()) {
            Names.addAll(message.text(), names);
            message.calls().forEach(call -> Names.addAll(call.input().values().toString(), names));
        }
        for (int at = 0; at < results.size(); at++) {
            if (verdicts.get(at) == Verdict.KEEP) {
                Names.addAll(results.get(at).text(), names);
            }
        }
        return names;
    }
}
