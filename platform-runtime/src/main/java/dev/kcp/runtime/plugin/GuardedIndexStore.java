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
import java.util.concurrent.Executors;
import java.util.function.Consumer;

/** A plugin's index, held to time limits like its stages, so that indexing goes on once a bad jar is removed. */
record GuardedIndexStore(IndexStore store, ClassLoader loader, Consumer<String> faults) implements IndexStore {
    private static final Duration TO_WRITE = Duration.ofSeconds(60);

    @Override
    public long checkpoint(String feed) {
        return call(RunningPlugin.TIME_LIMIT, () -> store.checkpoint(feed));
    }

    @Override
    public void put(List<Entry> entries, String feed, long checkpoint) {
        call(TO_WRITE, Executors.callable(() -> store.put(entries, feed, checkpoint), true));
    }

    @Override
    public void remove(List<String> ids) {
        call(TO_WRITE, Executors.callable(() -> store.remove(ids), true));
    }

    @Override
    public Optional<List<String>> ids() {
        return call(TO_WRITE, () -> store.ids().map(List::copyOf));
    }

    @Override
    public void erase() {
        call(TO_WRITE, Executors.callable(store::erase, true));
    }

    @Override
    public List<Match> find(Query query) {
        return call(RunningPlugin.TIME_LIMIT, () -> List.copyOf(store.find(query)));
    }

    @Override
    public Optional<Vectors> vectors() {
        return call(RunningPlugin.TIME_LIMIT, store::vectors);
    }

    private <T> T call(Duration limit, Callable<T> code) {
        try {
            return Guard.call(loader, limit, code);
        } catch (Guard.Failure e) {
            faults.accept("its index " + e.what());
            throw new StorageException("a plugin's index " + e.what(), e);
        }
    }
}
