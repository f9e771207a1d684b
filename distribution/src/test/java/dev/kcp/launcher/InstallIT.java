package dev.kcp.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.harness.AppCopy;
import dev.kcp.harness.Payloads;
import dev.kcp.harness.Result;
import dev.kcp.harness.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class InstallIT {
    private static final String SETTINGS = """
            {
              "env": {"MY_TOKEN": "madeup-1234"},
              "permissions": {"deny": ["Bash(rm:*)"]},
              "hooks": {"Stop": [{"hooks": [{"type": "command", "command": "true"}]}]}
            }
            """;

    @RegisterExtension
    final Sandbox box = new Sandbox();

    @Test
    void installsOnceIsProvenByDoctorAndUninstallsWithoutATrace() throws Exception {
        box.environment.putAll(Map.of(
                "KCP_HOME",
                box.root.resolve("kcp's home").toString(),
                "CLAUDE_CONFIG_DIR",
                box.root.resolve("elsewhere").toString()));
        writeSettings(SETTINGS);
        assertThat(box.kcp("doctor").out()).containsPattern("FAULT +install +kcp is not registered");
        assertThat(box.kcp("install").ok())
                .contains("Claude Code 2.1.358 runs all of kcp.", "no past sessions", "kcp filter", "kcp doctor");
        String installed = Files.readString(box.settings());
        box.kcp("--init").ok();
        assertThat(box.settings()).content().isEqualTo(installed).contains("Bash(rm:*)", "\"Stop\"", "kcp_show");
        assertThat(box.home).isEmptyDirectory();
        assertThat(box.kcpHome().resolve("current/cache/runtime.aot")).isNotEmptyFile();

        assertThat(box.installed("doctor").ok())
                .containsPattern("ok +hooks +900 lines")
                .containsPattern("ok +failures +900 lines");
        assertThat(box.installed("search", "probe").ok())
                .as("doctor leaves nothing behind")
                .isEqualTo("No hits.\n");
        doctorFindsEachFault(installed);

        String id = Payloads.idIn(box.shown("./build.sh", Payloads.build(900)));
        List<Path> foreign = List.of(
                box.write("memory.db", "the only copy of old sessions"),
                box.write("versions/.DS_Store", ""),
                box.write("data/mine.txt", ""));
        box.installed("uninstall").ok();
        assertThat(box.settings()).content().isEqualTo(SETTINGS);
        assertThat(box.kcp("daemon", "status").exitCode()).isEqualTo(3);
        assertThat(box.kcp("show", id).ok()).isEqualTo(Payloads.build(900));

        assertThat(box.kcp("uninstall", "--purge").ok()).contains("memory.db");
        assertThat(box.kcpHome().resolve("run")).doesNotExist();
        try (Stream<Path> left = Files.walk(box.kcpHome())) {
            assertThat(left.filter(Files::isRegularFile)).containsExactlyInAnyOrderElementsOf(foreign);
        }
    }

    @Test
    void installOutlivesFailedCachesEndsWithTheUsersOwnHistoryAndUninstallUndoesARetirement() throws Exception {
        AppCopy app = AppCopy.thin(box, "7.0.0");
        Files.writeString(app.root().resolve("libexec/make-caches"), "#!/bin/sh\necho 'No space left' >&2; exit 1\n");
        String servers = "{\"mcpServers\": {\"bpx\": {\"command\": \"bpcontext\", \"args\": [\"serve\"]}}}\n";
        writeSettings(SETTINGS);
        Path state = Files.writeString(box.settings().resolveSibling(".claude.json"), servers);
        Files.writeString(
                Files.createDirectories(box.settings().resolveSibling("projects/-shop"))
                        .resolve("s.jsonl"),
                """
                {"type":"user","sessionId":"s","cwd":"/shop","timestamp":"2026-01-01T00:00:00Z","message":{"content":"Why is the albatross invoice late?"}}
                {"type":"assistant","sessionId":"s","cwd":"/shop","timestamp":"2026-01-01T00:00:01Z","message":{"id":"m","usage":{"input_tokens":20000,"output_tokens":9},"content":[{"type":"text","text":"The mailer was down."}]}}
                """);

        Result install = box.run(app.launcher(), "install", "--retire-old-hooks");
        assertThat(install.ok())
                .contains(
                        "Retired the MCP server of bpcontext",
                        "In your 1 past session, kcp would have",
                        "kcp search 'albatross invoice late'");
        assertThat(install.err())
                .containsSubsequence("Copying", "caches were not made", "No space left", "Registering", "Replaying")
                .doesNotContain("\r", "\033");
        assertThat(state).content().doesNotContain("bpcontext");
        assertThat(box.installed("doctor").out()).containsPattern("WARNING +caches +the start-up caches are missing");

        assertThat(box.installed("uninstall").ok()).contains("Put the MCP server of bpcontext back");
        assertThat(state).content().isEqualTo(servers);
    }

    @Test
    void settingsThatCannotBeParsedAreLeftUntouchedAndNothingIsInstalled() throws Exception {
        writeSettings("{\n  \"model\": \"x\",\n}\n");
        assertThat(box.kcp("install").refusal()).contains("settings.json:3");
        assertThat(box.settings()).content().isEqualTo("{\n  \"model\": \"x\",\n}\n");
        assertThat(box.kcpHome()).doesNotExist();
    }

    private void doctorFindsEachFault(String settings) throws Exception {
        writeSettings(settings.replaceFirst("\\{", "{\"disableAllHooks\": true,"));
        box.write("claude/kcp/hooks/hooks.json", "{}");
        box.write("commands/broken.yaml", "command: broken\n");
        Path transcript = Files.createDirectories(box.settings().resolveSibling("projects/-shop"))
                .resolve("unseen.jsonl");
        Files.writeString(
                transcript,
                "{\"type\":\"assistant\",\"timestamp\":\"" + Instant.now()
                        + "\",\"message\":{\"content\":[{\"type\":\"tool_use\",\"id\":\"t\",\"name\":\"Bash\",\"input\":{}}]}}\n");
        Result doctor = box.installed("doctor", "--json");
        assertThat(doctor.exitCode()).isEqualTo(1);
        assertThat(Payloads.JSON
                        .readTree(doctor.out())
                        .valueStream()
                        .filter(finding -> finding.get("level").asText().equals("fault")))
                .allSatisfy(finding -> assertThat(finding.get("fix").asText()).isNotBlank())
                .map(finding -> finding.get("detail").asText())
                .satisfiesExactly(
                        files -> assertThat(files).contains("is missing or changed"),
                        blocker -> assertThat(blocker).contains("disableAllHooks"),
                        manifest -> assertThat(manifest).contains("broken.yaml:1"),
                        session -> assertThat(session).contains("hooks are not working"));
        writeSettings(settings);
    }

    private void writeSettings(String text) throws IOException {
        Files.createDirectories(box.settings().getParent());
        Files.writeString(box.settings(), text);
    }
}
