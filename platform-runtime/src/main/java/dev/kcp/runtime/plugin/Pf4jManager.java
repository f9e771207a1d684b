package dev.kcp.runtime.plugin;

import static java.util.Objects.requireNonNull;

import dev.kcp.api.Plugin;
import dev.kcp.api.text.Text;
import dev.kcp.runtime.plugin.job.JobThread;
import java.io.IOException;
import java.net.URLConnection;
import java.nio.file.Path;
import java.util.List;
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
    /** Joins pf4j's life cycle to a kcp plugin's. Its start only begins, so that plugins start side by side. */
    private final class LifeCycle extends org.pf4j.Plugin {
        private final PluginWrapper loaded;
        private boolean bundled;
        private @Nullable PluginStart starting;
        private @Nullable RunningPlugin running;

        LifeCycle(PluginWrapper loaded) {
            this.loaded = loaded;
        }

        @Override
        public void start() {
            starting = new PluginStart(
                    loaded.getPluginId(),
                    bundled,
                    ((IsolatedLoader.Handle) loaded.getPluginClassLoader()).classes(),
                    facilities);
        }

        @Override
        public void stop() {
            if (running != null) {
                running.stop();
                // The patterns outlast the plugin's stop, and must not keep its classes loaded.
                List<String> regexes = running.secretPatterns();
                facilities.patterns().offer(loaded.getPluginId(), () -> regexes);
            }
            Guard.renewThreads();
        }
    }

    private final HostServices facilities;
    private final NativeLoaders loaders;

    Pf4jManager(Path copies, Libraries libraries, HostServices facilities) {
        // pf4j's constructor asks for it.
        loaders = new NativeLoaders(libraries);
        super(copies);
        this.facilities = facilities;
        setSystemVersion(Plugin.API_VERSION);
        // The JDK would keep each jar open for good once a plugin had read a resource from it.
        URLConnection.setDefaultUseCaches("jar", false);
    }

    /** Loads a jar and begins its start, which {@link #await} must then see to its end. */
    void begin(Path jar, boolean bundled) throws PluginRefusedException {
        String id;
        try {
            id = loadPlugin(jar);
        } catch (RuntimeException | LinkageError e) {
            throw new PluginRefusedException("it cannot be loaded: " + Text.cause(e));
        }
        if (!isPluginValid(getPlugin(id))) {
            String required = getPlugin(id).getDescriptor().getRequires();
            unloadPlugin(id);
            throw new PluginRefusedException(JarDescriptors.mismatch(required));
        }
        ((LifeCycle) getPlugin(id).getPlugin()).bundled = bundled;
        startPlugin(id);
    }

    /**
     * Waits for a plugin's start, and then starts its jobs.
     *
     * @throws PluginRefusedException with the reason, after unloading it again
     */
    RunningPlugin await(String id) throws PluginRefusedException {
        var lifeCycle = (LifeCycle) getPlugin(id).getPlugin();
        try {
            RunningPlugin running = requireNonNull(lifeCycle.starting).await();
            lifeCycle.running = running;
            facilities.patterns().offer(id, running::secretPatterns);
            running.jobs().forEach(JobThread::start);
            return running;
        } catch (Guard.Failure e) {
            unloadPlugin(id);
            throw new PluginRefusedException("its start " + e.what(), e);
        }
    }

    /** Lets go of a jar that is about to be deleted. */
    void release(Path jar) throws IOException {
        loaders.release(jar);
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
        return loaders;
    }

    @Override
    protected PluginFactory createPluginFactory() {
        return loaded -> new LifeCycle(loaded);
    }
}
