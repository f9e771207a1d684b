package dev.kcp.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.kcp.harness.Databases;
import dev.kcp.harness.History;
import dev.kcp.harness.McpClient;
import dev.kcp.harness.Payloads;
import dev.kcp.harness.Processes;
import dev.kcp.harness.Sandbox;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Needs python3 and Linux. */
@Tag("e2e")
class KillIT {
    private static final int KILLS = 100;
    private static final int SESSIONS = 300;

    @RegisterExtension
    final Sandbox box = new Sandbox();

    @RegisterExtension
    final Sandbox undisturbed = new Sandbox();

    /** Transcripts arrive all along, so that the kills meet the start, the scan, the indexing and the hooks alike. */
    @Test
    void aHundredKillsDamageNothingLoseNoOriginalAndDoubleNoText() throws Exception {
        Path history = History.of(SESSIONS);
        List<Path> transcripts;
        try (Stream<Path> files = Files.walk(history.resolve("projects"))) {
            transcripts = files.filter(Files::isRegularFile).sorted().toList();
        }
        var random = new Random(9);
        var done = new AtomicBoolean();
        var handedOut = new ConcurrentHashMap<String, Integer>();
        var session = new FutureTask<>(() -> cutUntil(done, handedOut));
        Thread.ofPlatform().start(session);
        try {
            for (int kill = 0; kill < KILLS; kill++) {
                for (Path file : transcripts.subList(
                        kill * transcripts.size() / KILLS, (kill + 1) * transcripts.size() / KILLS)) {
                    Path copy = box.settings().resolveSibling(history.relativize(file));
                    Files.createDirectories(copy.getParent());
                    Files.copy(file, copy, StandardCopyOption.COPY_ATTRIBUTES);
                }
                Process scan = box.builder(Sandbox.command("scan"))
                        .redirectErrorStream(true)
                        .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                        .start();
                ProcessHandle daemon = await().atMost(Duration.ofSeconds(60))
                        .pollInterval(Duration.ofMillis(20))
                        .until(() -> Processes.daemons(box), found -> !found.isEmpty())
                        .getFirst();
                // One kill in five meets a daemon that is starting, and the others one that has begun to cut.
                int before = handedOut.size();
                boolean early = random.nextInt(5) == 0;
                await().atMost(Duration.ofSeconds(90))
                        .pollInterval(Duration.ofMillis(10))
                        .until(() -> early || handedOut.size() > before);
                Thread.sleep(random.nextInt(early ? 700 : 1_200));
                daemon.destroyForcibly();
                scan.destroy();
                await().pollInterval(Duration.ofMillis(10))
                        .until(() -> !Processes.daemons(box).contains(daemon));
            }
        } finally {
            done.set(true);
        }
        assertThat(session.get()).isGreaterThan(KILLS);

        await().atMost(Duration.ofSeconds(60))
                .untilAsserted(() -> box.kcp("scan").ok());
        undisturbed.environment.put("CLAUDE_CONFIG_DIR", history.toString());
        undisturbed.kcp("scan").ok();

        try (var mcp = new McpClient(box)) {
            for (Map.Entry<String, Integer> cut : handedOut.entrySet()) {
                assertThat(mcp.text("kcp_show", Map.of("id", cut.getKey())))
                        .contains(output(cut.getValue()).strip());
            }
        }
        assertThat(conversations(box)).hasSizeGreaterThanOrEqualTo(SESSIONS).isEqualTo(conversations(undisturbed));
        box.kcp("scan").ok();
        box.kcp("daemon", "stop").ok();
        assertThat(Databases.count(box, "index", "entries WHERE collection = 'sessions'"))
                .isEqualTo(Databases.count(box, "archive", "documents WHERE collection = 'sessions'"));
        assertThat(box.kcpHome().resolve("data")).isDirectoryNotContaining("glob:**damaged**");
        Databases.assertSound(box);
    }

    /** Notes each id that a reply names, with the number of its output, and returns how many there were. */
    private int cutUntil(AtomicBoolean done, Map<String, Integer> handedOut) throws Exception {
        try (var mcp = new McpClient(box)) {
            for (int n = 0; !done.get(); n++) {
                String reply = mcp.hook(Payloads.success(box.project, "./build.sh " + n, output(n)))
                        .toString();
                if (reply.contains("kcp show")) {
                    handedOut.put(Payloads.idIn(reply), n);
                }
                Thread.sleep(30);
            }
        }
        return handedOut.size();
    }

    private static String output(int n) {
        return "run " + n + "\n" + Payloads.build(300);
    }

    private static List<String> conversations(Sandbox sandbox) throws SQLException {
        return Databases.run(sandbox, "archive", """
                SELECT concat_ws(' ', session_id, agent_id, turns, calls, input, output) FROM transcript_index_conversations
                ORDER BY session_id, agent_id""");
    }
}
