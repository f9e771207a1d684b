package dev.kcp.runtime.plugin;

import dev.kcp.api.agent.Agent;
import dev.kcp.api.agent.McpDialect;
import dev.kcp.api.hook.Session;
import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.tool.Caller;
import dev.kcp.api.tool.Permissions;
import dev.kcp.runtime.base.Invocation;
import java.io.InputStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** The plugins' agents, and the questions that are put to all of them. */
public final class Agents {
    private final Supplier<Plugins> plugins;
    private final Supplier<List<Declarations>> declarations;

    /** Takes the plugins as they are now, and the declarations of all, running or not. */
    public Agents(Supplier<Plugins> plugins, Supplier<List<Declarations>> declarations) {
        this.plugins = plugins;
        this.declarations = declarations;
    }

    /** Those whose hooks are answered, by precedence. Of two with one name, the first counts. */
    public List<GuardedAgent> running() {
        var byName = new LinkedHashMap<String, GuardedAgent>();
        for (RunningPlugin plugin : plugins.get().running()) {
            plugin.declarations().agents().forEach(agent -> byName.putIfAbsent(agent.name(), agent));
        }
        return List.copyOf(byName.values());
    }

    /** Also those of plugins that are disabled or have failed. Their rules still bind. */
    public List<GuardedAgent> all() {
        return declarations.get().stream()
                .flatMap(plugin -> plugin.agents().stream())
                .toList();
    }

    /** Who is behind a process. The session that its variables name may be out of date. */
    public Caller callerOf(Invocation process) {
        Optional<String> session = all().stream()
                .flatMap(agent -> agent.sessionIn(process.environment()).stream())
                .reduce((first, next) -> first.isEmpty() ? next : first);
        return new Caller(
                new Session(session.orElse(""), null, process.folder(), null),
                process.environment(),
                (_, _) -> {},
                InputStream.nullInputStream(),
                session.isPresent());
    }

    /** How much of an output a client would show by itself: all of it, unless an agent knows better. */
    public int baseline(ToolCall call, boolean failed, long chars) {
        return running().stream()
                .flatMapToInt(agent -> agent.baseline(call, failed, chars).stream())
                .findFirst()
                .orElse((int) Math.min(chars, Integer.MAX_VALUE));
    }

    /** The rules of all agents together, since an MCP call does not say reliably whose it is. */
    public Permissions permissions(Caller caller) {
        return new CombinedPermissions(all().stream()
                .flatMap(agent -> agent.permissions(caller).stream())
                .toList());
    }

    /** How the clients treat the MCP server. */
    public List<McpDialect> mcpDialects() {
        return running().stream().flatMap(agent -> agent.mcp().stream()).toList();
    }

    /** Whether an MCP client may have the tools that run, read or fetch. One that names an unknown agent may not. */
    public boolean takesAllTools(Invocation client) {
        Optional<String> named = client.variable(Invocation.AGENT);
        if (named.isPresent()) {
            return all().stream()
                    .filter(agent -> agent.name().equalsIgnoreCase(named.get()))
                    .findFirst()
                    .flatMap(Agent::mcp)
                    .filter(McpDialect::takesAllTools)
                    .isPresent();
        }
        String name = client.variable(Invocation.CLIENT_NAME).orElse("");
        return name.isEmpty()
                || all().stream()
                        .flatMap(agent -> agent.mcp().stream())
                        .noneMatch(dialect -> dialect.clientName().equals(name) && !dialect.takesAllTools());
    }

    /** The folders below a project in which the clients make worktrees. */
    public List<String> worktreeFolders() {
        return all().stream()
                .map(Agent::worktreeFolder)
                .filter(folder -> !folder.isEmpty())
                .toList();
    }
}
