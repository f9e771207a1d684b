package dev.kcp.runtime.plugin;

import dev.kcp.api.Plugin;
import dev.kcp.runtime.text.Phrases;
import java.io.IOException;
import java.net.URLConnection;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.pf4j.DefaultPluginManager;
import org.pf4j.PluginDescriptorFinder;
import org.pf4j.PluginFactory;
import org.pf4j.PluginLoader;
import org.pf4j.PluginWrapper;

/**
 * pf4j, set up to load kcp's plugins one jar at a time, so that a bad jar costs only itself. It is not thread-safe;
 * only the host's thread uses it.
 */
final class Pf4jManager extends DefaultPluginManager {
    /** Joins pf4j's life cycle to a kcp plugin's. It throws nothing, and keeps what happened for the host. */
    private final class LifeCycle extends org.pf4j.Plugin {
        private final PluginWrapper loaded;
        private @Nullable RunningPlugin running;
        private String failure = "pf4j did not start it";

        LifeCycle(PluginWrapper loaded) {
            this.loaded = loaded;
        }

        @Override
        public void start() {
            try {
                running = RunningPlugin.start(
                        loaded.getPluginId(),
                        ((IsolatedLoader.Handle) loaded.getPluginClassLoader()).classes(),
                        facilities);
            } catch (Guard.Failure e) {
                failure = "its start " + e.what();
            }
        }

        @Override
        public void stop() {
            if (running != null) {
                running.stop();
            }
            Guard.renewThreads();
        }
    }

    private final Facilities facilities;

    Pf4jManager(Path copies, Facilities facilities) {
        super(copies);
        this.facilities = facilities;
        setSystemVersion(Plugin.API_VERSION);
        // The JDK would keep each jar open for good once a plugin had read a resource from it.
        URLConnection.setDefaultUseCaches("jar", false);
    }

    /**
     * Loads and starts a jar.
     *
     * @throws PluginRefused with the reason, after unloading it again
     */
    RunningPlugin run(Path jar) throws PluginRefused {
        String id;
        try {
            id = loadPlugin(jar);
        } catch (RuntimeException | LinkageError e) {
            throw new PluginRefused("it cannot be loaded: " + Phrases.cause(e));
        }
        String failure = "it needs plugin API " + getPlugin(id).getDescriptor().getRequires() + ", and this kcp has "
                + Plugin.API_VERSION + "; rebuild it, or change kcp";
        if (isPluginValid(getPlugin(id))) {
            startPlugin(id);
            var lifeCycle = (LifeCycle) getPlugin(id).getPlugin();
            if (lifeCycle.running != null) {
                return lifeCycle.running;
            }
            failure = lifeCycle.failure;
        }
        unloadPlugin(id);
        throw new PluginRefused(failure);
    }

    /** Lets go of a jar that is about to be deleted. */
    void release(Path jar) throws IOException {
        ((NativeLoaders) getPluginLoader()).release(jar);
    }

    @Override
    protected boolean isPluginValid(PluginWrapper plugin) {
        return JarDescriptors.serves(getSystemVersion(), plugin.getDescriptor().getRequires());
    }

    @Override
    protected PluginDescriptorFinder createPluginDescriptorFinder() {
        return new JarDescriptors();
    }

    @Override
    protected PluginLoader createPluginLoader() {
        return new NativeLoaders();
    }

    @Override
    protected PluginFactory createPluginFactory() {
        return loaded -> new LifeCycle(loaded);
    }
}
