package dev.kcp.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.harness.McpClient;
import dev.kcp.harness.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.stream.Stream;

/** Syncs 20,000 unchanged notes, against a walk that stats each, in a throwaway home. */
final class SyncBench {
    private static final int FILES = 20_000;
    private static final int FILES_IN_FOLDER = 40;
    private static final int WARM_UPS = 5;
    private static final int RUNS = 21;

    private SyncBench() {}

    static void run() throws Exception {
        try (var sandbox = new Sandbox();
                var client = new McpClient(sandbox)) {
            write(sandbox.project);
            sandbox.kcp("config", "set", "embeddings.enabled", "false").ok();
            client.initialize();
            long start = System.nanoTime();
            assertThat(sandbox.kcp("knowledge", "add", ".").ok()).contains("20,000 new");
            Row.plain("First sync of %,d notes".formatted(FILES), Row.time((System.nanoTime() - start) / 1e6))
                    .print();
            var syncs = new Samples();
            var walks = new Samples();
            for (int run = -WARM_UPS; run < RUNS; run++) {
                start = System.nanoTime();
                assertThat(client.text("kcp_knowledge_sync", Map.of()))
                        .contains("20,000 files indexed (0 new, 0 changed, 0 removed)");
                long between = System.nanoTime();
                try (Stream<Path> files =
                        Files.find(sandbox.project, Integer.MAX_VALUE, (_, about) -> about.isRegularFile())) {
                    assertThat(files.count()).isEqualTo(FILES + 1);
                }
                if (run >= 0) {
                    syncs.add(between - start);
                    walks.add(System.nanoTime() - between);
                }
            }
            Row.ratio("Sync of those, unchanged", syncs.millis(0.5), "a walk", walks.millis(0.5), 3)
                    .print();
        }
    }

    private static void write(Path root) throws IOException {
        Files.writeString(root.resolve(".gitignore"), "build/\n*.log\n*.tmp\n");
        FileTime yesterday = FileTime.from(Instant.now().minus(Duration.ofDays(1)));
        for (int n = 0; n < FILES; n++) {
            int folder = n / FILES_IN_FOLDER;
            Path file = root.resolve("area-%d/topic-%d/note-%d.md".formatted(folder / 20, folder, n));
            Files.createDirectories(file.getParent());
            Files.writeString(
                    file,
                    "---\ntags: [topic-%d]\n---\n# Note %d\n\nIt follows [[note-%d]].\n".formatted(folder, n, n / 2));
            Files.setLastModifiedTime(file, yesterday);
        }
    }
}
