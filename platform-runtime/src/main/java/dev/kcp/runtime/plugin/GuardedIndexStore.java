package dev.kcp.runtime.plugin;

import dev.kcp.api.search.IndexStore;
import dev.kcp.api.search.Query;
import dev.kcp.api.search.Vectors;
import dev.kcp.api.store.StorageException;
import dev.kcp.api.transcript.Entry;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;

/** A plugin's index, behind its {@link Guard}, so that indexing goes on once a bad jar is removed. */
record GuardedIndexStore(IndexStore store, Guard guard) implements IndexStore {
    @Override
    public long checkpoint(String feed) {
        return call("checkpoint", Guard.TIME_LIMIT, () -> store.checkpoint(feed));
    }

    @Override
    public void put(List<Entry> entries, String feed, long checkpoint) {
        write(() -> store.put(entries, feed, checkpoint));
    }

    @Override
    public void remove(List<String> ids) {
        write(() -> store.remove(ids));
    }

    @Override
    public Optional<List<String>> ids() {
        return call("ids", Guard.LONG_LIMIT, () -> store.ids().map(List::copyOf));
    }

    @Override
    public void erase() {
        write(store::erase);
    }

    @Override
    public List<Match> find(Query query) {
        return call("find", Guard.TIME_LIMIT, () -> List.copyOf(store.find(query)));
    }

    @Override
    public Optional<Vectors> vectors() {
        return call("vectors", Guard.TIME_LIMIT, store::vectors)
                .map(vectors -> ServiceProxy.of(Vectors.class, vectors, guard));
    }

    private void write(Guard.Action action) {
        call("write", Guard.LONG_LIMIT, Guard.callable(action));
    }

    private <T> T call(String method, Duration limit, Callable<T> code) {
        try {
            return guard.call("index." + method, limit, code);
        } catch (Guard.Failure e) {
            guard.fault("index", e);
            throw new StorageException("a plugin's index " + e.what(), e);
        }
    }
}
