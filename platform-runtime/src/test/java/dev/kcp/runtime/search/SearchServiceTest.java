package dev.kcp.runtime.search;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.api.hook.Session;
import dev.kcp.api.job.Job;
import dev.kcp.api.project.Project;
import dev.kcp.api.search.Document;
import dev.kcp.api.search.Hit;
import dev.kcp.api.search.Query;
import dev.kcp.api.store.Capture;
import dev.kcp.runtime.search.chunk.Chunking;
import dev.kcp.runtime.search.keyword.KeywordIndex;
import dev.kcp.runtime.store.Stores;
import dev.kcp.runtime.store.mask.ForgetRule;
import dev.kcp.runtime.store.mask.ForgetRules;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SearchServiceTest {
    private static final Job.Progress UNSEEN = (_, _) -> {};

    @TempDir
    Path folder;

    private final Instant now = Instant.parse("2026-03-01T00:00:00Z");
    private Stores stores;
    private KeywordIndex index;
    private Indexer indexer;
    private SearchService library;

    @BeforeEach
    void open() {
        stores = new Stores(folder, () -> now, _ -> {});
        index = new KeywordIndex(stores.indexFile(), _ -> false, stores::document, InstantSource.system());
        indexer = new Indexer(stores, index, () -> index, new Chunking(List::of));
        library = new SearchService(
                stores,
                () -> index,
                new Chunking(List::of),
                List::of,
                List::of,
                () -> new Fusion(false, 1, 1),
                () -> indexer.run(UNSEEN),
                InstantSource.system());
    }

    @AfterEach
    void close() {
        stores.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "OPS-0412",
                "\"OPS-0412\"",
                "migrating",
                "迁移",
                "GRÖSSE größe",
                "checksum AND (NOT*",
                "\"checksum mismatch",
                "why did the checksum fail?",
                "-checksum: \0"
            })
    void findsThePassageAndNoQueryIsASyntaxError(String query) {
        String id = keep("filler\n".repeat(999) + "\033[31mOPS-0412\033[0m migration 数据库迁移失败了 größe checksum mismatch\n"
                + "filler\n".repeat(999));
        assertThat(library.find(Query.of(query))).singleElement().satisfies(hit -> {
            assertThat(hit.id()).isEqualTo(id);
            assertThat(hit.line()).isEqualTo(1_000);
            assertThat(hit.snippet()).startsWith("OPS-0412 migration");
        });
    }

    @Test
    void filtersByCollectionAndProjectAndOrdersByTime() {
        keep("deploy");
        stores.documents()
                .put(List.of(note("old", "/shop/api", 1), note("new", "/shop", 2), note("other", "/shop2", 3)));
        assertThat(ids(Query.of("deploy")
                        .in(Set.of("notes"))
                        .project(project("/shop"))
                        .order(Query.Order.NEWEST)))
                .containsExactly("new", "old");
        assertThat(ids(Query.of("deploy").project(project("/")))).hasSize(4);
        assertThat(ids(Query.of("deploy nothing").order(Query.Order.NEWEST))).isEmpty();
        assertThat(ids(Query.of("\"\" *"))).isEmpty();
    }

    @Test
    void aQueryThatIsAnIdFindsThatDocumentFirstIfTheFiltersAdmitIt() {
        stores.documents()
                .put(List.of(
                        new Document("OPS-12", "tickets", "Outage", "the gateway is down", now, "/", Map.of()),
                        new Document("n", "notes", "OPS-12", "see OPS-12", now, "/", Map.of())));

        assertThat(ids(Query.of(" OPS-12 "))).containsExactly("OPS-12", "n");
        assertThat(ids(Query.of("OPS-12").in(Set.of("notes")))).containsExactly("n");
        assertThat(ids(Query.of("n"))).containsExactly("n");
    }

    @Test
    void aDocumentCanBeReplacedAndRemoved() {
        stores.documents().put(List.of(note("n", "/", 1)));
        assertThat(ids(Query.of("deploy"))).containsExactly("n");
        stores.documents().put(List.of(new Document("n", "notes", "", "rollback", now, "/", Map.of())));
        assertThat(ids(Query.of("deploy"))).isEmpty();
        assertThat(ids(Query.of("rollback"))).containsExactly("n");
        stores.documents().remove(List.of("n"));
        assertThat(ids(Query.of("rollback"))).isEmpty();
    }

    @Test
    void aLostIndexIsRebuiltFromTheOtherTwoStores() throws IOException {
        String id = keep("deploy");
        stores.documents().put(List.of(note("n", "/", 1)));
        assertThat(ids(Query.of("deploy"))).hasSize(2);
        close();
        Files.delete(folder.resolve("index.db"));
        open();
        assertThat(ids(Query.of("deploy"))).containsExactlyInAnyOrder(id, "n");
    }

    @Test
    void anOriginalThatIsRemovedLeavesTheIndex() {
        String id = keep("deploy");
        assertThat(ids(Query.of("deploy"))).containsExactly(id);
        stores.originals().remove(id);
        indexer.run(UNSEEN);
        assertThat(index.find(Query.of("deploy"))).isEmpty();
    }

    @Test
    void anIndexDropsWhatWentWithAReplacedArchive() throws IOException {
        stores.documents().put(List.of(note("n", "/", 1)));
        indexer.run(UNSEEN);
        close();
        Files.delete(folder.resolve("archive.db"));
        open();
        indexer.run(UNSEEN);
        assertThat(index.ids()).hasValue(List.of());
    }

    @Test
    void aDocumentThatIsRemovedAndPutAgainIsFound() {
        stores.documents().put(List.of(note("n", "/", 1)));
        stores.documents().remove(List.of("n"));
        stores.documents().put(List.of(note("n", "/", 1)));
        assertThat(ids(Query.of("deploy"))).containsExactly("n");
    }

    private static Project project(String root) {
        return new Project(Path.of(root), Set.of(Path.of(root)));
    }

    private String keep(String text) {
        return stores.originals().keep(new Session("s", null, Path.of("/shop"), null), "make", text.getBytes(UTF_8));
    }

    private Document note(String id, String project, int day) {
        return new Document(id, "notes", "", "deploy", now.plus(Duration.ofDays(day)), project, Map.of());
    }

    private List<String> ids(Query query) {
        return library.find(query).stream().map(Hit::id).toList();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 900})
    void aHitInALongOriginalIsTheSameAsIfItWereReadWhole(int snippetChars) {
        String text = IntStream.range(0, 400)
                .mapToObj(n -> (n % 50 == 0 ? "\n## Part " + n + "\n\n" : "")
                        + ("größe 🙂🙂 迁移 filler" + (n % 7 == 0 ? " " : "\r\n")).repeat(30) + "needle" + n
                        + "x here\n\n")
                .collect(joining());
        Map<String, String> fields = Map.of("format", "markdown");
        String id = stores.originals()
                .keep(
                        new Session("s", null, Path.of("/shop"), null),
                        new Capture.Draft("outputs", "guide", "guide", text, "guide", fields));
        stores.documents().put(List.of(new Document("copy", "notes", "guide", text, now, "/shop", fields)));
        indexer.run(UNSEEN);
        // The blocks alone must be enough.
        stores.originalsFile().update("UPDATE originals SET content = x''");

        for (int n = 0; n < 400; n++) {
            Query query =
                    Query.of("needle" + n + "x").snippetChars(snippetChars).limit(1);
            Hit whole = library.find(query.among(Set.of("copy"))).getFirst();
            assertThat(library.find(query.among(Set.of(id))).getFirst())
                    .extracting(Hit::snippet, Hit::line, Hit::lastLine, Hit::heading)
                    .containsExactly(whole.snippet(), whole.line(), whole.lastLine(), "Part " + n / 50 * 50);
        }
    }

    @Test
    void theBlocksOfALongOriginalGoWithItAlsoWhileAnotherIndexIsInUse() {
        String id = keep("deploy the gateway\n".repeat(20_000));
        indexer.run(UNSEEN);
        assertThat(stores.indexFile().selectNumber("SELECT count(*) FROM blocks"))
                .isPositive();

        stores.originals().remove(id);
        try (var elsewhere = new Stores(folder.resolve("elsewhere"), () -> now, _ -> {})) {
            var other = new KeywordIndex(elsewhere.indexFile(), _ -> false, stores::document, () -> now);
            var ofOther = new Indexer(stores, index, () -> other, new Chunking(List::of));
            ofOther.run(UNSEEN);
            ofOther.run(UNSEEN);
        }

        assertThat(stores.indexFile().selectNumber("SELECT count(*) FROM blocks"))
                .isZero();
    }

    @Test
    void forgottenTextIsNotReadFromBlocksThatAreBehind() {
        String id = keep("filler\n".repeat(30_000) + "deploy with hunter-of-herons\n");
        indexer.run(UNSEEN);

        stores.originals().scrub(id, new ForgetRules(List.of(ForgetRule.text("hunter-of-herons", now))));

        assertThat(library.findAsIndexed(Query.of("deploy"), _ -> 0, 1))
                .singleElement()
                .extracting(Hit::snippet)
                .asString()
                .contains("deploy with")
                .doesNotContain("herons");
    }
}
