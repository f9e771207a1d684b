package dev.kcp.api.monitor;

import java.util.Map;

/**
 * What the requests to the model sent and cost, and what kcp changed about that. A token counts once for each request that
 * carries it. Cost is in input tokens at list prices, with the prompt cache.
 *
 * @param requests those whose size an agent recorded; if there are none, nothing is known
 * @param folds how often a context was folded
 * @param withoutKcp what they would have sent and cost without kcp. Every share is of this
 * @param saved what kcp saved; a loss is negative
 * @param rest what they sent and cost with kcp
 * @param byDay the net saving of each day, the oldest first, named as in {@code 2026-03-01}. Its shares are of that day
 * @apiNote Experimental.
 * @since 1.1
 */
public record Bill(long requests, long folds, Amount withoutKcp, Saved saved, Rest rest, Map<String, Amount> byDay) {
    /** The bill of no request. */
    public static final Bill EMPTY = new Bill(
            0,
            0,
            Amount.ZERO,
            new Saved(Amount.ZERO, Amount.ZERO, Amount.ZERO, Amount.ZERO, Amount.ZERO, Amount.ZERO, Amount.ZERO),
            new Rest(Amount.ZERO, Amount.ZERO, Map.of(), Amount.ZERO, Amount.ZERO, Amount.ZERO),
            Map.of());

    /** Tokens sent and their cost, each also as a share of the whole. */
    public record Amount(long tokens, long cost, double tokenShare, double costShare) {
        /** No tokens and no cost. */
        public static final Amount ZERO = new Amount(0, 0, 0, 0);
    }

    /**
     * The saving by its causes.
     *
     * @param net the sum of the others
     * @param rewrites writing the prompt cache anew after a fold
     * @param deferral the schemas of deferred tools
     * @param added the context of hooks, and the text of kcp's MCP server
     * @param readBack what the model fetched again of a cut or a fold, with the request that this took
     */
    public record Saved(
            Amount net, Amount cuts, Amount folds, Amount rewrites, Amount deferral, Amount added, Amount readBack) {}

    /**
     * Where the rest goes. With the net saving, it adds up to the whole.
     *
     * @param startingPrompt the system prompt, the tools and the instructions
     * @param conversation prompts, answers, calls, thinking, and all else that is sent
     * @param results by tool, the most tokens first
     * @param cacheMisses what it cost to write an expired or changed prompt to the cache again
     * @param rewrites the same after a fold
     * @param output the tokens that the model wrote
     */
    public record Rest(
            Amount startingPrompt,
            Amount conversation,
            Map<String, Amount> results,
            Amount cacheMisses,
            Amount rewrites,
            Amount output) {}
}
