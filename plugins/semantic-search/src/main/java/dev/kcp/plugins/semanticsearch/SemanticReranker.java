package dev.kcp.plugins.semanticsearch;

import dev.kcp.api.search.IndexStore.Match;
import dev.kcp.api.search.Query;
import dev.kcp.api.search.Reason;
import dev.kcp.api.search.Reranker;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Judges keyword matches by their own vectors. Among the passages of conversations, those that are nearer to the query than
 * the others gain. A match that shares just one common word with the query, and is far from it in meaning, loses.
 */
record SemanticReranker(QueryEmbedder queries, MiniLm miniLm) implements Reranker {
    private static final int MAX_CANDIDATES = 150;

    /** Only so many of the best are worth reordering by their meaning. */
    private static final int MAX_PASSAGES = 40;

    private static final double PASSAGE_WEIGHT = 0.5;

    /** A stray word is looked for only if one is among so many of the best. */
    private static final int STRAY_AMONG = 5;

    /** A stray word is worth least when its passage's cosine is this far below the nearest one's. */
    private static final double STRAY_MARGIN = 0.1;

    private static final double MAX_STRAY_LOSS = 0.97;

    private static final Reason NOTHING = new Reason("", "", 0);

    @Override
    public List<Reason> rerank(Query query, List<Candidate> candidates) throws IOException {
        QueryEmbedder.Embedded asked =
                query.meaning() > 0 ? queries.embedAgain(query).orElse(null) : null;
        if (asked == null) {
            return List.of();
        }
        WordPiece words = miniLm.wordPiece();
        Predicate<Match> isStray = match -> isStray(match, asked.style(), words);
        List<Match> all =
                candidates.stream().limit(MAX_CANDIDATES).map(Candidate::match).toList();
        boolean hasStrays = all.stream().limit(STRAY_AMONG).anyMatch(isStray);
        List<Match> matches = hasStrays ? all : all.subList(0, Math.min(MAX_PASSAGES, all.size()));
        if (!hasStrays && matches.stream().noneMatch(SemanticReranker::isOfConversation)) {
            return List.of();
        }
        double[] cosines = asked.backend().vectors().cosines(asked.backend().model(), asked.vector(), matches).stream()
                .mapToDouble(cosine -> asked.thresholds().standardize(cosine.orElse(Double.NaN)))
                .toArray();
        double nearest = DoubleStream.of(cosines).filter(Double::isFinite).max().orElse(0);
        IntPredicate isPassage = n -> n < MAX_PASSAGES && isOfConversation(matches.get(n)) && !Double.isNaN(cosines[n]);
        double usual = IntStream.range(0, cosines.length)
                .filter(isPassage)
                .mapToDouble(n -> cosines[n])
                .average()
                .orElse(0);
        var verdicts = new ArrayList<Reason>();
        for (int n = 0; n < cosines.length; n++) {
            if (hasStrays && cosines[n] < nearest && isStray.test(matches.get(n))) {
                double loss = MAX_STRAY_LOSS * Math.min(1, query.meaning() * (nearest - cosines[n]) / STRAY_MARGIN);
                verdicts.add(new Reason(
                        "one common word, and others are nearer in meaning", "", -loss * byWords(matches.get(n))));
            } else if (isPassage.test(n)) {
                verdicts.add(new Reason(
                        "this passage's meaning against the others'",
                        "",
                        query.meaning() * PASSAGE_WEIGHT * (cosines[n] - usual)));
            } else {
                verdicts.add(NOTHING);
            }
        }
        return verdicts;
    }

    private static boolean isOfConversation(Match match) {
        return match.passage().role().isMessage() || match.passage().role().isWork();
    }

    private static boolean isStray(Match match, QueryStyle style, WordPiece words) {
        List<String> matched = match.reasons().stream()
                .filter(reason ->
                        !SemanticScorer.isByMeaning(reason) && !reason.words().isEmpty())
                .map(Reason::words)
                .toList();
        return matched.size() == 1
                && words.isCommon(matched.getFirst())
                && style.plainWords()
                        .anyMatch(word -> !word.equalsIgnoreCase(matched.getFirst()) && words.isContent(word));
    }

    private static double byWords(Match match) {
        return match.reasons().stream()
                .filter(reason -> !SemanticScorer.isByMeaning(reason))
                .mapToDouble(Reason::score)
                .sum();
    }
}
