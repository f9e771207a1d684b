package dev.kcp.plugins.outputfilter;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.kcp.api.hook.ToolCall;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;

/** {@code make bench}: the speed of all stages in process. Prints a name, a tab and MB/s for each kind of output. */
public final class FilterBench {
    private static final int MB = 1_000_000;

    private FilterBench() {}

    public static void main(String[] arguments) {
        String log = log(new Random(1), MB);
        for (int size : List.of(30_000, 300_000, MB, 10 * MB, 100 * MB)) {
            time("failing log", "./ci.sh", 1, () -> size < MB ? log.substring(0, size) : log.repeat(size / MB));
        }
        time("failing log, mvn manifest", "mvn verify", 1, () -> log.substring(0, 300_000));
        time("one line", "./dump", 0, () -> "a word or two, ".repeat(10 * MB / 15));
        time("progress bar", "./fetch", 0, () -> "\r\033[32m 42%\033[0m [=====>    ]".repeat(10 * MB / 28));
        time("empty lines", "./blank", 1, () -> "\n".repeat(10 * MB));
        time(
                "JSON",
                "curl x",
                0,
                () -> "[" + "{\"id\": 12345, \"name\": \"a basket\", \"tags\": [\"new\"]},".repeat(10 * MB / 51)
                        + "{}]");
        time("binary", "./dump", 0, () -> {
            var bytes = new byte[10 * MB];
            new Random(2).nextBytes(bytes);
            return new String(bytes, UTF_8);
        });
    }

    private static void time(String name, String command, int exitCode, Supplier<String> input) {
        String output = input.get();
        Rig rig = new Rig().alone();
        var times = new long[Math.max(5, 60 * MB / output.length())];
        int shown = 0;
        for (int n = 0; n < times.length; n++) {
            var call = new ToolCall("t" + n, "Bash", Map.of("command", command));
            long start = System.nanoTime();
            shown = rig.shape(call, output, exitCode).length();
            times[n] = System.nanoTime() - start;
        }
        Arrays.sort(times);
        double speed = output.length() * 1e3 / times[times.length / 2];
        if (shown == 0) {
            throw new IllegalStateException("nothing is left of the " + name);
        }
        System.out.printf(Locale.ROOT, "%s, %,d KB\t%.1f%n", name, Math.round(output.length() / 1e4) * 10, speed);
    }

    private static String log(Random random, int size) {
        List<String> templates = List.of(
                "[INFO] Downloading from central: https://repo.example/org/%2$s/%1$d/%2$s.jar",
                "\033[32m   Compiling\033[0m %2$s v0.%1$d.0",
                "tests/test_%2$s.py::test_case_%1$d PASSED [ 42%%]",
                "2026-01-01T10:00:00Z INFO  request %1$d for /api/%2$s took 12 ms",
                "gcc -O2 -Wall -Iinclude -c src/%2$s.c -o build/%2$s_%1$d.o",
                "src/%2$s.c:%1$d:5: warning: unused variable 'n' [-Wunused-variable]\n    int n;\n        ^",
                "\tat org.junit.runners.ParentRunner.%2$s(ParentRunner.java:%1$d)",
                "");
        var log = new StringBuilder();
        while (log.length() < size) {
            String template = templates.get(random.nextInt(templates.size()));
            for (int n = random.nextInt(30); n >= 0; n--) {
                String word =
                        random.ints(7, 'a', 'z').mapToObj(Character::toString).collect(joining());
                log.append(template.formatted(random.nextInt(10_000), word)).append('\n');
            }
            log.append(
                    random.nextInt(20) == 0
                            ? "error: cannot find symbol " + random.nextInt(100) + "\n  in Basket.java\n"
                            : "");
        }
        return log.substring(0, size);
    }
}
