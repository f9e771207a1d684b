package dev.kcp.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kcp.harness.Databases;
import dev.kcp.harness.History;
import dev.kcp.harness.McpClient;
import dev.kcp.harness.Payloads;
import dev.kcp.harness.Processes;
import dev.kcp.harness.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Many clients, and very many calls. Needs python3 and Linux. */
@Tag("e2e")
class LoadIT {
    private static final int CLIENTS = 16;
    private static final int COMMANDS_EACH = 313;
    private static final int SESSIONS = 300;
    private static final int CALLS = 200_000;

    private record Use(long residentKb, long threads, long files) {
        static Use of(long pid) throws IOException {
            return new Use(Processes.status(pid, "VmRSS"), Processes.status(pid, "Threads"), Processes.openFiles(pid));
        }
    }

    @RegisterExtension
    final Sandbox box = new Sandbox();

    @Test
    void sixteenClientsDuringAScanAndABackfillMissNoCallLoseNoEventAndShareOneDaemon() throws Exception {
        box.environment.put("CLAUDE_CONFIG_DIR", History.of(SESSIONS).toString());
        Set<Long> daemons = ConcurrentHashMap.newKeySet();
        Process scan = start("scan");
        Process backfill = start("embed-backfill");
        try (ExecutorService clients = Executors.newFixedThreadPool(CLIENTS)) {
            for (Future<Boolean> client : clients.invokeAll(IntStream.range(0, CLIENTS)
                    .<Callable<Boolean>>mapToObj(n -> () -> work(n, daemons))
                    .toList())) {
                assertThat(client.get()).isTrue();
            }
            assertThat(!backfill.isAlive() ? backfill.exitValue() : 0).isZero();
        } finally {
            backfill.destroy();
        }

        assertThat(scan.waitFor()).isZero();
        assertThat(daemons).containsExactly(box.daemon().pid());
        await().atMost(Duration.ofMinutes(2))
                .untilAsserted(() -> assertThat(Databases.count(
                                box, "archive", "documents WHERE collection = 'events' AND fields LIKE '%succeeded%'"))
                        .isEqualTo(CLIENTS * COMMANDS_EACH));
        assertThat(Files.readAllLines(box.kcpHome().resolve("events.jsonl"))).hasSize(2 * CLIENTS * COMMANDS_EACH);
        assertThat(box.kcp("list", "-n", "1000", "--json").json()).hasSize(SESSIONS);
        assertThat(box.kcpHome().resolve("logs/faults.log"))
                .satisfiesAnyOf(
                        file -> assertThat(file).doesNotExist(),
                        file -> assertThat(file).hasContent(""));
    }

    @Test
    void afterFiftySessionsAndTheIdleTimeNoProcessRemains() throws Exception {
        for (int n = 0; n < 50; n++) {
            try (var mcp = new McpClient(box)) {
                mcp.initialize();
                box.hook(Payloads.captured("SessionStart-startup").put("session_id", "s" + n));
                mcp.hook(Payloads.success(box.project, "./build.sh " + n, Payloads.build(900)));
            }
        }
        assertThat(Processes.of(box)).hasSize(1);

        box.kcp("config", "set", "daemon.idle_seconds", "2").ok();

        await().atMost(Duration.ofSeconds(60)).until(() -> Processes.of(box).isEmpty());
    }

    @Test
    void overVeryManyCallsMemoryThreadsFilesAndLogsStayBounded() throws Exception {
        // The model's memory comes and goes with its work, and would hide a leak.
        box.write("config.yaml", "embeddings:\n  enabled: false\n");
        long daemon = box.daemon().pid();
        try (var mcp = new McpClient(box)) {
            mcp.initialize();
            calls(mcp, 0, CALLS / 4);
            Use early = settled(daemon);
            Use earlyClient = Use.of(mcp.pid());
            calls(mcp, CALLS / 4, CALLS);
            Use late = settled(daemon);
            System.out.println(
                    "daemon: " + early + ", then " + late + "; client: " + earlyClient + ", then " + Use.of(mcp.pid()));

            assertBounded(early, late, 40_000);
            assertBounded(earlyClient, Use.of(mcp.pid()), 10_000);
        }
        try (Stream<Path> logs = Files.list(box.kcpHome().resolve("logs"));
                Stream<Path> data = Files.list(box.kcpHome().resolve("data"))) {
            assertThat(Stream.concat(logs, data).filter(file -> !file.toString().endsWith(".db")))
                    .allMatch(
                            file -> file.toFile().length() < (file.toString().endsWith("-wal") ? 20 << 20 : 1_100_000));
        }
        assertThat(box.daemon().pid()).isEqualTo(daemon);
    }

    /** Sessions of 200 calls: reads and commands, with a cut, a failure, a search and a bad payload among them. */
    private void calls(McpClient mcp, int from, int to) throws IOException {
        ObjectNode read = Payloads.captured("PostToolUse-Read");
        for (int n = from; n < to; n++) {
            String command = "./step.sh " + n / 2;
            ObjectNode payload = switch (n % 200) {
                case 0 -> Payloads.captured("SessionStart-startup");
                case 1 -> Payloads.success(box.project, command, "run " + n + "\n" + Payloads.build(300));
                case 2 -> Payloads.failure(box.project, command, 2, "error: no step " + n);
                case 3 ->
                    Payloads.captured("Stop")
                            .put("hook_event_name", "PostToolUse")
                            .put("tool_input", "{not json");
                case 199 -> Payloads.captured("SessionEnd");
                default ->
                    n % 8 == 4
                            ? Payloads.before(box.project, command)
                            : n % 8 == 5 ? Payloads.success(box.project, command, "ok") : read;
            };
            mcp.hook(payload.put("session_id", "session-" + n / 200).put("tool_use_id", "toolu_" + n / 2));
            if (n % 2_000 == 0) {
                assertThat(mcp.call("kcp_search", Map.of("query", "step " + n))
                                .path("isError")
                                .asBoolean())
                        .isFalse();
            }
        }
    }

    /** The least of some looks, long enough for the daemon to give back what a burst took. */
    private static Use settled(long pid) throws Exception {
        Use least = Use.of(pid);
        for (int n = 0; n < 20; n++) {
            Thread.sleep(1_000);
            Use now = Use.of(pid);
            least = now.residentKb() < least.residentKb() ? now : least;
        }
        return least;
    }

    private static void assertBounded(Use early, Use late, long moreKb) {
        assertThat(late.residentKb()).isLessThan(early.residentKb() + moreKb);
        assertThat(late.threads()).isLessThan(early.threads() + 10);
        assertThat(late.files()).isLessThan(early.files() + 10);
    }

    private boolean work(int client, Set<Long> daemons) throws Exception {
        try (var mcp = new McpClient(box)) {
            assertThat(mcp.initialize().has("instructions")).isTrue();
            for (int n = 0; n < COMMANDS_EACH; n++) {
                String command = "./step.sh " + client + " " + n;
                boolean noisy = n % 25 == 0;
                String id = "toolu_" + client + "_" + n;
                mcp.hook(Payloads.before(box.project, command)
                        .put("session_id", "client-" + client)
                        .put("tool_use_id", id));
                JsonNode reply = mcp.hook(Payloads.success(box.project, command, noisy ? Payloads.build(500 + n) : "ok")
                        .put("session_id", "client-" + client)
                        .put("tool_use_id", id));
                assertThat(reply.toString().contains("kcp show"))
                        .as("%s was cut", command)
                        .isEqualTo(noisy);
                if (n % 100 == 0) {
                    Processes.daemons(box).forEach(daemon -> daemons.add(daemon.pid()));
                }
            }
            return true;
        }
    }

    private Process start(String command) throws IOException {
        return box.builder(Sandbox.command(command))
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
    }
}
