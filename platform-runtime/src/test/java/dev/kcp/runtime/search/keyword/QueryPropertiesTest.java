package dev.kcp.runtime.search.keyword;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.api.search.Document;
import dev.kcp.api.search.IndexStore;
import dev.kcp.api.search.Query;
import dev.kcp.runtime.search.analysis.Analyzer;
import dev.kcp.runtime.search.analysis.Word;
import dev.kcp.runtime.store.Stores;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.lifecycle.AfterProperty;
import net.jqwik.api.lifecycle.BeforeProperty;

class QueryPropertiesTest {
    /** None is the stem of another, a part of one, or a slip for one. */
    private static final List<String> WORDS =
            List.of("walrus", "café", "kubectl", "gasket", "ошибка", "tundra", "tunnel", "flyway", "quorum", "4711");

    /** One thing that a query asks for, and what that means for a list of words. */
    sealed interface Part {
        String typed();

        boolean isIn(List<String> text);
    }

    record Plain(String typed) implements Part {
        @Override
        public boolean isIn(List<String> text) {
            return text.contains(typed);
        }
    }

    record Prefix(String start) implements Part {
        @Override
        public String typed() {
            return start + "*";
        }

        @Override
        public boolean isIn(List<String> text) {
            return text.stream().anyMatch(word -> word.startsWith(start));
        }
    }

    record Phrase(List<String> words) implements Part {
        @Override
        public String typed() {
            return '"' + String.join(" ", words) + '"';
        }

        @Override
        public boolean isIn(List<String> text) {
            return Collections.indexOfSubList(text, words) >= 0;
        }
    }

    private final List<List<String>> texts = new ArrayList<>();
    private Stores stores;
    private KeywordIndex index;

    @BeforeProperty
    void open() throws IOException {
        stores = new Stores(Files.createTempDirectory(Path.of("target"), "index"), InstantSource.system(), _ -> {});
        index = new KeywordIndex(stores.indexFile(), _ -> false, stores::document, InstantSource.system());
        var random = new Random(1);
        for (int n = 0; n < 60; n++) {
            texts.add(random.ints(1 + random.nextInt(6), 0, WORDS.size())
                    .mapToObj(WORDS::get)
                    .toList());
            put(Integer.toString(n), String.join(n % 2 == 0 ? " " : ",\n", texts.getLast()));
        }
    }

    @AfterProperty
    void close() {
        stores.close();
    }

    @Property(seed = "1", tries = 500)
    void hitsHoldEveryPhraseOrElseSomeWordHoweverTheQueryIsTyped(@ForAll("queries") List<Part> parts) {
        List<Part> phrases = parts.stream().filter(Phrase.class::isInstance).toList();
        Set<String> expected = IntStream.range(0, texts.size())
                .filter(n -> phrases.isEmpty()
                        ? parts.stream().anyMatch(part -> part.isIn(texts.get(n)))
                        : phrases.stream().allMatch(part -> part.isIn(texts.get(n))))
                .mapToObj(Integer::toString)
                .collect(toSet());
        String query = parts.stream().map(Part::typed).collect(joining(" "));

        for (String typed : List.of(
                query,
                query.toUpperCase(Locale.ROOT),
                Normalizer.normalize(query, Normalizer.Form.NFD),
                "what is the " + query.replace(" ", "\u00a0\t") + " ?",
                query.replaceAll("\"([^\"]*)\"", "“$1”"))) {
            assertThat(ids(typed)).as(typed).hasSameElementsAs(expected);
        }
    }

    @Property(seed = "1", tries = 1_000)
    void anyTextIsAQueryAndFindsItselfIfItHasAWord(@ForAll("anyText") String text) {
        put("itself", text);
        boolean hasWord = new Analyzer().words(text).stream().anyMatch(word -> word.kind() != Word.Kind.OPERATOR);

        assertThat(ids(text.replaceAll("[\"“”„]", " ")).contains("itself") || !hasWord)
                .isTrue();
        assertThat(Clause.parse(text, true))
                .hasSizeLessThanOrEqualTo(64)
                .noneMatch(clause -> clause.words().isEmpty());
        assertThat(ids(text)).doesNotHaveDuplicates();
    }

    @Property(seed = "1", tries = 1_000)
    void anyLineOfWordsIsFoundAsAPhrase(@ForAll("anyText") String middle) {
        String text = "first " + middle.replaceAll("[\"“”„]", " ") + " last";
        put("itself", text);

        assertThat(ids('"' + text + '"')).containsExactly("itself");
    }

    @Example
    void aContractionInsideAJoinedWordAndAStarAfterASignAreFound() {
        put("itself", "the don't-care bits of C#");

        assertThat(ids("don't-care")).containsExactly("itself");
        assertThat(ids("c#*")).containsExactly("itself");
    }

    @Provide
    Arbitrary<List<Part>> queries() {
        Arbitrary<String> word = Arbitraries.of(WORDS);
        return Arbitraries.<Part>oneOf(
                        word.map(Plain::new),
                        word.map(whole -> new Prefix(whole.substring(0, 3))),
                        word.list().ofMinSize(1).ofMaxSize(3).map(Phrase::new))
                .list()
                .ofMinSize(1)
                .ofMaxSize(4);
    }

    @Provide
    Arbitrary<String> anyText() {
        return Arbitraries.oneOf(
                        Arbitraries.of(
                                "\"",
                                "*",
                                "(",
                                ":",
                                "-",
                                "+",
                                "^",
                                ".",
                                "'",
                                "\\",
                                "\0",
                                " ",
                                " ",
                                "½",
                                "ﬁ",
                                "™",
                                "İ",
                                "ß",
                                "é",
                                "\u0301",
                                "数",
                                "据",
                                "ー",
                                "오",
                                "😀",
                                "\ud83d",
                                "the",
                                "AND",
                                "NEAR",
                                "c#",
                                "C++",
                                " isn't",
                                "'s",
                                "getUser",
                                "12",
                                "!==",
                                "\033[1m",
                                "x".repeat(63)),
                        Arbitraries.integers().between(0x80, 0x2FFFF).map(Character::toString))
                .list()
                .ofMaxSize(8)
                .map(pieces -> String.join("", pieces));
    }

    private void put(String id, String text) {
        var document = new Document(id, "notes", "", text, Instant.EPOCH, "/", Map.of(), "", Set.of());
        index.put(
                List.of(new IndexStore.Entry(document, List.of(new IndexStore.Passage(0, text.length())))), "feed", 1);
    }

    private List<String> ids(String query) {
        return index.find(Query.of(query).limit(100)).stream()
                .map(IndexStore.Match::id)
                .toList();
    }
}
