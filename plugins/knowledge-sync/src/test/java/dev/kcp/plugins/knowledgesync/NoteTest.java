package dev.kcp.plugins.knowledgesync;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.util.List;
import org.junit.jupiter.api.Test;

class NoteTest {
    @Test
    void linksKeepTheirHeadingAndLineAndLoseTheirLabel() {
        Note note = Note.parse("""
                ---
                up: "[[Index]]"
                ---
                See [[Token refresh#Expiry|the expiry]] and ![[flow.png]], [[#own heading]].

                | a | [[Cell\\|label]] |
                [plain](../My%20Note.md#Top), [web](https://example.com/a.md), \\[[escaped]]
                """);

        assertThat(note.links())
                .containsExactly(
                        new Link("Index", "", false, false, 2),
                        new Link("Token refresh", "Expiry", false, false, 4),
                        new Link("flow.png", "", true, false, 4),
                        new Link("Cell", "", false, false, 6),
                        new Link("../My Note.md", "Top", false, true, 7));
    }

    @Test
    void linksAndTagsInCodeAreNone() {
        Note note = Note.parse("""
                `[[span]] #span` <b style="color: #fff">#inHtmlText</b>

                > ```sh
                > [[ -f x ]] #comment
                > ```

                    [[indented]] #indented

                - item #real
                    - [[Nested]]
                """);

        assertThat(note.links()).extracting(Link::target, Link::line).containsExactly(tuple("Nested", 10));
        assertThat(note.tags()).containsExactly("real");
    }

    @Test
    void aTagIsNoHeadingNumberOrPartOfAnAddress() {
        Note note = Note.parse("""
                ---
                Tags: "#one, two"
                ---
                # Heading
                #work/auth, issue #42,\u00A0#y2026 **#bold** #größe https://example.com/#part C# [a](#anchor) [[N #head]]
                """);

        assertThat(note.tags()).containsExactly("one", "two", "work/auth", "y2026", "bold", "größe");
    }

    @Test
    void valuesStayAsTheyAreWritten() {
        Note note = Note.parse(
                "\n---\nAgent: 007\nland: no\nempty:\nwhen: {{date}}\nplace: {city: Oslo}\naliases: [A, B]\n---");

        assertThat(note.properties())
                .extracting(FrontMatter.Property::name, FrontMatter.Property::value)
                .containsExactly(
                        tuple("agent", "007"),
                        tuple("land", "no"),
                        tuple("place.city", "Oslo"),
                        tuple("aliases", "A"),
                        tuple("aliases", "B"));
        assertThat(note.aliases()).containsExactly("A", "B");
    }

    @Test
    void brokenYamlCostsOnlyThePropertiesAndNamesItsLine() {
        Note note = Note.parse("---\na: 1\nb: c: d\n---\n[[Kept]] #kept");

        assertThat(note.problem()).contains("not valid YAML at line 3");
        assertThat(note.tags()).containsExactly("kept");
        assertThat(note.links()).extracting(Link::line).containsExactly(5);
    }

    @Test
    void deepNestingAndYamlThatHoldsItselfAreSurvived() {
        assertThat(Note.parse("---\na: &a [x, *a, *a]\n---\n").properties()).isNotEmpty();
        for (String unit : List.of("> ", "[", "*a ", "- ", "![[", "<a ", "`a``")) {
            assertThat(Note.parse(unit.repeat(20_000) + "\n\n#end").tags())
                    .as(unit)
                    .containsExactly("end");
        }
        assertThat(Note.parse("*".repeat(20_000) + "a" + "*".repeat(20_000) + "\n\n#end")
                        .tags())
                .containsExactly("end");
    }
}
