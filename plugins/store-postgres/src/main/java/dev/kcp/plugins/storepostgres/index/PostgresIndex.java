package dev.kcp.plugins.storepostgres.index;

import dev.kcp.api.Json;
import dev.kcp.api.config.Config;
import dev.kcp.api.config.Setting;
import dev.kcp.api.search.IndexStore;
import dev.kcp.api.search.Query;
import dev.kcp.api.search.Vectors;
import dev.kcp.api.service.HealthCheck;
import dev.kcp.api.store.StorageException;
import dev.kcp.api.transcript.Entry;
import dev.kcp.plugins.storepostgres.corpus.Home;
import dev.kcp.plugins.storepostgres.corpus.Keywords;
import dev.kcp.plugins.storepostgres.corpus.Place;
import dev.kcp.plugins.storepostgres.corpus.Reach;
import dev.kcp.plugins.storepostgres.corpus.Rows;
import dev.kcp.plugins.storepostgres.server.Address;
import dev.kcp.plugins.storepostgres.server.Configured;
import java.net.URL;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** One person's whole index, in a schema of its own, in place of the built-in one. */
public final class PostgresIndex implements IndexStore, AutoCloseable {
    public static final Setting<String> URL =
            Address.setting("postgres.index_url", "A database that holds your whole index, in place of SQLite");

    private final Configured<PostgresVectors> index;

    /** Takes what tells this kcp home from others, in letters and digits. */
    public PostgresIndex(Config config, Json json, Supplier<String> identity) {
        index = new Configured<>(
                config,
                URL,
                () -> "kcp_index_" + identity.get(),
                server -> new PostgresVectors(new Home(server, identity, json)));
    }

    @Override
    public long checkpoint(String feed) {
        return index.get().home().mark(feed).map(Long::parseLong).orElse(0L);
    }

    @Override
    public void put(List<Entry> entries, String feed, long checkpoint) {
        var rows = new Rows();
        entries.forEach(entry -> rows.add(entry, ""));
        change(List.of(), rows, Map.of(feed, Long.toString(checkpoint)));
    }

    @Override
    public void remove(List<String> ids) {
        change(ids, new Rows(), Map.of());
    }

    @Override
    public void erase() {
        index.get().home().server().slowly(sql -> {
            sql.run("VACUUM (INDEX_CLEANUP ON) documents, facets, passages, texts, vectors");
            return true;
        });
    }

    @Override
    public Optional<Vectors> vectors() {
        return Optional.of(index.get());
    }

    @Override
    public List<Match> find(Query query) {
        Home home = index.get().home();
        var reach = new Reach(home.key(), false);
        return home.server().read(sql -> Place.of(sql, Keywords.find(sql, query, reach))).stream()
                .map(Vectors.Near::match)
                .toList();
    }

    /** For {@code kcp doctor}. */
    public List<HealthCheck.Fault> check() {
        try {
            index.now().ifPresent(now -> now.home().mark(""));
            return List.of();
        } catch (StorageException e) {
            return List.of(new HealthCheck.Fault(
                    "search fails: " + e.getMessage(),
                    "Mend that, or go back to SQLite: kcp config set " + URL.key() + " ''"));
        }
    }

    @Override
    public void close() {
        index.close();
    }

    private void change(List<String> removed, Rows added, Map<String, String> marks) {
        PostgresVectors now = index.get();
        try {
            now.home().change(removed, added, marks);
        } finally {
            now.changed();
        }
    }
}
