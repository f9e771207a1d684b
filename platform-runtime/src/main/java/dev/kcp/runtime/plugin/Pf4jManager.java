package dev.kcp.runtime.plugin;

import static java.util.Objects.requireNonNull;

import dev.kcp.api.Plugin;
import java.io.IOException;
import java.net.URLConnection;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.pf4j.DefaultPluginManager;
import org.pf4j.PluginDescriptor;
import org.pf4j.PluginDescriptorFinder;
import org.pf4j.PluginFactory;
import org.pf4j.PluginLoader;
import org.pf4j.PluginWrapper;

/**
 * pf4j, set up to load kcp's plugins one jar at a time, so that a bad jar costs only itself. It is not thread-safe;
 * only the host's thread uses it.
 */
final class Pf4jManager extends DefaultPluginManager {
    /** Joins pf4j's life cycle to a kcp plugin's. Its start only begins, so that plugins start side by side. */
    private final class LifeCycle extends org.pf4j.Plugin {
        private final PluginWrapper loaded;

        private @Nullable PluginStart starting;
        private @Nullable RunningPlugin running;

        LifeCycle(PluginWrapper loaded) {
            this.loaded = loaded;
        }

        @Override
        public void start() {
            starting = new PluginStart(loaded, host);
        }

        @Override
        public void stop() {
            if (running != null) {
                running.stop();
                // The patterns outlast the plugin's stop, and must not keep its classes loaded.
                List<String> regexes = running.services().secretPatterns();
                host.patterns().offer(loaded.getPluginId(), () -> regexes);
            }
            PluginThreads.renew();
        }
    }

    /** A plugin that has started, and what its author should know. */
    record Started(RunningPlugin plugin, String remark) {}

    private final HostServices host;
    private final NativeLoaders loaders;

    /** Of the jar that is being loaded, which pf4j would otherwise read again. */
    private @Nullable JarDescriptor loading;

    Pf4jManager(Path copies, Libraries libraries, HostServices host) {
        // pf4j's constructor asks for it.
        loaders = new NativeLoaders(libraries);
        super(copies);
        this.host = host;
        setSystemVersion(Plugin.API_VERSION + ".0");
        // The JDK would keep each jar open for good once a plugin had read a resource from it.
        URLConnection.setDefaultUseCaches("jar", false);
    }

    /** Loads a jar and begins its start, which {@link #await} must then see to its end. */
    void begin(Path jar, JarDescriptor descriptor) throws PluginRefusedException {
        descriptor.checkRequirements();
        loading = descriptor;
        try {
            startPlugin(loadPlugin(jar));
        } catch (RuntimeException | LinkageError e) {
            throw PluginRefusedException.notLoadable(e);
        }
    }

    /**
     * Waits for a plugin's start.
     *
     * @throws PluginRefusedException with the reason, after unloading it again
     */
    Started await(String id) throws PluginRefusedException {
        var lifeCycle = (LifeCycle) getPlugin(id).getPlugin();
        PluginStart start = requireNonNull(lifeCycle.starting);
        try {
            RunningPlugin running = start.await();
            lifeCycle.running = running;
            host.patterns().offer(id, running.services()::secretPatterns);
            return new Started(running, start.remark());
        } catch (PluginRefusedException e) {
            unloadPlugin(id);
            throw e;
        }
    }

    /** Lets go of a jar that is about to be deleted. */
    void release(Path jar) throws IOException {
        loaders.release(jar);
    }

    /** {@link #begin} has checked the requirements, by kcp's rule. */
    @Override
    protected boolean isPluginValid(PluginWrapper plugin) {
        return true;
    }

    @Override
    protected PluginDescriptorFinder createPluginDescriptorFinder() {
        return new PluginDescriptorFinder() {
            @Override
            public boolean isApplicable(Path jar) {
                return true;
            }

            @Override
            public PluginDescriptor find(Path jar) {
                return requireNonNull(loading);
            }
        };
    }

    @Override
    protected PluginLoader createPluginLoader() {
        return loaders;
    }

    @Override
    protected PluginFactory createPluginFactory() {
        return loaded -> new LifeCycle(loaded);
    }
}
