package dev.kcp.runtime.search;

import dev.kcp.api.search.Hit;
import dev.kcp.api.search.IndexStore;
import dev.kcp.api.search.Query;
import dev.kcp.api.search.Reason;
import dev.kcp.api.search.Reranker;
import dev.kcp.api.search.Search;
import dev.kcp.api.text.Text;
import dev.kcp.api.text.Times;
import dev.kcp.runtime.search.chunk.Chunking;
import dev.kcp.runtime.search.keyword.KeywordIndex;
import dev.kcp.runtime.search.query.DateHint;
import dev.kcp.runtime.search.query.ParsedQuery;
import dev.kcp.runtime.store.Stores;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Search as plugins and commands see it: the index and the retrievers are fused, the rerankers judge the result, and the
 * best of it becomes hits.
 *
 * @param freshen brings the index up to date before a search, within a time limit
 */
public record SearchService(
        Stores stores,
        Supplier<IndexStore> index,
        Chunking chunking,
        Supplier<List<Retrieval>> retrievers,
        Supplier<List<Reranking>> rerankers,
        Supplier<Fusion> fusion,
        Runnable freshen,
        InstantSource clock)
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

    /** A plugin's reranker. It returns nothing if it fails or is late. */
    @FunctionalInterface
    public interface Reranking {
        List<Reason> rerank(Query query, List<Reranker.Candidate> candidates);
    }

    /**
     * The matches of all sources, the best first.
     *
     * @param unitScore what the best keyword match scores among them
     * @param checked the ids that are known to pass the query's facets
     */
    private record Ranking(List<IndexStore.Match> matches, double unitScore, Set<String> checked) {}

    @Override
    public List<Hit> find(Query query) {
        freshen.run();
        return findAsIndexed(query, _ -> query.snippetChars(), 1);
    }

    /**
     * Searches without waiting for text that is on its way into the index.
     *
     * @param snippetChars the size of a snippet by its rank, from 0
     * @param hitsPerConversation how many passages of one conversation may be hits
     */
    public List<Hit> findAsIndexed(Query query, IntUnaryOperator snippetChars, int hitsPerConversation) {
        var reader = new CandidateReader(stores, index.get());
        ParsedQuery parsed = ParsedQuery.of(query.text(), clock);
        if (query.order() == Query.Order.BEST && parsed.onlyPeriod().isPresent()) {
            return findAsIndexed(listing(query, parsed.onlyPeriod().get()), snippetChars, 1);
        }
        var roles = new PassageRoles(chunking, reader::document);
        // What the caller may not see must not crowd out what it may.
        for (int depth = Math.max(query.limit(), Fusion.DEPTH); ; depth *= 4) {
            Ranking ranking = rank(query, depth, roles);
            var filter = new CandidateFilter(stores, query, reader, ranking.checked);
            List<IndexStore.Match> matches = query.order() == Query.Order.BEST
                    ? withNamedFirst(query, Precedence.apply(rerank(query, ranking, reader), parsed), reader)
                    : ranking.matches;
            List<Hit> hits = new HitSelector(query, parsed, filter, hitsPerConversation)
                    .select(
                            hitsPerConversation > 1 && query.order() == Query.Order.BEST
                                    ? roles.withAnswers(matches)
                                    : matches,
                            snippetChars);
            if (!filter.hasWithheld() || hits.size() == query.limit() || depth >= MAX_DEPTH) {
                return hits;
            }
        }
    }

    /** "What did we do last week" lists what was said then. */
    private static Query listing(Query query, DateHint.Period period) {
        Instant from = period.first().atStartOfDay(Times.zone()).toInstant();
        Instant until = period.last().plusDays(1).atStartOfDay(Times.zone()).toInstant();
        return query.withText("")
                .order(Query.Order.NEWEST)
                .content(query.content() == Query.Content.ANY ? Query.Content.PROSE : query.content())
                .between(Collections.max(List.of(from, query.since())), Collections.min(List.of(until, query.until())));
    }

    private Ranking rank(Query query, int depth, PassageRoles roles) {
        Fusion how = fusion.get();
        Query deep = query.limit(depth);
        var byWords = new CompletableFuture<List<IndexStore.Match>>();
        List<Supplier<List<IndexStore.Match>>> others =
                query.order() == Query.Order.BEST && query.meaning() * how.retrieverWeight() > 0
                        ? retrievers.get().stream()
                                .map(retriever -> retriever.begin(deep, byWords::join))
                                .toList()
                        : List.of();
        IndexStore store;
        List<IndexStore.Match> keywords;
        try {
            store = index.get();
            keywords =
                    store instanceof KeywordIndex builtIn ? builtIn.candidates(deep) : roles.restore(store.find(deep));
            byWords.complete(Fusion.collapse(keywords, deep));
        } finally {
            byWords.complete(List.of());
        }
        List<List<IndexStore.Match>> findings = others.stream()
                .map(Supplier::get)
                .filter(found -> !found.isEmpty())
                .toList();
        // A plugin may not know every filter, so what the built-in index did not find is checked.
        Set<String> checked = store instanceof KeywordIndex
                ? keywords.stream().map(IndexStore.Match::id).collect(Collectors.toSet())
                : Set.of();
        return findings.isEmpty()
                ? new Ranking(
                        keywords,
                        keywords.stream()
                                .mapToDouble(IndexStore.Match::score)
                                .max()
                                .orElse(0),
                        checked)
                : new Ranking(how.fuse(keywords, findings, deep), how.unitScore(), checked);
    }

    private List<IndexStore.Match> rerank(Query query, Ranking ranking, CandidateReader reader) {
        var matches = new ArrayList<>(ranking.matches);
        for (Reranking reranker : ranking.unitScore > 0 ? rerankers.get() : List.<Reranking>of()) {
            List<Reason> verdicts = reranker.rerank(
                    query.meaning(query.meaning() * fusion.get().retrieverWeight()),
                    matches.stream()
                            .map(match -> new Reranker.Candidate(
                                    Fusion.times(match, 1 / ranking.unitScore),
                                    () -> reader.candidate(match)
                                            .map(Candidate::text)
                                            .orElse("")))
                            .toList());
            for (int n = 0; n < Math.min(verdicts.size(), matches.size()); n++) {
                Reason verdict = verdicts.get(n);
                double score = Double.isFinite(verdict.score()) ? verdict.score() * ranking.unitScore : 0;
                matches.set(n, Fusion.plus(matches.get(n), new Reason(verdict.what(), verdict.words(), score)));
            }
            matches.sort(Comparator.comparingDouble(IndexStore.Match::score).reversed());
        }
        return matches;
    }

    /** A query that is a document's id, such as a ticket's number, finds that document first. */
    private static List<IndexStore.Match> withNamedFirst(
            Query query, List<IndexStore.Match> ranked, CandidateReader reader) {
        String id = query.text().strip();
        if (id.isEmpty() || id.contains(" ")) {
            return ranked;
        }
        double best = ranked.isEmpty() ? 1 : ranked.getFirst().score();
        Optional<IndexStore.Match> named = reader.document(id)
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
                .map(match -> Fusion.plus(match, new Reason("its id", "", Math.nextUp(best) - match.score())));
        return Stream.concat(named.stream(), ranked.stream()).toList();
    }
}
