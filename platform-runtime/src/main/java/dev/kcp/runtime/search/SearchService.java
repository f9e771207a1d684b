package dev.kcp.runtime.search;

import dev.kcp.api.search.Document;
import dev.kcp.api.search.Hit;
import dev.kcp.api.search.IndexStore;
import dev.kcp.api.search.Query;
import dev.kcp.api.search.Reason;
import dev.kcp.api.search.Search;
import dev.kcp.api.text.Text;
import dev.kcp.runtime.search.analysis.Analyzer;
import dev.kcp.runtime.search.chunk.Chunking;
import dev.kcp.runtime.search.keyword.KeywordIndex;
import dev.kcp.runtime.store.Stores;
import dev.kcp.runtime.store.visibility.CallerVisibility;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Search as plugins and commands see it: the index and the retrievers, fused, with the text of each hit.
 *
 * @param freshen brings the index up to date before a search, within a time limit
 */
public record SearchService(
        Stores stores,
        Supplier<IndexStore> index,
        Supplier<List<Retrieval>> retrievers,
        Supplier<Fusion> fusion,
        Runnable freshen)
        implements Search {

    private static final int MAX_DEPTH = 3_000;

    /** How much of a document that is found only by its id stands as its passage. */
    private static final int OPENING_CHARS = 1_000;

    /** A plugin's retriever, on a thread of its own. */
    @FunctionalInterface
    public interface Retrieval {
        /** Sets it to work. The result waits for it, and has nothing if it fails or is late. */
        Supplier<List<IndexStore.Match>> begin(Query query, Supplier<List<IndexStore.Match>> byWords);
    }

    @Override
    public List<Hit> find(Query query) {
        freshen.run();
        return findAsIndexed(query, _ -> query.snippetChars());
    }

    /** Searches without waiting for text that is on its way into the index. A snippet's size goes by its rank, from 0. */
    public List<Hit> findAsIndexed(Query query, IntUnaryOperator snippetChars) {
        // What the caller may not see must not crowd out what it may.
        for (int depth = query.limit(); ; depth = Math.max(4 * depth, Fusion.DEPTH)) {
            var withheld = new AtomicBoolean();
            List<Hit> hits = find(query, depth, snippetChars, () -> withheld.set(true));
            if (!withheld.get() || hits.size() == query.limit() || depth >= MAX_DEPTH) {
                return hits;
            }
        }
    }

    private List<Hit> find(Query query, int depth, IntUnaryOperator snippetChars, Runnable onWithheld) {
        Fusion how = fusion.get();
        Query deep = query.limit(Math.max(depth, Fusion.DEPTH));
        var byWords = new CompletableFuture<List<IndexStore.Match>>();
        List<Supplier<List<IndexStore.Match>>> others =
                query.order() == Query.Order.BEST && query.meaning() * how.retrieverWeight() > 0
                        ? retrievers.get().stream()
                                .map(retriever -> retriever.begin(deep, byWords::join))
                                .toList()
                        : List.of();
        IndexStore store;
        try {
            store = index.get();
            byWords.complete(store.find(others.isEmpty() ? query.limit(depth) : deep));
        } finally {
            byWords.complete(List.of());
        }
        List<IndexStore.Match> keywords = byWords.join();
        List<List<IndexStore.Match>> findings = others.stream()
                .map(Supplier::get)
                .filter(found -> !found.isEmpty())
                .toList();
        // A plugin may not know every filter, so what the built-in index did not find is checked.
        Set<String> checked = store instanceof KeywordIndex
                ? keywords.stream().map(IndexStore.Match::id).collect(Collectors.toSet())
                : Set.of();
        var documents = new HashMap<String, Optional<Document>>();
        var units = new HashSet<String>();
        var analyzer = new Analyzer();
        var hits = new ArrayList<Hit>();
        List<IndexStore.Match> ranked =
                findings.isEmpty() ? keywords : how.fuse(keywords, findings, query.limit(depth));
        for (IndexStore.Match match : withNamedFirst(query, ranked)) {
            if (hits.size() == query.limit()) {
                break;
            }
            documents
                    .computeIfAbsent(match.id(), stores::document)
                    .filter(document -> query.content().takes(match.passage().code())
                            && query.admits(document)
                            && (checked.contains(document.id()) || hasFacets(document, query)))
                    .flatMap(document -> visible(document, match, analyzer, onWithheld))
                    .filter(document -> units.add(Fusion.unit(document.id(), document.group(), match.passage(), query)))
                    .ifPresent(document ->
                            hits.add(hit(document, match, query, snippetChars.applyAsInt(hits.size()), analyzer)));
        }
        return hits;
    }

    /** A query that is a document's id, such as a ticket's number, finds that document first. */
    private List<IndexStore.Match> withNamedFirst(Query query, List<IndexStore.Match> ranked) {
        String id = query.text().strip();
        if (query.order() != Query.Order.BEST || id.isEmpty() || id.contains(" ")) {
            return ranked;
        }
        double best = ranked.isEmpty() ? 1 : ranked.getFirst().score();
        Optional<IndexStore.Match> named = stores.document(id)
                .map(document -> ranked.stream()
                        .filter(match -> match.id().equals(document.id()))
                        .findFirst()
                        .orElseGet(() -> new IndexStore.Match(
                                document.id(),
                                document.group(),
                                new IndexStore.Passage(
                                        0,
                                        Text.truncate(document.text(), OPENING_CHARS)
                                                .length()),
                                0,
                                List.of())))
                .map(match -> match.scored(
                        best,
                        Stream.concat(
                                        match.reasons().stream(),
                                        Stream.of(new Reason("its id", "", best - match.score())))
                                .toList()));
        return Stream.concat(named.stream(), ranked.stream()).toList();
    }

    /** A passage that is partly withheld is a hit only if what it was found by is in the other part. */
    private static Optional<Document> visible(
            Document document, IndexStore.Match match, Analyzer analyzer, Runnable onWithheld) {
        BitSet withheld = CallerVisibility.current().withheld(document);
        if (withheld.isEmpty()) {
            return Optional.of(document);
        }
        Document blanked = CallerVisibility.blanked(document, withheld);
        int end = Math.min(match.passage().end(), document.text().length());
        int start = Math.min(match.passage().start(), end);
        String left = blanked.text().substring(start, end);
        Set<String> foundBy =
                analyzer.terms(match.reasons().stream().map(Reason::words).collect(Collectors.joining(" ")));
        foundBy.retainAll(analyzer.terms(document.text().substring(start, end)));
        if (!left.isBlank()
                && (withheld.get(start, end).isEmpty()
                        || (!foundBy.isEmpty() && analyzer.terms(left).containsAll(foundBy)))) {
            return Optional.of(blanked);
        }
        onWithheld.run();
        return Optional.empty();
    }

    private boolean hasFacets(Document document, Query query) {
        return query.facets().stream()
                .allMatch(wanted -> document.facets().stream().anyMatch(wanted::isMetBy)
                        || stores.documents().facetsOf(document.group()).stream()
                                .anyMatch(wanted::isMetBy));
    }

    private static Hit hit(
            Document document, IndexStore.Match found, Query query, int snippetChars, Analyzer analyzer) {
        List<Reason> marks =
                found.reasons().stream().allMatch(reason -> reason.words().isEmpty())
                        ? List.of(new Reason("", query.text(), 0))
                        : found.reasons();
        Snippet snippet = Snippet.of(document.text(), found.passage(), marks, analyzer, snippetChars);
        return new Hit(
                document.id(),
                document.collection(),
                document.title(),
                snippet.text(),
                snippet.line(),
                snippet.lastLine(),
                Chunking.title(document.text(), found.passage()),
                found.score(),
                document.time(),
                document.project(),
                document.fields(),
                found.reasons());
    }
}
