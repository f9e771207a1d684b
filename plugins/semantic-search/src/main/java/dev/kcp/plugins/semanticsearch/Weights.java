package dev.kcp.plugins.semanticsearch;

import dev.kcp.api.search.IndexStore.Match;
import dev.kcp.api.search.Reason;
import dev.kcp.api.search.Vectors;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Turns cosines into scores that can be added to those of the keywords, where the best match has 1. */
final class Weights {
    /** Unrelated texts seldom reach this. */
    private static final double MIN_COSINE = 0.12;

    /** A word alone is somewhat like any short text. */
    private static final double MIN_FOR_ONE_WORD = 0.33;

    /** Conversations and output are remembered by their words, and one passage says little of the whole. */
    private static final double RECORDS = 1.5;

    private static final double PROSE = 6;

    /** Code seldom has the words in which people ask for it. */
    private static final double SOURCE_CODE = 12;

    private static final Set<String> OUTPUT = Set.of("outputs", "events");

    private Weights() {}

    /**
     * A match scores by how far it stands out from the last of the nearest, so that being left out is no step down. One
     * weight holds for all, that of the kinds of text that were found, or one kind would always come first.
     *
     * @param asked how many were asked for
     *
     */
    static List<Match> score(List<Vectors.Near> nearest, int asked, Wording wording) {
        double floor = Math.max(
                wording.plainWords().count() > 1 ? MIN_COSINE : MIN_FOR_ONE_WORD,
                nearest.size() < asked ? 0 : nearest.getLast().match().score() - 0.001);
        List<Vectors.Near> above =
                nearest.stream().filter(near -> near.match().score() > floor).toList();
        double all = 0;
        double logarithms = 0;
        for (Vectors.Near near : above) {
            all += near.match().score() - floor;
            logarithms += (near.match().score() - floor) * Math.log(weight(near) / RECORDS);
        }
        double weight = RECORDS * Math.exp(wording.looseness() * logarithms / all);
        return above.stream()
                .map(Vectors.Near::match)
                .map(match -> scored(
                        match,
                        weight * (match.score() - floor),
                        "near in meaning, " + Math.round(100 * match.score()) + "% alike"))
                .toList();
    }

    /** Adds the keyword matches that have no vector yet. They get what the others got, in proportion to their words, and so lose no rank. */
    static List<Match> withUnread(List<Match> found, List<Match> keywords, List<Match> unread) {
        if (unread.isEmpty()) {
            return found;
        }
        Map<String, Double> byMeaning =
                found.stream().collect(Collectors.toMap(Weights::whole, Match::score, Math::max));
        List<Match> read = keywords.stream()
                .filter(Predicate.not(Set.copyOf(unread)::contains))
                .toList();
        double ratio = read.isEmpty()
                ? found.getFirst().score() / keywords.getFirst().score()
                : read.stream()
                                .mapToDouble(match -> byMeaning.getOrDefault(whole(match), 0.0))
                                .sum()
                        / read.stream().mapToDouble(Match::score).sum();
        return Stream.concat(
                        found.stream(),
                        unread.stream()
                                .map(match -> scored(
                                        match,
                                        ratio * match.score(),
                                        "not embedded yet, and taken to be as near as the others")))
                .toList();
    }

    private static String whole(Match match) {
        return match.group().isEmpty() ? match.id() : match.group();
    }

    private static double weight(Vectors.Near near) {
        return !near.match().group().isEmpty() || OUTPUT.contains(near.collection())
                ? RECORDS
                : near.match().passage().code() ? SOURCE_CODE : PROSE;
    }

    private static Match scored(Match match, double score, String why) {
        return match.scored(score, List.of(new Reason(why, "", score)));
    }
}
