package dev.kcp.plugins.gemini;

import dev.kcp.api.agent.Agent;
import dev.kcp.api.agent.Hook;
import dev.kcp.api.agent.HookInput;
import dev.kcp.api.agent.McpDialect;
import dev.kcp.api.tool.Caller;
import dev.kcp.api.tool.Permissions;
import dev.kcp.plugins.gemini.client.Names;
import dev.kcp.plugins.gemini.hook.HookRouter;
import java.util.Map;
import java.util.Optional;

/** Gemini CLI, in the terms of the agent SPI. */
record GeminiAgent(HookRouter hooks) implements Agent {
    @Override
    public String name() {
        return Names.AGENT;
    }

    @Override
    public boolean needsName() {
        return true;
    }

    @Override
    public Optional<Hook> read(HookInput input) {
        return hooks.read(input);
    }

    /** The client marks its shell and its MCP servers alike, and tells neither the session's id. */
    @Override
    public Optional<String> sessionIn(Map<String, String> environment) {
        return environment.getOrDefault("GEMINI_CLI", "").equals("1") ? Optional.of("") : Optional.empty();
    }

    @Override
    public String worktreeFolder() {
        return ".gemini/worktrees";
    }

    @Override
    public Optional<Permissions> permissions(Caller caller) {
        return sessionIn(caller.environment()).map(_ -> new ShellPermissions());
    }

    @Override
    public Optional<McpDialect> mcp() {
        return Optional.of(new McpDialect(Names.KCP_PREFIX, "", "", "", "gemini-cli-mcp-client", false));
    }
}
