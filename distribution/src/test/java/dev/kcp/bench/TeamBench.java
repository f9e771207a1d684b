package dev.kcp.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.harness.McpClient;
import dev.kcp.harness.Postgres;
import dev.kcp.harness.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One member pushes so many passages to the server of {@code distribution/tools/with-postgres}, and another searches them. */
record TeamBench(Postgres server, List<String> paragraphs, List<String> queries) {
    private static final int QUERIES = 400;
    private static final int WARM_UP = 100;
    private static final int IN_A_FILE = 20;

    /** Embedding them all would take hours. Each is one of 2,000 random centres, plus one of 997 smaller random steps. */
    private static final String VECTORS = """
            CREATE TEMP TABLE seeds AS
            SELECT n, (SELECT array_agg(random_normal() * CASE WHEN n < 2000 THEN 1 ELSE 0.7 END ORDER BY d) FROM generate_series(1, 384) d)::vector AS v
            FROM generate_series(0, 2996) n;
            DROP INDEX vectors_by_sketch;
            INSERT INTO vectors
            SELECT digest, home, (SELECT max(model) FROM homes), binary_quantize(centre.v + step.v) || repeat('0', 128)::bit(128), l2_normalize(centre.v + step.v)
            FROM passages JOIN seeds centre ON centre.n = key % 2000 JOIN seeds step ON step.n = 2000 + key % 997
            ON CONFLICT DO NOTHING;
            TRUNCATE unembedded;
            CREATE INDEX vectors_by_sketch ON vectors USING hnsw (sketch bit_hamming_ops);
            VACUUM ANALYZE;""";

    static void run(int passages) throws Exception {
        List<String> all = JdkProse.paragraphs();
        int asked = QUERIES + WARM_UP;
        // A query is the first 1 to 11 words of a paragraph that is not stored.
        List<String> queries = all.stream()
                .limit(asked)
                .map(text -> Stream.of(text.split(" ", -1))
                        .limit(1 + text.length() % 11)
                        .collect(Collectors.joining(" ")))
                .toList();
        try (var ann = new Sandbox();
                var bob = new Sandbox()) {
            var bench = new TeamBench(new Postgres(ann), all.subList(asked, all.size()), queries);
            bench.push(ann, passages);
            bench.search(bob);
        }
    }

    private void push(Sandbox ann, int passages) throws Exception {
        server.join(ann, "ann", Postgres.PORT);
        ann.kcp("config", "set", "embeddings.enabled", "false").ok();
        var random = new Random(1);
        for (int file = 0; file < passages / IN_A_FILE; file++) {
            Files.write(
                    Files.createDirectories(ann.project.resolve("part" + file % 10))
                            .resolve(file + ".md"),
                    Stream.generate(() -> random.ints(3, 0, paragraphs.size())
                                    .mapToObj(paragraphs::get)
                                    .collect(Collectors.joining(" ")))
                            .limit(IN_A_FILE)
                            .map(text -> "## " + text.substring(0, text.indexOf(' ')) + "\n\n" + text)
                            .toList());
        }
        finish(ann, "knowledge", "add", ".", "--label", "notes");
        ann.kcp("config", "set", "team.sources", "notes").ok();
        long start = System.nanoTime();
        finish(ann, "team", "push");
        Row.plain(
                        "Pushing %s passages to the team".formatted(server.admin("SELECT count(*) FROM passages")),
                        Row.time((System.nanoTime() - start) / 1e6))
                .print();
        ann.kcp("daemon", "stop").ok();
    }

    private void search(Sandbox bob) throws Exception {
        server.join(bob, "bob", Postgres.PORT);
        bob.kcp("team", "push").ok();
        server.admin(VECTORS);
        bob.kcp("config", "set", "search.throttle_max", "0").ok();
        bob.kcp("config", "set", "search.team_wait_ms", "5000").ok();
        time(bob, "Team search by words and meaning", Map.of());
        time(bob, "  in a tenth of the passages", Map.of("project", "part3"));
        bob.kcp("config", "set", "search.vector_weight", "0").ok();
        time(bob, "  by words alone", Map.of());
    }

    private void time(Sandbox bob, String what, Map<String, String> filters) throws IOException {
        var samples = new Samples();
        int answered = 0;
        try (var mcp = new McpClient(bob)) {
            for (int n = 0; n < queries.size(); n++) {
                var arguments = new HashMap<>(filters);
                arguments.put("query", queries.get(n));
                long start = System.nanoTime();
                String reply = mcp.text("kcp_search", arguments);
                if (n >= WARM_UP) {
                    samples.add(System.nanoTime() - start);
                    assertThat(reply).doesNotContain("hits are left out");
                    answered += reply.contains("by " + server.role("ann")) ? 1 : 0;
                }
            }
        }
        assertThat(answered).isGreaterThan(QUERIES / 2);
        Row.atMost(what + ", p95", samples.millis(0.95), "ms", 100).print();
    }

    /** These may take longer than a test waits. */
    private static void finish(Sandbox home, String... words) throws Exception {
        assertThat(home.builder(Sandbox.command(words))
                        .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                        .redirectError(ProcessBuilder.Redirect.INHERIT)
                        .start()
                        .waitFor())
                .isZero();
    }
}
