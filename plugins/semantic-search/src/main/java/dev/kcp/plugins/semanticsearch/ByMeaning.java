package dev.kcp.plugins.semanticsearch;

import dev.kcp.api.search.IndexStore;
import dev.kcp.api.search.Query;
import dev.kcp.api.search.Retriever;
import java.io.IOException;
import java.util.List;

/** Finds the passages whose vectors are nearest to the query's. */
record ByMeaning(Availability availability, MiniLm miniLm) implements Retriever {
    @Override
    public List<IndexStore.Match> find(Query query) throws IOException {
        Availability.Means means = availability.working().orElse(null);
        if (means == null
                || !Wording.isLoose(query.text())
                || means.vectors().coverage(means.model()).embedded() == 0
                || (means.embedder().equals(miniLm)
                        && Wording.words(query.text()).noneMatch(miniLm.wordPiece()::knows))) {
            return List.of();
        }
        return availability
                .embed(means, query.text())
                .map(vector -> Weights.of(means.vectors().nearest(means.model(), vector, query), query))
                .orElse(List.of());
    }

    @Override
    public List<IndexStore.Match> unseen(List<IndexStore.Match> matches) {
        return availability
                .means()
                .map(means -> means.vectors().lacking(means.model(), matches))
                .orElse(List.of());
    }
}
