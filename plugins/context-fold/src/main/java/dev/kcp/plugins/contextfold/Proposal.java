package dev.kcp.plugins.contextfold;

import dev.kcp.api.hook.ContextState;
import dev.kcp.api.hook.Fold;

/**
 * A check's call for a fold, with the estimate behind it. A check cannot see which results are pinned or hold a secret, so
 * the fold is weighed again.
 */
record Proposal(ContextState context, Payoff payoff) {
    /** A fold is called off only if it would not pay at this many times its size, since the expected requests are a guess. */
    private static final double SLACK = 4;

    /**
     * Whether this is the fold that was proposed, and it would throw a warm cache away. The user asks for a fold between turns,
     * so one that comes there must follow its check directly.
     */
    boolean isAtStakeIn(Fold fold) {
        ContextState now = fold.context();
        return fold.trigger() == Fold.Trigger.KCP
                && context.isCacheWarm()
                && now.isCacheWarm()
                && (!now.isBetweenTurns() || now.equals(context));
    }

    boolean mayPayWith(double freedTokens) {
        return new Payoff(SLACK * freedTokens, payoff.fixed(), payoff.requests()).paysIn(context);
    }
}
