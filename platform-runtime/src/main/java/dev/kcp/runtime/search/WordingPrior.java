package dev.kcp.runtime.search;

import static java.util.Objects.requireNonNull;

import dev.kcp.runtime.search.query.QueryIntent;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Favours the messages that report a result or, if the query asks why, give a reason. It knows English only. */
record WordingPrior(QueryIntent intent) {
    private static final double CAUSE_GAIN = 0.25;
    private static final double RESULT_GAIN = 0.1;

    /** Wording chooses among a conversation's passages. Only this share of a gain counts against other conversations. */
    private static final double GAIN_IN_RANK = 0.2;

    private static final Pattern CAUSE = Pattern.compile(
            "\\b(?:because|since|cause[ds]?|reason|due to|that's why|the (?:problem|issue|bug) (?:is|was)|which means|otherwise|so (?:that|it|the))\\b");
    private static final Set<String> RESULTS = Set.of(
            "now",
            "added",
            "fix",
            "fixed",
            "removed",
            "changed",
            "replaced",
            "renamed",
            "updated",
            "dropped",
            "switched");

    /** Takes and returns candidates with the best first. None falls below the last one's score. */
    List<Candidate> apply(List<Candidate> candidates) {
        double[] gains = candidates.stream().mapToDouble(this::gain).toArray();
        var bestBefore = new HashMap<String, Double>();
        var bestAfter = new HashMap<String, Double>();
        for (int n = 0; n < gains.length; n++) {
            Candidate candidate = candidates.get(n);
            bestBefore.putIfAbsent(candidate.document().group(), candidate.score());
            bestAfter.merge(candidate.document().group(), candidate.score() + gains[n], Math::max);
        }
        return IntStream.range(0, gains.length)
                .mapToObj(n -> {
                    Candidate candidate = candidates.get(n);
                    String group = candidate.document().group();
                    double rise = requireNonNull(bestAfter.get(group)) - requireNonNull(bestBefore.get(group));
                    return candidate.plus(
                            "its wording against that of the others",
                            Math.max(
                                    gains[n] - (1 - GAIN_IN_RANK) * rise,
                                    candidates.getLast().score() - candidate.score()));
                })
                .sorted(Comparator.comparingDouble(Candidate::score).reversed())
                .toList();
    }

    private double gain(Candidate candidate) {
        if (!candidate.role().isMessage()) {
            return 0;
        }
        String text = candidate.text().toLowerCase(Locale.ROOT);
        return Math.max(0, candidate.score())
                * ((intent.asksWhy() && CAUSE.matcher(text).find() ? CAUSE_GAIN : 0)
                        + (candidate.plainWords().anyMatch(RESULTS::contains) ? RESULT_GAIN : 0));
    }
}
