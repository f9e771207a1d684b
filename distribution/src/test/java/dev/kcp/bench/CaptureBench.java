package dev.kcp.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.harness.McpClient;
import dev.kcp.harness.Payloads;
import dev.kcp.harness.Sandbox;
import dev.kcp.runtime.token.Sample;
import dev.kcp.runtime.token.Tokenizer;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** What a large file costs: in tokens as a preview, and in time until it can be searched. */
final class CaptureBench {
    private static final int RUNS = 7;

    private CaptureBench() {}

    public static void main(String[] none) throws Exception {
        try (var sandbox = new Sandbox();
                var mcp = new McpClient(sandbox)) {
            mcp.initialize();
            previews(sandbox, mcp);
            var indexing = new Samples();
            var bare = new Samples();
            for (int n = 0; n < RUNS; n++) {
                List<String> sections = new Prose(n).sections(10 << 20);
                Files.writeString(sandbox.project.resolve(n + ".md"), String.join("", sections));
                long start = System.nanoTime();
                String reply = mcp.text("kcp_execute_file", Map.of("path", n + ".md"));
                long took = System.nanoTime() - start;
                indexing.add(took);
                assertThat(reply).contains("stored as").doesNotContain("not yet searchable");
                try (var table = new BareIndex(sandbox.root.resolve(n + ".db"))) {
                    for (String section : sections) {
                        table.add(section);
                    }
                    bare.add(table.commit());
                }
                System.out.printf("  run %d: %d ms%n", n + 1, took / 1_000_000);
            }
            System.out.printf(
                    "indexing 10 MB / bare FTS5 insert: %.2f (target 2), %.0f ms against %.0f ms%n",
                    indexing.millis(0.5) / bare.millis(0.5), indexing.millis(0.5), bare.millis(0.5));
        }
    }

    private static void previews(Sandbox sandbox, McpClient mcp) throws IOException {
        var tokenizer = new Tokenizer();
        var random = new Random(1);
        Map<String, String> files = Map.of(
                "guide.md", String.join("", new Prose(0).sections(130_000)),
                "build.log", Payloads.build(7_000),
                "numbers.json", random.ints(11_000).boxed().toList().toString(),
                "hanzi.txt",
                        random.ints(29_000, 0x4E00, 0x9000)
                                .mapToObj(Character::toString)
                                .collect(Collectors.joining()));
        for (Map.Entry<String, String> file : new TreeMap<>(files).entrySet()) {
            Files.writeString(sandbox.project.resolve(file.getKey()), file.getValue());
            System.out.printf(
                    "%-13s %,d tokens; preview %,d, through cat %,d (target 1,000)%n",
                    file.getKey(),
                    tokenizer.count(Sample.of(file.getValue())),
                    tokenizer.count(Sample.of(mcp.text("kcp_execute_file", Map.of("path", file.getKey())))),
                    tokenizer.count(Sample.of(mcp.text("kcp_execute", Map.of("command", "cat " + file.getKey())))));
        }
    }
}
