package dev.kcp.plugins.dashboard;

import static java.util.Objects.requireNonNullElse;

import dev.kcp.api.PluginContext;
import dev.kcp.api.search.Facet;
import dev.kcp.api.search.Hit;
import dev.kcp.api.search.Query;
import java.time.Instant;
import java.util.List;
import java.util.Set;

/** One search over all collections. */
record SearchView(PluginContext context) {
    private static final int PAGE_SIZE = 20;
    private static final int MAX_HITS = 200;

    Page<Hit> find(Request request) {
        Query query = Query.of(requireNonNullElse(request.q(), ""))
                .in(request.in() == null ? Set.of() : Set.of(request.in()))
                .project(request.project(context.projects()))
                .between(requireNonNullElse(request.since(), Instant.MIN), Instant.MAX)
                .having(Facet.parse(request.filter()))
                .limit(Math.min(MAX_HITS, request.page() * PAGE_SIZE + 1));
        List<Hit> hits = context.search()
                .find(query.order(request.newest() || query.text().isBlank() ? Query.Order.NEWEST : Query.Order.BEST));
        return Page.of(hits.stream().skip((request.page() - 1L) * PAGE_SIZE).toList(), PAGE_SIZE);
    }
}
