package dev.kcp.runtime.plugin;

import dev.kcp.api.Plugin;
import dev.kcp.api.config.Setting;
import dev.kcp.api.job.Job;
import dev.kcp.api.tool.CommandHelp;
import dev.kcp.api.tool.Tool;
import dev.kcp.runtime.base.Deadline;
import dev.kcp.runtime.base.Mappers;
import dev.kcp.runtime.plugin.job.JobThread;
import dev.kcp.runtime.plugin.tool.BoundTool;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A plugin that has started, with what it contributed. */
public final class RunningPlugin {
    private final HostedContext context;
    private final Guard guard;
    private final Plugin plugin;
    private final List<Setting<?>> settings;
    private final List<String> instructions;
    private final List<CommandHelp> help;
    private final Declarations declarations;
    private final PluginServices services;
    private final List<GuardedStage<?>> stages;
    private @Nullable List<BoundTool<?>> tools;

    /** Starts a plugin on this thread. Its jobs do not run yet. */
    RunningPlugin(Plugin plugin, Guard guard, HostServices host) throws Exception {
        this.plugin = plugin;
        this.guard = guard;
        context = new HostedContext(
                guard.pluginId(), host, List.copyOf(plugin.variables()), Mappers.create(), new ConcurrentHashMap<>());
        plugin.start(context);
        settings = List.copyOf(plugin.settings());
        instructions = List.copyOf(plugin.instructions());
        help = List.copyOf(plugin.help());
        declarations = Declarations.of(plugin, guard, Optional.of(host.agentContext()));
        services = new PluginServices(plugin.services(), host.config(), guard, context.mapper());
        stages = plugin.stages().stream()
                .<GuardedStage<?>>map(stage -> new GuardedStage<>(stage, id(), guard.loader(), host.clock(), guard))
                .toList();
        for (Job job : plugin.jobs()) {
            context.jobs().put(job.name(), new JobThread(job, guard.loader(), guard::fault, host.activity()));
        }
    }

    public String id() {
        return guard.pluginId();
    }

    public Declarations declarations() {
        return declarations;
    }

    /** Its lines of the MCP instructions. */
    public List<String> instructions() {
        return instructions;
    }

    public List<Setting<?>> settings() {
        return settings;
    }

    public List<GuardedStage<?>> stages() {
        return stages;
    }

    public PluginServices services() {
        return services;
    }

    public List<JobThread> jobs() {
        return context.jobs().values().stream()
                .sorted(Comparator.comparing(thread -> thread.job().name()))
                .toList();
    }

    public List<CommandHelp> help() {
        return help;
    }

    /** None if one is ill-formed; the host then stops the plugin. */
    public List<BoundTool<?>> tools() {
        try {
            return bindTools();
        } catch (Guard.Failure _) {
            return List.of();
        }
    }

    /** Such as "2 faults; the last: stage x threw ...", or empty. */
    public String faultSummary() {
        return guard.faultSummary();
    }

    /** Whether it has thrown, or a part of it is resting. A plugin that has only been late now and then is not. */
    public boolean isFaulty() {
        return guard.isFaulty() || stages.stream().anyMatch(GuardedStage::isSuspended);
    }

    /** Asks for the tools, once, and checks them. This is apart from the start, so that no hook waits for it. */
    synchronized List<BoundTool<?>> bindTools() throws Guard.Failure {
        if (tools == null) {
            tools = guard.call(
                    "tools",
                    Guard.TIME_LIMIT,
                    () -> plugin.tools().stream()
                            .<BoundTool<?>>map(tool -> bind(tool))
                            .toList());
        }
        return tools;
    }

    void stop() {
        Deadline deadline = Deadline.in(Guard.TIME_LIMIT);
        jobs().forEach(job -> job.stop(deadline));
        guard.attempt("stop", Guard.TIME_LIMIT, Guard.callable(plugin::stop));
    }

    private <A extends Record> BoundTool<A> bind(Tool<A> tool) {
        return new BoundTool<>(
                tool,
                (arguments, caller) -> context.host()
                        .visibilities()
                        .of(caller)
                        .during(() -> Guard.inContext(
                                guard.loader(), () -> tool.handler().call(arguments, caller))),
                context.mapper(),
                guard::fault);
    }
}
