package dev.kcp.plugins.webfetch;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PreviewTest {
    private static final int CHARS_A_TOKEN = 3;

    @Test
    void aShortPageIsShownWhole() {
        assertThat(preview("One line.\n")).contains("\nOne line.\n", "the whole page", "kcp show o1");
    }

    @Test
    void aLongPageShowsItsBeginningAndItsSectionsWithinTheBudget() {
        String sections =
                IntStream.range(0, 300).mapToObj(n -> "## Part " + n + "\n").collect(Collectors.joining());
        assertThat(preview("```sh\n## no heading\n" + "ferry run\n".repeat(900) + "```\n" + sections))
                .hasSizeBetween(700 * CHARS_A_TOKEN, (Preview.MAX_TOKENS + 1) * CHARS_A_TOKEN)
                .contains(
                        "ferry run\n```\n",
                        "Sections: Part 0; Part 1",
                        " more\n",
                        "of 1203.",
                        "kcp_read_chunks with label \"o1\"",
                        "source \"guide\"");
    }

    @Test
    void oneLongLineIsCutBetweenCharacters() {
        assertThat(preview("🚢".repeat(9_000)))
                .contains("🚢…")
                .hasSizeLessThan((Preview.MAX_TOKENS + 1) * CHARS_A_TOKEN);
    }

    @Test
    void aPageWithTextLeftOutIsNotCalledWholeAndNamesTheRest() {
        assertThat(preview("One line.\n", "A comment.\n"))
                .contains("11 more characters", "kcp show o2")
                .doesNotContain("the whole page");
    }

    private static String preview(String text) {
        return preview(text, "");
    }

    private static String preview(String text, String rest) {
        String url = "https://docs.example/";
        var trail = new Page.Metadata(List.of(), List.of(), "", "");
        return new Preview(shown -> shown.length() / CHARS_A_TOKEN)
                .of(
                        new FetchResult(
                                "o1",
                                "guide",
                                url,
                                "Guide",
                                "cached",
                                (int) text.lines().count(),
                                rest.isEmpty() ? null : "o2",
                                null,
                                List.of(),
                                List.of()),
                        new Page(url, "Guide", text, rest, "markdown", trail, Instant.EPOCH, Page.Source.CACHED, true));
    }
}
