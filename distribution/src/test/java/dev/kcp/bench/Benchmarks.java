package dev.kcp.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;

/** {@code make bench}: runs the suites that are named, each in throwaway homes, and prints one table. */
public final class Benchmarks {
    private Benchmarks() {}

    /** A suite is its name, or that and its size, as in {@code memory=1000}. */
    public static void main(String[] suites) throws Throwable {
        var rival = new ContextMode(Path.of(System.getenv("CONTEXT_MODE")));
        Row.HEAD.print();
        for (String suite : suites) {
            String[] parts = suite.split("=", -1);
            int size = parts.length > 1 ? Integer.parseInt(parts[1]) : 0;
            switch (parts[0]) {
                case "hooks" -> HookBench.run(rival);
                case "client" -> ClientBench.run(size);
                case "fold" -> FoldBench.run();
                case "start" -> StartBench.run(rival);
                case "filter" -> filter();
                case "capture" -> CaptureBench.run(rival);
                case "sync" -> SyncBench.run();
                case "memory" -> MemoryBench.run(size);
                case "scale" -> ScaleBench.run(size);
                case "dashboard" -> DashboardBench.run();
                case "meaning" -> MeaningBench.run(size);
                case "team" -> TeamBench.run(size);
                default ->
                    throw new IllegalArgumentException("there is no suite " + suite + "; the Makefile names them");
            }
        }
    }

    /** The stages are timed in a JVM of their own, whose small heap shows that their memory is bounded. */
    private static void filter() throws IOException, InterruptedException {
        String classes = "plugins/output-filter/target/classes";
        Process stages = new ProcessBuilder(
                        StartBench.JAVA,
                        "-XX:+UseSerialGC",
                        "-Xmx192m",
                        "-Xmn20m",
                        "--class-path",
                        String.join(
                                ":",
                                classes,
                                classes + "/lib/*",
                                "plugins/output-filter/target/test-classes",
                                "plugins/testkit/target/classes",
                                "platform-api/target/classes"),
                        "dev.kcp.plugins.outputfilter.FilterBench")
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        stages.inputReader(UTF_8)
                .lines()
                .map(line -> line.split("\t", -1))
                .forEach(fields -> Row.atLeast("Filter, " + fields[0], Double.parseDouble(fields[1]), "MB/s", 30)
                        .print());
        assertThat(stages.waitFor()).isZero();
    }
}
