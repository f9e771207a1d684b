package dev.kcp.plugins.storepostgres.index;

import dev.kcp.api.search.IndexStore;
import dev.kcp.api.search.Query;
import dev.kcp.api.search.Vectors;
import dev.kcp.plugins.storepostgres.corpus.Embeddings;
import dev.kcp.plugins.storepostgres.corpus.HomeStore;
import dev.kcp.plugins.storepostgres.corpus.PassageLocation;
import dev.kcp.plugins.storepostgres.corpus.ScoredPassage;
import dev.kcp.plugins.storepostgres.corpus.SearchScope;
import dev.kcp.plugins.storepostgres.corpus.VectorSearch;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The vectors of a {@link PostgresIndex}. */
final class PostgresVectors implements Vectors {
    private record CachedCoverage(long changes, Coverage coverage) {}

    private final HomeStore home;
    private final Embeddings embeddings;
    private final AtomicLong changes = new AtomicLong();
    private volatile String queuedModel = "";

    /** The coverage is cached, since every search asks for it and nobody else writes to this schema. */
    private volatile @Nullable CachedCoverage cached;

    PostgresVectors(HomeStore home) {
        this.home = home;
        embeddings = new Embeddings(home);
    }

    HomeStore home() {
        return home;
    }

    void changed() {
        changes.incrementAndGet();
    }

    @Override
    public List<Pending> pending(String model, Query among, int limit) {
        switchModel(model);
        var texts = new LinkedHashMap<String, List<Long>>();
        embeddings
                .newest(among, limit)
                .forEach(waiting -> texts.computeIfAbsent(waiting.text(), _ -> new ArrayList<>())
                        .add(waiting.place().key()));
        return texts.entrySet().stream()
                .map(text -> new Pending(text.getKey(), text.getValue()))
                .toList();
    }

    @Override
    public void put(String model, Map<Pending, float[]> vectors) {
        var byPassage = new HashMap<Long, float[]>();
        vectors.forEach((pending, vector) -> pending.passages().forEach(passage -> byPassage.put(passage, vector)));
        try {
            embeddings.put(model, byPassage);
        } finally {
            changed();
        }
    }

    @Override
    public List<Near> nearest(String model, float[] vector, Supplier<float[]> rankBy, Query query) {
        var nearest = new VectorSearch(home.server(), model, query, new SearchScope(home.key(), false));
        List<Long> candidates = nearest.candidates(vector);
        List<ScoredPassage> ranked = nearest.rank(candidates, rankBy.get());
        return home.server().read(sql -> PassageLocation.of(sql, ranked));
    }

    @Override
    public Optional<float[]> of(String model, IndexStore.Match match) {
        return embeddings.of(model, match);
    }

    @Override
    public List<IndexStore.Match> lacking(String model, List<IndexStore.Match> matches) {
        return embeddings.lacking(model, matches);
    }

    @Override
    public Coverage coverage(String model) {
        switchModel(model);
        long now = changes.get();
        CachedCoverage last = cached;
        if (last == null || last.changes != now) {
            last = new CachedCoverage(now, embeddings.coverage());
            cached = last;
        }
        return last.coverage;
    }

    private void switchModel(String model) {
        if (!queuedModel.equals(model)) {
            embeddings.switchModel(model);
            queuedModel = model;
            changed();
        }
    }
}
