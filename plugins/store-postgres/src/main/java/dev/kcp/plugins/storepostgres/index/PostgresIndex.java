package dev.kcp.plugins.storepostgres.index;

import static dev.kcp.plugins.storepostgres.server.Copies.Purpose.INDEX;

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
import dev.kcp.plugins.storepostgres.corpus.Home;
import dev.kcp.plugins.storepostgres.corpus.Keywords;
import dev.kcp.plugins.storepostgres.corpus.Place;
import dev.kcp.plugins.storepostgres.corpus.Reach;
import dev.kcp.plugins.storepostgres.corpus.Rows;
import dev.kcp.plugins.storepostgres.corpus.Schema;
import dev.kcp.plugins.storepostgres.server.Address;
import dev.kcp.plugins.storepostgres.server.Configured;
import dev.kcp.plugins.storepostgres.server.Copies;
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

    private static final String ERASE = "erase-from-index";

    private final PluginContext context;
    private final Copies copies;
    private final Configured<PostgresVectors> index;

    /** Takes what tells this kcp home from others, in letters and digits. */
    public PostgresIndex(PluginContext context, Supplier<String> identity, Copies copies) {
        this.context = context;
        this.copies = copies;
        index = new Configured<>(
                context.config(),
                URL,
                () -> Schema.ofIndex(identity.get()),
                server -> new PostgresVectors(new Home(server, identity, context.json())));
    }

    @Override
    public long checkpoint(String feed) {
        Home home = index.get().home();
        long checkpoint = home.mark(feed).map(Long::parseLong).orElse(0L);
        if (checkpoint > 0) {
            copies.add(INDEX, home.server().address());
        }
        return checkpoint;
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
    public Optional<List<String>> ids() {
        return Optional.of(List.copyOf(index.get().home().digests().keySet()));
    }

    /** The planner's statistics hold samples of the text, so they are taken anew. */
    @Override
    public void erase() {
        Server server = index.get().home().server();
        server.slowly(sql -> {
            sql.run("VACUUM (ANALYZE, INDEX_CLEANUP ON) documents, facets, passages, texts, vectors");
            return true;
        });
        copies.setBehind(INDEX, server.address(), false);
    }

    /** Marks each server of an index as due for {@link #erase}, which the runtime calls only for the one in use. */
    public Forgetter forgetter() {
        return new Forgetter() {
            @Override
            public void prepare() {
                copies.all().forEach(copy -> copies.setBehind(INDEX, copy.address(), true));
            }

            @Override
            public Optional<String> finish() {
                context.wake(ERASE);
                return Optional.empty();
            }
        };
    }

    /** Erases what was forgotten while the plugin was off, or while the setting named another server. */
    public Job job() {
        return new Job(ERASE, Duration.ofSeconds(10), false, progress -> {
            if (Address.parse(context.config().get(URL))
                    .flatMap(address -> copies.find(INDEX, address))
                    .filter(Copies.Copy::behind)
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
