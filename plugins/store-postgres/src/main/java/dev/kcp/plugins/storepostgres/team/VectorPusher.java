package dev.kcp.plugins.storepostgres.team;

import dev.kcp.api.PluginContext;
import dev.kcp.api.search.Embedder;
import dev.kcp.api.search.Vectors;
import dev.kcp.plugins.storepostgres.corpus.Embeddings;
import dev.kcp.plugins.storepostgres.corpus.Home;
import dev.kcp.plugins.storepostgres.corpus.Place;
import java.util.HashMap;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Copies the vectors of shared passages from the local index, as that gets them. Nothing is embedded twice. */
final class VectorPusher {
    private static final int PAGE = 500;

    private final PluginContext context;
    private final Embeddings embeddings;
    private String model = "";

    /** What the local index had when the server's queue was last gone through. */
    private Vectors.@Nullable Coverage seen;

    VectorPusher(PluginContext context, Home home) {
        this.context = context;
        embeddings = new Embeddings(home);
    }

    /** Takes whether passages have just been sent, and whether to give way to a caller who waits. */
    void push(boolean afterNewPassages, BooleanSupplier giveWay) {
        Embedder embedder =
                context.services(Embedder.class).stream().findFirst().orElse(null);
        Vectors local = context.index().vectors().orElse(null);
        if (embedder == null || local == null) {
            return;
        }
        if (!model.equals(embedder.model())) {
            model = embedder.model();
            seen = null;
            embeddings.turnTo(model);
        }
        Vectors.Coverage coverage = local.coverage(model);
        if (coverage.embedded() == 0 || (coverage.equals(seen) && !afterNewPassages)) {
            return;
        }
        seen = null;
        for (List<Place> page = embeddings.below(Long.MAX_VALUE, PAGE);
                !page.isEmpty();
                page = embeddings.below(page.getLast().key(), PAGE)) {
            if (giveWay.getAsBoolean()) {
                return;
            }
            var found = new HashMap<Long, float[]>();
            page.forEach(place -> local.of(model, place.match(0)).ifPresent(vector -> found.put(place.key(), vector)));
            if (!found.isEmpty()) {
                embeddings.put(model, found);
            }
        }
        seen = coverage;
    }
}
