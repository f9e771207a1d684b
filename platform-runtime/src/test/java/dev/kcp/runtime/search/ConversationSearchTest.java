package dev.kcp.runtime.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import dev.kcp.api.search.Document;
import dev.kcp.api.search.Hit;
import dev.kcp.api.search.IndexStore;
import dev.kcp.api.search.IndexStore.Passage;
import dev.kcp.api.search.Query;
import dev.kcp.api.search.Reason;
import dev.kcp.api.search.Role;
import dev.kcp.api.search.Vectors;
import dev.kcp.runtime.search.chunk.Chunking;
import dev.kcp.runtime.search.keyword.KeywordIndex;
import dev.kcp.runtime.store.Stores;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each line of a session is a message: {@code >} a prompt, {@code *} an answer, {@code $} a command, {@code =} output, {@code ~} rewound. */
class ConversationSearchTest {
    private static final Instant NOW = Instant.parse("2026-10-15T12:00:00Z");
    private static final Map<Character, Role> ROLES = Map.of(
            '>',
            Role.PROMPT,
            '*',
            Role.ANSWER,
            '$',
            Role.COMMAND,
            '=',
            Role.OUTPUT,
            '~',
            Role.REWOUND,
            '+',
            Role.PINNED);

    @TempDir
    Path folder;

    private final List<Chunking.GuardedChunker> chunkers = new ArrayList<>();
    private final List<SearchService.Reranking> rerankers = new ArrayList<>();
    private Stores stores;
    private KeywordIndex index;
    private Indexer indexer;
    private SearchService search;

    @BeforeEach
    void open() {
        chunkers.add(new Chunking.GuardedChunker("lines 1", ConversationSearchTest::byLine));
        stores = new Stores(folder, () -> NOW, _ -> {});
        index = new KeywordIndex(stores.indexFile(), _ -> false, stores::document, () -> NOW);
        indexer = new Indexer(stores, index, () -> index, new Chunking(() -> chunkers));
        search = new SearchService(
                stores,
                () -> index,
                new Chunking(() -> chunkers),
                List::of,
                () -> rerankers,
                () -> new Fusion(false, 1, 1),
                this::index,
                () -> NOW);
        session("other:1", 400, "> Prune the quince.", "* The quince is pruned, and the library of seeds is sorted.");
    }

    @AfterEach
    void close() {
        stores.close();
    }

    @Test
    void aQuestionGetsTheConclusionOfItsExchangeThoughThatHasFewOfItsWordsAndIsInTheNextPart() {
        session(
                "s:1",
                1,
                "> Why is the invoice total off by a cent?",
                "* Let me read the invoice code.",
                "= invoice total cent: 9.99");
        session(
                "s:2",
                1,
                "* Each line was rounded by itself. Tax is now rounded once.",
                "> Rename the branch.",
                "* Renamed.");

        assertThat(hits("why was the invoice total off by a cent")).first().satisfies(hit -> {
            assertThat(hit.snippet()).isEqualTo("Each line was rounded by itself. Tax is now rounded once.");
            assertThat(hit.fields()).containsEntry(Hit.EXCHANGE, "s:2@1").containsEntry(Hit.ROLE, "answer");
            assertThat(hit.reasons().stream().mapToDouble(Reason::score).sum()).isCloseTo(hit.score(), within(1e-6));
        });
        assertThat(search.find(Query.of("why was the invoice total off by a cent")))
                .hasSize(1);
    }

    @Test
    void anIdentifierAnErrorAndASingleWordGetTheTextThatHasThem() {
        session(
                "s:1",
                1,
                "> Fix the zeppelin build.",
                "= Error: roundTax is not defined",
                "* It builds, and all its tests pass now.");

        assertThat(snippets("roundTax")).singleElement().asString().contains("Error: roundTax");
        assertThat(snippets("Error: is not defined")).singleElement().asString().contains("Error: roundTax");
        assertThat(snippets("zeppelin"))
                .containsExactly("Fix the zeppelin build.", "It builds, and all its tests pass now.");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "We switched from Bull to Graphile for the job queue.",
                "We switched to Graphile for the job queue.",
                "The job queue no longer runs on Bull; it is a table in Postgres.",
                "Bull was dropped, and the job queue is a table in Postgres."
            })
    void aLaterChangeComesFirstAndTheEarlierHitPointsToIt(String change) {
        session("old:1", 60, "> Which job queue do we take?", "* We take Bull as the job queue, since it is simple.");
        session("new:1", 30, "> Redis costs too much.", "* " + change);

        List<Hit> hits = search.find(Query.of("which job queue do we use today"));

        assertThat(hits).map(Hit::id).containsExactly("new:1", "old:1");
        assertThat(hits.getLast().fields()).containsEntry(Hit.LATER, "new:1@3");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Should the job queue use a table instead of Bull?",
                "The job queue retries three times instead of five.",
                "We have not replaced Bull as the job queue.",
                "The job queue on Bull has a dashboard now."
            })
    void aLaterQuestionOrAnotherChangeOverrulesNothing(String later) {
        session("old:1", 60, "> Which job queue do we take?", "* We take Bull as the job queue, since it is simple.");
        session("new:1", 30, "> Go on.", "* " + later);

        assertThat(hits("which job queue do we use"))
                .isNotEmpty()
                .noneMatch(hit -> hit.fields().containsKey(Hit.LATER));
    }

    @Test
    void aSentenceThatIsSaidAgainWithAnotherValueOverrulesTheFirst() {
        session(
                "old:1",
                60,
                "> Set the upload limit. What is the upload limit?",
                "* The upload limit is 5 MB.",
                "= Edited upload.conf");
        session("new:1", 59, "> That is too small.", "* The upload limit is now 20 MB.");

        assertThat(search.find(Query.of("upload limit")))
                .extracting(Hit::snippet, hit -> hit.fields().get(Hit.LATER))
                .containsExactly(
                        tuple("The upload limit is now 20 MB.", null), tuple("The upload limit is 5 MB.", "new:1@3"));
    }

    @Test
    void aValueOfAnotherSubjectOverrulesNothing() {
        session("old:1", 60, "* The billing worker retry limit is 3.");
        session("new:1", 59, "* The email worker retry limit is now 3.");

        assertThat(hits("worker retry limit"))
                .hasSize(2)
                .noneMatch(hit -> hit.fields().containsKey(Hit.LATER));
    }

    @Test
    void aRewoundTurnThatAloneHasAKeyWordIsStillSeen() {
        IntStream.range(0, 20).forEach(n -> session("s" + n + ":1", n, "* We use queue number " + n + "."));
        session("back:1", 30, "~ We use RabbitMQ for the queue.");

        assertThat(hits("why did we use rabbitmq for the queue").get(3).id()).isEqualTo("back:1");
        assertThat(hits("did we use rabbitmq").getFirst().id()).isEqualTo("back:1");
    }

    @Test
    void aQuestionThatNamesOnlyATimeListsIt() {
        session("april:1", 185, "> Release it.");
        session("october:1", 8, "> What did we do about the signing?");

        assertThat(hits("what did we do in April")).map(Hit::id).containsExactly("april:1");
    }

    @Test
    void aChineseQuestionGetsItsAnswer() {
        session("s:1", 1, "> 数据库连接为什么超时", "* 因为线程池太小了。");

        assertThat(snippets("数据库连接为什么超时")).contains("因为线程池太小了。");
    }

    @Test
    void anIndexThatKeepsNoRolesGetsThemBack() {
        session("s:1", 1, "> Why?", "~ Take Redis.");
        var plain = new IndexStore.Match("s:1", "s", new Passage(10, 21), 1, List.of());

        assertThat(new PassageRoles(new Chunking(() -> chunkers), stores::document).restore(List.of(plain)))
                .map(match -> match.passage().role())
                .containsExactly(Role.REWOUND);
    }

    @Test
    void aRewoundTurnRanksLastAndANoteThatMatchesWellFirst() {
        session("a:1", 1, "~ The cache expires after an hour: cache expiry, cache expiry.");
        session("b:1", 90, "> Set the cache expiry.", "* The cache expiry is a day.");
        stores.documents()
                .put(List.of(
                        note("m1", "Never raise the cache expiry: prices change at night."),
                        note("m2", "The cache is in Redis.")));

        assertThat(search.find(Query.of("cache expiry default")))
                .map(Hit::id)
                .containsExactly("m1", "b:1", "m2", "a:1");
        assertThat(hits("cache expiry").getLast().fields()).containsEntry(Hit.ROLE, "rewound");
    }

    @Test
    void aDateInTheQuestionFavoursThatTime() {
        session("april:1", 185, "> Release it.", "* The release lost its checksum step.");
        session("october:1", 8, "> Release it.", "* The release lost its signing step, as April asked.");

        assertThat(hits("what did the release lose in april").getFirst().id()).isEqualTo("april:1");
        assertThat(hits("what did the release lose last week").getFirst().id()).isEqualTo("october:1");
    }

    @Test
    void aPassageThatRepeatsABetterOneIsLeftOutUnlessItsNumberDiffers() {
        String said = "* The upload limit for large packs on the mirror is %d megabytes per push.";
        session("s:1", 1, "> Go.", said.formatted(500), "> Go.", said.formatted(500), "> Go.", said.formatted(800));

        assertThat(snippets("what is the upload limit"))
                .filteredOn(text -> text.contains("upload"))
                .hasSize(2);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            did we ever set up Kubernetes                  | kubernetes | UNRELATED
            did we ever set up docker                      | docker     | UNRELATED
            how did we sort the library of seeds in neo4j  | neo4j      | UNRELATED
            how did we sort the library of seeds quickly   | quickly    | DOUBTFUL
            Warum ist quince kaputt?                       | warum, ist, kaputt | SOUND
            quince kubernetes                              | kubernetes | SOUND
            """)
    void aQuestionAboutSomethingNeverSeenGetsNoHits(String question, String word, UnseenWords.Verdict verdict) {
        assertThat(UnseenWords.of(Query.of(question), hits(question), search))
                .isEqualTo(new UnseenWords(List.of(word.split(", ", -1)), verdict));
    }

    @Test
    void aNoteAmongTheHitsIsNotTakenForATeammatesHit() {
        stores.documents()
                .put(List.of(new Document(
                        "m1", "notes", "", "+ Deploy from main.", NOW, "/shop", Map.of("author", "the user"))));
        String question = "how did we deploy to Kubernetes";

        assertThat(UnseenWords.of(Query.of(question), hits(question), search).verdict())
                .isEqualTo(UnseenWords.Verdict.UNRELATED);
    }

    @Test
    void typosDatesAndGeneralWordsAreNotUnseen() {
        String question = "why didn't somebody sort the libarry in april, iirc";

        assertThat(UnseenWords.of(Query.of(question), hits(question), search).words())
                .isEmpty();
    }

    @Test
    void aRerankerReadsThePassagesAndReordersThem() {
        session("a:1", 1, "* Deploy, then deploy again.");
        session("b:1", 1, "* Deploy with the blue script, after the long review has ended.");
        assertThat(hits("deploy").getFirst().id()).isEqualTo("a:1");

        rerankers.add((_, candidates) -> candidates.stream()
                .map(candidate -> new Reason("blue", "", candidate.text().get().contains("blue") ? 1 : 0))
                .toList());

        assertThat(hits("deploy")).map(Hit::id).containsExactly("b:1", "a:1");
    }

    @Test
    void aChunkersNewRevisionDividesOldDocumentsAgainAndUnchangedPassagesKeepTheirVectors() {
        chunkers.clear();
        session("s:1", 1, "> Where do logs go?", "* To the journal.");
        stores.documents()
                .put(List.of(new Document("s:2", "sessions", "", "Done.", NOW, "/shop", Map.of(), "s", Set.of())));
        index();
        Vectors vectors = index.vectors().orElseThrow();
        vectors.put("toy", vectors.pending("toy", Query.of(""), 10).stream().collect(Collectors.toMap(text -> text, _ ->
                new float[] {1, 0})));

        chunkers.add(new Chunking.GuardedChunker(
                "lines 2",
                document -> document.id().equals("s:2")
                        ? List.of(new Passage(0, 5, -1, false, Role.ANSWER))
                        : byLine(document)));

        assertThat(snippets("where do logs go")).first().isEqualTo("To the journal.");
        assertThat(vectors.coverage("toy").embedded()).isEqualTo(1);
    }

    private void index() {
        indexer.run((_, _) -> {});
    }

    private List<Hit> hits(String question) {
        index();
        return search.findAsIndexed(Query.of(question), _ -> 0, 5);
    }

    private List<String> snippets(String question) {
        return hits(question).stream().map(Hit::snippet).toList();
    }

    private void session(String id, int daysAgo, String... messages) {
        String name = id.substring(0, id.indexOf(':'));
        stores.documents()
                .put(List.of(new Document(
                        id,
                        "sessions",
                        "",
                        String.join("\n\n", messages),
                        NOW.minus(Duration.ofDays(daysAgo)),
                        "/shop",
                        Map.of(Document.SESSION_ID, name),
                        name,
                        Set.of())));
    }

    private static Document note(String id, String text) {
        return new Document(id, "notes", "", "+ " + text, NOW.minus(Duration.ofDays(900)), "/shop", Map.of());
    }

    private static List<Passage> byLine(Document document) {
        return Pattern.compile("(?m)^(.) (.+)")
                .matcher(document.text())
                .results()
                .map(line -> new Passage(
                        line.start(2),
                        line.end(2),
                        -1,
                        false,
                        ROLES.get(line.group(1).charAt(0))))
                .toList();
    }
}
