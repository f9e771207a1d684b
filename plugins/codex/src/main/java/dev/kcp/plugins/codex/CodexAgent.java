package dev.kcp.plugins.codex;

import dev.kcp.api.agent.Agent;
import dev.kcp.api.agent.AgentContext;
import dev.kcp.api.agent.Checkup;
import dev.kcp.api.agent.Hook;
import dev.kcp.api.agent.HookInput;
import dev.kcp.api.agent.McpDialect;
import dev.kcp.api.install.Finding;
import dev.kcp.api.tool.Caller;
import dev.kcp.api.tool.Permissions;
import dev.kcp.plugins.codex.client.HookCommand;
import dev.kcp.plugins.codex.hook.HookReader;
import dev.kcp.support.HookProbe;
import dev.kcp.support.ShellPermissions;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Codex CLI, in the terms of the agent SPI. */
record CodexAgent(AgentContext context) implements Agent {
    @Override
    public String name() {
        return "codex";
    }

    @Override
    public boolean needsName() {
        return true;
    }

    @Override
    public Optional<Hook> read(HookInput input) {
        return new HookReader(context.json()).read(input);
    }

    /** In a subagent's shell the thread is the subagent. Older versions name only the thread, or only their sandbox. */
    @Override
    public Optional<String> sessionIn(Map<String, String> environment) {
        return firstSet(environment, "CODEX_SESSION_ID", "CODEX_THREAD_ID")
                .or(() -> firstSet(environment, "CODEX_SANDBOX", "CODEX_SANDBOX_NETWORK_DISABLED")
                        .map(_ -> ""));
    }

    @Override
    public Optional<Permissions> permissions(Caller caller) {
        return sessionIn(caller.environment()).map(_ -> new ShellPermissions("Codex"));
    }

    @Override
    public Optional<McpDialect> mcp() {
        return Optional.of(new McpDialect("mcp__kcp__", "callId", "", "", "codex-mcp-client", false));
    }

    @Override
    public List<Finding> examine(Checkup checkup) throws IOException {
        return new HookProbe(name(), HookCommand.of(context.home(), context.launcher())).run(checkup);
    }

    private static Optional<String> firstSet(Map<String, String> environment, String... names) {
        return Stream.of(names)
                .map(name -> environment.getOrDefault(name, ""))
                .filter(value -> !value.isEmpty())
                .findFirst();
    }
}
