package dev.kcp.api.search;

import java.util.List;
import java.util.function.Supplier;

/**
 * A {@link dev.kcp.api.service.Service} that judges what the index and the {@link Retriever}s have found, before it is cut to
 * the query's limit. It is asked for every search in {@link Query.Order#BEST} order, from any thread, and has five seconds;
 * if it fails, the search goes on without it.
 *
 * @apiNote Experimental.
 * @since 1.1
 */
@FunctionalInterface
public interface Reranker {
    /**
     * A passage that may become a hit.
     *
     * @param match with its score so far, where 1 is that of the best keyword match
     * @param text reads the passage, so ask only where it is needed
     */
    record Candidate(IndexStore.Match match, Supplier<String> text) {}

    /**
     * What to add to the candidates' scores, which may be negative.
     *
     * @param candidates the best first; often over a hundred, and several of one conversation
     * @return a reason for each candidate, in their order. The list may end early, and a score of 0 changes nothing
     */
    List<Reason> rerank(Query query, List<Candidate> candidates) throws Exception;
}
