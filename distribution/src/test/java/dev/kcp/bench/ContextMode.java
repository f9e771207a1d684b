package dev.kcp.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.harness.McpClient;
import dev.kcp.harness.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * context-mode, as {@code distribution/tools/install-context-mode} leaves it in a folder. It looks for updates at its start, so each of
 * its processes gets a throwaway home and a network namespace that has only loopback.
 */
record ContextMode(Path folder) {
    private static final int RUNS = 30;

    /** A home in which to run it. */
    Sandbox sandbox() throws IOException {
        var box = new Sandbox();
        box.prefix.addAll(List.of("unshare", "--map-root-user", "--net"));
        box.environment.put("PATH", folder.resolve("node/bin") + ":" + System.getenv("PATH"));
        box.environment.put(
                "TMPDIR", Files.createDirectory(box.root.resolve("tmp")).toString());
        box.environment.put("CLAUDE_PROJECT_DIR", box.project.toString());
        box.environment.put("CLAUDE_PLUGIN_ROOT", script("").getLast());
        // It would refuse all but the first few searches of a minute.
        box.environment.put("CONTEXT_MODE_SEARCH_BLOCK_AFTER", "100000");
        box.environment.put("CONTEXT_MODE_SEARCH_MAX_RESULTS_AFTER", "100000");
        return box;
    }

    /** Its MCP server, without the script that mends its installation at each start. */
    McpClient server(Sandbox box) throws IOException {
        return new McpClient(box, script("server.bundle.mjs"));
    }

    /** The median time of one of its hooks, each call of which is a process. */
    String hook(String name, HookBench.Payload payload) throws Exception {
        try (Sandbox box = sandbox()) {
            var samples = new Samples();
            for (int n = -5; n < RUNS; n++) {
                byte[] input = payload.number(box, n + 5).toString().getBytes(UTF_8);
                long start = System.nanoTime();
                box.run(input, script("hooks/" + name + ".mjs")).ok();
                if (n >= 0) {
                    samples.add(System.nanoTime() - start);
                }
            }
            assertThat(box.settings().resolveSibling("context-mode/hook-errors.log"))
                    .doesNotExist();
            return Row.time(samples.millis(0.5));
        }
    }

    private List<String> script(String name) {
        return List.of(
                folder.resolve("node/bin/node").toString(),
                folder.resolve("node_modules/context-mode").resolve(name).toString());
    }
}
