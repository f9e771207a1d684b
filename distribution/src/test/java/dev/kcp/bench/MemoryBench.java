package dev.kcp.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.kcp.harness.History;
import dev.kcp.harness.McpClient;
import dev.kcp.harness.Payloads;
import dev.kcp.harness.Processes;
import dev.kcp.harness.Sandbox;
import dev.kcp.harness.Stored;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import java.util.zip.InflaterInputStream;

/** Scans and searches a made-up history of so many sessions, in a throwaway home. */
record MemoryBench(Sandbox sandbox, Path history, JsonNode about) {
    private static final int SEARCHES = 400;
    private static final int RESCANS = 15;

    static void run(int sessions) throws Exception {
        Path history = History.of(sessions);
        JsonNode about = Payloads.JSON.readTree(history.resolve("history.json").toFile());
        try (var sandbox = new Sandbox()) {
            new MemoryBench(sandbox, history, about).scanAndSearch();
        }
        try (var sandbox = new Sandbox()) {
            new MemoryBench(sandbox, history, about).hooksDuringTheScan();
        }
    }

    private void scanAndSearch() throws Exception {
        sandbox.write("config.yaml", "search:\n  throttle_max: 0\n");
        ProcessHandle daemon = sandbox.daemon();
        sandbox.environment.put("CLAUDE_CONFIG_DIR", history.toString());
        long start = System.nanoTime();
        assertThat(sandbox.builder(Sandbox.command("scan"))
                        .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                        .start()
                        .waitFor())
                .isZero();
        double scan = (System.nanoTime() - start) / 1e6;
        double peak = peakMegabytes(daemon);
        double stored = (double) Stored.databaseBytes(sandbox);
        long bytes = about.get("bytes").asLong();
        Row.ratio(
                        "First scan of %,d sessions, %,d MB"
                                .formatted(about.get("sessions").asInt(), bytes >> 20),
                        scan,
                        "bare FTS5",
                        bareInsert(),
                        2.5)
                .print();
        Row.atMost("  daemon's peak", peak, "MB", 300).print();
        Row.atMost("  databases, as a share of the transcripts", stored / bytes, "", 0.5)
                .print();
        rescans();
        needles();
        searches();
    }

    private double bareInsert() throws SQLException, IOException {
        try (Connection archive = DriverManager.getConnection(
                        "jdbc:sqlite:" + sandbox.kcpHome().resolve("data/archive.db"));
                var bare = new BareIndex(sandbox.root.resolve("bare.db"));
                Statement reading = archive.createStatement();
                ResultSet rows = reading.executeQuery("SELECT text FROM documents")) {
            while (rows.next()) {
                try (var text = new InflaterInputStream(rows.getBinaryStream(1))) {
                    bare.add(new String(text.readAllBytes(), UTF_8));
                }
            }
            return bare.commit() / 1e6;
        }
    }

    private void rescans() throws Exception {
        var rescans = new Samples();
        var walks = new Samples();
        for (int n = 0; n < RESCANS; n++) {
            JsonNode scanned = sandbox.kcp("scan", "--json").json();
            assertThat(scanned.get("files").asInt()).isZero();
            rescans.add((long) (scanned.get("seconds").asDouble() * 1e9));
            long start = System.nanoTime();
            try (Stream<Path> files = Files.find(history.toRealPath(), 10, (_, attributes) -> attributes.size() > 0)) {
                assertThat(files.count()).isPositive();
            }
            walks.add(System.nanoTime() - start);
        }
        Row.ratio("  rescan", rescans.millis(0.5), "a walk", walks.millis(0.5), 3)
                .print();
    }

    private void needles() throws Exception {
        JsonNode needles = about.get("needles");
        List<String> answers = sandbox.pipe(
                        needles.valueStream()
                                .map(needle -> needle.get("word").asText())
                                .collect(joining("\n")),
                        "search",
                        "--batch",
                        "--json")
                .ok()
                .lines()
                .toList();
        int missed = 0;
        for (int n = 0; n < needles.size(); n++) {
            JsonNode hit = Payloads.JSON.readTree(answers.get(n)).path(0);
            missed += hit.path("session_id").equals(needles.get(n).get("session"))
                            && hit.path("snippet")
                                    .asText()
                                    .contains(needles.get(n).get("word").asText())
                    ? 0
                    : 1;
        }
        Row.atMost("  needles missed, of " + needles.size(), missed, "", 0).print();
    }

    /** A query is made of words of a prompt, so that they are as common as the words of the history are. */
    private void searches() throws Exception {
        List<List<String>> prompts = sandbox.kcp("list", "-n", "1000", "--json")
                .json()
                .valueStream()
                .map(session -> List.of(session.get("first_message").asText().split("\\W+", -1)))
                .filter(words -> words.size() > 12)
                .toList();
        List<String> known =
                about.get("word_by_rank").valueStream().map(JsonNode::asText).toList();
        IntFunction<String> needle = n -> about.get("needles")
                .get(n % about.get("needles").size())
                .get("word")
                .asText();
        try (var mcp = new McpClient(sandbox)) {
            mcp.initialize();
            Samples rare = time(mcp, n -> n % 4 == 0 ? known.getLast() : needle.apply(n));
            Row.atMost("  search for a rare word", rare.millis(0.5), "ms", 5).print();
            Samples mix = time(mcp, n -> {
                List<String> words = prompts.get(n % prompts.size());
                return switch (n % 5) {
                    case 0 -> needle.apply(n);
                    case 1 -> known.get(n % known.size());
                    case 2 -> String.join(" ", words.subList(1, 3));
                    case 3 -> String.join(" ", words.subList(2, 6));
                    default -> "how did we " + String.join(" ", words.subList(3, 11)) + "?";
                };
            });
            Row.atMost("  search over a mix, p95", mix.millis(0.95), "ms", 25).print();
        }
    }

    private static Samples time(McpClient mcp, IntFunction<String> query) throws IOException {
        var samples = new Samples();
        for (int n = 0; n < 2 * SEARCHES; n++) {
            long start = System.nanoTime();
            String hits = mcp.text("kcp_search", Map.of("query", query.apply(n)));
            if (n >= SEARCHES) {
                samples.add(System.nanoTime() - start);
            }
            assertThat(hits).as(query.apply(n)).contains("  sessions  ");
        }
        return samples;
    }

    private void hooksDuringTheScan() throws Exception {
        try (var mcp = new McpClient(sandbox)) {
            mcp.initialize();
            hooks(mcp, n -> n < 300);
            Samples idle = hooks(mcp, n -> n < 300);
            sandbox.environment.put("CLAUDE_CONFIG_DIR", history.toString());
            Process scan = sandbox.builder(Sandbox.command("scan"))
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .start();
            Samples busy = hooks(mcp, _ -> scan.isAlive());
            Row.ratio("  hook during the scan", busy.millis(0.5), "idle", idle.millis(0.5), 2)
                    .print();
        }
    }

    private Samples hooks(McpClient mcp, IntPredicate goOn) throws Exception {
        var samples = new Samples();
        for (int n = 0; goOn.test(n); n++) {
            byte[] line = mcp.hookLine(Payloads.success(sandbox.project, "git status --short", "?? file" + n));
            long start = System.nanoTime();
            mcp.exchange(line);
            samples.add(System.nanoTime() - start);
            Thread.sleep(20);
        }
        return samples;
    }

    static double peakMegabytes(ProcessHandle process) throws IOException {
        return Processes.status(process.pid(), "VmHWM") / 1_024.0;
    }
}
