package dev.kcp.plugins.claudecode.install;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.api.hook.Session;
import dev.kcp.api.install.Finding;
import dev.kcp.api.tool.Caller;
import dev.kcp.plugins.claudecode.permission.ClientSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every {@code claude} here is a script of the test's own. */
class ClientCheckTest {
    private static final String MODS_BLOCKED = """
{"pluginConfigs": {"cc-plugin-sec-default@builtin": {"options": {"allowManagedModsOnly": true}}}}""";

    @TempDir
    Path home;

    private final Map<String, String> variables = new HashMap<>();

    @ParameterizedTest
    @ValueSource(
            strings = {
                ".local/share/claude/versions/2.1.300",
                "brew/Caskroom/claude-code@latest/2.1.300/claude",
                "npm/claude-code/cli.js",
                "npm/claude-code/bin/claude.exe"
            })
    void aClientWhoseFilesTellItsVersionIsNotRun(String place) throws IOException {
        write("npm/claude-code/package.json", "{\"name\": \"@anthropic-ai/claude-code\", \"version\": \"2.1.300\"}");
        Path program = script(place, ": >" + home.resolve("ran"));
        Files.createSymbolicLink(Files.createDirectory(home.resolve("bin")).resolve("claude"), program);

        assertThat(check()).containsExactly(Finding.ok("client", "Claude Code 2.1.300 runs all of kcp"));
        assertThat(home.resolve("ran")).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource({"2.1.45, does not run kcp's hooks", "2.1.119, nothing is cut", "2.1.286, failures are not shortened"})
    void anOldClientIsAWarningThatSaysWhatIsLost(String version, String lost) throws IOException {
        write("package.json", "{\"name\": \"a version manager\", \"version\": \"9.9.9\"}");
        client(version);

        assertThat(check()).singleElement().satisfies(finding -> {
            assertThat(finding.level()).isEqualTo(Finding.Level.WARNING);
            assertThat(finding.detail()).contains(version, lost);
            assertThat(finding.fix()).contains("2.1.287");
        });
    }

    @Test
    void withoutAnAnswerTheNewestTranscriptTells() throws IOException {
        script("bin/claude", "echo 'shim 3.4.5: no such program'; exit 1");
        assertThat(check().getFirst().detail()).contains("version is unknown");

        Files.setLastModifiedTime(
                write(".claude/projects/p/old.jsonl", "{\"version\": \"2.1.45\"}\n"), FileTime.fromMillis(0));
        write(".claude/projects/q/new.jsonl", "{\"type\": \"queue-operation\"}\n{\"version\": \"2.1.301\"}\n");
        assertThat(check().getFirst().detail()).contains("2.1.301");
    }

    @Test
    void onlyAnOrganisationCanBlockTheModAndThenARivalHookIsNamed() throws IOException {
        Path user = write(".claude/settings.json", """
{"allowManagedHooksOnly": true, "hooks": {"PostToolUse": [{"matcher": "Bash", "hooks": [{"type": "command", "command": "redact"}]}]},""" + MODS_BLOCKED.substring(1));
        assertThat(check()).map(Finding::level).containsExactly(Finding.Level.OK);

        client("2.1.200");
        assertThat(check())
                .hasSize(2)
                .last()
                .satisfies(rival -> assertThat(rival.detail()).contains(user.toString(), "no result of Bash"));

        var managed =
                new ClientSettings.Source("/home/dev/.claude/remote-settings.json", Jackson.parse(MODS_BLOCKED), true);
        assertThat(new ClientSwitches(caller(), List.of(managed)).againstMods())
                .get()
                .satisfies(found -> {
                    assertThat(found).hasToString("allowManagedModsOnly in " + managed.name());
                    assertThat(found.remedy()).contains("administrator");
                });
    }

    @Test
    void whatStopsAllHooksIsAFaultUnlessAStrongerSourceLiftsIt() throws IOException {
        Path user = write(".claude/settings.json", "{\"disableAllHooks\": true}");
        variables.putAll(Map.of(
                "CLAUDE_CODE_SAFE_MODE", "1", "CLAUDE_CODE_SIMPLE", "0", "CLAUDE_CODE_ENABLE_FUNCTION_HOOKS", "0"));
        assertThat(check())
                .allMatch(finding -> finding.level() == Finding.Level.FAULT)
                .map(Finding::detail)
                .satisfiesExactly(
                        setting -> assertThat(setting).startsWith("disableAllHooks in " + user),
                        variable -> assertThat(variable).startsWith("CLAUDE_CODE_SAFE_MODE in the environment"));

        variables.remove("CLAUDE_CODE_SAFE_MODE");
        write("project/.claude/settings.local.json", "{\"disableAllHooks\": false}");
        assertThat(check()).map(Finding::level).containsExactly(Finding.Level.OK);
    }

    private List<Finding> check() throws IOException {
        return new ClientCheck(caller()).run();
    }

    private Caller caller() throws IOException {
        variables.putAll(
                Map.of("HOME", home.toString(), "PATH", home.resolve("bin").toString()));
        return new Caller(new Session("", null, Files.createDirectories(home.resolve("project")), null), variables);
    }

    private void client(String version) throws IOException {
        script("bin/claude", "[ \"$1\" = --version ] && echo '" + version + " (Claude Code)'");
    }

    private Path script(String name, String line) throws IOException {
        return Files.setPosixFilePermissions(
                write(name, "#!/bin/sh\n" + line + "\n"), PosixFilePermissions.fromString("rwx------"));
    }

    private Path write(String name, String text) throws IOException {
        Path file = home.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text);
    }
}
