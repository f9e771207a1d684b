package dev.kcp.runtime.search;

import static java.util.Objects.requireNonNull;

import dev.kcp.api.config.Config;
import dev.kcp.api.search.IndexStore;
import dev.kcp.api.search.IndexStore.Match;
import dev.kcp.api.search.Query;
import dev.kcp.api.search.Reason;
import dev.kcp.runtime.base.config.RuntimeSettings;
import dev.kcp.runtime.search.analysis.Analyzer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Makes one ranking of the keyword index's and the retrievers'.
 *
 * @param byRank whether only the places count, as in reciprocal rank fusion, and not the scores
 */
public record Fusion(boolean byRank, double keywordWeight, double retrieverWeight) {

    /** How many hits each source is asked for, at least. */
    static final int DEPTH = 50;

    private static final int RANK_OFFSET = 60;

    /** What the best keyword match scores if no match has a word of the query, but only guesses at one. */
    private static final double GUESSED = 0.1;

    public static Fusion of(Config config) {
        return new Fusion(
                config.get(RuntimeSettings.FUSION).equals("rrf"),
                config.get(RuntimeSettings.KEYWORD_WEIGHT),
                config.get(RuntimeSettings.VECTOR_WEIGHT));
    }

    /** What the best keyword match scores after {@link #fuse}, but for its weight. */
    double unitScore() {
        return byRank ? 1 / (RANK_OFFSET + 1.0) : 1;
    }

    /** Fuses the rankings, the best first. What the retrievers give a conversation goes to each of its keyword matches. */
    List<Match> fuse(List<Match> keywords, List<List<Match>> retrievers, Query query) {
        var groups = new HashMap<String, String>();
        keywords.forEach(match -> groups.put(match.id(), match.group()));
        Function<Match, String> unit =
                match -> unit(match.id(), groups.getOrDefault(match.id(), match.group()), match.passage(), query);
        double best = keywords.stream()
                .mapToDouble(Match::score)
                .filter(score -> score > 0)
                .max()
                .orElse(1);
        var retrieved = new LinkedHashMap<String, Match>();
        for (List<Match> found : retrievers) {
            shares(found, unit, 1)
                    .forEach((key, match) ->
                            retrieved.merge(key, times(match, retrieverWeight * query.meaning()), Fusion::sum));
        }
        Map<String, Match> byWords = shares(keywords, unit, (areGuesses(keywords, query) ? GUESSED : 1) / best);
        Map<String, Double> bestOfUnit = keywords.stream().collect(Collectors.toMap(unit, Match::score, Math::max));
        var fused = new ArrayList<Match>();
        for (Match match : keywords) {
            String key = unit.apply(match);
            Match share = byWords.get(key);
            if (share != null) {
                Match own = times(match, keywordWeight * share.score() / requireNonNull(bestOfUnit.get(key)));
                Match more = retrieved.get(key);
                fused.add(more == null ? own : sum(own, more));
            }
        }
        retrieved.keySet().removeAll(byWords.keySet());
        fused.addAll(retrieved.values());
        return fused.stream()
                .filter(match -> match.score() > 0)
                .sorted(Comparator.comparingDouble(Match::score).reversed())
                .toList();
    }

    /** The key by which matches collapse into one hit. Ids have no spaces, so a group's key never equals an id. */
    static String unit(String id, String group, IndexStore.Passage passage, Query query) {
        return group.isEmpty()
                ? id + (query.passagesEach() > 1 ? " " + passage.start() : "")
                : " " + (query.subgroups() ? group : group.split("/", -1)[0]);
    }

    private static boolean areGuesses(List<Match> keywords, Query query) {
        var analyzer = new Analyzer();
        Set<String> asked = analyzer.terms(query.text());
        return keywords.stream()
                .allMatch(match -> !match.reasons().isEmpty()
                        && match.reasons().stream()
                                .flatMap(reason -> analyzer.words(reason.words()).stream())
                                .noneMatch(word -> asked.contains(word.term())));
    }

    private Map<String, Match> shares(List<Match> matches, Function<Match, String> unit, double scale) {
        var shares = new LinkedHashMap<String, Match>();
        matches.stream()
                .filter(match -> match.score() > 0)
                .sorted(Comparator.comparingDouble(Match::score).reversed())
                .forEach(match -> shares.putIfAbsent(
                        unit.apply(match),
                        times(match, byRank ? 1 / (RANK_OFFSET + shares.size() + 1.0) / match.score() : scale)));
        return shares;
    }

    /** The first match of each hit. */
    static List<Match> collapse(List<Match> matches, Query query) {
        var units = new HashSet<String>();
        return matches.stream()
                .filter(match -> units.add(unit(match.id(), match.group(), match.passage(), query)))
                .toList();
    }

    /** A copy whose score has one more part. */
    static Match plus(Match match, Reason reason) {
        return reason.score() == 0 ? match : sum(match, match.scored(reason.score(), List.of(reason)));
    }

    /** Adds two matches of one hit, and keeps the keyword match's passage. */
    private static Match sum(Match first, Match second) {
        return first.scored(
                first.score() + second.score(),
                Stream.concat(first.reasons().stream(), second.reasons().stream())
                        .toList());
    }

    static Match times(Match match, double factor) {
        List<Reason> reasons = match.reasons().isEmpty()
                ? List.of(new Reason("found by a plugin", "", match.score()))
                : match.reasons();
        return factor == 1 && !match.reasons().isEmpty()
                ? match
                : match.scored(
                        match.score() * factor,
                        reasons.stream()
                                .map(reason -> new Reason(reason.what(), reason.words(), reason.score() * factor))
                                .toList());
    }
}
