package dev.kcp.api.search;

import java.util.List;

/**
 * Searches every collection.
 *
 * @apiNote Stable.
 * @since 1.0
 */
public interface Search {
    /** One hit for each matching group, or document without one, in the query's order. No text is a syntax error. */
    List<Hit> find(Query query);
}
