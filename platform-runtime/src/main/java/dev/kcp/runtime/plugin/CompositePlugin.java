package dev.kcp.runtime.plugin;

import static java.util.Objects.requireNonNullElse;

import dev.kcp.api.Plugin;
import dev.kcp.api.PluginContext;
import dev.kcp.api.agent.Agent;
import dev.kcp.api.agent.AgentContext;
import dev.kcp.api.config.Setting;
import dev.kcp.api.file.OwnedFile;
import dev.kcp.api.hook.Stage;
import dev.kcp.api.install.Installer;
import dev.kcp.api.job.Job;
import dev.kcp.api.search.OwnedCollection;
import dev.kcp.api.service.Service;
import dev.kcp.api.tool.CommandHelp;
import dev.kcp.api.tool.Tool;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Several entry points of one jar, as one plugin.
 *
 * @param lifeCycle the jar's {@code Plugin-Class}, which starts before the parts and stops after them. It may be a part too
 */
record CompositePlugin(org.pf4j.@Nullable Plugin lifeCycle, List<Plugin> parts) implements Plugin {
    @Override
    public void start(PluginContext context) throws Exception {
        if (lifeCycle != null) {
            lifeCycle.start();
        }
        for (Plugin part : parts) {
            part.start(context);
        }
    }

    /** Stops all, also if one of them throws. */
    @Override
    public void stop() throws Exception {
        var stops = new ArrayList<Guard.Action>();
        parts.reversed().stream().filter(part -> !part.equals(lifeCycle)).forEach(part -> stops.add(part::stop));
        if (lifeCycle != null) {
            stops.add(lifeCycle::stop);
        }
        Exception first = null;
        for (Guard.Action stop : stops) {
            try {
                stop.run();
            } catch (Exception e) {
                first = requireNonNullElse(first, e);
            }
        }
        if (first != null) {
            throw first;
        }
    }

    @Override
    public List<Setting<?>> settings() {
        return all(Plugin::settings);
    }

    @Override
    public List<Stage<?>> stages() {
        return all(Plugin::stages);
    }

    @Override
    public List<Tool<?>> tools() {
        return all(Plugin::tools);
    }

    @Override
    public List<CommandHelp> help() {
        return all(Plugin::help);
    }

    @Override
    public List<Job> jobs() {
        return all(Plugin::jobs);
    }

    @Override
    public List<Service<?>> services() {
        return all(Plugin::services);
    }

    @Override
    public List<String> instructions() {
        return all(Plugin::instructions);
    }

    @Override
    public List<Installer> installers() {
        return all(Plugin::installers);
    }

    @Override
    public List<OwnedFile> files() {
        return all(Plugin::files);
    }

    @Override
    public List<OwnedCollection> collections() {
        return all(Plugin::collections);
    }

    @Override
    public List<String> variables() {
        return all(Plugin::variables);
    }

    @Override
    public List<Agent> agents(AgentContext context) {
        return all(part -> part.agents(context));
    }

    private <T> List<T> all(Function<Plugin, List<T>> contributions) {
        return parts.stream()
                .flatMap(part -> contributions.apply(part).stream())
                .toList();
    }
}
