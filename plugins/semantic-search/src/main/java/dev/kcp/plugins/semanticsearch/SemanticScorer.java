package dev.kcp.plugins.semanticsearch;

import dev.kcp.api.search.Embedder;
import dev.kcp.api.search.IndexStore.Match;
import dev.kcp.api.search.Reason;
import dev.kcp.api.search.Vectors;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Turns cosines on the standard scale into scores that can be added to those of the keywords, where the best match has 1. */
final class SemanticScorer {
    private static final double MIN_COSINE = Embedder.Thresholds.STANDARD.unrelated();

    /** A conversation has so many short passages that one of them is somewhat like any query. */
    private static final double MIN_COSINE_IN_A_GROUP = 0.22;

    /** A query of one word needs more, since a single word is somewhat like any short text. */
    private static final double MIN_COSINE_FOR_ONE_WORD = 0.33;

    /**
     * Meaning counts least for conversations and output, since people remember those by their words, and one passage
     * says little of the whole.
     */
    private static final double HISTORY_WEIGHT = 1.5;

    private static final double PROSE_WEIGHT = 6;

    /** Meaning counts most for code, which seldom has the words in which people ask for it. */
    private static final double CODE_WEIGHT = 12;

    private static final Set<String> OUTPUT_COLLECTIONS = Set.of("outputs", "events");

    private static final String NEAR = "near in meaning";

    private SemanticScorer() {}

    /** Whether {@link #score} gave this reason. */
    static boolean isByMeaning(Reason reason) {
        return reason.what().startsWith(NEAR);
    }

    /**
     * Scores each match by its margin over the last of the nearest, so that scores fall to zero where the list ends.
     * All matches share one weight, or one kind of text would always come first. That weight is the geometric mean of
     * their kinds' weights, in which each match counts by its margin.
     *
     * @param limit how many matches were asked for
     */
    static List<Match> score(List<Vectors.Near> nearest, int limit, QueryStyle style) {
        double floor = Math.max(
                style.plainWords().count() > 1 ? MIN_COSINE : MIN_COSINE_FOR_ONE_WORD,
                nearest.size() < limit ? 0 : nearest.getLast().match().score() - 0.001);
        List<Vectors.Near> above = nearest.stream()
                .filter(near -> near.match().score() > floor)
                .filter(near -> near.match().group().isEmpty() || near.match().score() > MIN_COSINE_IN_A_GROUP)
                .toList();
        double totalMargin = 0;
        double weightedLogs = 0;
        for (Vectors.Near near : above) {
            totalMargin += near.match().score() - floor;
            weightedLogs += (near.match().score() - floor) * Math.log(weight(near) / HISTORY_WEIGHT);
        }
        double weight = HISTORY_WEIGHT * Math.exp(style.proseness() * weightedLogs / totalMargin);
        return above.stream()
                .map(Vectors.Near::match)
                .map(match -> scored(
                        match,
                        weight * (match.score() - floor),
                        NEAR + ", " + Math.round(100 * match.score()) + "% alike",
                        match.score() >= Embedder.Thresholds.STANDARD.related() ? style.query() : ""))
                .toList();
    }

    /**
     * Adds the keyword matches that have no vector yet. Each gets the share of its keyword score that the embedded ones
     * got, so that it loses no rank.
     */
    static List<Match> withUnembedded(List<Match> found, List<Match> keywords, List<Match> unembedded) {
        if (unembedded.isEmpty()) {
            return found;
        }
        Map<String, Double> byMeaning =
                found.stream().collect(Collectors.toMap(SemanticScorer::hitKey, Match::score, Math::max));
        List<Match> embedded = keywords.stream()
                .filter(Predicate.not(Set.copyOf(unembedded)::contains))
                .toList();
        double ratio = embedded.isEmpty()
                ? found.getFirst().score() / keywords.getFirst().score()
                : embedded.stream()
                                .mapToDouble(match -> byMeaning.getOrDefault(hitKey(match), 0.0))
                                .sum()
                        / embedded.stream().mapToDouble(Match::score).sum();
        return Stream.concat(
                        found.stream(),
                        unembedded.stream()
                                .map(match -> scored(
                                        match,
                                        ratio * match.score(),
                                        "not embedded yet, and taken to be as near as the others",
                                        "")))
                .toList();
    }

    private static String hitKey(Match match) {
        return match.group().isEmpty() ? match.id() : match.group();
    }

    private static double weight(Vectors.Near near) {
        return !near.match().group().isEmpty() || OUTPUT_COLLECTIONS.contains(near.collection())
                ? HISTORY_WEIGHT
                : near.match().passage().code() ? CODE_WEIGHT : PROSE_WEIGHT;
    }

    private static Match scored(Match match, double score, String why, String words) {
        return match.scored(score, List.of(new Reason(why, words, score)));
    }
}
