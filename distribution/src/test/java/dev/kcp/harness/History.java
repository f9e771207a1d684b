package dev.kcp.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Made-up session histories. They are kept under {@code target}, since they are slow to make. */
public final class History {
    private History() {}

    /** A folder that stands in for Claude Code's. Its {@code history.json} says what it holds. */
    public static Path of(int sessions) throws IOException, InterruptedException {
        Path history = Sandbox.APP.resolveSibling("history-" + sessions);
        if (!Files.exists(history.resolve("history.json"))) {
            assertThat(new ProcessBuilder(
                                    Sandbox.APP
                                            .resolve("../../src/test/tools/make-history")
                                            .toString(),
                                    "--sessions",
                                    Integer.toString(sessions),
                                    "--out",
                                    history.toString())
                            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                            .redirectError(ProcessBuilder.Redirect.INHERIT)
                            .start()
                            .waitFor())
                    .isZero();
        }
        return history;
    }
}
