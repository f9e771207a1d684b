package dev.kcp.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.harness.McpClient;
import dev.kcp.harness.Payloads;
import dev.kcp.harness.Sandbox;
import dev.kcp.runtime.base.token.Sample;
import dev.kcp.runtime.base.token.Tokenizer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** What a large file costs: in tokens as a preview, and in time until it can be searched. */
final class CaptureBench {
    private static final int RUNS = 7;
    private static final int SEARCHES = 15;
    private static final int NEEDLES = 20;
    private static final int HITS = 200;

    private CaptureBench() {}

    static void run(ContextMode rival) throws Exception {
        try (var sandbox = new Sandbox();
                var mcp = new McpClient(sandbox);
                Sandbox other = rival.sandbox();
                McpClient server = rival.server(other)) {
            sandbox.write("config.yaml", "search:\n  throttle_max: 0\n");
            mcp.initialize();
            server.initialize();
            previews(sandbox, mcp);
            var indexing = new Samples();
            var bare = new Samples();
            var rivals = new Samples();
            for (int n = 0; n < RUNS; n++) {
                List<String> sections = new Prose(n).sections(10 << 20);
                Files.writeString(sandbox.project.resolve(n + ".md"), String.join("", sections));
                long start = System.nanoTime();
                String reply = mcp.text("kcp_execute_file", Map.of("path", n + ".md"));
                indexing.add(System.nanoTime() - start);
                assertThat(reply).contains("stored as").doesNotContain("not yet searchable");
                try (var table = new BareIndex(sandbox.root.resolve(n + ".db"))) {
                    for (String section : sections) {
                        table.add(section);
                    }
                    bare.add(table.commit());
                }
            }
            sandbox.kcp("daemon", "stop").ok();
            for (int n = 0; n < RUNS; n++) {
                Path file = Files.copy(sandbox.project.resolve(n + ".md"), other.project.resolve(n + ".md"));
                long start = System.nanoTime();
                assertThat(server.text("ctx_index", Map.of("path", file.toString(), "source", "file " + n)))
                        .contains("Indexed");
                rivals.add(System.nanoTime() - start);
            }
            Row.ratio("Indexing 10 MB of Markdown", indexing.millis(0.5), "bare FTS5", bare.millis(0.5), 2)
                    .beside(Row.time(rivals.millis(0.5)))
                    .print();
            String theirs = search(server, "ctx_search", query -> Map.of("queries", List.of(query)));
            Row.plain(
                            "Search for two words in " + 10 * RUNS + " MB of that",
                            search(mcp, "kcp_search", query -> Map.of("query", query)))
                    .beside(theirs)
                    .print();
            hits(sandbox, mcp);
        }
    }

    /** Each word is in one capture alone. Those of the large one lie far apart. */
    private static void hits(Sandbox sandbox, McpClient mcp) throws Exception {
        sandbox.kcp("config", "set", "embeddings.enabled", "false").ok();
        for (Map.Entry<String, Integer> size :
                Map.of("small", 20_000, "large", 10 << 20).entrySet()) {
            var sections = new ArrayList<>(new Prose(RUNS).sections(size.getValue()));
            for (int n = 0; n < NEEDLES; n++) {
                String needle = size.getKey() + "needle" + n;
                int at = n * sections.size() / NEEDLES;
                sections.set(at, sections.get(at) + needle + "\n\n");
            }
            Files.writeString(sandbox.project.resolve(size.getKey() + ".md"), String.join("", sections));
            assertThat(mcp.text("kcp_execute_file", Map.of("path", size.getKey() + ".md")))
                    .contains("stored as");
        }
        var small = new Samples();
        var large = new Samples();
        for (int n = -HITS; n < HITS; n++) {
            long inSmall = hit(mcp, "smallneedle" + Math.floorMod(n, NEEDLES));
            long inLarge = hit(mcp, "largeneedle" + Math.floorMod(n, NEEDLES));
            if (n >= 0) {
                small.add(inSmall);
                large.add(inLarge);
            }
        }
        Row.ratio("A hit in a capture of 10 MB", large.millis(0.5), "in one of 20 KB", small.millis(0.5), 3)
                .print();
    }

    private static long hit(McpClient mcp, String word) throws IOException {
        long start = System.nanoTime();
        String reply = mcp.text("kcp_search", Map.of("query", word, "limit", 1));
        long took = System.nanoTime() - start;
        assertThat(reply).contains(word);
        return took;
    }

    private static String search(McpClient server, String tool, Function<String, Map<String, ?>> arguments)
            throws IOException {
        List<String> words = Pattern.compile("[a-z]{4,}")
                .matcher(String.join("", new Prose(0).sections(100_000)))
                .results()
                .map(MatchResult::group)
                .toList();
        var samples = new Samples();
        for (int n = 0; n < 2 * SEARCHES; n++) {
            String word = words.get(7 * n);
            long start = System.nanoTime();
            String reply = server.text(tool, arguments.apply(word + " " + words.get(7 * n + 1)));
            if (n >= SEARCHES) {
                samples.add(System.nanoTime() - start);
            }
            assertThat(reply).hasSizeGreaterThan(200);
        }
        return Row.time(samples.millis(0.5));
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
            long size = tokenizer.count(Sample.of(file.getValue()));
            long preview = Math.max(
                    tokenizer.count(Sample.of(mcp.text("kcp_execute_file", Map.of("path", file.getKey())))),
                    tokenizer.count(Sample.of(mcp.text("kcp_execute", Map.of("command", "cat " + file.getKey())))));
            Row.atMost("Preview of %s, %,d tokens".formatted(file.getKey(), size), (double) preview, "tokens", 1_000)
                    .print();
        }
    }
}
