package dev.kcp.bench;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.kcp.harness.McpClient;
import dev.kcp.harness.Payloads;
import dev.kcp.harness.Sandbox;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;

/**
 * {@code make bench}: times the built launcher in a throwaway home. Each figure is a ratio to a plain program that is
 * timed in turn with it, so that a busy or a slow machine moves both.
 */
public final class Bench {
    private static final int WARM_UP = 300;
    private static final int HOOKS = 500;
    private static final int STARTS = 30;
    private static final Duration IDLE = Duration.ofSeconds(12);
    private static final Duration UNTIL_THE_MODEL_LEAVES = Duration.ofMinutes(6);

    private final Sandbox sandbox;

    private Bench(Sandbox sandbox) {
        this.sandbox = sandbox;
    }

    public static void main(String[] arguments) throws Throwable {
        try (var sandbox = new Sandbox()) {
            new Bench(sandbox).run();
        }
    }

    private void run() throws Throwable {
        System.out.printf("%-46s %9s %9s %9s %7s %7s%n", "", "median", "p99", "baseline", "ratio", "target");
        ProcessHandle daemon = sandbox.daemon();
        try (var mcp = new McpClient(sandbox)) {
            mcp.initialize();
            hooks(
                    mcp,
                    "hook, small payload / cat",
                    1,
                    false,
                    n -> Payloads.success(sandbox.project, "git status --short", "?? file" + n));
            List<String> keys = sandbox.kcp("manifest", "list", "--json").json().findValuesAsText("command");
            hooks(
                    mcp,
                    "hook, a hint from the whole library / cat",
                    1,
                    false,
                    n -> Payloads.before(sandbox.project, keys.get(n % keys.size()) + " x")
                            .put("session_id", "s" + n / 10));
            hooks(
                    mcp,
                    "hook, 30,000 characters / cat",
                    5,
                    true,
                    n -> Payloads.success(sandbox.project, "./build.sh", Logs.build(n)));
            hooks(
                    mcp,
                    "hook, 30,000 characters, manifest / cat",
                    5,
                    true,
                    n -> Payloads.success(sandbox.project, "mvn -B verify", Logs.maven(n)));
            sandbox.kcp("search", "warm").ok();
            starts("MCP initialize / java -version", () -> {
                long start = System.nanoTime();
                try (var fresh = new McpClient(sandbox)) {
                    assertThat(fresh.initialize().has("instructions")).isTrue();
                    return System.nanoTime() - start;
                }
            });
            starts("CLI search / java -version", () -> time(Sandbox.command("search", "deprecated", "basket")));
            Thread.sleep(IDLE);
            memory("daemon, while it embeds those outputs", daemon.pid(), 400);
            sandbox.kcp("config", "set", "embeddings.enabled", "false").ok();
            Thread.sleep(UNTIL_THE_MODEL_LEAVES);
            memory("idle daemon, after all of the above", daemon.pid(), 150);
            memory("kcp mcp, after all of the above", mcp.pid(), 50);
        }
        coldStarts();
    }

    /** From no daemon to the first hook's answer, with the hints and without them in turn. */
    private void coldStarts() throws Exception {
        var with = new Samples();
        var without = new Samples();
        JsonNode payload = Payloads.captured("SessionStart-startup").put("cwd", sandbox.project.toString());
        for (int n = 0; n < 2 * STARTS; n++) {
            sandbox.kcp("daemon", "stop").ok();
            sandbox.write("config.yaml", n % 2 == 0 ? "" : "plugins:\n  disabled: [syntax-hints]\n");
            long start = System.nanoTime();
            sandbox.hook(payload);
            (n % 2 == 0 ? with : without).add(System.nanoTime() - start);
        }
        report("daemon start / the same without syntax-hints", with, without, 1.1);
    }

    private interface Payload {
        JsonNode number(int n) throws IOException;
    }

    private void hooks(McpClient mcp, String name, double target, boolean cut, Payload payload) throws Throwable {
        var samples = new Samples();
        var baseline = new Samples();
        for (int n = -WARM_UP; n < HOOKS; n++) {
            byte[] line = mcp.hookLine(payload.number(n + WARM_UP));
            long start = System.nanoTime();
            String reply = mcp.exchange(line);
            long took = System.nanoTime() - start;
            assertThat(reply.contains("kcp show")).as("cut: %s", reply).isEqualTo(cut);
            long cat = Cat.time();
            if (n >= 0) {
                samples.add(took);
                baseline.add(cat);
            }
        }
        report(name, samples, baseline, target);
    }

    private void starts(String name, Callable<Long> timed) throws Exception {
        var samples = new Samples();
        var baseline = new Samples();
        for (int n = -5; n < STARTS; n++) {
            long took = timed.call();
            long java = time(List.of(System.getProperty("java.home") + "/bin/java", "-version"));
            if (n >= 0) {
                samples.add(took);
                baseline.add(java);
            }
        }
        report(name, samples, baseline, 2.5);
    }

    private long time(List<String> command) throws Exception {
        ProcessBuilder builder =
                sandbox.builder(command).redirectErrorStream(true).redirectOutput(ProcessBuilder.Redirect.DISCARD);
        long start = System.nanoTime();
        assertThat(builder.start().waitFor()).isZero();
        return System.nanoTime() - start;
    }

    private void memory(String name, long pid, int target) throws Exception {
        double megabytes =
                Long.parseLong(sandbox.run(new byte[0], List.of("ps", "-o", "rss=", "-p", Long.toString(pid)))
                                .ok()
                                .strip())
                        / 1024.0;
        System.out.printf(
                "%-46s %6.0f MB %27s %4d MB  %s%n",
                name, megabytes, "", target, megabytes <= target ? "met" : "MISSED");
    }

    private static void report(String name, Samples samples, Samples baseline, double target) {
        double ratio = samples.millis(0.5) / baseline.millis(0.5);
        System.out.printf(
                "%-46s %6.2f ms %6.2f ms %6.2f ms %7.2f %7.1f  %s%n",
                name,
                samples.millis(0.5),
                samples.millis(0.99),
                baseline.millis(0.5),
                ratio,
                target,
                ratio <= target ? "met" : "MISSED");
    }
}
