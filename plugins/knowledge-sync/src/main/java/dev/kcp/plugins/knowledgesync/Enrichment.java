package dev.kcp.plugins.knowledgesync;

import dev.kcp.api.tool.BadInputException;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** What is taken from a file beside its text. */
enum Enrichment {
    FRONTMATTER,
    WIKILINKS,
    FOLDER_TAGS;

    /** Parses the words that a user gave. No words stand for all enrichments. */
    static Set<Enrichment> parse(List<String> given) {
        List<String> words = given.stream()
                .flatMap(text -> Stream.of(
                        text.toLowerCase(Locale.ROOT).replace('-', '_').split("[,\\s]+", -1)))
                .filter(word -> !word.isEmpty())
                .toList();
        Set<Enrichment> chosen = EnumSet.noneOf(Enrichment.class);
        words.stream()
                .filter(word -> !word.equals("none"))
                .forEach(word -> chosen.add(Stream.of(values())
                        .filter(known -> known.word().equals(word))
                        .findFirst()
                        .orElseThrow(() -> new BadInputException("there is no enrichment '" + Printable.line(word)
                                + "'; give frontmatter, wikilinks, folder_tags or none"))));
        return words.isEmpty() ? EnumSet.allOf(Enrichment.class) : chosen;
    }

    /** Names the enrichments in words that {@link #parse} reads back. */
    static List<String> words(Set<Enrichment> chosen) {
        return chosen.isEmpty()
                ? List.of("none")
                : chosen.stream().sorted().map(Enrichment::word).toList();
    }

    private String word() {
        return name().toLowerCase(Locale.ROOT);
    }
}
