package dev.kcp.runtime.search;

import dev.kcp.api.search.Document;
import dev.kcp.api.search.Hit;
import dev.kcp.api.search.IndexStore;
import dev.kcp.api.search.Query;
import dev.kcp.api.search.Reason;
import dev.kcp.api.search.Search;
import dev.kcp.runtime.chunk.Chunking;
import dev.kcp.runtime.keyword.KeywordIndex;
import dev.kcp.runtime.store.Stores;
import dev.kcp.runtime.text.Analyzer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Search as plugins and commands see it: the index and the retrievers, fused, with the text of each hit.
 *
 * @param freshen brings the index up to date before a search, within a time limit
 */
public record Library(
        Stores stores,
        Supplier<IndexStore> index,
        Supplier<List<Function<Query, List<IndexStore.Match>>>> retrievers,
        Runnable freshen)
        implements Search {
    private record Found(Document document, IndexStore.Passage passage, double score, List<Reason> reasons) {
        /** With the share of a later source. The passage stays that of the first. */
        Found plus(Found more) {
            return new Found(
                    document,
                    passage,
                    score + more.score,
                    Stream.concat(reasons.stream(), more.reasons.stream()).toList());
        }

        Found times(double factor) {
            return new Found(
                    document,
                    passage,
                    score * factor,
                    reasons.stream()
                            .map(reason -> new Reason(reason.what(), reason.words(), reason.score() * factor))
                            .toList());
        }
    }

    @Override
    public List<Hit> find(Query query) {
        freshen.run();
        return findAsIndexed(query);
    }

    /** Searches without waiting for text that is still on its way into the index. */
    public List<Hit> findAsIndexed(Query query) {
        return findAsIndexed(query, _ -> query.snippetChars());
    }

    /** The same, with the size of each snippet by its rank, from 0. */
    public List<Hit> findAsIndexed(Query query, IntUnaryOperator snippetChars) {
        List<Function<Query, List<IndexStore.Match>>> others =
                query.order() == Query.Order.BEST && query.meaning() > 0 ? retrievers.get() : List.of();
        IndexStore store = index.get();
        List<Found> found = load(store.find(query), query, !(store instanceof KeywordIndex));
        if (!others.isEmpty()) {
            found = fuse(
                    Stream.concat(
                                    Stream.of(found),
                                    others.stream().map(retriever -> load(retriever.apply(query), query, true)))
                            .toList(),
                    query);
        }
        var analyzer = new Analyzer();
        var hits = new ArrayList<Hit>();
        for (Found match : found.subList(0, Math.min(found.size(), query.limit()))) {
            hits.add(hit(match, snippetChars.applyAsInt(hits.size()), analyzer));
        }
        return hits;
    }

    /** The best match of each group. A plugin's index may not know every filter, so they are checked here. */
    private List<Found> load(List<IndexStore.Match> matches, Query query, boolean checkFacets) {
        var groups = new HashSet<String>();
        var documents = new HashMap<String, Optional<Document>>();
        return matches.stream()
                .filter(match -> query.content().takes(match.passage().code()))
                .flatMap(match -> documents
                        .computeIfAbsent(match.id(), stores::document)
                        .filter(document -> isWanted(document, query) && (!checkFacets || hasFacets(document, query)))
                        .filter(document -> groups.add(unit(document, match.passage(), query)))
                        .map(document -> new Found(
                                document,
                                match.passage(),
                                match.score(),
                                match.reasons().isEmpty()
                                        ? List.of(new Reason("found by a plugin", query.text(), match.score()))
                                        : match.reasons()))
                        .stream())
                .toList();
    }

    private static List<Found> fuse(List<List<Found>> sources, Query query) {
        var fused = new LinkedHashMap<String, Found>();
        for (List<Found> source : sources) {
            double best = source.stream().mapToDouble(Found::score).max().orElse(1);
            source.forEach(found -> fused.merge(
                    unit(found.document(), found.passage(), query), found.times(best > 0 ? 1 / best : 0), Found::plus));
        }
        return fused.values().stream()
                .sorted(Comparator.comparingDouble(Found::score).reversed())
                .toList();
    }

    /** What gives one hit. Ids have no spaces, so a group's name is never taken for one. */
    private static String unit(Document document, IndexStore.Passage passage, Query query) {
        return document.group().isEmpty()
                ? document.id() + (query.passagesEach() > 1 ? " " + passage.start() : "")
                : " " + (query.subgroups() ? document.group() : document.group().split("/", -1)[0]);
    }

    private static boolean isWanted(Document document, Query query) {
        return query.covers(document.collection())
                && (query.ids().isEmpty() || query.ids().contains(document.id()))
                && (query.project() == null || query.project().contains(document.project()))
                && !document.time().isBefore(query.since())
                && document.time().isBefore(query.until())
                && (!query.subgroups() || document.group().contains("/"));
    }

    private boolean hasFacets(Document document, Query query) {
        return query.facets().stream()
                .allMatch(wanted -> document.facets().stream().anyMatch(wanted::isMetBy)
                        || stores.documents().facetsOf(document.group()).stream()
                                .anyMatch(wanted::isMetBy));
    }

    private static Hit hit(Found found, int snippetChars, Analyzer analyzer) {
        Document document = found.document();
        Snippet snippet = Snippet.of(document.text(), found.passage(), found.reasons(), analyzer, snippetChars);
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
