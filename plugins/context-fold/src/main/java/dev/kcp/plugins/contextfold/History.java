package dev.kcp.plugins.contextfold;

import dev.kcp.api.hook.ContextState;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the hooks have shown of one context, and whether a fold of it would pay. */
final class History {
    /**
     * Ten requests lie between two compactions, since the client ends a turn in which they follow each other closely. A check
     * may come before the first of them, so it is the eleventh that may ask for a fold.
     */
    private static final int MIN_CHECKS_BETWEEN = 11;

    /** Older calls are forgotten, which only makes a fold seem to free less. */
    private static final int MAX_CALLS = 1_000;

    /** Results of programming take 2.2 to 3. */
    static final double CHARS_PER_TOKEN = 2.5;

    /** Where checks were left out, this many calls count as one request. Most requests make only one. */
    private static final int CALLS_PER_REQUEST = 2;

    /** What a context has at first beyond this is no starting prompt, but a past that the hooks did not show. */
    private static final int MAX_FIXED_TOKENS = 50_000;

    /** The usual share of a conversation that is old results. */
    private static final double RESULT_SHARE = 0.25;

    /** The share of a result that its stub frees, until a fold of this context has shown better. */
    private static final double USUAL_FREED_SHARE = 0.85;

    /** The share of its length so far that a context is expected to go on for, at least. */
    private static final double REMAINING_SHARE = 0.2;

    private final List<Call> calls = new ArrayList<>();
    private boolean isSeenFromStart;
    private int requests;
    private int callsSinceCheck;
    private int checksToWait;
    private long lastTokens;
    private double fixedTokens;
    private double unseenTokens;

    /** The tokens that were sent since the last fold, and that a fold would have taken out. */
    private double carriedTokens;

    private double freedShare = USUAL_FREED_SHARE;
    private long offeredChars;
    private @Nullable Proposal proposal;

    /** How many calls have ended since a rewind that no check has judged yet; negative if there is none. */
    private int callsSinceRewind = -1;

    synchronized void add(Call call) {
        if (calls.size() >= MAX_CALLS) {
            calls.removeFirst();
        }
        calls.add(call);
        callsSinceCheck++;
        if (callsSinceRewind >= 0) {
            callsSinceRewind++;
        }
    }

    /**
     * Nobody knows how long a context will go on. As in the ski rental problem, the old results are expected to be sent as
     * often again as they have been on average. A share of the context's age is added, since long ones last.
     */
    synchronized boolean shouldFold(ContextState context, Level level) {
        settleRewind(context);
        double freed = freedShare * KeepRules.foldableChars(calls, level) / CHARS_PER_TOKEN;
        observe(context, freed);
        // A guess is good enough only where a wrong one costs nothing.
        double guessed = !context.isCacheWarm() && context.isBetweenTurns() ? RESULT_SHARE * unseenTokens : 0;
        double expected = level.optimism(context) * (carriedTokens / Math.max(1, freed) + REMAINING_SHARE * requests);
        var payoff = new Payoff(freed + guessed, fixedTokens, expected);
        proposal = checksToWait == 0 && payoff.paysIn(context) ? new Proposal(context, payoff) : null;
        return proposal != null;
    }

    /** What the last check proposed, unless a fold has followed it. */
    synchronized Optional<Proposal> proposal() {
        return Optional.ofNullable(proposal);
    }

    /** If the context has shrunk, which results are left is not known, so it is taken as one that was never seen. */
    private void settleRewind(ContextState context) {
        // A size that has not changed may be that of the last request before the rewind.
        if (callsSinceRewind < 0 || context.tokens() == lastTokens) {
            return;
        }
        if (context.tokens() < lastTokens) {
            calls.subList(0, Math.max(0, calls.size() - callsSinceRewind)).clear();
            isSeenFromStart = false;
            carriedTokens = 0;
            lastTokens = 0;
        }
        callsSinceRewind = -1;
    }

    private void observe(ContextState context, double freed) {
        if (lastTokens == 0) {
            double rest =
                    context.tokens() - calls.stream().mapToLong(Call::chars).sum() / CHARS_PER_TOKEN;
            fixedTokens = Math.clamp(rest, 0, MAX_FIXED_TOKENS);
            unseenTokens = isSeenFromStart ? 0 : Math.max(0, rest - MAX_FIXED_TOKENS);
        }
        // The results of parallel calls may each bring a check, with the same size.
        if (context.tokens() != lastTokens) {
            int made = Math.max(1, callsSinceCheck / CALLS_PER_REQUEST);
            requests += made;
            checksToWait = Math.max(0, checksToWait - made);
            carriedTokens += freed;
            lastTokens = context.tokens();
        }
        callsSinceCheck = 0;
    }

    /** Takes the context as a fold found it, which also mends what a restart or a rewind has lost. */
    synchronized void beginFold(FoldPlan plan) {
        adopt(plan, plan.keptCalls());
        offeredChars = plan.offeredChars();
        carriedTokens = 0;
        // It becomes the mean of the share so far and this fold's, which is nothing until the runtime says otherwise.
        freedShare /= offeredChars > 0 ? 2 : 1;
    }

    /** The later checks count only on the results that this fold could have replaced, and so do not repeat the mistake. */
    synchronized void callOff(FoldPlan plan, Set<String> replaceable, double share) {
        adopt(plan, plan.callsCountingOn(replaceable));
        carriedTokens *= Math.min(1, share);
    }

    private void adopt(FoldPlan plan, List<Call> known) {
        callsSinceRewind = -1;
        proposal = null;
        calls.clear();
        known.forEach(this::add);
        requests = Math.max(requests, plan.calls().size() / CALLS_PER_REQUEST);
        checksToWait = MIN_CHECKS_BETWEEN;
        callsSinceCheck = 0;
        unseenTokens = 0;
        lastTokens = Math.max(1, plan.fold().context().tokens());
    }

    synchronized void endFold(long freedChars) {
        if (offeredChars > 0) {
            freedShare += Math.min(1, (double) freedChars / offeredChars) / 2;
        }
        offeredChars = 0;
    }

    /** The context has no past: it is new, or only a summary is left. */
    synchronized void begin() {
        calls.clear();
        callsSinceCheck = 0;
        callsSinceRewind = -1;
        carriedTokens = 0;
        lastTokens = 0;
        proposal = null;
        isSeenFromStart = true;
        requests = 0;
        freedShare = USUAL_FREED_SHARE;
    }

    /** A summary has taken the place of the conversation. */
    synchronized void compacted() {
        begin();
        checksToWait = MIN_CHECKS_BETWEEN;
    }

    /** A rewind is also raised where the hooks have only missed something, so the next check tells whether anything left. */
    synchronized void rewound() {
        callsSinceRewind = 0;
    }
}
