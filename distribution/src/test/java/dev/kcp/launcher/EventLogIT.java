package dev.kcp.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.kcp.harness.McpClient;
import dev.kcp.harness.Payloads;
import dev.kcp.harness.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** The log with the real archive, hooks and daemon. The tests share a home, and each has commands of its own. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class EventLogIT {
    @AutoClose
    private static final Sandbox box = new Sandbox();

    @BeforeAll
    static void aDaemon() throws Exception {
        box.daemon();
    }

    @Test
    @Order(1)
    void aFailureIsFoundAndAnalyzed() throws Exception {
        box.hook(Payloads.failure(box.project, "cd api && ./mvnw test", 2, "no"));

        await().untilAsserted(() -> assertThat(search("mvnw test"))
                .singleElement()
                .satisfies(event -> assertThat(event.get("exit_code").asInt()).isEqualTo(2)));
        assertThat(box.kcp("analyze", "--min-calls", "1", "--json")
                        .json()
                        .get(0)
                        .toString())
                .contains("\"key\":\"mvn\"", "\"calls\":1,\"retries\":0,\"help_lookups\":0,\"errors\":1,\"score\":0.2");
        try (var mcp = new McpClient(box)) {
            assertThat(mcp.text("kcp_memory_analyze", Map.of("min_calls", 1, "by_version", true, "since_days", 1)))
                    .containsPattern("mvn [0-9a-f]{8} +1 ");
        }
    }

    @Test
    @Order(2)
    void eightWritersLoseNoEventWhileTheArchiveIsLocked() throws Exception {
        assertThat(commands()).isEmpty();
        try (Connection other = DriverManager.getConnection(
                        "jdbc:sqlite:" + box.kcpHome().resolve("data/archive.db"));
                Statement statement = other.createStatement();
                ExecutorService writers = Executors.newFixedThreadPool(8)) {
            statement.execute("BEGIN IMMEDIATE");
            var work = new ArrayList<Callable<String>>();
            for (int writer = 0; writer < 8; writer++) {
                var payloads = new StringBuilder();
                for (int call = 0; call < 20; call++) {
                    payloads.append(Payloads.success(box.project, "kubectl apply " + writer + " " + call, "done"));
                }
                work.add(() -> box.pipe(payloads.toString(), "hook").ok());
            }
            for (Future<String> replies : writers.invokeAll(work)) {
                assertThat(replies.get()).isEqualTo("{}\n".repeat(20));
            }
            await().untilAsserted(() -> assertThat(linesOf("kubectl apply")).hasSize(320));
        }
        await().atMost(Duration.ofSeconds(30))
                .untilAsserted(() -> assertThat(commands()).hasSize(160).doesNotHaveDuplicates());
    }

    @Test
    @Order(3)
    void timesAreReadAsProgramsWriteThemAndAnImpossibleOneBlocksNothing() throws Exception {
        for (String time : List.of("+999999999-01-01T00:00:00Z", "2026-03-01 15:30:00+0530", "2026-03-01T10:00:00")) {
            append("{\"ts\":\"" + time + "\",\"command\":\"helm upgrade\"}\n");
        }
        await().untilAsserted(() -> assertThat(search("helm"))
                .hasSize(2)
                .last()
                .satisfies(event -> assertThat(event.get("ts").asText()).isEqualTo("2026-03-01T10:00:00Z")));
    }

    @Test
    @Order(4)
    void aLogThatWasRotatedWhileNoDaemonRanIsReadToItsEnd() throws Exception {
        box.kcp("daemon", "stop").ok();
        append("{\"ts\":\"2026-03-01T10:00:00Z\",\"command\":\"terraform plan\"}\n");
        Files.move(log(), log().resolveSibling("events.jsonl.1"));
        append("{\"ts\":\"torn");

        box.daemon();
        box.hook(Payloads.success(box.project, "terraform apply", "done"));

        await().untilAsserted(() -> assertThat(search("terraform"))
                .extracting(event -> event.get("command").asText())
                .containsExactly("terraform apply", "terraform plan"));
    }

    @Test
    @Order(5)
    void noEventIsLostWhileTheDaemonIsStoppedUnderASession() throws Exception {
        int calls = 0;
        try (var mcp = new McpClient(box);
                ExecutorService other = Executors.newSingleThreadExecutor()) {
            box.daemon();
            Future<String> stop = other.submit(() -> box.kcp("daemon", "stop").ok());
            while (!stop.isDone()) {
                mcp.hook(Payloads.before(box.project, "make " + calls++));
            }
        }
        box.kcp("daemon", "stop").ok();
        assertThat(linesOf("make")).hasSize(calls);
    }

    private List<String> linesOf(String command) throws IOException {
        return Files.readAllLines(log()).stream()
                .filter(line -> line.contains("\"command\":\"" + command + " "))
                .toList();
    }

    private List<String> commands() throws Exception {
        return search("kubectl apply").stream()
                .map(event -> event.get("command").asText())
                .toList();
    }

    private List<JsonNode> search(String words) throws Exception {
        return box.kcp("events", "search", words, "-n", "200", "--json")
                .json()
                .valueStream()
                .toList();
    }

    private void append(String text) throws IOException {
        Files.createDirectories(box.kcpHome());
        Files.writeString(log(), text, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    }

    private Path log() {
        return box.kcpHome().resolve("events.jsonl");
    }
}
