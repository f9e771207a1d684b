package dev.kcp.plugins.storepostgres.team;

import dev.kcp.api.PluginContext;
import dev.kcp.api.search.Embedder;
import dev.kcp.api.search.Vectors;
import dev.kcp.plugins.storepostgres.corpus.Embeddings;
import dev.kcp.plugins.storepostgres.corpus.HomeStore;
import dev.kcp.plugins.storepostgres.corpus.PassageLocation;
import java.util.HashMap;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Copies the vectors of shared passages from the local index, as that gets them. Nothing is embedded twice. */
final class VectorPusher {
    private static final int PAGE_SIZE = 500;

    private final PluginContext context;
    private final Embeddings embeddings;
    private String model = "";

    /** What the local index had when the server's queue was last gone through. */
    private Vectors.@Nullable Coverage seen;

    VectorPusher(PluginContext context, HomeStore home) {
        this.context = context;
        embeddings = new Embeddings(home);
    }

    /**
     * Sends the vectors that the server lacks.
     *
     * @param afterNewPassages whether passages have just been sent
     * @param shouldYield whether a caller is waiting, for whom this push stops early
     */
    void push(boolean afterNewPassages, BooleanSupplier shouldYield) {
        Embedder embedder =
                context.services(Embedder.class).stream().findFirst().orElse(null);
        Vectors local = context.index().vectors().orElse(null);
        if (embedder == null || local == null) {
            return;
        }
        if (!model.equals(embedder.model())) {
            model = embedder.model();
            seen = null;
            embeddings.switchModel(model);
        }
        Vectors.Coverage coverage = local.coverage(model);
        if (coverage.embedded() == 0 || (coverage.equals(seen) && !afterNewPassages)) {
            return;
        }
        seen = null;
        for (List<PassageLocation> page = embeddings.below(Long.MAX_VALUE, PAGE_SIZE);
                !page.isEmpty();
                page = embeddings.below(page.getLast().key(), PAGE_SIZE)) {
            if (shouldYield.getAsBoolean()) {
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
