package dev.kcp.bench;

import java.util.List;
import java.util.Random;

/** Made-up logs of 30,000 characters, each different, so that every one has to be stored and indexed. */
final class Logs {
    /** One more than the client shows whole, so that a success is cut. */
    private static final int CHARS = 30_001;

    private static final List<String> NAMES =
            List.of("basket", "order", "invoice", "stock", "search", "account", "payment");

    private Logs() {}

    static String build(int seed) {
        return log(
                seed,
                List.of(
                        "[%2$d/900] compiling src/%1$s/unit%3$d.c",
                        "linking build/%1$s/part%3$d.o took %2$d ms",
                        "cache hit for %1$s: key=%3$08x",
                        "[%2$d/900] compiling src/%1$s/unit%3$d.c",
                        "src/%1$s/unit%3$d.c:%2$d: warning: this call is deprecated"));
    }

    static String maven(int seed) {
        return log(
                seed,
                List.of(
                        "[INFO] Downloading from central: https://repo.example/%1$s/%2$d/%1$s-%3$d.pom",
                        "[INFO] Downloaded from central: https://repo.example/%1$s/%2$d/%1$s-%3$d.pom (%2$d kB at 1.2 MB/s)",
                        "[INFO] ",
                        "[INFO] --- compiler:3.13.0:compile (default-compile) @ %1$s ---",
                        "[INFO] Running shop.%1$s.Case%3$dTest",
                        "[INFO] Tests run: %2$d, Failures: 0, Errors: 0, Skipped: 0, Time elapsed: 0.%2$d s",
                        "[WARNING] /src/%1$s/Unit%3$d.java:[%2$d,9] this call is deprecated"));
    }

    private static String log(int seed, List<String> templates) {
        var random = new Random(seed);
        var log = new StringBuilder();
        while (log.length() < CHARS) {
            log.append(templates
                            .get(random.nextInt(templates.size()))
                            .formatted(
                                    NAMES.get(random.nextInt(NAMES.size())),
                                    random.nextInt(900),
                                    random.nextInt(10_000)))
                    .append('\n');
        }
        return log.substring(0, CHARS);
    }
}
