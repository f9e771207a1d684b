package dev.kcp.runtime.search;

import static java.util.stream.Collectors.joining;

import dev.kcp.api.search.IndexStore.Match;
import dev.kcp.api.search.Reason;
import dev.kcp.api.search.Role;
import dev.kcp.runtime.search.analysis.Analyzer;
import dev.kcp.runtime.search.query.ParsedQuery;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;

/** Puts notes that were kept on purpose first, if they match well, and turns that were rewound last. */
final class Precedence {
    /** The share of the query's key words that a note must have to come first. */
    private static final double MIN_COVERAGE = 0.5;

    private Precedence() {}

    /** Takes matches with the best first, and changes scores so that they stay in order. */
    static List<Match> apply(List<Match> matches, ParsedQuery query) {
        if (matches.stream()
                .map(match -> match.passage().role())
                .noneMatch(role -> role == Role.PINNED || role == Role.REWOUND)) {
            return matches;
        }
        DoubleSummaryStatistics scores =
                matches.stream().mapToDouble(Match::score).summaryStatistics();
        double span = Math.max(0, scores.getMax()) - Math.min(0, scores.getMin());
        var analyzer = new Analyzer();
        return matches.stream()
                .map(match -> switch (match.passage().role()) {
                    case PINNED ->
                        coverage(match, query, analyzer) < MIN_COVERAGE
                                ? match
                                : Fusion.plus(match, new Reason("a note that matches well", "", 2 * span));
                    case REWOUND -> Fusion.plus(match, new Reason("rewound, and so last", "", -2 * span));
                    default -> match;
                })
                .sorted(Comparator.comparingDouble(Match::score).reversed())
                .toList();
    }

    private static double coverage(Match match, ParsedQuery query, Analyzer analyzer) {
        return query.coverage(
                analyzer.terms(match.reasons().stream().map(Reason::words).collect(joining(" "))));
    }
}
