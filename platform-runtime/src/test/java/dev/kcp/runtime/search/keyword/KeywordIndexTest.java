package dev.kcp.runtime.search.keyword;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.api.search.Document;
import dev.kcp.api.search.IndexStore;
import dev.kcp.api.search.Query;
import dev.kcp.runtime.store.Stores;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class KeywordIndexTest {
    private static final Map<String, String> TEXTS = Map.of(
            "stems", "The migrations were running slowly, and Caroline noticed.",
            "names", "class HTTPServerPool calls getUserName and retry_with_backoff",
            "paths", "edited src/main/java/Basket.java after git push --no-verify at 9fceb02d0ae598e95dc9",
            "signs", "use user?.name and a !== b in C++ ✅",
            "sharp", "ported it to C# from C",
            "chinese", "数据库迁移失败了",
            "japanese", "認証トークンを更新する",
            "others", "배포 오류가 발생했다 ошибка сборки naïve café blåbærsyltetøy",
            "phrase", "the connection was refused",
            "swapped", "refused was the connection to kubernetes");

    @TempDir
    Path folder;

    private Stores stores;
    private KeywordIndex index;

    @BeforeEach
    void open() {
        stores = new Stores(folder, InstantSource.system(), _ -> {});
        index = new KeywordIndex(stores.indexFile(), _ -> false, stores::document, InstantSource.system());
        index.put(
                TEXTS.entrySet().stream()
                        .map(text -> entry(text.getKey(), "", text.getValue()))
                        .toList(),
                "feed",
                1);
    }

    @AfterEach
    void close() {
        stores.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            why did the migration run so slow? | stems
            Caroline's                         | stems
            migratio*                          | stems
            migartions                         | stems
            igratio                            | stems
            getUserName                        | names
            get_user_name                      | names
            server pool                        | names
            retryWithBackoff                   | names
            backoff                            | names
            main/java/Basket.java              | paths
            src/Basket.java                    | paths
            --no-verify                        | paths
            9fceb02                            | paths
            ?.                                 | signs
            !==                                | signs
            c++                                | signs
            ✅                                 | signs
            C#                                 | sharp
            迁移                               | chinese
            为什么迁移会失败                   | chinese
            トークン                           | japanese
            오류                               | others
            ОШИБКА                             | others
            ошыбка                             | others
            naive cafe                         | others
            syltetoy                           | others
            "connection was refused"           | phrase
            “connection was refused”           | phrase
            "connection was refused" kubernetes | phrase
            kuberentis                         | swapped
            kube                               | swapped
            """)
    void findsOnlyWhatWasMeant(String query, String id) {
        assertThat(ids(Query.of(query))).containsExactly(id);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "\"",
                "* ( ^ {",
                "NEAR(",
                "col:umn AND",
                "'; DROP TABLE words;",
                "%_[",
                "9fceb03",
                "\"refused connection\"",
                "\ud83d",
                "\u0301"
            })
    void oddTextIsNoErrorAndFindsNothingWrong(String query) {
        assertThat(ids(Query.of(query))).isSubsetOf(query.contains("AND") ? TEXTS.keySet() : Set.of());
    }

    @Test
    void noRandomTextIsASyntaxError() {
        var random = new Random(1);
        String[] pieces = "\" * ( ) : - + ^ . ' \\ \0 ½ ﬁ ™ ㈱ é 数 ー 😀 a AND OR NOT c# user 12".split(" ", -1);
        for (int n = 0; n < 2_000; n++) {
            String text = random.ints(1 + random.nextInt(6), 0, pieces.length + 4)
                    .mapToObj(at -> at < pieces.length ? pieces[at] : " ")
                    .collect(joining());
            assertThat(ids(Query.of(text).order(n % 2 == 0 ? Query.Order.BEST : Query.Order.NEWEST)))
                    .isSubsetOf(TEXTS.keySet());
        }
    }

    @Test
    void aGroupGivesOneHitAndItsSubgroupsOneEachWhenAsked() {
        index.put(
                List.of(
                        entry("s:1", "s", "walrus"),
                        entry("s:2", "s", "walrus tusk"),
                        entry("a:1", "s/a", "walrus"),
                        entry("b:1", "s/b", "walrus")),
                "feed",
                2);

        assertThat(ids(Query.of("walrus tusk"))).containsExactly("s:2");
        assertThat(ids(Query.of("walrus").inSubgroups())).containsExactlyInAnyOrder("a:1", "b:1");
    }

    @Test
    void amongVeryCommonWordsTheOldPassageWithTheRareOneIsStillFirst() {
        index.put(List.of(entry("old", "", "build failed on the walrus")), "feed", 2);
        index.put(
                IntStream.range(0, 45_000)
                        .mapToObj(n -> entry("d" + n, "", n % 2 == 0 ? "build failed" : "build failed again"))
                        .toList(),
                "feed",
                3);

        assertThat(ids(Query.of("build failed walrus"))).hasSize(10).startsWith("old");
        assertThat(ids(Query.of("build failed"))).hasSize(10);
        assertThat(ids(Query.of("build failed").in(Set.of("old")))).containsExactly("old");
    }

    private List<String> ids(Query query) {
        return index.find(query).stream().map(IndexStore.Match::id).toList();
    }

    private static IndexStore.Entry entry(String id, String group, String text) {
        return new IndexStore.Entry(
                new Document(
                        id,
                        id.equals("old") ? "old" : "notes",
                        "",
                        text,
                        Instant.EPOCH,
                        "/",
                        Map.of(),
                        group,
                        Set.of()),
                List.of(new IndexStore.Passage(0, text.length())));
    }
}
