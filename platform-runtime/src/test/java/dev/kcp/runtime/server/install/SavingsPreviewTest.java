package dev.kcp.runtime.server.install;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.api.install.Preview;
import dev.kcp.api.json.JsonValue;
import dev.kcp.testkit.FakePreview;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class SavingsPreviewTest {
    /** Runs out of time after its last reply. */
    private static Preview replying(Iterator<JsonValue> left) {
        return new FakePreview(_ -> left.hasNext() ? Optional.of(left.next()) : Optional.empty());
    }

    @Test
    void theSharesAreOfTheSumsAndTheTextSaysWhatWasCovered() throws IOException {
        assertThat(preview(5, bill(1_000, 500, 400), bill(9_000, 500, 100)))
                .contains(
                        "In the newest 2 of your 5 past sessions, kcp would have saved 10.0% of the tokens sent and 5.0% of the cost.",
                        "1,000 of 10,000 tokens");
    }

    @Test
    void aLossIsCalledOne() throws IOException {
        assertThat(preview(1, bill(1_000, 10, -20)))
                .contains(
                        "In your 1 past session, kcp would have saved 1.0% of the tokens sent, but added 2.0% to the cost.");
    }

    @Test
    void noFigureIsGivenWhereNoneIsKnown() throws IOException {
        assertThat(preview(0)).contains("no past sessions");
        assertThat(preview(3)).contains("not known yet");
        assertThat(preview(1, bill(0, 0, 0))).contains("no request has a size");
    }

    private static String preview(int transcripts, JsonValue... replies) throws IOException {
        var kcp = replying(List.of(replies).iterator());
        return String.join(
                "\n",
                SavingsPreview.of(Collections.nCopies(transcripts, Path.of("s")), kcp)
                        .lines());
    }

    private static JsonValue bill(long whole, long savedTokens, long savedCost) {
        return JsonValue.EMPTY_OBJECT.with(
                "bill",
                Map.of(
                        "without_kcp", Map.of("tokens", whole, "cost", whole),
                        "saved", Map.of("net", Map.of("tokens", savedTokens, "cost", savedCost))));
    }
}
