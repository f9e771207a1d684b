package dev.kcp.testkit;

import dev.kcp.api.install.Preview;
import dev.kcp.api.json.JsonValue;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * The end of an install for a user who has transcripts.
 *
 * @param replies what a command prints, given its words; empty if its time runs out
 * @since 1.1
 */
public record FakePreview(Function<List<String>, Optional<JsonValue>> replies) implements Preview {
    @Override
    public boolean hasTranscripts() {
        return true;
    }

    @Override
    public void step(String title, Duration limit) {}

    @Override
    public Optional<JsonValue> run(String... words) {
        return replies.apply(List.of(words));
    }
}
