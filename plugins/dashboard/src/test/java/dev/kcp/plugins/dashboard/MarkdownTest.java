package dev.kcp.plugins.dashboard;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.plugins.dashboard.Markdown.Element;
import dev.kcp.plugins.dashboard.Markdown.Kind;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MarkdownTest {
    @Test
    void eachTextKnowsItsLine() {
        assertThat(values("# Plan\n\n3. **One**\n   two\n\n```sh\nmake\n```\n\n| A |\n|---|\n| `b` |", Kind.TEXT))
                .containsExactly("0 Plan", "2 One", "3 two", "6 make", "9 A", "11 b");
    }

    @Test
    void htmlStaysTextAndOnlyAnAddressOnTheWebIsALink() {
        String source =
                "<script>a</script>\n\n<b>[x](javascript:alert(1)) [y](src/A.java) ![z](https://example.test/z.png)";

        assertThat(values(source, Kind.LINK)).containsExactly("2 https://example.test/z.png");
        assertThat(values(source, Kind.TEXT))
                .contains("0 <script>a</script>", "2 <b>", "2  (javascript:alert(1))", "2  (src/A.java)", "2 z");
    }

    @ParameterizedTest
    @ValueSource(strings = {"> ", "- ", "*a **b ", "[![", "1. > "})
    void deepNestingIsFlattened(String opening) {
        List<Element> tree =
                Markdown.parse(opening.repeat(5_000) + "x" + " b** a*".repeat(5_000) + "](u)".repeat(5_000));

        assertThat(depthOf(tree)).isBetween(1, 100);
    }

    private static int depthOf(List<Element> elements) {
        return elements.stream()
                .mapToInt(element -> 1 + depthOf(element.children()))
                .max()
                .orElse(0);
    }

    private static List<String> values(String source, Kind kind) {
        return all(Markdown.parse(source))
                .filter(element -> element.kind() == kind)
                .map(element -> element.line() + " " + element.value())
                .toList();
    }

    private static Stream<Element> all(List<Element> elements) {
        return elements.stream().flatMap(element -> Stream.concat(Stream.of(element), all(element.children())));
    }
}
