package dev.kcp.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.kcp.harness.History;
import dev.kcp.harness.McpClient;
import dev.kcp.harness.Payloads;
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

    /** Takes the numbers of sessions. The histories are kept under {@code target}, since they are slow to make. */
    public static void main(String[] sizes) throws Exception {
        for (String sessions : sizes) {
            Path history = History.of(Integer.parseInt(sessions));
            JsonNode about =
                    Payloads.JSON.readTree(history.resolve("history.json").toFile());
            System.out.printf(
                    "%n%,d sessions, %,d MB%n",
                    about.get("sessions").asInt(), about.get("bytes").asLong() >> 20);
            try (var sandbox = new Sandbox()) {
                new MemoryBench(sandbox, history, about).run();
            }
            try (var sandbox = new Sandbox()) {
                new MemoryBench(sandbox, history, about).hooksDuringTheScan();
            }
        }
    }

    private void run() throws Exception {
        sandbox.write("config.yaml", "search:\n  throttle_max: 0\n");
        ProcessHandle daemon = sandbox.daemon();
        sandbox.environment.put("CLAUDE_CONFIG_DIR", history.toString());
        long start = System.nanoTime();
        assertThat(sandbox.builder(Sandbox.command("scan"))
                        .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                        .start()
                        .waitFor())
                .isZero();
        double scan = (System.nanoTime() - start) / 1e9;
        report("daemon's peak memory, MB", peakMegabytes(daemon), 300, "");
        double stored = (double) Stored.databaseBytes(sandbox);
        report(
                "databases / transcripts",
                stored / about.get("bytes").asLong(),
                0.5,
                "%.0f MB".formatted(stored / (1 << 20)));
        double bare = bareInsert();
        report("first scan / bare FTS5 insert", scan / bare, 2.5, "%.1f s against %.1f s".formatted(scan, bare));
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
            return bare.commit() / 1e9;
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
        report(
                "rescan / walk that stats each file",
                rescans.millis(0.5) / walks.millis(0.5),
                3,
                "%.0f ms against %.0f ms".formatted(rescans.millis(0.5), walks.millis(0.5)));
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
        report("needles missed", missed, 0, "of " + needles.size());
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
            report("search for a rare word, ms", rare.millis(0.5), 5, "p95 %.1f ms".formatted(rare.millis(0.95)));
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
            report("search over a mix, p95, ms", mix.millis(0.95), 25, "median %.1f ms".formatted(mix.millis(0.5)));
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
            report(
                    "hook during the scan / idle",
                    busy.millis(0.5) / idle.millis(0.5),
                    2,
                    "%.2f ms against %.2f ms".formatted(busy.millis(0.5), idle.millis(0.5)));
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

    /** Only Linux tells it. */
    static double peakMegabytes(ProcessHandle process) throws IOException {
        Path status = Path.of("/proc/" + process.pid() + "/status");
        return Files.exists(status)
                ? Long.parseLong(Files.readString(status).replaceFirst("(?s).*VmHWM:\\s*(\\d+).*", "$1")) / 1024.0
                : Double.NaN;
    }

    private static void report(String name, double figure, double target, String detail) {
        System.out.printf(
                "%-38s %8.2f  target %5.1f  %-6s  %s%n",
                name, figure, target, figure <= target ? "met" : "MISSED", detail);
    }
}
