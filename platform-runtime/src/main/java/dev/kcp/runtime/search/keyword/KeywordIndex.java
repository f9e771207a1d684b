package dev.kcp.runtime.search.keyword;

import static java.util.Objects.requireNonNullElseGet;
import static java.util.stream.Collectors.toSet;

import dev.kcp.api.search.Document;
import dev.kcp.api.search.IndexStore;
import dev.kcp.api.search.Query;
import dev.kcp.api.search.Reason;
import dev.kcp.api.search.Vectors;
import dev.kcp.api.transcript.Entry;
import dev.kcp.runtime.search.query.ParsedQuery;
import dev.kcp.runtime.search.vector.VectorIndex;
import dev.kcp.runtime.store.original.Originals;
import dev.kcp.runtime.store.sqlite.Sqlite;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ObjIntConsumer;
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

    private static final int SWEEP_AFTER = 200;

    private final Sqlite database;
    private final InstantSource clock;
    private final Predicate<String> isForgotten;
    private @Nullable EntryWriter bulkWriter;

    private final CatalogCache scopes;
    private final VectorIndex vectors;
    private final FrequencyCache frequencies = new FrequencyCache();

    /** How many documents were removed or replaced since vectors were last swept. */
    private int dropped;

    /** Takes where to read the documents that it was given. */
    public KeywordIndex(
            Sqlite database,
            Predicate<String> isForgotten,
            Function<String, Optional<Document>> documents,
            InstantSource clock) {
        this.clock = clock;
        this.database = database;
        this.isForgotten = isForgotten;
        scopes = new CatalogCache(database);
        vectors = new VectorIndex(database, scopes, documents);
    }

    @Override
    public Optional<Vectors> vectors() {
        return Optional.of(vectors);
    }

    @Override
    public long checkpoint(String feed) {
        return database.selectNumber("SELECT position FROM checkpoints WHERE feed = ?", feed);
    }

    @Override
    public void put(List<Entry> entries, String feed, long checkpoint) {
        // A writer whose transaction fails has met words that were never stored, and is not used again.
        EntryWriter writer = requireNonNullElseGet(bulkWriter, EntryWriter::new);
        bulkWriter = null;
        var removed = new ArrayList<Integer>();
        var added = new ArrayList<DocumentCatalog.Row>();
        database.write(transaction -> {
            ObjIntConsumer<Entry> relink = VectorIndex.carryOver(transaction, entries);
            removed.addAll(EntryWriter.delete(
                    transaction,
                    entries.stream().map(entry -> entry.document().id()).toList()));
            added.addAll(writer.insert(transaction, entries));
            for (int n = 0; n < entries.size(); n++) {
                relink.accept(entries.get(n), added.get(n).key());
            }
            transaction.update("INSERT OR REPLACE INTO checkpoints VALUES (?, ?)", feed, checkpoint);
        });
        scopes.apply(removed, added);
        dropped += removed.size();
        bulkWriter = entries.stream()
                                .mapToLong(entry -> entry.document().text().length())
                                .sum()
                        > IN_BULK_CHARS
                ? writer
                : null;
    }

    @Override
    public Optional<List<String>> ids() {
        return Optional.of(database.select("SELECT id FROM entries", row -> row.text("id")));
    }

    /** Gives back the memory of a bulk of writes, and now and then the space of unused vectors. Call it on the thread that writes. */
    public void rest() {
        bulkWriter = null;
        if (dropped > SWEEP_AFTER) {
            dropped = 0;
            database.write(VectorIndex::sweep);
        }
    }

    @Override
    public void remove(List<String> ids) {
        var removed = new ArrayList<Integer>();
        database.write(transaction -> removed.addAll(EntryWriter.delete(transaction, ids)));
        scopes.apply(removed, List.of());
        dropped += removed.size();
    }

    @Override
    public void erase() {
        bulkWriter = null;
        database.erase(transaction -> {
            transaction.script("INSERT INTO words (words) VALUES ('optimize')");
            Vocabulary.prune(transaction, isForgotten);
            VectorIndex.sweep(transaction);
        });
    }

    @Override
    public List<Match> find(Query query) {
        var units = new HashSet<String>();
        return candidates(query).stream()
                .filter(match -> match.group().isEmpty()
                        || units.add(
                                query.subgroups()
                                        ? match.group()
                                        : match.group().split("/", -1)[0]))
                .toList();
    }

    /** What {@link #find} gives, and further passages of its conversations, all in one order. */
    public List<Match> candidates(Query query) {
        return scopes.unchanged(() -> ranked(query));
    }

    /** The text around a match in a long original; empty for any other document. */
    public Optional<TextWindow> window(Match match) {
        return Originals.isId(match.id())
                ? new BlockTable(database).window(match.id(), match.passage())
                : Optional.empty();
    }

    private List<Match> ranked(Query query) {
        List<Clause> clauses = Clause.parse(query.text(), query.order() == Query.Order.BEST);
        boolean listsAll = query.order() == Query.Order.NEWEST && query.text().isBlank();
        if (clauses.isEmpty() && !listsAll) {
            return List.of();
        }
        FilteredDocuments scope = scopes.scope(query);
        var reader = new PostingsReader(
                new FullTextReader(database, scope, frequencies), new QueryExpansion(new Vocabulary(database)));
        List<Bm25Ranker.Ranked> ranked;
        if (listsAll) {
            ranked = newest(
                    scope.items()
                            .flatMap(item -> IntStream.range(0, item.lengths.length)
                                    .filter(n -> scope.takes(item.key + n))
                                    .limit(1)
                                    .mapToObj(n -> new Bm25Ranker.Ranked(item, n, 0, List.of()))),
                    query);
        } else if (query.order() == Query.Order.NEWEST) {
            Postings all = reader.withAll(clauses);
            List<Reason> reasons = List.of(new Reason(all.termQuery.what(), all.termQuery.words(), 0));
            ranked = newest(
                    IntStream.range(0, all.size)
                            .mapToObj(n ->
                                    new Bm25Ranker.Ranked(all.items[n], all.keys[n] - all.items[n].key, 0, reasons)),
                    query);
        } else {
            Set<TermQuery> phrases = clauses.stream()
                    .filter(clause -> clause.kind() == Clause.Kind.PHRASE)
                    .map(TermQuery::exact)
                    .collect(toSet());
            ranked = new Bm25Ranker(
                            scope,
                            reader.gather(clauses, query.limit()),
                            ParsedQuery.of(query.text(), clock),
                            query.passagesEach())
                    .best(phrases::contains, query.subgroups(), query.limit());
        }
        Map<Integer, Vectors.Near> places = scopes.places(
                ranked.stream().mapToInt(hit -> hit.item().key + hit.passage()).toArray());
        return ranked.stream()
                .flatMap(hit -> Stream.ofNullable(places.get(hit.item().key + hit.passage()))
                        .map(place -> place.match().scored(hit.score(), hit.reasons())))
                .toList();
    }

    private static List<Bm25Ranker.Ranked> newest(Stream<Bm25Ranker.Ranked> matches, Query query) {
        var seen = new HashSet<Object>();
        return matches.sorted(Comparator.<Bm25Ranker.Ranked>comparingLong(match -> -match.item().time)
                        .thenComparingInt(match -> -match.item().key))
                .filter(match -> seen.add(
                        query.subgroups() || match.item().group.top.isEmpty()
                                ? match.item().group
                                : match.item().group.top))
                .limit(query.limit())
                .toList();
    }
}
