package dev.kcp.plugins.claudecode.install;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kcp.api.hook.Session;
import dev.kcp.api.tool.Caller;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OldEntriesTest {
    private static final String HOOKS = """
            {"hooks": {
              "PreToolUse": [{"matcher": "Bash", "hooks": [{"command": "bash \\"/h/.kcp/hook.sh\\""}, {"command": "mine"}]}],
              "PreCompact": [{"hooks": [{"command": "/h/bin/bpcontext hook precompact"}]}],
              "PostToolUse": [{"hooks": [{"command": "/h/.kcp/memory-hook.sh"}]}, {"hooks": [{"command": "/h/my/hook.sh"}]}]
            }}""";

    private static final String SERVERS = """
            {"numStartups": 1, "mcpServers": {
              "memory": {"command": "java", "args": ["-jar", "/h/.kcp/kcp-memory-daemon.jar", "mcp"]},
              "bpcontext": {"command": "/h/.kcp/bin/kcp", "args": ["serve"]}
            }, "projects": {"/h/a~b": {"mcpServers": {"bpx": {"command": "bpcontext", "args": ["serve"], "env": {"A": "1"}}}}}}""";

    @TempDir
    Path folder;

    @Test
    void onlyTheOldToolsHooksAreRetiredAndTheFileIsBackedUp() throws IOException {
        OldEntries old = write(HOOKS);
        assertThat(OldEntries.describe(List.of(old)))
                .isEqualTo("the hooks of bpcontext and kcp-commands and kcp-memory");

        assertThat(retire(old)).hasContent(HOOKS);
        assertThat(old.file()).hasContent("""
            {"hooks": {
              "PreToolUse": [{"matcher": "Bash", "hooks": [{"command": "mine"}]}],
              "PostToolUse": [{"hooks": [{"command": "/h/my/hook.sh"}]}]
            }}""");
    }

    @Test
    void aServerIsKnownByItsCommandAndComesBackByteForByte() throws IOException {
        String before = "\uFEFF" + SERVERS.replace("\n", "\r\n");
        OldEntries old = write(before);
        assertThat(OldEntries.describe(List.of(old))).isEqualTo("the MCP servers of bpcontext and kcp-memory");

        Path backup = retire(old);
        assertThat(Files.readString(old.file())).isEqualTo("\uFEFF" + """
                {"numStartups": 1, "mcpServers": {
                  "bpcontext": {"command": "/h/.kcp/bin/kcp", "args": ["serve"]}
                }, "projects": {"/h/a~b": {"mcpServers": {}}}}""".replace("\n", "\r\n"));
        OldEntries.ofBackup(backup).restore(backup);
        assertThat(Files.readString(old.file())).isEqualTo(before);
    }

    @Test
    void serversComeBackBesideLaterChangesAndReplaceNone() throws IOException {
        Path backup = retire(write(SERVERS));
        OldEntries now = write("{\"numStartups\": 2, \"mcpServers\": {\"memory\": {\"command\": \"new\"}}}");
        assertThat(now.restore(backup)).extracting(OldEntry::tool).containsExactly("kcp-memory");
        assertThat(Jackson.read(now.file())).isEqualTo(Jackson.parse("""
                {"numStartups": 2, "mcpServers": {"memory": {"command": "new"}},
                 "projects": {"/h/a~b": {"mcpServers": {"bpx": {"command": "bpcontext", "args": ["serve"], "env": {"A": "1"}}}}}}"""));
    }

    @Test
    void hooksComeBackOnceAndWithTheirMatchers() throws IOException {
        Path backup = retire(write(HOOKS));
        OldEntries now = write("{\"model\": \"x\"}");
        now.restore(backup);
        now.restore(backup);
        assertThat(Jackson.read(now.file())).isEqualTo(Jackson.parse("""
                {"model": "x", "hooks": {
                  "PreToolUse": [{"matcher": "Bash", "hooks": [{"command": "bash \\"/h/.kcp/hook.sh\\""}]}],
                  "PreCompact": [{"hooks": [{"command": "/h/bin/bpcontext hook precompact"}]}],
                  "PostToolUse": [{"hooks": [{"command": "/h/.kcp/memory-hook.sh"}]}]}}"""));
    }

    @Test
    void aFileThatCannotBeUnderstoodIsLeftAsItIs() throws IOException {
        Path backup = retire(write(SERVERS));
        OldEntries broken = write(SERVERS + ",");
        assertThat(broken.find()).isEmpty();
        assertThatThrownBy(() -> broken.restore(backup)).hasMessageContaining("not a valid JSON object");
        assertThat(broken.file()).hasContent(SERVERS + ",");
    }

    @Test
    void aFileWithTwoNamesIsFoundOnce() throws IOException {
        Files.createSymbolicLink(folder.resolve("mcp.json"), write(SERVERS).file());
        var user = new Caller(
                new Session("", null, folder, null),
                Map.of("HOME", folder.toString(), "CLAUDE_CONFIG_DIR", folder.toString()));
        assertThat(OldEntries.of(user)).hasSize(1);
    }

    private OldEntries write(String text) throws IOException {
        return new OldEntries(Files.writeString(folder.resolve(".claude.json"), text));
    }

    private static Path retire(OldEntries old) throws IOException {
        Path backup = old.backUp(Instant.EPOCH);
        old.retire();
        return backup;
    }
}
