package dev.kcp.api.search;

import java.util.List;
import java.util.function.Supplier;

/**
 * A {@link dev.kcp.api.service.Service} that finds documents in a way of its own, beside the keyword index. It is asked
 * for every search in {@link Query.Order#BEST} order, from any thread, and has five seconds; if it fails, the search goes
 * on without it.
 *
 * @apiNote Stable.
 * @since 1.0
 */
@FunctionalInterface
public interface Retriever {
    /**
     * Matches with positive scores, where 1 counts as much as the best keyword match. The runtime applies the query's
     * filters to them, and drops unknown ids. A match that is sure to say what the query says, in whatever words, has the
     * query's text as the {@link Reason#words} of a reason; the search then goes on though a word was never seen.
     *
     * @param byWords waits for the keyword index, which is at work meanwhile, and gives its matches, the best first
     */
    List<IndexStore.Match> find(Query query, Supplier<List<IndexStore.Match>> byWords) throws Exception;
}
