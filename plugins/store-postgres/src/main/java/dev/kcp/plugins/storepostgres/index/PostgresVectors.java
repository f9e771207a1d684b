package dev.kcp.plugins.storepostgres.index;

import dev.kcp.api.search.IndexStore;
import dev.kcp.api.search.Query;
import dev.kcp.api.search.Vectors;
import dev.kcp.plugins.storepostgres.corpus.Embeddings;
import dev.kcp.plugins.storepostgres.corpus.Home;
import dev.kcp.plugins.storepostgres.corpus.Nearest;
import dev.kcp.plugins.storepostgres.corpus.Place;
import dev.kcp.plugins.storepostgres.corpus.Ranked;
import dev.kcp.plugins.storepostgres.corpus.Reach;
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
    private record Counted(long changes, Coverage coverage) {}

    private final Home home;
    private final Embeddings embeddings;
    private final AtomicLong changes = new AtomicLong();
    private volatile String queueOf = "";

    /** Every search asks for it, and nobody else writes to this schema. */
    private volatile @Nullable Counted counted;

    PostgresVectors(Home home) {
        this.home = home;
        embeddings = new Embeddings(home);
    }

    Home home() {
        return home;
    }

    void changed() {
        changes.incrementAndGet();
    }

    @Override
    public List<Pending> pending(String model, Query among, int most) {
        turnTo(model);
        var texts = new LinkedHashMap<String, List<Long>>();
        embeddings
                .newest(among, most)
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
        var nearest = new Nearest(home.server(), model, query, new Reach(home.key(), false));
        List<Long> candidates = nearest.candidates(vector);
        List<Ranked> ranked = nearest.rank(candidates, rankBy.get());
        return home.server().read(sql -> Place.of(sql, ranked));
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
        turnTo(model);
        long now = changes.get();
        Counted last = counted;
        if (last == null || last.changes != now) {
            last = new Counted(now, embeddings.coverage());
            counted = last;
        }
        return last.coverage;
    }

    private void turnTo(String model) {
        if (!queueOf.equals(model)) {
            embeddings.turnTo(model);
            queueOf = model;
            changed();
        }
    }
}
