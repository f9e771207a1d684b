package dev.kcp.runtime.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.api.search.IndexStore;
import dev.kcp.api.search.IndexStore.Match;
import dev.kcp.api.search.Query;
import dev.kcp.api.search.Reason;
import java.util.List;
import org.junit.jupiter.api.Test;

class FusionTest {
    private static final Fusion EVEN = new Fusion(false, 1, 1);
    private static final List<Match> WORDS = List.of(match("a", "", 20), match("s:1", "s", 10));
    private static final List<List<Match>> MEANING =
            List.of(List.of(match("b", "", 0.9), match("s:2", "s/agent", 0.7)));

    @Test
    void scoresAddUpForAConversationWhosePassageStaysThatOfTheWords() {
        assertThat(ids(EVEN, Query.of(""))).containsExactly("s:1", "a", "b");
        assertThat(EVEN.fuse(WORDS, MEANING, Query.of("")).getFirst().score()).isEqualTo(1.2);
    }

    @Test
    void theWeightsAndTheQueryShiftTheBalance() {
        assertThat(ids(new Fusion(false, 3, 1), Query.of(""))).containsExactly("a", "s:1", "b");
        assertThat(ids(EVEN, Query.of("").meaning(3))).containsExactly("b", "s:1", "a");
        assertThat(ids(new Fusion(false, 0, 1), Query.of(""))).containsExactly("b", "s:1");
    }

    @Test
    void aGuessAtAWordRanksBelowAMatchByMeaningAndTheWordItselfAbove() {
        List<Match> socks = List.of(match("socks", "", 5).scored(5, List.of(new Reason("", "low", 5))));
        List<List<Match>> near = List.of(List.of(match("token", "", 0.2)));
        assertThat(EVEN.fuse(socks, near, Query.of("login flow")))
                .map(Match::id)
                .containsExactly("token", "socks");
        assertThat(EVEN.fuse(socks, near, Query.of("login low"))).map(Match::id).containsExactly("socks", "token");
    }

    @Test
    void rankFusionCountsOnlyThePlaces() {
        assertThat(new Fusion(true, 1, 2).fuse(WORDS, MEANING, Query.of("")))
                .map(match -> Math.round(1 / match.score() * 10) / 10.0)
                .containsExactly(20.7, 30.5, 61.0);
    }

    private static List<String> ids(Fusion fusion, Query query) {
        return fusion.fuse(WORDS, MEANING, query).stream().map(Match::id).toList();
    }

    private static Match match(String id, String group, double score) {
        return new Match(id, group, new IndexStore.Passage(0, 1), score, List.of());
    }
}
