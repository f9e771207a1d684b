package dev.kcp.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kcp.harness.Payloads;
import dev.kcp.harness.Sandbox;
import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.IOException;
import java.util.Random;

/** Times a check beside a small hook, and the fold of a context that is nothing but results, through one {@code kcp hook}. */
record FoldBench(Sandbox sandbox, BufferedWriter payloads, BufferedReader replies) {
    private static final int CHECKS = 3_000;
    private static final int FOLDS = 7;
    private static final int TOKENS = 500_000;
    private static final int RESULTS = 300;
    private static final int RESULT_CHARS = 3 * TOKENS / RESULTS;

    static void run() throws Exception {
        try (var sandbox = new Sandbox()) {
            sandbox.daemon();
            Process hook = sandbox.builder(Sandbox.command("hook")).start();
            try (BufferedWriter payloads = hook.outputWriter(UTF_8);
                    BufferedReader replies = hook.inputReader(UTF_8)) {
                var bench = new FoldBench(sandbox, payloads, replies);
                bench.time(Payloads.success(sandbox.project, "true", ""), "{}");
                Row.atMost("Fold of 500,000 tokens, a daemon's first", bench.fold(0) / 1e6, "ms", 1_000)
                        .print();
                var folds = new Samples();
                for (int n = 1; n <= FOLDS; n++) {
                    folds.add(bench.fold(n));
                }
                Row.atMost("  later ones", folds.millis(0.5), "ms", 1_000).print();
                bench.checks();
            }
        }
    }

    /** The hooks fill the context's history, so each check has all of it to go through. As many warm up as are timed. */
    private void checks() throws IOException {
        var hooks = new Samples();
        var checks = new Samples();
        for (int n = -CHECKS; n < CHECKS; n++) {
            long hook = time(
                    Payloads.success(sandbox.project, "git status --short " + n, "?? file" + n)
                            .put("session_id", "checked"),
                    "{}");
            long check = time(state("FoldCheck", "checked").put("context_tokens", TOKENS + n), "{}");
            if (n >= 0) {
                hooks.add(hook);
                checks.add(check);
            }
        }
        Row.ratio("FoldCheck", checks.millis(0.5), "small hook", hooks.millis(0.5), 1)
                .print();
    }

    private long fold(int seed) throws IOException {
        ObjectNode fold = state("Fold", "folded" + seed).put("trigger", "manual");
        ArrayNode messages = fold.putArray("messages");
        for (int n = 0; n < RESULTS; n++) {
            boolean isRead = n % 3 > 0;
            messages.addObject()
                    .put("role", "assistant")
                    .putArray("toolUses")
                    .addObject()
                    .put("tool_use_id", "call" + n)
                    .put("tool", isRead ? "Read" : "Bash")
                    .putObject("input")
                    .put(isRead ? "file_path" : "command", sandbox.project + "/unit" + n);
            int unique = seed * RESULTS + n;
            messages.addObject()
                    .put("role", "user")
                    .putArray("toolResults")
                    .addObject()
                    .put("tool_use_id", "call" + n)
                    .put("text", (isRead ? source(unique) : Logs.build(unique)).substring(0, RESULT_CHARS));
        }
        return time(fold, "kcp: folded");
    }

    private static String source(int seed) {
        var random = new Random(seed);
        var text = new StringBuilder();
        for (int line = 1; text.length() < RESULT_CHARS; line++) {
            String code = line % 12 == 1
                    ? "    public Price priceOf%d(Basket basket) {"
                    : "        total = total.plus(rateFor%d(basket), tax);";
            text.append(line)
                    .append('\t')
                    .append(code.formatted(random.nextInt(5_000)))
                    .append('\n');
        }
        return text.toString();
    }

    private ObjectNode state(String event, String session) {
        return Payloads.JSON
                .createObjectNode()
                .put("hook_event_name", event)
                .put("session_id", session)
                .put("cwd", sandbox.project.toString())
                .put("context_tokens", TOKENS)
                .put("context_window", 1_000_000)
                .put("cache_warm", true)
                .put("cache_ttl", "1h")
                .put("between_turns", false);
    }

    private long time(ObjectNode payload, String expected) throws IOException {
        String line = payload + "\n";
        long start = System.nanoTime();
        payloads.write(line);
        payloads.flush();
        String reply = replies.readLine();
        long took = System.nanoTime() - start;
        assertThat(reply).contains(expected);
        return took;
    }
}
