package dev.kcp.api.search;

import java.util.List;

/**
 * A {@link dev.kcp.api.service.Service} that finds documents in a way of its own, beside the keyword index. It is asked
 * for every search in {@link Query.Order#BEST} order, from any thread, and has five seconds; if it fails, the search goes
 * on without it.
 */
@FunctionalInterface
public interface Retriever {
    /**
     * Matches with positive scores, where 1 counts as much as the best keyword hit. The runtime applies the query's
     * filters to them, and drops unknown ids.
     */
    List<IndexStore.Match> find(Query query) throws Exception;

    /** Those of the keyword matches that it could not have found, not having read them yet. They lose no rank for that. */
    default List<IndexStore.Match> unseen(List<IndexStore.Match> matches) throws Exception {
        return List.of();
    }
}
