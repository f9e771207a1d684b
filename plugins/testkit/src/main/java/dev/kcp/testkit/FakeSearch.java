package dev.kcp.testkit;

import static java.util.Objects.requireNonNull;

import dev.kcp.api.PluginContext;
import dev.kcp.api.search.Chunk;
import dev.kcp.api.search.Document;
import dev.kcp.api.search.Hit;
import dev.kcp.api.search.IndexStore.Match;
import dev.kcp.api.search.IndexStore.Passage;
import dev.kcp.api.search.Query;
import dev.kcp.api.search.Reason;
import dev.kcp.api.search.Reranker;
import dev.kcp.api.search.Retriever;
import dev.kcp.api.search.Search;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Ranks passages by how many of the query's words they have, or asks a plugin's store, and adds what retrievers and rerankers say. */
record FakeSearch(PluginContext context, Archive archive, FakeIndex index, Jobs jobs) implements Search {
    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}]+");
    private static final Comparator<Match> BEST_FIRST =
            Comparator.comparingDouble(Match::score).reversed();

    @Override
    public List<Hit> find(Query query) {
        jobs.feedSearch();
        Map<String, Document> wanted = wanted(query);
        List<Match> keywords = byWords(query);
        double best = keywords.stream()
                .mapToDouble(Match::score)
                .filter(score -> score > 0)
                .max()
                .orElse(1);
        Map<String, Match> sum = bestOfEach(keywords, 1 / best, wanted, query);
        if (query.order() == Query.Order.NEWEST) {
            return hits(sum.values().stream(), wanted, query);
        }
        for (Retriever retriever : query.meaning() > 0 ? context.services(Retriever.class) : List.<Retriever>of()) {
            List<Match> found = Unchecked.call(() -> retriever.find(query, () -> keywords));
            bestOfEach(found.stream().sorted(BEST_FIRST).toList(), query.meaning(), wanted, query)
                    .forEach((unit, match) -> sum.merge(unit, match, FakeSearch::added));
        }
        List<Match> ranked = sum.values().stream().sorted(BEST_FIRST).toList();
        for (Reranker reranker : context.services(Reranker.class)) {
            ranked = reranked(reranker, query, ranked, wanted);
        }
        return hits(ranked.stream(), wanted, query);
    }

    private static List<Match> reranked(
            Reranker reranker, Query query, List<Match> matches, Map<String, Document> documents) {
        List<Reason> verdicts = Unchecked.call(() -> reranker.rerank(
                query,
                matches.stream()
                        .map(match -> new Reranker.Candidate(
                                match,
                                () -> hit(match, requireNonNull(documents.get(match.id())))
                                        .snippet()))
                        .toList()));
        return IntStream.range(0, matches.size())
                .mapToObj(n -> n < verdicts.size() && verdicts.get(n).score() != 0
                        ? added(
                                matches.get(n),
                                matches.get(n).scored(verdicts.get(n).score(), List.of(verdicts.get(n))))
                        : matches.get(n))
                .sorted(BEST_FIRST)
                .toList();
    }

    /** What the keyword index finds, in the query's order. */
    List<Match> byWords(Query query) {
        return index.filledStore().map(store -> store.find(query)).orElseGet(() -> scan(query));
    }

    private List<Match> scan(Query query) {
        Set<String> asked = words(query.text());
        boolean newest = query.order() == Query.Order.NEWEST;
        var matches = new ArrayList<Match>();
        for (Document document : wanted(query).values().stream()
                .sorted(Comparator.comparing(Document::time))
                .toList()
                .reversed()) {
            String title = document.group().isEmpty() ? document.title() : "";
            for (Passage passage : index.passages(document)) {
                long found = words(title + "\n" + document.text().substring(passage.start(), passage.end())).stream()
                        .filter(asked::contains)
                        .count();
                if (newest ? found == asked.size() : found > 0) {
                    matches.add(new Match(document.id(), document.group(), passage, (double) found, List.of()));
                }
            }
        }
        return newest ? matches : matches.stream().sorted(BEST_FIRST).toList();
    }

    private Map<String, Document> wanted(Query query) {
        Map<String, Document> all = archive.searchable();
        var wanted = new LinkedHashMap<>(all);
        wanted.values()
                .removeIf(document -> !query.admits(document)
                        || !query.facets().stream()
                                .allMatch(facet -> all.values().stream()
                                        .filter(part -> unit(part, query).equals(unit(document, query)))
                                        .anyMatch(part -> part.facets().stream().anyMatch(facet::isMetBy))));
        return wanted;
    }

    /** The first match of each thing that gives a hit. */
    private static Map<String, Match> bestOfEach(
            List<Match> matches, double factor, Map<String, Document> wanted, Query query) {
        var best = new LinkedHashMap<String, Match>();
        for (Match match : matches) {
            Document document = wanted.get(match.id());
            if (document != null && query.content().takes(match.passage().code())) {
                boolean several = document.group().isEmpty() && query.passagesEach() > 1;
                best.putIfAbsent(
                        unit(document, query) + (several ? " " + match.passage().start() : ""),
                        match.scored(match.score() * factor, match.reasons()));
            }
        }
        return best;
    }

    private static String unit(Document document, Query query) {
        String group = document.group();
        return group.isEmpty() ? document.id() : " " + (query.subgroups() ? group : group.split("/", -1)[0]);
    }

    private static Match added(Match first, Match second) {
        return first.scored(
                first.score() + second.score(),
                Stream.concat(first.reasons().stream(), second.reasons().stream())
                        .toList());
    }

    private static List<Hit> hits(Stream<Match> matches, Map<String, Document> documents, Query query) {
        var given = new LinkedHashMap<String, Integer>();
        return matches.filter(match -> given.merge(match.id(), 1, Integer::sum) <= query.passagesEach())
                .limit(query.limit())
                .map(match -> hit(match, requireNonNull(documents.get(match.id()))))
                .toList();
    }

    private static Hit hit(Match match, Document document) {
        Chunk snippet = FakeIndex.chunk(1, document.text(), match.passage());
        return new Hit(
                document.id(),
                document.collection(),
                document.title(),
                snippet.text(),
                snippet.firstLine(),
                snippet.lastLine(),
                snippet.title(),
                match.score(),
                document.time(),
                document.project(),
                document.fields(),
                match.reasons());
    }

    private static Set<String> words(String text) {
        return WORD.matcher(text.toLowerCase(Locale.ROOT))
                .results()
                .map(MatchResult::group)
                .collect(Collectors.toSet());
    }
}
