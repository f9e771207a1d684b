package dev.kcp.runtime.server.tool;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.api.search.Facet;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.runtime.plugin.tool.TimeParser;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;

/** What narrows a query: facets and times. */
class FilterPropertiesTest {
    private static final Instant NOW = Instant.parse("2026-03-01T12:00:00Z");

    @Property(seed = "1")
    void aFilterIsReadAsItWasWritten(@ForAll("facets") List<Facet> facets) {
        String filter = facets.stream()
                .map(facet -> quoted(facet.name(), ".*[ :].*") + ":" + quoted(facet.value(), ".* .*"))
                .collect(joining("  "));

        assertThat(Facet.parse(filter))
                .hasSameElementsAs(facets.stream()
                        .map(facet -> Facet.of(facet.name(), facet.value()))
                        .toList());
    }

    @Property(seed = "1")
    void aMomentIsReadInAnyZone(
            @ForAll @LongRange(max = 4_000_000_000L) long second, @ForAll @IntRange(min = -12, max = 14) int hours) {
        Instant moment = Instant.ofEpochSecond(second);
        String written = moment.atOffset(ZoneOffset.ofHours(hours)).toString();

        assertThat(TimeParser.start("since", written, NOW)).isEqualTo(moment);
        assertThat(TimeParser.end("until", " " + written.replace('T', ' '), NOW))
                .isEqualTo(moment);
    }

    @Property(seed = "1", tries = 5_000)
    void anyTextIsATimeThatTheIndexCanHoldOrIsRefusedInOneLine(@ForAll("debris") String text) {
        try {
            assertThat(TimeParser.start("since", text, NOW).toEpochMilli())
                    .isLessThanOrEqualTo(TimeParser.end("until", text, NOW).toEpochMilli());
        } catch (BadInputException refusal) {
            assertThat(refusal.getMessage()).hasLineCount(1).startsWith("'since'");
        }
    }

    @Property(seed = "1", tries = 5_000)
    void anyTextIsAFilterOrIsRefused(@ForAll("debris") String text) {
        try {
            assertThat(Facet.parse(text)).allMatch(facet -> !facet.name().isBlank() && facet.isMetBy(facet));
        } catch (BadInputException refusal) {
            assertThat(refusal.getMessage()).contains("key:value");
        }
    }

    @Provide
    Arbitrary<List<Facet>> facets() {
        Arbitrary<String> text =
                Arbitraries.strings().withChars("aB1 :/#.é*\\'").ofMaxLength(6).filter(word -> !word.isBlank());
        return Combinators.combine(Arbitraries.oneOf(text, Arbitraries.of("tag", "Folder", "source")), text)
                .as(Facet::new)
                .list()
                .ofMaxSize(4);
    }

    @Provide
    Arbitrary<String> debris() {
        return Arbitraries.of(
                        "7",
                        "999999",
                        "d",
                        "m",
                        "y",
                        "min",
                        " ago",
                        " ",
                        "\n",
                        "2026-03-01",
                        "+999999999-12-31",
                        "-999999999-01-01",
                        "T",
                        "23:59",
                        ":",
                        "Z",
                        "+18:00",
                        "today",
                        "tag",
                        "\"",
                        "[[",
                        "]]",
                        "|",
                        "#",
                        "\0")
                .list()
                .ofMaxSize(5)
                .map(pieces -> String.join("", pieces));
    }

    private static String quoted(String text, String when) {
        return text.matches(when) ? '"' + text + '"' : text;
    }
}
