package dev.kcp.runtime.store.visibility;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.api.hook.Session;
import dev.kcp.api.search.Document;
import dev.kcp.api.search.Hit;
import dev.kcp.api.search.Query;
import dev.kcp.api.tool.Caller;
import dev.kcp.runtime.pipeline.OriginalTitles;
import dev.kcp.runtime.search.Fusion;
import dev.kcp.runtime.search.Indexer;
import dev.kcp.runtime.search.SearchService;
import dev.kcp.runtime.search.chunk.Chunking;
import dev.kcp.runtime.search.keyword.KeywordIndex;
import dev.kcp.runtime.store.Stores;
import dev.kcp.runtime.store.mask.ForgetRule;
import dev.kcp.runtime.store.project.Checkouts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CallerVisibilityTest {
    private static final String PAY = "Salary of Dana: 187,000";

    @TempDir
    Path home;

    private Path shop;
    private Stores stores;
    private SearchService library;

    @BeforeEach
    void open() throws IOException {
        shop = home.resolve("shop");
        Files.writeString(Files.createDirectories(shop.resolve("hr")).resolve("pay.md"), PAY);
        stores = new Stores(home.resolve("data"), InstantSource.system(), _ -> {});
        var index = new KeywordIndex(stores.indexFile(), _ -> false, stores::document, InstantSource.system());
        var indexer = new Indexer(stores, index, () -> index, new Chunking(List::of));
        library = new SearchService(
                stores,
                () -> index,
                new Chunking(List::of),
                List::of,
                List::of,
                () -> new Fusion(false, 1, 1),
                () -> indexer.run((_, _) -> {}),
                InstantSource.system());
    }

    @AfterEach
    void close() {
        stores.close();
    }

    @Test
    void coveredFilesAreLeftOutOfAnAgentsHitsAndCrowdOutNoOthers() {
        stores.documents()
                .put(IntStream.range(0, 80)
                        .mapToObj(n -> file("hr/" + n + ".md", "salary salary"))
                        .toList());
        stores.documents().put(List.of(file("docs/policy.md", "We review each salary once in a year, in the spring.")));
        Query query = Query.of("salary").limit(3);
        assertThat(of(true).during(() -> library.find(query)))
                .extracting(Hit::id)
                .containsExactly("docs/policy.md");
        assertThat(of(false).during(() -> library.find(query))).hasSize(3);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "cat hr/pay.md",
                "cd hr && sed -n 1,9p pay.md",
                "tail h*/pay.md",
                "git show HEAD:hr/pay.md",
                "wc <hr/pay.md",
                "cat \"$PWD/hr/pay.md\"",
                "cat \"$(git rev-parse --show-toplevel)/hr/pay.md\"",
                "for f in hr/*.md; do cat \"$f\"; done",
                "find hr -type f -exec cat {} +",
                "ls hr/* | xargs cat",
                "git log -p -- hr/pay.md",
                "cat {hr,src}/pay.md",
                "cat -A hr/pay.md",
                "grep -n -e x hr/pay.md",
                "Read HOME/shop/hr/pay.md"
            })
    void anOriginalThatWasReadFromOneIsWithheld(String title) {
        assertThat(of(true).of(original(title.replace("HOME", home.toString()), PAY)))
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "./build/tests | tail -50",
                "rm -rf build && make",
                "cat docs/hr.md",
                "grep -rn hr src",
                "grep -r TODO . --exclude-dir=hr",
                "jq .hr a.json",
                "ls hr"
            })
    void oneThatOnlyNamesACoveredPathStays(String title) {
        Document original = original(title, "hr:\n3 passed");
        assertThat(of(true).of(original)).hasValue(original);
    }

    @Test
    void soIsOneWhoseCommandNamesTheFileAfterItsTitleEnds() {
        assertThat(of(true).of(original("echo " + "x".repeat(600) + "; cat hr/pay.md", PAY)))
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"sqlite3 hr/pay.db .dump", "python3 -c \"print(open('hr/pay.md').read())\""})
    void whatAnotherProgramPrintedIsReadBackOnlyInTheSessionThatWasAllowedToRunIt(String title) {
        Document own = original(title, PAY);
        assertThat(of(true).of(own)).hasValue(own);
        assertThat(of(true).of(new Document("o", "outputs", title, PAY, Instant.EPOCH, shop.toString(), Map.of())))
                .isEmpty();
    }

    @Test
    void ofADiffOnlyTheSectionsOfCoveredFilesGo() {
        Document diff = original(
                "git diff", "diff --git a/hr/pay.md b/hr/pay.md\n+" + PAY + "\ndiff --git a/a.md b/a.md\n+kept\n");
        assertThat(of(true).of(diff).orElseThrow().text())
                .isEqualTo("[kcp: withheld by a Read rule]\n\ndiff --git a/a.md b/a.md\n+kept\n");
    }

    @Test
    void ofASearchOnlyTheLinesOfCoveredFilesGo() {
        Document original = original(
                "grep -rn Salary .", "./a.md:1:Salary bands\n./hr/pay.md:1:" + PAY + "\n./b.md:4:Salary day\n");
        assertThat(of(true).of(original).orElseThrow().text())
                .isEqualTo("./a.md:1:Salary bands\n[kcp: withheld by a Read rule]\n./b.md:4:Salary day\n");
        assertThat(of(true).during(() -> library.find(Query.of("Dana")))).isEmpty();
        assertThat(of(true).during(() -> library.find(Query.of("salary"))))
                .singleElement()
                .extracting(Hit::snippet)
                .asString()
                .doesNotContain("187");
    }

    @Test
    void aLinkOrAForgottenWordInThePathHidesNothing() throws IOException {
        Files.createSymbolicLink(shop.resolve("staff"), shop.resolve("hr"));
        stores.forgotten().add(List.of(ForgetRule.text("shop", Instant.EPOCH)));
        assertThat(of(true).allows(shop.resolve("staff/pay.md"))).isFalse();
        assertThat(of(true).allows(home.resolve("[forgotten]/hr/pay.md"))).isFalse();
        assertThat(of(true).allows(home.resolve("[forgotten]/docs/a.md"))).isTrue();
    }

    @Test
    void aDocumentWhoseCallsCannotBeKnownIsWithheldFromAnAgent() {
        var orphan = new Document("e1", "orphans", "", PAY, Instant.EPOCH, shop.toString(), Map.of());
        assertThat(of(true).of(orphan)).isEmpty();
        assertThat(of(false).of(orphan)).contains(orphan);
    }

    private CallerVisibility of(boolean agent) {
        return new Visibilities(
                        new Checkouts(stores, home, () -> List.of(".claude/worktrees")),
                        stores.masking()::text,
                        OriginalTitles::provenance,
                        document -> document.collection().equals("orphans"),
                        _ -> new DeniedFolders(List.of(shop.resolve("hr"), shop.resolve("build"))))
                .of(new Caller(new Session(agent ? "s" : "", null, shop, null), Map.of("HOME", home.toString())));
    }

    private Document file(String name, String text) {
        return new Document(
                name,
                "knowledge",
                name,
                text,
                Instant.EPOCH,
                shop.toString(),
                Map.of("path", shop.resolve(name).toString()));
    }

    private Document original(String title, String text) {
        return stores.document(stores.originals().keep(new Session("s", null, shop, null), title, text.getBytes(UTF_8)))
                .orElseThrow();
    }
}
