package dev.kcp.runtime.server.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.runtime.base.Invocation;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ProgressBarTest {
    private final ByteArrayOutputStream err = new ByteArrayOutputStream();

    private List<Integer> percentagesOf(Map<String, String> environment, int... doneOfTen) {
        var console = new Console(
                new Invocation(Path.of("/"), environment),
                InputStream.nullInputStream(),
                OutputStream.nullOutputStream(),
                err);
        try (var bar = console.progressBar()) {
            IntStream.of(doneOfTen).forEach(done -> bar.report(done, 10));
        }
        return Pattern.compile("(\\d+)%")
                .matcher(err.toString(UTF_8))
                .results()
                .map(found -> Integer.valueOf(found.group(1)))
                .toList();
    }

    @Test
    void workThatStartsAgainFillsWhatIsLeftOfTheBar() {
        assertThat(percentagesOf(Map.of("KCP_TERMINAL", "1", "TERM", "dumb"), 2, 6, 0, 5, 10, 1, 10))
                .containsExactly(20, 60, 80, 99);
        assertThat(err.toString(UTF_8)).doesNotContain("\033");
    }

    @Test
    void aPipeGetsNoBar() {
        assertThat(percentagesOf(Map.of(), 2, 6)).isEmpty();
    }
}
