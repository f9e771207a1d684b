package dev.kcp.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import dev.kcp.api.project.Project;
import dev.kcp.api.search.Document;
import dev.kcp.api.search.Facet;
import dev.kcp.api.search.IndexStore;
import dev.kcp.api.search.Query;
import dev.kcp.api.search.Vectors;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * What kcp expects of an {@link IndexStore}. Extend it in a test, and give it your store. How well a store ranks, and
 * whether it forgives a typo, is its own affair.
 */
public abstract class IndexStoreContract {
    private static final String FEED = "feed";

    private long checkpoint;

    /** For subclasses. */
    protected IndexStoreContract() {}

    /** The store under test: empty when a test begins, and the same one throughout it. */
    protected abstract IndexStore store();

    /** Called with each document before the store gets it, for a store that reads texts back from kcp's own copy. */
    protected void beforePut(Document document) {}

    @Test
    void anEmptyStoreFindsNothingAndHasNoCheckpoint() {
        assertThat(store().checkpoint(FEED)).isZero();
        assertThat(ids(Query.of("walrus"))).isEmpty();
        assertThat(ids(Query.of("").order(Query.Order.NEWEST))).isEmpty();
    }

    @Test
    void eachFeedKeepsItsCheckpointAlsoWithoutEntries() {
        store().put(List.of(), "one", 7);
        store().put(List.of(), "two", 1L << 40);
        store().put(List.of(), "one", 9);

        assertThat(store().checkpoint("one")).isEqualTo(9);
        assertThat(store().checkpoint("two")).isEqualTo(1L << 40);
    }

    @Test
    void aMatchNamesTheDocumentAndThePassageWithTheWords() {
        Document document = note("a", "The 🦭 herd rests.\n\nA walrus dives.\n");
        var second = new IndexStore.Passage(
                document.text().indexOf('A'), document.text().length(), 0, true);
        put(new IndexStore.Entry(document, List.of(new IndexStore.Passage(0, second.start() - 2), second)));

        assertThat(store().find(Query.of("walrus"))).singleElement().satisfies(match -> {
            assertThat(match.id()).isEqualTo("a");
            assertThat(match.passage()).isEqualTo(second);
            assertThat(match.score()).isPositive();
        });
    }

    @Test
    void puttingAgainReplacesAndRemovingIgnoresWhatIsUnknown() {
        put(note("a", "walrus"), note("b", "walrus"));
        put(note("a", "narwhal"));
        put(note("a", "narwhal"));
        assertThat(ids(Query.of("walrus"))).containsExactly("b");
        assertThat(ids(Query.of("narwhal").passagesEach(5))).containsExactly("a");

        store().remove(List.of("a", "never"));
        store().erase();

        assertThat(ids(Query.of("narwhal walrus"))).containsExactly("b");
    }

    @Test
    void aStoreThatListsItsIdsListsEachDocumentOnce() {
        Assumptions.assumeTrue(store().ids().isPresent(), "the store does not list its ids");
        assertThat(store().ids().orElseThrow()).isEmpty();

        put(note("a", "walrus"), note("b", "walrus"), note("c", "walrus"));
        put(note("a", "narwhal"));
        store().remove(List.of("b"));

        assertThat(store().ids().orElseThrow()).containsExactlyInAnyOrder("a", "c");
    }

    @Test
    void anyWordWillDoAndMoreOrRarerOnesComeFirst() {
        put(note("both", "the build failed on the walrus"), note("rare", "the deck shone on the walrus"));
        put(IntStream.range(0, 30)
                .mapToObj(n -> note("common" + n, "the build failed on the deck"))
                .toArray(Document[]::new));

        assertThat(ids(Query.of("why did the walrus build stop?"))).hasSize(10).startsWith("both", "rare");
        assertThat(ids(Query.of("build").limit(3))).hasSize(3);
        assertThat(store().find(Query.of("walrus build")))
                .map(IndexStore.Match::score)
                .isSortedAccordingTo(Comparator.reverseOrder());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            MIGRATION                       | stems
            migrat*                         | stems
            user name                       | name
            getUserName                     | name
            Basket.java                     | path
            naive cafe                      | accents
            迁移                             | unspaced
            "connection was refused"        | phrase
            "connection was refused" harbour | phrase
            heron                           | titled
            """)
    void wordsAreFoundAsPeopleTypeThem(String query, String id) {
        put(
                note("stems", "The migrations were slow."),
                note("name", "It calls getUserName twice."),
                note("path", "see src/main/Basket.kt and Basket.java"),
                note("accents", "a naïve café"),
                note("unspaced", "数据库迁移失败了"),
                note("phrase", "the connection was refused"),
                note("swapped", "refused was the connection to the harbour"),
                new Document("titled", "notes", "Heron", "A bird.", Instant.EPOCH, "", Map.of()));

        assertThat(ids(Query.of(query))).containsExactly(id);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "\"",
                "* ( ^ {",
                "a & !b | c:*",
                "NEAR(",
                "'; DROP TABLE documents; --",
                "%_[\\",
                "\0",
                "\ud83d",
                "\u0301"
            })
    void noTextIsAnErrorInAQueryOrADocument(String odd) {
        put(new Document(
                "a",
                "notes",
                odd,
                odd + " walrus",
                Instant.EPOCH,
                "/",
                Map.of("odd", odd),
                "",
                Set.of(new Facet("odd", odd))));

        assertThat(ids(Query.of(odd))).isSubsetOf("a");
        assertThat(ids(Query.of(odd).order(Query.Order.NEWEST))).isSubsetOf("a");
        assertThat(ids(Query.of("walrus " + odd))).containsExactly("a");
    }

    @Test
    void filtersApplyBeforeTheLimit() {
        put(IntStream.range(0, 3_000)
                .mapToObj(n -> placed("n" + n, "notes", 100 + n, "/work/shopping", "walrus walrus"))
                .toArray(Document[]::new));
        put(placed("old", "events", 5, "/work/shop/api", "a walrus among other words"));
        Query one = Query.of("walrus").limit(1);

        assertThat(List.of(
                        one.in(Set.of("events")),
                        one.outside(Set.of("notes")),
                        one.among(Set.of("old")),
                        one.project(new Project(Path.of("/work/shop"), Set.of(Path.of("/work/shop")))),
                        one.between(Instant.ofEpochSecond(5), Instant.ofEpochSecond(100))))
                .allSatisfy(query -> assertThat(ids(query)).containsExactly("old"));
        assertThat(ids(one.between(Instant.MIN, Instant.ofEpochSecond(5)))).isEmpty();
    }

    @Test
    void codeAndProseAreToldApart() {
        put(note("prose", "walrus"));
        put(new IndexStore.Entry(note("code", "walrus"), List.of(new IndexStore.Passage(0, 6, -1, true))));

        assertThat(ids(Query.of("walrus").content(Query.Content.CODE))).containsExactly("code");
        assertThat(ids(Query.of("walrus").content(Query.Content.PROSE))).containsExactly("prose");
    }

    @Test
    void aFacetOfOnePartCountsForItsGroup() {
        put(
                part(
                        "s:1",
                        "s",
                        "hello",
                        Facet.file("/work/src/Basket.java"),
                        Facet.branch("Main"),
                        Facet.source("Team Notes")),
                part("s:2", "s", "walrus"),
                part("t:1", "t", "walrus", Facet.file("/work/src/BigBasket.java")));
        Query query = Query.of("walrus");

        assertThat(List.of(Facet.file("Basket.java"), Facet.branch("main"), Facet.label("m not")))
                .allSatisfy(
                        facet -> assertThat(ids(query.having(Set.of(facet)))).containsExactly("s:2"));
        assertThat(ids(query.having(Set.of(Facet.branch("main"), Facet.tool("Bash")))))
                .isEmpty();
    }

    @Test
    void aGroupGivesOneHitAndItsSubgroupsOneEachWhenAsked() {
        put(
                part("s:1", "s", "walrus"),
                part("s:2", "s", "walrus tusk"),
                part("a:1", "s/a", "walrus"),
                part("b:1", "s/b", "walrus"));

        assertThat(store().find(Query.of("walrus tusk")))
                .map(IndexStore.Match::id, IndexStore.Match::group)
                .containsExactly(tuple("s:2", "s"));
        assertThat(ids(Query.of("walrus").inSubgroups())).containsExactlyInAnyOrder("a:1", "b:1");
    }

    @Test
    void aDocumentGivesSeveralPassagesOnlyWhenAsked() {
        put(new IndexStore.Entry(
                note("a", "walrus one\nwalrus two"),
                List.of(new IndexStore.Passage(0, 10), new IndexStore.Passage(11, 21))));

        assertThat(ids(Query.of("walrus"))).containsExactly("a");
        assertThat(ids(Query.of("walrus").passagesEach(5))).containsExactly("a", "a");
    }

    @Test
    void theNewestNeedAllTheWordsAndBlankTextListsEverything() {
        put(
                placed("b", "notes", 2, "", "walrus tusk"),
                placed("c", "notes", 3, "", "walrus"),
                placed("a", "notes", 1, "", "tusk of a walrus"));

        assertThat(ids(Query.of("walrus tusk").order(Query.Order.NEWEST))).containsExactly("b", "a");
        assertThat(ids(Query.of(" ").order(Query.Order.NEWEST).limit(2))).containsExactly("c", "b");
    }

    @Test
    void searchesDuringWritesSeeADocumentAtMostOnce() throws Exception {
        put(note("steady", "walrus"));
        try (ExecutorService threads = Executors.newCachedThreadPool()) {
            Future<?> writing =
                    threads.submit(() -> IntStream.range(0, 30).forEach(n -> put(note("moving", "walrus " + n))));
            do {
                assertThat(ids(Query.of("walrus").passagesEach(5)))
                        .contains("steady")
                        .doesNotHaveDuplicates();
            } while (!writing.isDone());
            writing.get();
        }
    }

    @Test
    void theNewestTextsAreEmbeddedFirstAndEachOnlyOnceForAModel() {
        Vectors vectors = vectors();
        put(
                placed("b", "notes", 3, "", "north"),
                placed("a", "notes", 1, "", "east"),
                placed("c", "notes", 2, "", "west"));
        assertThat(vectors.pending("m", Query.of(""), 2))
                .map(Vectors.Pending::text)
                .containsExactly("north", "west");

        embed(2);
        put(placed("b", "notes", 4, "", "north"), placed("d", "notes", 5, "", "west"));

        assertThat(vectors.pending("m", Query.of(""), 5))
                .map(Vectors.Pending::text)
                .containsExactly("east");
        assertThat(vectors.pending("m", Query.of("").in(Set.of("web")), 5)).isEmpty();
        assertThat(vectors.coverage("m")).isEqualTo(new Vectors.Coverage(3, 4));
        assertThat(vectors.coverage("other")).isEqualTo(new Vectors.Coverage(0, 4));
        assertThat(vectors.coverage("m")).isEqualTo(new Vectors.Coverage(3, 4));
    }

    @Test
    void theNearestComeWithTheirCosinesAndKeepToTheFilters() {
        Vectors vectors = vectors();
        put(note("n", "north"), note("e", "east"), placed("w", "web", 1, "", "west"));
        embed(3);
        float[] asked = {3, 4, 0};

        List<Vectors.Near> nearest =
                vectors.nearest("m", asked, () -> asked, Query.of("").limit(2));

        assertThat(nearest).map(near -> near.match().id()).containsExactly("n", "e");
        assertThat(nearest.getFirst().match().score()).isCloseTo(0.8, within(0.02));
        assertThat(vectors.nearest("m", asked, () -> direction("east"), Query.of(""))
                        .getFirst()
                        .match()
                        .id())
                .isEqualTo("e");
        assertThat(vectors.nearest("m", asked, () -> asked, Query.of("").in(Set.of("web"))))
                .map(Vectors.Near::collection)
                .containsExactly("web");
        assertThat(vectors.nearest("other", asked, () -> asked, Query.of(""))).isEmpty();
    }

    @Test
    void aVectorIsReadBackWithLengthOneAndGoesWithItsPassage() {
        Vectors vectors = vectors();
        put(placed("n", "notes", 2, "", "north"), placed("e", "notes", 1, "", "east"));
        embed(1);
        IndexStore.Match north = store().find(Query.of("north")).getFirst();
        IndexStore.Match east = store().find(Query.of("east")).getFirst();
        assertThat(vectors.of("m", north).orElseThrow()).containsExactly(new float[] {0, 1, 0}, within(0.02f));
        assertThat(vectors.of("m", east)).isEmpty();
        assertThat(vectors.lacking("m", List.of(north, east))).containsExactly(east);

        Vectors.Pending late = vectors.pending("m", Query.of(""), 1).getFirst();
        store().remove(List.of("n", "e"));
        vectors.put("m", Map.of(late, direction("east")));

        assertThat(vectors.nearest("m", direction("east"), () -> direction("east"), Query.of("")))
                .isEmpty();
        assertThat(vectors.coverage("m")).isEqualTo(new Vectors.Coverage(0, 0));
    }

    /** The tests of vectors are skipped for a store that keeps none. */
    private Vectors vectors() {
        return store().vectors().orElseGet(() -> Assumptions.abort("the store keeps no vectors"));
    }

    private void embed(int most) {
        vectors()
                .put(
                        "m",
                        vectors().pending("m", Query.of(""), most).stream()
                                .collect(Collectors.toMap(text -> text, text -> direction(text.text()))));
    }

    private static float[] direction(String text) {
        return switch (text) {
            case "north" -> new float[] {0, 2, 0};
            case "east" -> new float[] {2, 0, 0};
            default -> new float[] {-2, 0, 0};
        };
    }

    private List<String> ids(Query query) {
        return store().find(query).stream().map(IndexStore.Match::id).toList();
    }

    private void put(Document... documents) {
        put(Stream.of(documents)
                .map(document -> new IndexStore.Entry(
                        document,
                        List.of(new IndexStore.Passage(0, document.text().length()))))
                .toArray(IndexStore.Entry[]::new));
    }

    private void put(IndexStore.Entry... entries) {
        Stream.of(entries).map(IndexStore.Entry::document).forEach(this::beforePut);
        store().put(List.of(entries), FEED, ++checkpoint);
    }

    private static Document note(String id, String text) {
        return placed(id, "notes", 0, "", text);
    }

    private static Document placed(String id, String collection, int second, String project, String text) {
        return new Document(id, collection, "", text, Instant.ofEpochSecond(second), project, Map.of());
    }

    private static Document part(String id, String group, String text, Facet... facets) {
        return new Document(id, "sessions", "", text, Instant.EPOCH, "", Map.of(), group, Set.of(facets));
    }
}
