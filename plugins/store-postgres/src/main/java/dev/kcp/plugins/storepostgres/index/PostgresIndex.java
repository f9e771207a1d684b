package dev.kcp.plugins.storepostgres.index;

import static dev.kcp.plugins.storepostgres.server.KnownServers.Purpose.INDEX;

import dev.kcp.api.PluginContext;
import dev.kcp.api.config.Setting;
import dev.kcp.api.job.Job;
import dev.kcp.api.search.IndexStore;
import dev.kcp.api.search.Query;
import dev.kcp.api.search.Vectors;
import dev.kcp.api.service.Forgetter;
import dev.kcp.api.service.HealthCheck;
import dev.kcp.api.store.StorageException;
import dev.kcp.api.transcript.Entry;
import dev.kcp.plugins.storepostgres.corpus.HomeStore;
import dev.kcp.plugins.storepostgres.corpus.KeywordSearch;
import dev.kcp.plugins.storepostgres.corpus.PassageLocation;
import dev.kcp.plugins.storepostgres.corpus.RowBatch;
import dev.kcp.plugins.storepostgres.corpus.Schema;
import dev.kcp.plugins.storepostgres.corpus.SearchScope;
import dev.kcp.plugins.storepostgres.server.Address;
import dev.kcp.plugins.storepostgres.server.KnownServers;
import dev.kcp.plugins.storepostgres.server.PerServer;
import dev.kcp.plugins.storepostgres.server.Server;
import java.net.URL;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** One person's whole index, in a schema of its own, in place of the built-in one. */
public final class PostgresIndex implements IndexStore, AutoCloseable {
    public static final Setting<String> URL = INDEX.setting();

    private static final String ERASE_JOB = "erase-from-index";

    private final PluginContext context;
    private final KnownServers copies;
    private final PerServer<PostgresVectors> index;

    /** Makes the index of the home that {@code identity} names, in letters and digits. */
    public PostgresIndex(PluginContext context, Supplier<String> identity, KnownServers copies) {
        this.context = context;
        this.copies = copies;
        index = new PerServer<>(
                context.config(),
                URL,
                () -> Schema.ofIndex(identity.get()),
                server -> new PostgresVectors(new HomeStore(server, identity, context.json())));
    }

    @Override
    public long checkpoint(String feed) {
        HomeStore home = index.get().home();
        long checkpoint = home.mark(feed).map(Long::parseLong).orElse(0L);
        if (checkpoint > 0) {
            copies.add(INDEX, home.server().address());
        }
        return checkpoint;
    }

    @Override
    public void put(List<Entry> entries, String feed, long checkpoint) {
        var rows = new RowBatch();
        entries.forEach(entry -> rows.add(entry, ""));
        change(List.of(), rows, Map.of(feed, Long.toString(checkpoint)));
    }

    @Override
    public void remove(List<String> ids) {
        change(ids, new RowBatch(), Map.of());
    }

    @Override
    public Optional<List<String>> ids() {
        return Optional.of(List.copyOf(index.get().home().digests().keySet()));
    }

    /** Vacuums the tables and analyses them again, since the planner's statistics hold samples of the text. */
    @Override
    public void erase() {
        Server server = index.get().home().server();
        server.readSlowly(sql -> {
            sql.run("VACUUM (ANALYZE, INDEX_CLEANUP ON) documents, facets, passages, texts, vectors");
            return true;
        });
        copies.setNeedsErase(INDEX, server.address(), false);
    }

    /** Marks each server of an index as due for {@link #erase}, which the runtime calls only for the one in use. */
    public Forgetter forgetter() {
        return new Forgetter() {
            @Override
            public void prepare() {
                copies.all().forEach(copy -> copies.setNeedsErase(INDEX, copy.address(), true));
            }

            @Override
            public Optional<String> finish() {
                context.wake(ERASE_JOB);
                return Optional.empty();
            }
        };
    }

    /** Erases what was forgotten while the plugin was off, or while the setting named another server. */
    public Job job() {
        return new Job(ERASE_JOB, Duration.ofSeconds(10), false, progress -> {
            if (Address.parse(context.config().get(URL))
                    .flatMap(address -> copies.find(INDEX, address))
                    .filter(KnownServers.Copy::needsErase)
                    .isPresent()) {
                context.index().awaitSearchable(progress);
                erase();
            }
        });
    }

    @Override
    public Optional<Vectors> vectors() {
        return Optional.of(index.get());
    }

    @Override
    public List<Match> find(Query query) {
        HomeStore home = index.get().home();
        var scope = new SearchScope(home.key(), false);
        return home.server().read(sql -> PassageLocation.of(sql, KeywordSearch.find(sql, query, scope))).stream()
                .map(Vectors.Near::match)
                .toList();
    }

    /** Checks, for {@code kcp doctor}, that the server answers. */
    public List<HealthCheck.Fault> check() {
        try {
            index.current().ifPresent(now -> now.home().mark(""));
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

    private void change(List<String> removed, RowBatch added, Map<String, String> marks) {
        PostgresVectors now = index.get();
        if (!added.isEmpty()) {
            copies.add(INDEX, now.home().server().address());
        }
        try {
            now.home().change(removed, added, marks);
        } finally {
            now.changed();
        }
    }
}
