package dev.kcp.api.hook;

import java.time.Duration;

/**
 * A context just before its next request, as the client reports it.
 *
 * @param tokens the size of that request; 0 if it is not known
 * @param window the most that the model takes; 0 if it is not known
 * @param isCacheWarm whether the request would be read from the prompt cache
 * @param cacheLifetime how long the cache outlives a request. A longer one costs more to write
 * @param isBetweenTurns whether the model has ended its turn
 * @apiNote Experimental.
 * @since 1.1
 */
public record ContextState(
        long tokens, long window, boolean isCacheWarm, Duration cacheLifetime, boolean isBetweenTurns) {}
