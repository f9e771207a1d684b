package dev.kcp.runtime.pipeline.replay;

import static java.util.stream.Collectors.joining;

import dev.kcp.api.agent.Hook;
import dev.kcp.api.hook.ContextState;
import dev.kcp.api.hook.Fold;
import dev.kcp.api.hook.FoldCheck;
import dev.kcp.api.hook.PostToolUse;
import dev.kcp.api.hook.PreToolUse;
import dev.kcp.api.hook.Session;
import dev.kcp.api.hook.SessionStart;
import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.hook.ToolResult;
import dev.kcp.api.hook.UserPromptSubmit;
import dev.kcp.api.transcript.Entry;
import dev.kcp.runtime.base.token.Sample;
import dev.kcp.runtime.pipeline.DryRun;
import dev.kcp.runtime.pipeline.savings.ContextPricer;
import dev.kcp.runtime.pipeline.savings.Effect;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One context of a replayed session, as the model would have had it with kcp. It stands in for the client and the model. */
final class PlayedContext {
    /** A client ends a turn in which compactions follow each other more closely. */
    private static final int MIN_REQUESTS_BETWEEN_FOLDS = 10;

    private static final String SHOW = "kcp_show";

    /** A result, and its place among the messages. */
    private record Placed(ReadBacks.Result result, int index) {}

    private final DryRun dryRun;
    private final ContextPricer pricer;
    private final Consumer<Effect> counter;
    private final List<Fold.Message> messages = new ArrayList<>();
    private final Map<String, Placed> results = new HashMap<>();
    private ReadBacks readBacks = new ReadBacks();
    private Session session;
    private @Nullable String replacement;
    private boolean isBetweenTurns;
    private int requestsSinceFold;
    private int readBackCount;

    PlayedContext(Session session, DryRun dryRun, ContextPricer pricer, Consumer<Effect> counter) {
        this.session = session;
        this.dryRun = dryRun;
        this.pricer = pricer;
        this.counter = counter;
    }

    /** The working folder may change from one record to the next. */
    void moveTo(Session now) {
        session = now;
    }

    Optional<String> play(Hook hook) {
        switch (hook.event()) {
            case SessionStart start when start.source().equals("compact") -> restart();
            case UserPromptSubmit _ -> isBetweenTurns = true;
            case PreToolUse before -> call(before.call());
            case null, default -> {}
        }
        Hook.Answer answer = count(dryRun.answer(hook));
        readBacks.see(answer.context());
        replacement = answer.replacement() == null ? replacement : answer.replacement();
        return Optional.ofNullable(answer.replacement());
    }

    void said(String text, boolean isFromModel) {
        if (isFromModel) {
            readBack(readBacks.neededFor(text));
        } else {
            pricer.text(text.length());
        }
        readBacks.see(text);
        messages.add(new Fold.Message(isFromModel, text, List.of(), List.of()));
    }

    void edited(String file, List<String> passages) {
        readBack(readBacks.neededFor(file, passages));
    }

    void returned(Fold.Result result) {
        Placed placed = place(result, result.call());
        pricer.result(
                result.call().tool(),
                result.text().length(),
                (replacement == null ? result.text() : replacement).length());
        if (replacement != null) {
            replace(placed, replacement);
        }
        replacement = null;
    }

    void requested(Entry.Usage usage) {
        if (pricer.isNew(usage)) {
            if (!messages.isEmpty() && (isBetweenTurns || requestsSinceFold >= MIN_REQUESTS_BETWEEN_FOLDS)) {
                offerFold(pricer.stateBefore(usage, isBetweenTurns));
            }
            requestsSinceFold++;
            isBetweenTurns = false;
        }
        pricer.request(usage);
    }

    /** The recorded sizes already lack what the real fold took out, so nothing before it is folded again. */
    void wasFolded() {
        restart();
        var _ = dryRun.raise(new SessionStart(session, "compact"));
    }

    private void offerFold(ContextState state) {
        if (count(dryRun.raise(new FoldCheck(session, state))).foldsNow()) {
            requestsSinceFold = 0;
            count(dryRun.raise(new Fold(session, state, Fold.Trigger.KCP, messages)))
                    .stubs()
                    .forEach((id, stub) ->
                            Optional.ofNullable(results.get(id)).ifPresent(placed -> replace(placed, stub)));
        }
    }

    private void call(ToolCall call) {
        String arguments = call.input().values().stream().map(String::valueOf).collect(joining(" "));
        readBack(readBacks.neededFor(arguments));
        readBacks.see(call, arguments);
        messages.add(new Fold.Message(true, "", List.of(call), List.of()));
    }

    /** Puts each result into the context again, as the call that gets it back would. */
    private void readBack(Set<ReadBacks.Result> needed) {
        for (ReadBacks.Result result : needed) {
            var show = new ToolCall("read-back-" + ++readBackCount, SHOW, Map.of(), ToolCall.Kind.KCP, SHOW);
            messages.add(new Fold.Message(true, "", List.of(show), List.of()));
            place(new Fold.Result(show, result.whole, false, false), result.call);
            pricer.result(SHOW, 0, result.whole.length());
            count(Effect.of(session, result.call).readingBack(Sample.of(result.whole)));
            count(dryRun.raise(new PostToolUse(
                    session,
                    show,
                    new ToolResult(ToolResult.Status.SUCCEEDED, null, result.whole, Duration.ZERO, null, 0))));
        }
    }

    /** Takes the call from which the text first came. */
    private Placed place(Fold.Result result, ToolCall source) {
        var placed = new Placed(readBacks.add(source, result.text()), messages.size());
        results.put(result.call().id(), placed);
        messages.add(new Fold.Message(false, "", List.of(), List.of(result)));
        return placed;
    }

    private void replace(Placed placed, String text) {
        Fold.Result old = messages.get(placed.index()).results().getFirst();
        var changed = new Fold.Result(old.call(), text, old.failed(), old.isPinned());
        messages.set(placed.index(), new Fold.Message(false, "", List.of(), List.of(changed)));
        readBacks.replace(placed.result(), text);
    }

    private void restart() {
        messages.clear();
        results.clear();
        readBacks = new ReadBacks();
        requestsSinceFold = 0;
        pricer.summary();
    }

    /** What was read back in a recorded session belongs to cuts whose saving cannot be seen any more. */
    private Hook.Answer count(DryRun.Result result) {
        result.effects().forEach(effect -> count(effect.readingBack(Sample.NONE)));
        return result.answer();
    }

    private void count(Effect effect) {
        counter.accept(effect);
        effect.changes().forEach(pricer::change);
    }
}
