package dev.kcp.runtime.search.keyword;

import dev.kcp.api.search.Facet;
import dev.kcp.api.search.IndexStore;
import dev.kcp.api.search.Query;
import dev.kcp.api.search.Vectors;
import dev.kcp.runtime.base.Mappers;
import dev.kcp.runtime.search.vector.PassageLookup;
import dev.kcp.runtime.store.sqlite.RawArgument;
import dev.kcp.runtime.store.sqlite.Sqlite;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Holds the {@link DocumentCatalog}, and caches the scopes of recent queries. Use a scope only inside {@link #unchanged}. */
final class CatalogCache implements PassageLookup {
    private final Sqlite database;

    /** Loaded at first use, and again when the file's identity differs from {@link #loadedFrom}. */
    private DocumentCatalog catalog = new DocumentCatalog();

    private String loadedFrom = "";

    /** Cleared whenever the catalog changes. */
    private final Map<FilteredDocuments.Key, FilteredDocuments> scopes = new HashMap<>();

    /** Taken before this object's own lock, which is held only briefly, so that vectors are searched beside the words. */
    private final Object inUse = new Object();

    CatalogCache(Sqlite database) {
        this.database = database;
    }

    @Override
    public synchronized BitSet passing(Query query) {
        return scope(query).passing();
    }

    @Override
    public synchronized int[] newest(Query query, BitSet done, int most) {
        var open = (BitSet) passing(query).clone();
        open.andNot(done);
        // The oldest of the newest comes first, to be dropped.
        Comparator<DocumentCatalog.Item> age = Comparator.<DocumentCatalog.Item>comparingLong(item -> item.time)
                .thenComparingInt(item -> item.key);
        var newest = new PriorityQueue<>(age);
        for (int at = open.isEmpty() ? -1 : catalog.size() - 1; at >= 0; at--) {
            DocumentCatalog.Item item = catalog.get(at);
            if ((newest.size() < most || age.compare(item, newest.element()) > 0)
                    && keys(item).anyMatch(open::get)) {
                newest.add(item);
                if (newest.size() > most) {
                    newest.remove();
                }
            }
        }
        return newest.stream()
                .sorted(age.reversed())
                .flatMapToInt(CatalogCache::keys)
                .filter(open::get)
                .limit(most)
                .toArray();
    }

    @Override
    public synchronized List<Object> units(int[] passages, Query query) {
        var units = new ArrayList<Object>(passages.length);
        for (int passage : passages) {
            int at = catalog.positionOf(passage);
            DocumentCatalog.Group group = at < 0 ? null : catalog.get(at).group;
            units.add(
                    group == null || (group.top.isEmpty() && query.passagesEach() > 1)
                            ? passage
                            : query.subgroups() || group.top.isEmpty() ? group : group.top);
        }
        return units;
    }

    @Override
    public Map<Integer, Vectors.Near> places(int... passages) {
        var places = new HashMap<Integer, Vectors.Near>();
        // Only the passage's own bytes are read: a large document has thousands.
        database.select(
                """
        SELECT value, e.id, collection, group_name, substr(passages, (value - e.key) * ?2 + 1, ?2) AS passage FROM json_each(?1)
        CROSS JOIN entries e ON e.key = (SELECT max(key) FROM entries WHERE key <= value) AND (value - e.key) * ?2 < length(passages)""",
                row -> places.put(
                                (int) row.number("value"),
                                new Vectors.Near(
                                        new IndexStore.Match(
                                                row.text("id"),
                                                row.text("group_name"),
                                                PassageLayout.of(row.bytes("passage"))
                                                        .passage(0),
                                                0,
                                                List.of()),
                                        row.text("collection")))
                        == null,
                Arrays.toString(passages),
                PassageLayout.SIZE);
        return places;
    }

    @Override
    public int[] keysOf(List<IndexStore.Match> matches) {
        record Stored(int key, PassageLayout layout) {}
        var stored = new HashMap<String, Stored>();
        database.select(
                "SELECT e.id, e.key, passages FROM json_each(?) CROSS JOIN entries e ON e.id = value",
                row -> stored.put(
                                row.text("id"),
                                new Stored((int) row.number("key"), PassageLayout.of(row.bytes("passages"))))
                        == null,
                new RawArgument(Mappers.write(
                        matches.stream().map(IndexStore.Match::id).distinct().toList())));
        return matches.stream()
                .mapToInt(match -> {
                    Stored entry = stored.get(match.id());
                    int n = entry == null
                            ? -1
                            : entry.layout.indexOf(match.passage().start());
                    return entry == null || n < 0 ? 0 : entry.key + n;
                })
                .toArray();
    }

    private static IntStream keys(DocumentCatalog.Item item) {
        return IntStream.range(item.key, item.key + item.lengths.length);
    }

    /** Runs one search at a time, during which no document comes or goes. */
    <T> T unchanged(Supplier<T> search) {
        synchronized (inUse) {
            return search.get();
        }
    }

    void apply(List<Integer> removed, List<DocumentCatalog.Row> added) {
        synchronized (inUse) {
            synchronized (this) {
                if (!loadedFrom.isEmpty()) {
                    removed.forEach(catalog::remove);
                    added.forEach(catalog::add);
                    scopes.clear();
                }
            }
        }
    }

    synchronized FilteredDocuments scope(Query query) {
        String identity = database.identity();
        if (!identity.equals(loadedFrom)) {
            var loaded = new DocumentCatalog();
            database.select("SELECT * FROM entries ORDER BY key", row -> {
                loaded.add(new DocumentCatalog.Row(
                        (int) row.number("key"),
                        row.text("id"),
                        new DocumentCatalog.Place(row.text("collection"), row.text("project")),
                        row.number("time"),
                        row.text("group_name"),
                        PassageLayout.of(row.bytes("passages"))));
                return true;
            });
            catalog = loaded;
            loadedFrom = identity;
            scopes.clear();
        }
        if (scopes.size() > 16) {
            scopes.clear();
        }
        return scopes.computeIfAbsent(
                FilteredDocuments.Key.of(query),
                _ -> new FilteredDocuments(
                        catalog,
                        query,
                        Stream.concat(
                                        query.facets().stream().map(this::keysHaving),
                                        query.ids().isEmpty() ? Stream.empty() : Stream.of(documentKeys(query.ids())))
                                .toList()));
    }

    private List<Integer> documentKeys(Set<String> ids) {
        return ids.stream()
                .flatMap(id ->
                        database
                                .select("SELECT key FROM entries WHERE id = ?", row -> (int) row.number("key"), id)
                                .stream())
                .toList();
    }

    private List<Integer> keysHaving(Facet facet) {
        boolean byLabel = facet.name().equals("label");
        String name = byLabel ? "source" : facet.name();
        // SQL sorts out most rows, but it knows the letter cases of ASCII only.
        String ending = byLabel ? "" : facet.value().replaceFirst("(?s).*\\P{ASCII}", "");
        return database
                .select(
                        "SELECT entry, value FROM facets WHERE name = ?1 AND (?2 = '' OR substr(value, -length(?2)) = ?2 COLLATE NOCASE)",
                        row -> facet.isMetBy(new Facet(name, row.text("value"))) ? (int) row.number("entry") : 0,
                        name,
                        ending)
                .stream()
                .filter(key -> key > 0)
                .toList();
    }
}
