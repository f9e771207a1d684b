package dev.kcp.plugins.transcriptindex;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.api.install.Installer;
import dev.kcp.api.install.Preview;
import dev.kcp.api.json.JsonValue;
import dev.kcp.testkit.FakePreview;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class SearchPreviewTest {
    /** A kcp whose scan runs out of time, and whose index has only reached the word "invoice". */
    private static Preview scanning(List<String> titles) {
        return new FakePreview(words -> switch (words.getFirst()) {
            case "list" ->
                Optional.of(new JsonValue(
                        titles.stream().map(title -> Map.of("title", title)).toList()));
            case "search" ->
                Optional.of(new JsonValue(words.getLast().contains("invoice") ? List.of("hit") : List.of()));
            default -> Optional.empty();
        });
    }

    @Test
    void theSearchHasHitsAndOnlyWordsOfProse() throws IOException {
        Installer.Report report = SearchPreview.preview(scanning(List.of(
                "Not indexed yet",
                "ok",
                "Why's $(touch anything) `whoami` --verbose [masked] Zoë's invoice, überfällig?")));
        assertThat(report.nextSteps())
                .map(Installer.NextStep::command)
                .containsExactly("kcp search 'invoice überfällig'", "kcp scan");
        assertThat(report.lines()).singleElement().asString().contains("in the background");
    }

    @Test
    void withoutHitsNoWordsArePromised() throws IOException {
        assertThat(SearchPreview.preview(scanning(List.of("Not indexed yet")))
                        .nextSteps()
                        .getFirst()
                        .command())
                .isEqualTo("kcp search WORDS");
    }
}
