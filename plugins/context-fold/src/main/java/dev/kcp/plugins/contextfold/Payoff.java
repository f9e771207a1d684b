package dev.kcp.plugins.contextfold;

import dev.kcp.api.hook.ContextState;
import java.time.Duration;

/**
 * Weighs a fold against the prompt cache that it throws away. Prices are in input tokens, as the API lists them.
 *
 * @param freed the tokens that the fold would take out
 * @param fixed those of the system prompt and the tools, which stay cached
 * @param requests how many more are expected
 */
record Payoff(double freed, double fixed, double requests) {
    private static final double CACHE_READ = 0.1;
    private static final double CACHE_WRITE = 1.25;
    private static final double LONG_CACHE_WRITE = 2;
    private static final Duration SHORT_LIFETIME = Duration.ofMinutes(5);

    /** Even a fold that costs nothing may be followed by reading back, so it must free this many tokens and this share. */
    private static final int MIN_TOKENS = 2_000;

    private static final double MIN_SHARE = 0.02;

    boolean paysIn(ContextState context) {
        if (context.tokens() <= 0 || freed < Math.max(MIN_TOKENS, MIN_SHARE * context.tokens())) {
            return false;
        }
        double write = context.cacheLifetime().compareTo(SHORT_LIFETIME) > 0 ? LONG_CACHE_WRITE : CACHE_WRITE;
        double rewritten = Math.max(0, context.tokens() - fixed - freed);
        return !context.isCacheWarm() || CACHE_READ * freed * requests > (write - CACHE_READ) * rewritten;
    }
}
