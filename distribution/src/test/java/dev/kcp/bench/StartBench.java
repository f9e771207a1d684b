package dev.kcp.bench;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.kcp.harness.McpClient;
import dev.kcp.harness.Payloads;
import dev.kcp.harness.Sandbox;
import java.util.List;
import java.util.concurrent.Callable;

/** Times what starts a process, each run in turn with {@code java -version}. */
record StartBench(Sandbox sandbox) {
    static final String JAVA = System.getProperty("java.home") + "/bin/java";

    private record Timed(double millis, double java) {
        Row row(String measure, double most) {
            return Row.ratio(measure, millis, "java -version", java, most);
        }
    }

    private static final int WARM_UP = 5;
    private static final int RUNS = 30;
    private static final int LOGS = 200;

    static void run(ContextMode rival) throws Exception {
        try (var sandbox = new Sandbox()) {
            var bench = new StartBench(sandbox);
            bench.warm();
            bench.cold(rival);
        }
    }

    private void warm() throws Exception {
        try (var mcp = new McpClient(sandbox)) {
            for (int n = 0; n < LOGS; n++) {
                mcp.hook(Payloads.success(sandbox.project, "./build.sh", Logs.build(n)));
            }
        }
        sandbox.kcp("embed-backfill").ok();
        time(() -> initialize(() -> new McpClient(sandbox)))
                .row("MCP initialize, daemon up", 2.5)
                .print();
        time(() -> once(Sandbox.command("search", "deprecated", "basket")))
                .row("kcp search, daemon up", 2.5)
                .print();
    }

    private void cold(ContextMode rival) throws Exception {
        JsonNode payload = Payloads.captured("SessionStart-startup").put("cwd", sandbox.project.toString());
        var with = new Samples();
        var without = new Samples();
        var java = new Samples();
        for (int n = 0; n < 2 * RUNS; n++) {
            sandbox.kcp("daemon", "stop").ok();
            java.add(once(List.of(JAVA, "-version")));
            sandbox.write(
                    "config.yaml",
                    n % 2 == 0 ? "plugins:\n  disabled: [syntax-hints]\n" : "plugins:\n  disabled: []\n");
            long start = System.nanoTime();
            sandbox.hook(payload);
            (n % 2 == 0 ? without : with).add(System.nanoTime() - start);
        }
        new Timed(with.millis(0.5), java.millis(0.5))
                .row("First hook's reply, no daemon", 10)
                .print();
        Row.ratio("  the same", with.millis(0.5), "without syntax-hints", without.millis(0.5), 1.1)
                .print();
        Timed own = time(() -> {
            sandbox.kcp("daemon", "stop").ok();
            return initialize(() -> new McpClient(sandbox));
        });
        sandbox.kcp("daemon", "stop").ok();
        try (Sandbox box = rival.sandbox()) {
            Row.plain("MCP initialize, no daemon", Row.time(own.millis()))
                    .beside(Row.time(
                            time(() -> initialize(() -> rival.server(box))).millis()))
                    .print();
        }
    }

    private static long initialize(Callable<McpClient> server) throws Exception {
        long start = System.nanoTime();
        try (McpClient client = server.call()) {
            assertThat(client.initialize().at("/serverInfo/version").asText()).matches("\\d.*");
            return System.nanoTime() - start;
        }
    }

    private Timed time(Callable<Long> timed) throws Exception {
        var samples = new Samples();
        var java = new Samples();
        for (int n = -WARM_UP; n < RUNS; n++) {
            long took = timed.call();
            long baseline = once(List.of(JAVA, "-version"));
            if (n >= 0) {
                samples.add(took);
                java.add(baseline);
            }
        }
        return new Timed(samples.millis(0.5), java.millis(0.5));
    }

    private long once(List<String> command) throws Exception {
        ProcessBuilder builder =
                sandbox.builder(command).redirectErrorStream(true).redirectOutput(ProcessBuilder.Redirect.DISCARD);
        long start = System.nanoTime();
        assertThat(builder.start().waitFor()).isZero();
        return System.nanoTime() - start;
    }
}
