package dev.kcp.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.kcp.harness.McpClient;
import dev.kcp.harness.Payloads;
import dev.kcp.harness.Sandbox;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs kcp on a small disk in memory, which is mounted in a namespace of its own. Needs {@code unshare} and {@code nsenter}. */
@Tag("e2e")
class DiskIT {
    private final Sandbox box = new Sandbox();
    private Process holder;

    @BeforeEach
    void mount() throws IOException {
        holder = box.builder(List.of(
                        "unshare",
                        "--map-root-user",
                        "--mount",
                        "sh",
                        "-c",
                        "mount -t tmpfs -o size=96m disk \"$HOME\" && echo mounted && read -r _"))
                .start();
        assertThat(holder.inputReader(UTF_8).readLine()).isEqualTo("mounted");
        box.prefix.addAll(List.of(
                "nsenter",
                "--target",
                Long.toString(holder.pid()),
                "--user",
                "--mount",
                "--preserve-credentials",
                "--wdns=" + box.project));
    }

    @AfterEach
    void unmount() throws IOException {
        try (OutputStream _ = holder.getOutputStream()) {
            box.close();
        }
    }

    @Test
    void onAFullDiskNothingIsCutOrLostAndAllGoesOnOnceThereIsRoom() throws Exception {
        try (var mcp = new McpClient(box)) {
            box.daemon();
            String id = Payloads.idIn(mcp.hook(build("./before.sh", 900)).toString());
            box.kcp("events", "search", "before").ok();
            fill();

            for (int n = 0; n < 30; n++) {
                assertThat(mcp.hook(build("./porcupine.sh " + n, 20_000 + n)).findValue("updatedToolOutput"))
                        .isNull();
            }
            assertThat(box.pipe(Payloads.build(30_000), "filter", "--command", "./build.sh")
                            .ok())
                    .isEqualTo(Payloads.build(30_000));
            assertThat(box.kcp("show", id).ok()).isEqualTo(Payloads.build(900));
            assertThat(box.kcp("backup").refusal()).containsAnyOf("full", "No space");

            shell("rm \"$HOME/filler\"");
            assertThat(mcp.hook(build("./after.sh", 901)).toString()).contains("kcp show");
            await().atMost(Duration.ofSeconds(60))
                    .untilAsserted(() -> assertThat(box.kcp("events", "search", "porcupine", "--limit", "100", "--json")
                                    .json())
                            .hasSize(30));
            assertThat(box.kcp("doctor").out())
                    .contains("all three databases are sound")
                    .doesNotContain("set aside");
        }
    }

    @Test
    void aDaemonThatHasToStartOnAFullDiskCostsNoOutput() throws Exception {
        String id = Payloads.idIn(box.shown("./before.sh", Payloads.build(900)));
        box.kcp("daemon", "stop").ok();
        fill();

        assertPassesThrough();

        shell("rm \"$HOME/filler\"");
        await().atMost(Duration.ofSeconds(60))
                .untilAsserted(() ->
                        assertThat(box.shown("./after.sh", Payloads.build(901))).contains("kcp show"));
        assertThat(box.kcp("show", id).ok()).isEqualTo(Payloads.build(900));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aReadOnlyHomeCostsNoOutputAndACommandNamesTheCause(boolean usedBefore) throws Exception {
        if (usedBefore) {
            box.shown("./before.sh", Payloads.build(900));
            box.kcp("daemon", "stop").ok();
        }
        await().untilAsserted(() -> shell("mount -o remount,bind,ro \"$HOME\""));

        assertPassesThrough();

        assertThat(box.kcp("search", "build").refusal()).contains("Read-only");
    }

    private void assertPassesThrough() throws Exception {
        assertThat(box.hook(Payloads.captured("SessionStart-startup"))).isEmpty();
        assertThat(box.shown("./build.sh", Payloads.build(30_000))).isEqualTo(Payloads.build(30_000));
        assertThat(box.pipe(Payloads.build(30_000), "filter", "--command", "./build.sh")
                        .ok())
                .isEqualTo(Payloads.build(30_000));
        try (var mcp = new McpClient(box)) {
            assertThat(mcp.initialize().at("/serverInfo/name").asText()).isEqualTo("kcp");
            assertThat(mcp.hook(build("./build.sh", 30_000)).findValue("updatedToolOutput"))
                    .isNull();
        }
    }

    private JsonNode build(String command, int lines) throws IOException {
        return Payloads.success(box.project, command, Payloads.build(lines));
    }

    private void fill() throws Exception {
        shell("! cat /dev/zero >\"$HOME/filler\"");
    }

    private void shell(String line) throws Exception {
        box.run(new byte[0], List.of("sh", "-c", line)).ok();
    }
}
