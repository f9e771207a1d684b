package dev.kcp.runtime.search;

import static java.util.stream.Collectors.toSet;

import dev.kcp.api.search.IndexStore.Match;
import dev.kcp.api.search.Reason;
import dev.kcp.api.search.Role;
import dev.kcp.runtime.search.analysis.Analyzer;
import dev.kcp.runtime.search.query.ParsedQuery;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/** Puts notes that were kept on purpose first, if they match well, and turns that were rewound last. */
final class Precedence {
    /** The share of the query's key words that a note must have to come first. */
    private static final double MIN_COVERAGE = 0.5;

    /** A rewound turn that alone has one of the key words comes after at most so many others, or it would never be seen. */
    private static final int MAX_BEFORE_ONLY_SOURCE = 3;

    private final ParsedQuery query;
    private final Analyzer analyzer = new Analyzer();

    private Precedence(ParsedQuery query) {
        this.query = query;
    }

    /** Takes matches with the best first, and changes scores so that they stay in order. */
    static List<Match> apply(List<Match> matches, ParsedQuery query) {
        return new Precedence(query).apply(matches);
    }

    private List<Match> apply(List<Match> matches) {
        if (matches.stream().noneMatch(match -> match.passage().role() == Role.PINNED || isRewound(match))) {
            return matches;
        }
        double best = matches.getFirst().score();
        // What has none of the key words is no rival of a rewound turn that has some.
        List<Match> rivals = matches.stream()
                .filter(match -> !isRewound(match)
                        && (query.keyWords().isEmpty() || query.coverage(terms(match)) > 0 || isParaphrase(match)))
                .toList();
        Set<String> covered =
                rivals.stream().flatMap(match -> terms(match).stream()).collect(toSet());
        return matches.stream()
                .map(match -> switch (match.passage().role()) {
                    case PINNED ->
                        isParaphrase(match) || query.coverage(terms(match)) >= MIN_COVERAGE
                                ? Fusion.plus(match, new Reason("a note that matches well", "", 2 * Math.abs(best)))
                                : match;
                    case REWOUND -> placeRewound(match, rivals, covered, best);
                    default -> match;
                })
                .sorted(Comparator.comparingDouble(Match::score).reversed())
                .toList();
    }

    private Match placeRewound(Match match, List<Match> rivals, Set<String> covered, double best) {
        Set<String> ownTerms =
                terms(match).stream().filter(term -> !covered.contains(term)).collect(toSet());
        if (query.coverage(ownTerms) > 0) {
            return justBehind(match, rivals.subList(0, Math.min(MAX_BEFORE_ONLY_SOURCE, rivals.size())), best);
        }
        return rivals.isEmpty() || rivals.getLast().score() > match.score() ? match : justBehind(match, rivals, best);
    }

    /** Scores it just under the last of the others, or first if there are none. Rewound turns keep their order among themselves. */
    private static Match justBehind(Match match, List<Match> others, double best) {
        double above = others.isEmpty() ? 2 * Math.abs(best) : others.getLast().score();
        double score = above - 1e-6 * (Math.abs(best) + best - match.score());
        return Fusion.plus(match, new Reason("its place as a rewound turn", "", score - match.score()));
    }

    private static boolean isRewound(Match match) {
        return match.passage().role() == Role.REWOUND;
    }

    /** A query of one word is also the words of a keyword match, which is as good. */
    private boolean isParaphrase(Match match) {
        return match.reasons().stream().anyMatch(reason -> reason.words().equals(query.text()));
    }

    private Set<String> terms(Match match) {
        return query.matchedTerms(match.reasons(), analyzer);
    }
}
