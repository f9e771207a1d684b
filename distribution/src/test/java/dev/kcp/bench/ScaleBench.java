package dev.kcp.bench;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.kcp.harness.History;
import dev.kcp.harness.Payloads;
import dev.kcp.harness.Sandbox;
import java.nio.file.Path;
import java.util.List;

/** Runs the commands that read all of a history, on a made-up one of so many sessions and on one ten times as large. */
final class ScaleBench {
    private static final int FACTOR = 10;

    /** What counts as linear and as flat, on a machine whose times vary. */
    private static final double MAX_TIME_RATIO = 1.25 * FACTOR;

    private static final double MAX_MEMORY_RATIO = 1.5;

    private record Cost(String command, double millis, double peakMegabytes) {}

    private ScaleBench() {}

    static void run(int sessions) throws Exception {
        List<Cost> usual = costs(sessions);
        List<Cost> larger = costs(FACTOR * sessions);
        String baseline = "%,d sessions".formatted(sessions);
        for (int n = 0; n < usual.size(); n++) {
            Row.ratio(
                            "kcp %s, %,d sessions".formatted(larger.get(n).command(), FACTOR * sessions),
                            larger.get(n).millis(),
                            baseline,
                            usual.get(n).millis(),
                            MAX_TIME_RATIO)
                    .print();
            Row.memoryRatio(
                            "  daemon's peak",
                            larger.get(n).peakMegabytes(),
                            baseline,
                            usual.get(n).peakMegabytes(),
                            MAX_MEMORY_RATIO)
                    .print();
        }
    }

    private static List<Cost> costs(int sessions) throws Exception {
        Path history = History.of(sessions);
        JsonNode about = Payloads.JSON.readTree(history.resolve("history.json").toFile());
        try (var sandbox = new Sandbox()) {
            // The model would work beside the command for an hour, and count towards the memory.
            sandbox.write("config.yaml", "embeddings:\n  enabled: false\n");
            sandbox.environment.put("CLAUDE_CONFIG_DIR", history.toString());
            var _ = cost(sandbox, "scan");
            return List.of(
                    cost(sandbox, "backup"),
                    cost(sandbox, "replay"),
                    cost(
                            sandbox,
                            "forget",
                            "--text",
                            about.at("/needles/0/word").asText()));
        }
    }

    /** Each command gets a new daemon, so that the peak is its own. */
    private static Cost cost(Sandbox sandbox, String... words) throws Exception {
        sandbox.kcp("daemon", "stop").ok();
        ProcessHandle daemon = sandbox.daemon();
        long start = System.nanoTime();
        assertThat(sandbox.builder(Sandbox.command(words))
                        .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                        .start()
                        .waitFor())
                .isZero();
        return new Cost(words[0], (System.nanoTime() - start) / 1e6, MemoryBench.peakMegabytes(daemon));
    }
}
