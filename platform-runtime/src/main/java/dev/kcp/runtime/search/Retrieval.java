package dev.kcp.runtime.search;

import dev.kcp.api.search.IndexStore;
import java.util.List;

/** A retriever that is at work on a query, while the keyword index is. */
@FunctionalInterface
public interface Retrieval {
    /** Waits for it. One that fails or is late has found nothing. */
    Fusion.Findings finish(List<IndexStore.Match> keywordMatches);
}
