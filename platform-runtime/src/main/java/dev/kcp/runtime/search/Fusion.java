package dev.kcp.runtime.search;

import dev.kcp.api.config.Config;
import dev.kcp.api.search.IndexStore;
import dev.kcp.api.search.IndexStore.Match;
import dev.kcp.api.search.Query;
import dev.kcp.api.search.Reason;
import dev.kcp.runtime.config.RuntimeSettings;
import java.util.Comparator;
import java.util.HashMap;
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
    public static final Fusion DEFAULT = new Fusion(false, 1, 1);

    /** How many hits each source is asked for, at least. */
    static final int DEPTH = 30;

    private static final int RANK_OFFSET = 60;

    /** What a retriever found, and the keyword matches that it has not read yet. */
    public record Findings(List<Match> matches, List<Match> unseen) {}

    public static Fusion of(Config config) {
        return new Fusion(
                config.get(RuntimeSettings.FUSION).equals("rrf"),
                config.get(RuntimeSettings.KEYWORD_WEIGHT),
                config.get(RuntimeSettings.VECTOR_WEIGHT));
    }

    /** One match for each thing that gives a hit, the best first. */
    List<Match> fuse(List<Match> keywords, List<Findings> retrievers, Query query) {
        var groups = new HashMap<String, String>();
        keywords.forEach(match -> groups.put(match.id(), match.group()));
        Function<Match, String> unit =
                match -> unit(match.id(), groups.getOrDefault(match.id(), match.group()), match.passage(), query);
        double best = keywords.stream()
                .mapToDouble(Match::score)
                .filter(score -> score > 0)
                .max()
                .orElse(1);
        Map<String, Match> byWords = shares(keywords, unit, 1 / best);
        var fused = new LinkedHashMap<String, Match>();
        byWords.forEach((key, match) -> fused.put(key, times(match, keywordWeight)));
        for (Findings findings : retrievers) {
            Map<String, Match> shares = shares(findings.matches(), unit, 1);
            credit(shares, byWords, findings.unseen().stream().map(unit).collect(Collectors.toSet()));
            shares.forEach(
                    (key, match) -> fused.merge(key, times(match, retrieverWeight * query.meaning()), Fusion::sum));
        }
        return fused.values().stream()
                .filter(match -> match.score() > 0)
                .sorted(Comparator.comparingDouble(Match::score).reversed())
                .toList();
    }

    /** What gives one hit. Ids have no spaces, so a group's name is never taken for one. */
    static String unit(String id, String group, IndexStore.Passage passage, Query query) {
        return group.isEmpty()
                ? id + (query.passagesEach() > 1 ? " " + passage.start() : "")
                : " " + (query.subgroups() ? group : group.split("/", -1)[0]);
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

    /** A match that the retriever has not read gets what the others got from it, in proportion to their words. */
    private static void credit(Map<String, Match> shares, Map<String, Match> byWords, Set<String> unseen) {
        double words = 0;
        double got = 0;
        for (Map.Entry<String, Match> seen : byWords.entrySet()) {
            if (!unseen.contains(seen.getKey())) {
                words += seen.getValue().score();
                got += shares.containsKey(seen.getKey())
                        ? shares.get(seen.getKey()).score()
                        : 0;
            }
        }
        double ratio = words > 0 ? got / words : best(shares) / best(byWords);
        byWords.forEach((key, match) -> {
            double score = match.score() * ratio;
            if (unseen.contains(key)
                    && score > (shares.containsKey(key) ? shares.get(key).score() : 0)) {
                shares.put(
                        key,
                        match.scored(
                                score,
                                List.of(new Reason("its meaning is not known yet, and is taken as usual", "", score))));
            }
        });
    }

    private static double best(Map<String, Match> shares) {
        return shares.values().stream().mapToDouble(Match::score).max().orElse(0);
    }

    /** The passage stays that of the first, where the words are. */
    private static Match sum(Match first, Match second) {
        return first.scored(
                first.score() + second.score(),
                Stream.concat(first.reasons().stream(), second.reasons().stream())
                        .toList());
    }

    private static Match times(Match match, double factor) {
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
