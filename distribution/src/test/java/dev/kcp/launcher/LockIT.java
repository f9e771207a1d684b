package dev.kcp.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.kcp.harness.Databases;
import dev.kcp.harness.Payloads;
import dev.kcp.harness.Sandbox;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class LockIT {
    @RegisterExtension
    final Sandbox box = new Sandbox();

    @Test
    void withEveryDatabaseLockedADaemonStartsAndCutsNothingAndCatchesUpAfterwards() throws Exception {
        box.shown("./build.sh", Payloads.build(900));
        box.kcp("search", "build").ok();
        box.kcp("daemon", "stop").ok();
        try (Connection archive = Databases.open(box, "archive");
                Connection originals = Databases.open(box, "originals");
                Connection index = Databases.open(box, "index")) {
            for (Connection connection : List.of(archive, originals, index)) {
                lock(connection, "IMMEDIATE");
            }
            assertThat(box.shown("./porcupine.sh", Payloads.build(901))).isEqualTo(Payloads.build(901));
            assertThat(box.kcp("search", "build", "--json").json()).isNotEmpty();
            assertThat(box.kcp("doctor").out()).contains("locked").doesNotContain("got no answer");
        }
        assertThat(box.shown("./build.sh", Payloads.build(902))).contains("kcp show");
        await().atMost(Duration.ofSeconds(30))
                .untilAsserted(() -> assertThat(
                                box.kcp("events", "search", "porcupine").ok())
                        .contains("./porcupine.sh"));
    }

    @Test
    void pluginsThatFoundTheArchiveLockedAtTheirFirstStartAreStartedOnceItIsFree() throws Exception {
        Files.createDirectories(box.kcpHome().resolve("data"));
        try (Connection archive = Databases.open(box, "archive")) {
            lock(archive, "EXCLUSIVE");
            assertThat(box.shown("ls", "a.txt")).isEqualTo("a.txt");
            await().atMost(Duration.ofSeconds(90))
                    .until(() -> box.kcp("plugins", "list").out().contains("locked"));
        }
        await().atMost(Duration.ofSeconds(90))
                .untilAsserted(() -> box.kcp("list").ok());
    }

    private static void lock(Connection connection, String how) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute("BEGIN " + how);
        }
    }
}
