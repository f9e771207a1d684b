package dev.kcp.bench;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.kcp.harness.McpClient;
import dev.kcp.harness.Payloads;
import dev.kcp.harness.PluginJar;
import dev.kcp.harness.Sandbox;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Embeds so many passages in a throwaway home, and searches them. */
record MeaningBench(Sandbox sandbox, List<String> passages, List<String> queries) {
    private static final int QUERIES = 600;
    private static final int IN_A_FILE = 10;

    /** Times the embedder alone, from inside the daemon, and asks the index for the nearest vectors. */
    private static final String PROBE = """
            record Given(@Arg("On all cores") boolean all) {}
            record Found(long nanos, float[] vector, List<String> nearest) {}
            public List<Tool<?>> tools() {
                return List.of(Tool.of("Probes.", Given.class, (given, caller) -> {
                    Embedder embedder = context.services(Embedder.class).getFirst();
                    List<String> texts = new String(caller.input().readAllBytes()).lines().toList();
                    long begun = System.nanoTime();
                    List<Found> found = (given.all() ? texts.parallelStream() : texts.stream()).map(text -> {
                        try {
                            long start = System.nanoTime();
                            float[] vector = embedder.embed(text);
                            return new Found(System.nanoTime() - start, vector, List.of());
                        } catch (Exception e) { throw new IllegalStateException(e); }
                    }).toList();
                    return new Reply("", given.all() ? (Object) (texts.size() * 1e9 / (System.nanoTime() - begun)) : found.stream().map(one -> new Found(one.nanos(), one.vector(),
                        context.index().vectors().get().nearest(embedder.model(), one.vector(), one::vector, Query.of("").limit(50).passagesEach(50)).stream().limit(10)
                            .map(near -> near.match().id() + " " + near.match().passage().start()).toList())).toList());
                }).cli("probe"));
            }""";

    private record Held(String place, FloatBuffer vector) {}

    static void run(int count) throws Exception {
        List<String> all = JdkProse.paragraphs();

        assertThat(all).hasSizeGreaterThan(count + QUERIES);
        // A query is the start of a paragraph that is not stored.
        List<String> queries = all.subList(count, count + QUERIES).stream()
                .map(text -> Stream.of(text.split(" ", -1))
                        .limit(3 + text.length() % 9)
                        .collect(Collectors.joining(" ")))
                .toList();
        try (var sandbox = new Sandbox()) {
            var bench = new MeaningBench(sandbox, all.subList(0, count), queries);
            bench.backfill();
            bench.search();
        }
    }

    private void backfill() throws Exception {
        sandbox.write("config.yaml", "search:\n  throttle_max: 0\n");
        PluginJar.of(PROBE).dropInto(sandbox, "probe.jar");
        for (int from = 0; from < passages.size(); from += IN_A_FILE) {
            Files.write(
                    sandbox.project.resolve(from + ".md"),
                    passages.stream()
                            .skip(from)
                            .limit(IN_A_FILE)
                            .map(text -> "## Note\n\n" + text)
                            .toList());
        }
        // With anything to embed, the background job would take a core from the bare model.
        double before = bareRate();
        sandbox.kcp("config", "set", "embeddings.enabled", "false").ok();
        sandbox.kcp("knowledge", "add", ".", "--label", "notes").ok();
        sandbox.kcp("daemon", "stop").ok();
        ProcessHandle daemon = sandbox.daemon();
        sandbox.kcp("config", "set", "embeddings.enabled", "true").ok();
        Process backfill =
                sandbox.builder(Sandbox.command("embed-backfill", "--json")).start();
        JsonNode done = Payloads.JSON.readTree(backfill.getInputStream());
        double rate = done.get("texts").asDouble() / done.get("seconds").asDouble();
        double bare = (before + bareRate()) / 2;
        Row.ratio(
                        "Backfill of %,d passages, for each"
                                .formatted(done.get("passages").asLong()),
                        1_000 / rate,
                        "the bare model",
                        1_000 / bare,
                        1 / 0.9)
                .print();
        Row.atMost("  daemon's peak", MemoryBench.peakMegabytes(daemon), "MB", 400)
                .print();
    }

    private double bareRate() throws Exception {
        String texts =
                passages.stream().limit(4_000).map(text -> "## Note " + text).collect(Collectors.joining("\n"));
        return sandbox.pipe(texts, "probe", "--all", "--json").json().asDouble();
    }

    private void search() throws Exception {
        JsonNode probed =
                sandbox.pipe(String.join("\n", queries), "probe", "--json").json();
        var embedding = new Samples();
        probed.forEach(one -> embedding.add(one.get("nanos").asLong()));
        Samples hybrid = time();
        sandbox.kcp("config", "set", "search.vector_weight", "0").ok();
        Row.ratio("Query by words and meaning", hybrid.millis(0.5), "embedding it", embedding.millis(0.5), 3)
                .print();
        Row.plain("  by words alone", Row.time(time().millis(0.5))).print();
        List<Held> stored = stored();
        Row.atLeast(
                        "  top-10 recall against exact search",
                        probed.valueStream()
                                .limit(200)
                                .mapToDouble(one -> recall(one, stored))
                                .average()
                                .orElseThrow(),
                        "",
                        0.97)
                .print();
    }

    private Samples time() throws IOException {
        var samples = new Samples();
        try (var mcp = new McpClient(sandbox)) {
            for (int n = 0; n < 2 * QUERIES; n++) {
                long start = System.nanoTime();
                JsonNode reply = mcp.call("kcp_search", Map.of("query", queries.get(n % QUERIES)));
                if (n >= QUERIES) {
                    samples.add(System.nanoTime() - start);
                }
                assertThat(reply.get("isError").asBoolean()).isFalse();
            }
        }
        return samples;
    }

    private static double recall(JsonNode probed, List<Held> stored) {
        float[] query = Payloads.JSON.convertValue(probed.get("vector"), float[].class);
        Set<String> found =
                probed.get("nearest").valueStream().map(JsonNode::asText).collect(Collectors.toSet());
        return stored.stream()
                        .map(one -> {
                            double product = 0;
                            for (int n = 0; n < query.length; n++) {
                                product += query[n] * one.vector.get(n);
                            }
                            return Map.entry(-product, one.place);
                        })
                        .sorted(Map.Entry.comparingByKey())
                        .limit(10)
                        .filter(exact -> found.contains(exact.getValue()))
                        .count()
                / 10.0;
    }

    private List<Held> stored() throws SQLException {
        var stored = new ArrayList<Held>();
        try (Connection index = DriverManager.getConnection(
                        "jdbc:sqlite:" + sandbox.kcpHome().resolve("data/index.db"));
                Statement statement = index.createStatement();
                ResultSet rows = statement.executeQuery("""
                        SELECT id, substr(passages, (passage - e.key) * 16 + 1, 4), v.vector FROM entries e
                        CROSS JOIN meanings m ON passage >= e.key AND passage < e.key + length(passages) / 16 CROSS JOIN vectors v ON v.key = m.vector""")) {
            while (rows.next()) {
                ByteBuffer packed = ByteBuffer.wrap(rows.getBytes(3));
                float scale = packed.getFloat();
                var vector = new float[packed.remaining()];
                for (int n = 0; n < vector.length; n++) {
                    vector[n] = scale * packed.get();
                }
                stored.add(new Held(
                        rows.getString(1) + " "
                                + ByteBuffer.wrap(rows.getBytes(2)).getInt(),
                        FloatBuffer.wrap(vector)));
            }
        }
        return stored;
    }
}
