package dev.kcp.runtime.plugin;

import dev.kcp.api.agent.AgentContext;
import dev.kcp.api.config.Setting;
import dev.kcp.api.hook.Session;
import dev.kcp.api.monitor.Monitor;
import dev.kcp.api.project.Projects;
import dev.kcp.api.search.Index;
import dev.kcp.api.search.Search;
import dev.kcp.api.store.Captures;
import dev.kcp.runtime.base.FaultLog;
import dev.kcp.runtime.base.Home;
import dev.kcp.runtime.base.config.ConfigFile;
import dev.kcp.runtime.store.StoragePolicy;
import dev.kcp.runtime.store.Stores;
import dev.kcp.runtime.store.mask.SecretPatterns;
import dev.kcp.runtime.store.visibility.Visibilities;
import java.net.URI;
import java.time.InstantSource;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * What the runtime lends to every plugin, bundled or not.
 *
 * @param plugins those that are running now
 * @param activity called while a job makes progress
 */
public record HostServices(
        Home home,
        ConfigFile config,
        InstantSource clock,
        Stores stores,
        StoragePolicy storagePolicy,
        Projects projects,
        Visibilities visibilities,
        SecretPatterns patterns,
        Captures captures,
        Index index,
        Search search,
        Shortener shortener,
        Supplier<List<Setting<?>>> settings,
        FaultLog faults,
        Supplier<Plugins> plugins,
        Agents agents,
        AgentContext agentContext,
        DaemonEnvironment environment,
        Monitor monitor,
        Function<String, URI> visits,
        Runnable activity) {
    /** What stands behind {@link dev.kcp.api.PluginContext#shorten} and {@code preview}. */
    public interface Shortener {
        String shorten(Session session, String command, String output, int exitCode);

        String preview(Session session, String command, String output, int exitCode);
    }
}
