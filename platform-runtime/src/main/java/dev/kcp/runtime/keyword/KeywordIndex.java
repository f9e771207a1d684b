package dev.kcp.runtime.keyword;

import static java.util.Objects.requireNonNullElseGet;
import static java.util.stream.Collectors.toSet;

import dev.kcp.api.search.Facet;
import dev.kcp.api.search.IndexStore;
import dev.kcp.api.search.Query;
import dev.kcp.api.search.Reason;
import dev.kcp.api.transcript.Entry;
import dev.kcp.runtime.store.Sqlite;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The built-in index. FTS5 holds which passage has which term, and no text. Ranking is done here: FTS5's own reads every
 * match of every word, and knows neither groups nor filters.
 */
public final class KeywordIndex implements IndexStore {
    /** After a batch this large more are likely to come, and the words that were met are worth their memory. */
    private static final int IN_BULK_CHARS = 200_000;

    private final Sqlite database;
    private final Predicate<String> isForgotten;
    private @Nullable EntryWriter bulkWriter;

    /** Of the file whose identity this is; loaded by the first search. */
    private Catalogue catalogue = new Catalogue();

    private String loadedFrom = "";

    /** The scopes of recent searches, by their filters, until the catalogue changes. */
    private final Map<Scope.Key, Scope> scopes = new HashMap<>();

    public KeywordIndex(Sqlite database, Predicate<String> isForgotten) {
        this.database = database;
        this.isForgotten = isForgotten;
    }

    @Override
    public long checkpoint(String feed) {
        return database
                .select("SELECT position FROM checkpoints WHERE feed = ?", row -> row.number("position"), feed)
                .stream()
                .findFirst()
                .orElse(0L);
    }

    @Override
    public void put(List<Entry> entries, String feed, long checkpoint) {
        // A writer whose transaction fails has met words that were never stored, and is not used again.
        EntryWriter writer = requireNonNullElseGet(bulkWriter, EntryWriter::new);
        bulkWriter = null;
        var removed = new ArrayList<Integer>();
        var added = new ArrayList<Catalogue.Row>();
        database.write(transaction -> {
            removed.addAll(EntryWriter.delete(
                    transaction,
                    entries.stream().map(entry -> entry.document().id()).toList()));
            added.addAll(writer.insert(transaction, entries));
            transaction.update("INSERT OR REPLACE INTO checkpoints VALUES (?, ?)", feed, checkpoint);
        });
        apply(removed, added);
        bulkWriter = entries.stream()
                                .mapToLong(entry -> entry.document().text().length())
                                .sum()
                        > IN_BULK_CHARS
                ? writer
                : null;
    }

    /** Gives back the memory of a bulk of writes. Call it on the thread that writes. */
    public void rest() {
        bulkWriter = null;
    }

    @Override
    public void remove(List<String> ids) {
        var removed = new ArrayList<Integer>();
        database.write(transaction -> removed.addAll(EntryWriter.delete(transaction, ids)));
        apply(removed, List.of());
    }

    @Override
    public void erase() {
        bulkWriter = null;
        database.erase(transaction -> {
            transaction.script("INSERT INTO words (words) VALUES ('optimize')");
            Vocabulary.prune(transaction, isForgotten);
        });
    }

    @Override
    public synchronized List<Match> find(Query query) {
        List<Clause> clauses = Clause.parse(query.text(), query.order() == Query.Order.BEST);
        boolean listsAll = query.order() == Query.Order.NEWEST && query.text().isBlank();
        if (clauses.isEmpty() && !listsAll) {
            return List.of();
        }
        Scope scope = scope(query);
        var gatherer = new Gatherer(new FullText(database, scope), new Guesses(new Vocabulary(database)));
        List<Ranking.Ranked> ranked;
        if (listsAll) {
            ranked = newest(
                    scope.items()
                            .flatMap(item -> IntStream.range(0, item.lengths.length)
                                    .filter(n -> scope.takes(item.key + n))
                                    .limit(1)
                                    .mapToObj(n -> new Ranking.Ranked(item, n, 0, List.of()))),
                    query);
        } else if (query.order() == Query.Order.NEWEST) {
            Postings all = gatherer.withAll(clauses);
            List<Reason> reasons = List.of(new Reason(all.probe.what(), all.probe.words(), 0));
            ranked = newest(
                    IntStream.range(0, all.size)
                            .mapToObj(
                                    n -> new Ranking.Ranked(all.items[n], all.keys[n] - all.items[n].key, 0, reasons)),
                    query);
        } else {
            Set<Probe> phrases = clauses.stream()
                    .filter(clause -> clause.kind() == Clause.Kind.PHRASE)
                    .map(Probe::exact)
                    .collect(toSet());
            ranked = new Ranking(scope, gatherer.gather(clauses, query.limit()), query.passagesEach())
                    .best(phrases::contains, query.subgroups(), query.limit());
        }
        return ranked.stream()
                .flatMap(hit -> database
                        .select(
                                "SELECT id, passages FROM entries WHERE key = ?",
                                row -> new Match(
                                        row.text("id"),
                                        Layout.of(row.bytes("passages")).passage(hit.passage()),
                                        hit.score(),
                                        hit.reasons()),
                                hit.item().key)
                        .stream())
                .toList();
    }

    private static List<Ranking.Ranked> newest(Stream<Ranking.Ranked> matches, Query query) {
        var seen = new HashSet<Object>();
        return matches.sorted(Comparator.<Ranking.Ranked>comparingLong(match -> -match.item().time)
                        .thenComparingInt(match -> -match.item().key))
                .filter(match -> seen.add(
                        query.subgroups() || match.item().group.top.isEmpty()
                                ? match.item().group
                                : match.item().group.top))
                .limit(query.limit())
                .toList();
    }

    private synchronized void apply(List<Integer> removed, List<Catalogue.Row> added) {
        if (!loadedFrom.isEmpty()) {
            removed.forEach(catalogue::remove);
            added.forEach(catalogue::add);
            scopes.clear();
        }
    }

    private Scope scope(Query query) {
        String identity = database.identity();
        if (!identity.equals(loadedFrom)) {
            var loaded = new Catalogue();
            database.select("SELECT * FROM entries ORDER BY key", row -> {
                loaded.add(new Catalogue.Row(
                        (int) row.number("key"),
                        new Catalogue.Place(row.text("collection"), row.text("project")),
                        row.number("time"),
                        row.text("group_name"),
                        Layout.of(row.bytes("passages"))));
                return true;
            });
            catalogue = loaded;
            loadedFrom = identity;
            scopes.clear();
        }
        if (scopes.size() > 16) {
            scopes.clear();
        }
        return scopes.computeIfAbsent(
                Scope.Key.of(query),
                _ -> new Scope(
                        catalogue,
                        query,
                        Stream.concat(
                                        query.facets().stream().map(this::keysHaving),
                                        query.ids().isEmpty() ? Stream.empty() : Stream.of(keysOf(query.ids())))
                                .toList()));
    }

    private List<Integer> keysOf(Set<String> ids) {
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
