package dev.kcp.runtime.server.tool;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kcp.api.tool.BadInputException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonSelectionTest {
    private static final String ISSUES =
            "[{\"n\":1,\"title\":\"Crash\",\"state\":\"OPEN\",\"cost\":1.10},{\"n\":2,\"title\":\"Typo\",\"state\":\"CLOSED\"}]";

    @Test
    void givesFieldsOfEachItemOnALineOfItsOwn() {
        assertThat(JsonSelection.of(ISSUES, "[].[n, title]")).isEqualTo("[\n[1,\"Crash\"],\n[2,\"Typo\"]\n]\n");
        assertThat(JsonSelection.of(ISSUES, "[?state=='OPEN'] | [0].title")).isEqualTo("Crash\n");
        assertThat(JsonSelection.of(ISSUES, ".[0].cost")).isEqualTo("1.10\n");
        assertThat(JsonSelection.of(ISSUES, "[1]").lines()).hasSize(5);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"n\":1}\r\n{\"n\":2}\r\n",
                "\uFEFF[{\"n\":1},{\"n\":2}]",
                "[WARN] old version\n[\n  {\"n\":1},\n  {\"n\":2}\n]\nDone in 2 s\n"
            })
    void readsJsonLinesAndJsonBetweenOtherLines(String text) {
        assertThat(JsonSelection.of(text, "[].n")).isEqualTo("[\n1,\n2\n]\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"no JSON", "[\n  {\"n\":1},\n  {\"n\":2}\n", "{\"n\":1}\n{\"n\":\n{\"n\":3}\n"})
    void takesNoPartOfBrokenJsonForTheWhole(String text) {
        assertThatThrownBy(() -> JsonSelection.of(text, "@")).hasMessageContaining("select needs JSON");
    }

    @Test
    void refusesWhatIsNoExpressionFindsNothingOrGrowsWithoutBound() {
        assertThatThrownBy(() -> JsonSelection.of(ISSUES, "n, title")).hasMessageContaining("select takes JMESPath");
        assertThatThrownBy(() -> JsonSelection.of(ISSUES, "title")).hasMessageContaining("found nothing");
        assertThatThrownBy(() -> JsonSelection.of(ISSUES, "[@,@]|".repeat(60) + "@"))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("select less");
    }
}
