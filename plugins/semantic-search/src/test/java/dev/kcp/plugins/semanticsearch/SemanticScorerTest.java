package dev.kcp.plugins.semanticsearch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.kcp.api.search.IndexStore;
import dev.kcp.api.search.IndexStore.Match;
import dev.kcp.api.search.Vectors;
import java.util.List;
import org.junit.jupiter.api.Test;

class SemanticScorerTest {
    @Test
    void aKeywordMatchWithoutAVectorGetsAsMuchAsTheOthersForItsWords() {
        Match unembedded = match("new", 10);

        List<Match> scored = SemanticScorer.withUnembedded(
                List.of(match("old", 0.6)), List.of(unembedded, match("old", 5)), List.of(unembedded));

        assertThat(scored).map(Match::score).containsExactly(0.6, 1.2);
    }

    @Test
    void meaningCountsFourTimesAsMuchForASentenceAsForAShortOrTechnicalQuery() {
        var near = List.of(
                new Vectors.Near(match("a", 0.8), "knowledge"), new Vectors.Near(match("unrelated", 0.1), "knowledge"));

        double sentence = SemanticScorer.score(near, 50, new QueryStyle("how is a user kept logged in?"))
                .getFirst()
                .score();

        for (String query :
                List.of("token refresh", "where is parseConfig called from", "why does the job fail with OPS-0412")) {
            assertThat(SemanticScorer.score(near, 50, new QueryStyle(query)))
                    .singleElement()
                    .satisfies(match -> assertThat(match.score()).isCloseTo(sentence / 4, within(1e-9)));
        }
    }

    private static Match match(String id, double score) {
        return new Match(id, new IndexStore.Passage(0, 1), score);
    }
}
