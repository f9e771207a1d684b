package dev.kcp.plugins.semanticsearch;

import dev.kcp.api.search.IndexStore;
import dev.kcp.api.search.Query;
import dev.kcp.api.search.Reason;
import java.util.List;

final class Weights {
    static List<IndexStore.Match> of(List<IndexStore.Match> nearest, Query query) {
        return nearest.stream()
                .map(m -> m.scored(
                        m.score(), List.of(new Reason("cos " + m.passage().code(), "", m.score()))))
                .toList();
    }
}
