package dev.kcp.plugins.claudecode.install;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class OldToolsTest {
    @Test
    void aToolIsKnownHoweverItIsStarted() {
        assertThat(List.of(
                        "bash \"/h/my home/.kcp/hook.sh\"",
                        "node $HOME/.kcp/cli.js",
                        "A=1 timeout 5 ~/.kcp/memory-hook.sh 2>/dev/null || true",
                        "[ -f ~/.kcp/post-hook.sh ] && /bin/sh ~/.kcp/post-hook.sh",
                        "'/h/bin/bpcontext' hook precompact"))
                .allMatch(line -> OldTools.HOOKS.startedBy(line).isPresent());
        assertThat(List.of(
                        "/jdk/bin/java --add-modules x -jar /h/.kcp/kcp-memory-daemon.jar mcp",
                        "bash -lc 'cd /h && exec bpcontext serve'",
                        "env A=1 kcp-memory mcp"))
                .allMatch(line -> OldTools.SERVERS.startedBy(line).isPresent());
    }

    @Test
    void aLineThatDoesMoreOrOnlyNamesAToolIsTheUsersOwn() {
        assertThat(List.of(
                        "~/guard.sh && bash ~/.kcp/hook.sh",
                        "bash ~/.kcp/hook.sh | tee -a ~/audit.log",
                        "sha256sum ~/.kcp/hook.sh",
                        "bash ~/guard.sh ~/.kcp/hook.sh",
                        "bash ~/.kcp/hook.sh.mine",
                        "bash ~/my.kcp/hook.sh",
                        "echo 'bpcontext hook ran'",
                        ""))
                .noneMatch(line -> OldTools.HOOKS.startedBy(line).isPresent());
        assertThat(List.of(
                        "ssh box bpcontext serve",
                        "docker run -i team/bpcontext serve",
                        "npx proxy --upstream 'kcp-memory mcp'"))
                .noneMatch(line -> OldTools.SERVERS.startedBy(line).isPresent());
    }
}
