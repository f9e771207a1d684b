package dev.kcp.plugins.transcriptindex;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.api.install.Installer;
import dev.kcp.api.install.Preview;
import dev.kcp.api.json.JsonValue;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class SearchPreviewTest {
    /** A kcp whose scan runs out of time, and whose index has only reached the word "invoice". */
    private record Scanning(List<String> titles) implements Preview {
        @Override
        public boolean hasTranscripts() {
            return true;
        }

        @Override
        public void step(String title, Duration limit) {}

        @Override
        public Optional<JsonValue> run(String... words) {
            return switch (words[0]) {
                case "list" ->
                    Optional.of(new JsonValue(
                            titles.stream().map(title -> Map.of("title", title)).toList()));
                case "search" ->
                    Optional.of(
                            new JsonValue(words[words.length - 1].contains("invoice") ? List.of("hit") : List.of()));
                default -> Optional.empty();
            };
        }
    }

    @Test
    void theSearchHasHitsAndOnlyWordsOfProse() throws IOException {
        Installer.Report report = SearchPreview.preview(new Scanning(List.of(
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
        assertThat(SearchPreview.preview(new Scanning(List.of("Not indexed yet")))
                        .nextSteps()
                        .getFirst()
                        .command())
                .isEqualTo("kcp search WORDS");
    }
}
