package dev.kcp.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.api.search.Document;
import dev.kcp.api.search.Hit;
import dev.kcp.api.search.IndexStore.Match;
import dev.kcp.api.search.Query;
import dev.kcp.api.search.Retriever;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/**
 * What every {@link Retriever} must do. A test class extends it, starts its plugin, and stores one document that the
 * retriever finds. The suite adds others, and runs the plugin's jobs before it asks.
 */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
public abstract class RetrieverContract {
    private static final List<String> OTHERS = List.of(
            "Knead the dough, and let it rest under a cloth.",
            "The ferry leaves the north pier at dawn.",
            "",
            "\uFEFF\0 \uD83D\uDE00 \u6771\u4EAC\r\n");

    private static final List<String> ODD_QUERIES = List.of(
            "", " ", "x", "\"", "\"half a phrase", "*", "%_\\", "'; --", "( [ {", "\0", "\u6771\u4EAC", "word ".repeat(2_000));

    /** For subclasses. */
    protected RetrieverContract() {}

    /** A new context, with the plugin started and set up. The suite closes it. */
    protected abstract FakeContext start();

    /** Stores a document, through the plugin or {@link FakeContext#index}, and returns its id. */
    protected abstract String store(FakeContext kcp);

    /** Words for which the retriever itself ranks that document first. */
    protected abstract String question();

    @Test
    void itRanksTheDocumentFirst() {
        try (FakeContext kcp = start()) {
            String id = fill(kcp);
            assertThat(ask(kcp, Query.of(question())).stream().max(Comparator.comparingDouble(Match::score)))
                    .map(Match::id)
                    .hasValue(id);
            assertThat(kcp.search().find(Query.of(question()))).extracting(Hit::id).contains(id);
        }
    }

    @Test
    void withNothingStoredASearchFindsNothing() {
        try (FakeContext kcp = start()) {
            assertThat(kcp.search().find(Query.of(question()))).isEmpty();
        }
    }

    @Test
    void anyQueryGetsPositiveScoresAndPassagesInsideTheText() {
        try (FakeContext kcp = start()) {
            fill(kcp);
            Query asked = Query.of(question());
            for (Query query : List.of(asked, asked.limit(1), asked.in(Set.of("none")), asked.passagesEach(3))) {
                check(kcp, query);
            }
            ODD_QUERIES.forEach(text -> check(kcp, Query.of(text)));
        }
    }

    @Test
    void aDocumentIsFoundOnlyWhileItIsStored() {
        try (FakeContext kcp = start()) {
            String id = fill(kcp);
            Document stored = kcp.index().get(id).orElseThrow();
            kcp.index().remove(List.of(id));
            assertThat(kcp.search().find(Query.of(question()))).extracting(Hit::id).doesNotContain(id);
            kcp.index().put(List.of(stored));
            assertThat(kcp.search().find(Query.of(question()))).extracting(Hit::id).contains(id);
        }
    }

    @Test
    void searchesThatRunAtOnceGetTheSameAnswer() {
        try (FakeContext kcp = start()) {
            fill(kcp);
            List<Match> alone = ask(kcp, Query.of(question()));
            assertThat(AtOnce.run(_ -> ask(kcp, Query.of(question())))).containsOnly(alone);
        }
    }

    private String fill(FakeContext kcp) {
        String id = store(kcp);
        kcp.index()
                .put(IntStream.range(0, OTHERS.size())
                        .mapToObj(n -> new Document(
                                "other-" + n, "knowledge", "Other", OTHERS.get(n), kcp.clock().instant(), "", Map.of()))
                        .toList());
        kcp.runJobs();
        assertThat(kcp.index().get(id)).as("the document %s", id).isPresent();
        return id;
    }

    private static void check(FakeContext kcp, Query query) {
        for (Match match : ask(kcp, query)) {
            assertThat(match.score()).as("the score of %s", match).isPositive().isFinite();
            assertThat(kcp.index().get(match.id()).filter(document -> !FakeIndex.liesIn(match.passage(), document)))
                    .as("a document that is too short for %s", match)
                    .isEmpty();
        }
    }

    private static List<Match> ask(FakeContext kcp, Query query) {
        List<Retriever> retrievers = kcp.services(Retriever.class);
        assertThat(retrievers).as("the retrievers among the plugin's services()").isNotEmpty();
        List<Match> byWords = kcp.fakeSearch().byWords(query);
        return retrievers.stream()
                .flatMap(retriever -> Unchecked.call(() -> retriever.find(query, () -> byWords)).stream())
                .toList();
    }
}
