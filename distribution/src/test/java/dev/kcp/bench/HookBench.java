package dev.kcp.bench;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.kcp.harness.McpClient;
import dev.kcp.harness.Payloads;
import dev.kcp.harness.Processes;
import dev.kcp.harness.Sandbox;
import java.io.IOException;
import java.time.Duration;
import java.util.List;

/** Times hooks through {@code kcp mcp}, each in turn with {@code cat}, so that a busy or a slow machine moves both. */
record HookBench(Sandbox sandbox, McpClient mcp) {
    interface Payload {
        JsonNode number(Sandbox box, int n) throws IOException;
    }

    private record Timed(Samples hook, Samples cat) {
        Row at(String measure, double quantile, double most) {
            return Row.ratio(measure, hook.millis(quantile), "cat", cat.millis(quantile), most);
        }
    }

    private static final int SMALL = 3_000;
    private static final int LARGE = 400;
    private static final Duration IDLE = Duration.ofSeconds(12);
    private static final Duration UNTIL_THE_MODEL_LEAVES = Duration.ofMinutes(6);

    static void run(ContextMode rival) throws Throwable {
        try (var sandbox = new Sandbox()) {
            ProcessHandle daemon = sandbox.daemon();
            try (var mcp = new McpClient(sandbox)) {
                mcp.initialize();
                var bench = new HookBench(sandbox, mcp);
                bench.hooks(rival);
                bench.memory(daemon, rival);
            }
        }
    }

    private void hooks(ContextMode rival) throws Throwable {
        Payload small = (box, n) -> Payloads.success(box.project, "git status --short", "?? file" + n);
        List<String> keys = sandbox.kcp("manifest", "list", "--json").json().findValuesAsText("command");
        Payload hint = (box, n) ->
                Payloads.before(box.project, keys.get(n % keys.size()) + " x").put("session_id", "s" + n / 10);
        String rivalAfter = rival.hook("posttooluse", small);
        String rivalBefore = rival.hook("pretooluse", hint);

        Timed after = time(SMALL, false, small);
        after.at("Hook after a command, small payload", 0.5, 0.5)
                .beside(rivalAfter)
                .print();
        after.at("  at p99", 0.99, 1.5).print();
        Timed before = time(SMALL, false, hint);
        before.at("Hook before a command, with a hint", 0.5, 0.5)
                .beside(rivalBefore)
                .print();
        before.at("  at p99", 0.99, 1.5).print();
        time(LARGE, true, (box, n) -> Payloads.success(box.project, "./build.sh", Logs.build(n)))
                .at("Hook, 30,000 characters, no manifest", 0.5, 5)
                .print();
        time(LARGE, true, (box, n) -> Payloads.success(box.project, "mvn -B verify", Logs.maven(n)))
                .at("Hook, 30,000 characters, mvn manifest", 0.5, 5)
                .print();
    }

    private void memory(ProcessHandle daemon, ContextMode rival) throws Exception {
        sandbox.kcp("search", "deprecated", "basket").ok();
        Thread.sleep(IDLE);
        Row.atMost("Daemon, while it embeds those outputs", resident(daemon.pid()), "MB", 400)
                .print();
        sandbox.kcp("config", "set", "embeddings.enabled", "false").ok();
        try (Sandbox box = rival.sandbox();
                McpClient server = rival.server(box)) {
            server.initialize();
            Thread.sleep(UNTIL_THE_MODEL_LEAVES);
            Row.atMost("Idle daemon, after the model has left", resident(daemon.pid()), "MB", 150)
                    .print();
            Row.atMost("MCP server of one session", resident(mcp.pid()), "MB", 50)
                    .beside("%.0f MB".formatted(resident(server.pid())))
                    .print();
        }
    }

    /** As many calls warm up as are timed. */
    private Timed time(int calls, boolean cut, Payload payload) throws Throwable {
        var timed = new Timed(new Samples(), new Samples());
        for (int n = -calls; n < calls; n++) {
            byte[] line = mcp.hookLine(payload.number(sandbox, n + calls));
            long start = System.nanoTime();
            String reply = mcp.exchange(line);
            long took = System.nanoTime() - start;
            assertThat(reply.contains("kcp show")).as("cut: %s", reply).isEqualTo(cut);
            long cat = Cat.time();
            if (n >= 0) {
                timed.hook().add(took);
                timed.cat().add(cat);
            }
        }
        return timed;
    }

    private static double resident(long pid) throws IOException {
        return Processes.status(pid, "VmRSS") / 1_024.0;
    }
}
