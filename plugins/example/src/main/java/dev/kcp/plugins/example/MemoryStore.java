package dev.kcp.plugins.example;

import dev.kcp.api.search.IndexStore;
import dev.kcp.api.search.Query;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** An index in memory, for a small history. Its checkpoints go when it does, so kcp fills it anew at each start. */
final class MemoryStore implements IndexStore {
    private final Map<String, Entry> entries = new HashMap<>();
    private final Map<String, Long> checkpoints = new HashMap<>();

    @Override
    public synchronized long checkpoint(String feed) {
        return checkpoints.getOrDefault(feed, 0L);
    }

    @Override
    public synchronized void put(List<Entry> added, String feed, long checkpoint) {
        added.forEach(entry -> entries.put(entry.document().id(), entry));
        checkpoints.put(feed, checkpoint);
    }

    @Override
    public synchronized void remove(List<String> ids) {
        ids.forEach(entries::remove);
    }

    @Override
    public synchronized List<Match> find(Query query) {
        return new Scan(query).over(entries.values());
    }

    @Override
    public synchronized Optional<List<String>> ids() {
        return Optional.of(List.copyOf(entries.keySet()));
    }
}
