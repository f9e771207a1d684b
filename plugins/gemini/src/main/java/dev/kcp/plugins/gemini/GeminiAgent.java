package dev.kcp.plugins.gemini;

import dev.kcp.api.agent.Agent;
import dev.kcp.api.agent.AgentContext;
import dev.kcp.api.agent.Checkup;
import dev.kcp.api.agent.Hook;
import dev.kcp.api.agent.HookInput;
import dev.kcp.api.agent.McpDialect;
import dev.kcp.api.install.Finding;
import dev.kcp.api.tool.Caller;
import dev.kcp.api.tool.Permissions;
import dev.kcp.plugins.gemini.client.HookCommand;
import dev.kcp.plugins.gemini.client.Names;
import dev.kcp.plugins.gemini.hook.HookRouter;
import dev.kcp.support.HookProbe;
import dev.kcp.support.ShellPermissions;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Gemini CLI, in the terms of the agent SPI. */
record GeminiAgent(AgentContext context, HookRouter hooks) implements Agent {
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

    /** The client does not tell its shell the session's id. */
    @Override
    public Optional<String> sessionIn(Map<String, String> environment) {
        return isOwnShell(environment) ? Optional.of("") : Optional.empty();
    }

    @Override
    public String worktreeFolder() {
        return ".gemini/worktrees";
    }

    @Override
    public Optional<Permissions> permissions(Caller caller) {
        return sessionIn(caller.environment()).map(_ -> new ShellPermissions(Names.TITLE));
    }

    @Override
    public Optional<McpDialect> mcp() {
        return Optional.of(new McpDialect(Names.KCP_PREFIX, "", "", "", "gemini-cli-mcp-client", false));
    }

    @Override
    public List<Finding> examine(Checkup checkup) throws IOException {
        return new HookProbe(Names.AGENT, HookCommand.of(context.home(), context.launcher())).run(checkup);
    }

    /** The client marks its shell and its MCP servers alike. */
    static boolean isOwnShell(Map<String, String> environment) {
        return environment.getOrDefault("GEMINI_CLI", "").equals("1");
    }
}
