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

    private static final Path LAUNCHER = Path.of("/k/bin/kcp");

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

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            project/.claude/settings.local.json | {"enabledPlugins": {"kcp@kcp": false}} | FAULT | enabledPlugins | Set it to true
            .claude/remote-settings.json | {"enabledPlugins": {"kcp@kcp": false}} | FAULT | enabledPlugins | administrator
            .claude/remote-settings.json | {"strictKnownMarketplaces": []} | FAULT | strictKnownMarketplaces | "path":"/k/claude"
            .claude/remote-settings.json | {"blockedMarketplaces": [{"source": "pathPattern", "pathPattern": "^/k"}]} | FAULT | blockedMarketplaces | /k/claude
            .claude/remote-settings.json | {"allowManagedHooksOnly": true} | FAULT | allowManagedHooksOnly | managed plugin
            .claude/settings.json | {"env": {"CLAUDE_CODE_SIMPLE": 1}} | FAULT | env.CLAUDE_CODE_SIMPLE | Remove
            .claude/settings.json | {"deniedMcpServers": [{"serverName": "plugin:kcp:kcp"}]} | FAULT | deniedMcpServers | Remove
            .claude/settings.json | {"deniedMcpServers": [{"serverCommand": ["/k/bin/kcp", "mcp"]}]} | FAULT | deniedMcpServers | Remove
            .claude/settings.json | {"allowedMcpServers": [{"serverName": "kcp"}]} | FAULT | allowedMcpServers | ["/k/bin/kcp","mcp"]
            .claude.json | {"projects": {"PROJECT": {"disabledMcpServers": ["plugin:kcp:kcp"]}}} | FAULT | disabledMcpServers | /mcp
            .claude.json | {"mcpServers": {"mine": {"command": "/k/bin/kcp", "args": ["mcp"]}}} | FAULT | mcpServers.mine | --scope user mine
            .claude/settings.json | {"permissions": {"deny": ["mcp__*"]}} | FAULT | permissions.deny | narrow
            .claude/settings.json | {"permissions": {"deny": ["mcp__plugin_kcp_kcp__kcp_search"]}} | WARNING | permissions.deny | narrow
            .claude/settings.json | {"permissions": {"ask": ["mcp__plugin_kcp_kcp"]}} | WARNING | permissions.ask | narrow
            .claude/remote-settings.json | {"allowManagedPermissionRulesOnly": true} | WARNING | allowManagedPermissionRulesOnly | kcp_show
            .claude/settings.json | {"env": {"DISABLE_COMPACT": "1"}} | WARNING | DISABLE_COMPACT | Remove
            .claude/settings.json | {"autoCompactEnabled": false} | WARNING | autoCompactEnabled | Remove
            .claude/remote-settings.json | {"model": "x"} | WARNING | not folded | Nothing
            """)
    void aBlockerIsNamedWithItsFileAndItsFix(String name, String json, Finding.Level level, String key, String fix)
            throws IOException {
        Path file = write(name, json.replace("PROJECT", home.resolve("project").toString()));
        assertThat(check())
                .filteredOn(finding -> finding.detail().contains(key))
                .singleElement()
                .satisfies(finding -> {
                    assertThat(finding.level()).isEqualTo(level);
                    assertThat(finding.detail()).contains(file.toString());
                    assertThat(finding.fix()).contains(fix);
                });
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            .claude/settings.json | {"strictKnownMarketplaces": []}
            .claude/settings.json | {"deniedMcpServers": [{"serverName": "kcp"}]}
            .claude/settings.json | {"allowedMcpServers": [{"serverCommand": ["/k/bin/kcp", "mcp"]}]}
            .claude/settings.json | {"permissions": {"deny": ["mcp__plugin_kcp_kcp__kcp_execute", "mcp__other", "Bash(*)"]}}
            .claude/remote-settings.json | {"strictKnownMarketplaces": [{"source": "directory", "path": "/k/claude"}]}
            .claude/remote-settings.json | {"allowManagedHooksOnly": true, "enabledPlugins": {"kcp@kcp": true}}
            .claude.json | {"projects": {"/other": {"disabledMcpServers": ["plugin:kcp:kcp"]}}}
            .claude.json | {"projects": [
            """)
    void whatDoesNotBlockKcpIsNotReported(String name, String json) throws IOException {
        write(name, json);
        assertThat(check())
                .allMatch(finding ->
                        finding.level() == Finding.Level.OK || finding.detail().contains("not folded"));
    }

    @Test
    void anOrganisationsOwnListOfServersLeavesKcpsOut() throws IOException {
        Path list = write("etc/managed-mcp.json", "{\"mcpServers\": {}}");
        assertThat(new ServerPolicy(caller(), List.of(), LAUNCHER, List.of(home.resolve("etc"))).against())
                .singleElement()
                .satisfies(found -> assertThat(found + found.remedy()).contains(list.toString(), "administrator"));
    }

    @Test
    void anotherModIsNamedIfItHandlesWhatKcpsNeeds() throws IOException {
        variables.put("CLAUDE_CODE_PLUGIN_DIRS", home.resolve("other") + ":" + home.resolve("kcp"));
        write("kcp/hooks/hooks.json", """
                {"modules": ["./mod.ts"], "hooks": {"PostToolUse": [{"hooks": [{"tool": "kcp_hook"}]}]}}""");
        write("kcp/hooks/mod.ts", "on('session.compact', fold)");
        write("other/hooks/hooks.json", "{\"modules\": [\"./mod.ts\"]}");
        Path mod = write(
                "other/hooks/mod.ts", "on('session.append', { door: 'prompt' }, note); on('session.compact', trim)");
        assertThat(check())
                .singleElement()
                .satisfies(finding -> assertThat(finding.detail()).contains(mod.toString(), "session.compact"));
    }

    private List<Finding> check() throws IOException {
        return new ClientCheck(
                        caller(),
                        new ClientCheck.Installed(Path.of("/k/claude"), LAUNCHER, List.of("kcp_show", "kcp_search")))
                .run();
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
