package dev.kcp.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.kcp.harness.AppCopy;
import dev.kcp.harness.McpClient;
import dev.kcp.harness.Payloads;
import dev.kcp.harness.Result;
import dev.kcp.harness.Sandbox;
import dev.kcp.runtime.base.Home;
import dev.kcp.runtime.client.DaemonLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;

/** kcp is uninstalled, moved or broken under an open session. A client that has stopped answering runs into the timeout. */
@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class LeavingIT {
    private static final Duration TIMEOUT = Duration.ofMinutes(1);
    private static final String SETTINGS = """
            {"permissions": {"allow": ["mcp__plugin_kcp_kcp__kcp_show"]}, "enabledPlugins": {}}
            """;

    @RegisterExtension
    final Sandbox box = new Sandbox();

    @Test
    void anOpenSessionPassesThroughAfterAPurgeAndWorksAgainAfterAnInstall() throws Exception {
        // So long a home has its socket reached through the working folder, which the purge deletes.
        box.environment.put("KCP_HOME", box.home.resolve("long".repeat(25)).toString());
        box.run(AppCopy.whole(box, "7.0.0").launcher(), "install").ok();
        List<String> startHook = startHook();
        Path clientsCopy = Files.copy(box.installedLauncher(), box.root.resolve("kcp"));
        byte[] start = Payloads.captured("SessionStart-startup").toString().getBytes(UTF_8);
        box.run(start, startHook).ok();
        try (var session = new McpClient(box, List.of(box.installedLauncher().toString(), "mcp"))) {
            session.initialize();
            box.installed("uninstall", "--purge").ok();

            assertPassesThrough(session, "has been uninstalled");
            Result hook = box.run(start, startHook);
            assertThat(hook.ok() + hook.err()).isEqualTo("{}\n");
            assertThat(box.run(clientsCopy, "hook", "--agent", "claude-code").ok())
                    .isEqualTo("{}\n");
            assertThat(box.kcpHome()).doesNotExist();

            box.run(AppCopy.thin(box, "8.0.0").launcher(), "install").ok();
            awaitCut(session);
        }
    }

    @Test
    void aRenamedHomeStartsIsRegisteredAgainAndUninstallsWithoutATrace() throws Exception {
        Files.createDirectories(box.settings().getParent());
        Files.writeString(box.settings(), SETTINGS);
        box.run(AppCopy.thin(box, "7.0.0").launcher(), "install").ok();
        box.installed("index", "tax", "-c", "The albatross rate").ok();
        Path renamed = box.root.resolve("Zoë's home");
        try (var session = new McpClient(box, List.of(box.installedLauncher().toString(), "mcp"))) {
            awaitCut(session);
            finishWrites();
            Files.move(box.home, renamed);
            assertPassesThrough(session, "was moved or deleted");
            var lock = new DaemonLock(new Home(renamed.resolve(".kcp")));
            await().atMost(TIMEOUT).until(() -> !lock.isHeld());
            assertThat(box.home).doesNotExist();
        }
        box.environment.keySet().removeAll(List.of("KCP_HOME", "CLAUDE_CONFIG_DIR"));
        box.environment.put("HOME", renamed.toString());
        Path launcher = renamed.resolve(".kcp/bin/kcp");
        assertThat(box.run(launcher, "search", "albatross").ok()).contains("The albatross rate");
        assertThat(box.run(launcher, "doctor").out())
                .contains("load kcp from " + box.home.resolve(".kcp/claude"), "kcp' install");
        box.run(launcher, "install").ok();
        assertThat(renamed.resolve(".kcp/current/cache/made-in"))
                .as("the caches, which held the old paths, are made again")
                .content()
                .startsWith(renamed.toString());
        assertThat(box.run(launcher, "doctor").out()).containsPattern("ok +install +registered");

        box.run(launcher, "daemon", "stop").ok();
        Path moved = Files.move(renamed.resolve(".kcp"), box.root.resolve("elsewhere"));
        Path link = Files.createSymbolicLink(box.project.resolve("kcp"), Path.of("../elsewhere/bin/kcp"));
        assertThat(box.run(link, "search", "albatross").ok()).contains("The albatross rate");
        box.run(link, "uninstall", "--purge").ok();
        assertThat(renamed.resolve(".claude/settings.json")).content().isEqualTo(SETTINGS);
        assertThat(moved.resolve("bin")).doesNotExist();
        assertThat(renamed.resolve(".kcp")).doesNotExist();
    }

    @Test
    void aSessionOutlastsADaemonThatExitsAtOnceAndLeavesADeletedHomeDeleted() throws Exception {
        // A file in the place of its folder of plugins ends a daemon as it starts.
        Path obstacle = box.write("plugins", "");
        try (var session = new McpClient(box)) {
            assertPassesThrough(session, "could not start");
            Files.delete(obstacle);
            awaitCut(session);

            finishWrites();
            ProcessHandle daemon = box.daemon();
            box.run(Path.of("rm"), "-rf", box.kcpHome().toString()).ok();
            assertPassesThrough(session, "was moved or deleted");
            await().atMost(TIMEOUT).until(() -> daemon.info().commandLine().isEmpty());
            assertPassesThrough(session, "was moved or deleted");
            assertThat(box.kcpHome()).doesNotExist();
        }
    }

    private void assertPassesThrough(McpClient session, String cause) throws Exception {
        assertThat(session.hook(Payloads.success(box.project, "./build.sh", Payloads.build(900))))
                .isEmpty();
        JsonNode result = session.call("kcp_search", Map.of("query", "anything"));
        assertThat(result.get("isError").asBoolean()).isTrue();
        assertThat(result.at("/content/0/text").asText()).hasLineCount(1).contains(cause);
    }

    private void awaitCut(McpClient session) {
        await().atMost(TIMEOUT)
                .untilAsserted(() -> assertThat(
                                session.hook(Payloads.success(box.project, "./build.sh", Payloads.build(900)))
                                        .toString())
                        .contains("kcp show"));
    }

    /** These return once the daemon has written the events and the vectors that a hook left for later. */
    private void finishWrites() throws Exception {
        box.kcp("events", "search", "build").ok();
        box.kcp("embed-backfill").ok();
    }

    /** The command that the client has read for a session's start. */
    private List<String> startHook() throws Exception {
        JsonNode hook = Payloads.JSON
                .readTree(box.kcpHome().resolve("claude/kcp/hooks/hooks.json").toFile())
                .at("/hooks/SessionStart/0/hooks/0");
        return List.of("sh", "-c", hook.get("command").asText());
    }
}
