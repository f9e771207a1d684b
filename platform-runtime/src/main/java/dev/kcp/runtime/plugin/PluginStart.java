package dev.kcp.runtime.plugin;

import dev.kcp.api.Plugin;
import java.time.Duration;
import java.util.List;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** A plugin's start, on a thread of its own. If it fails, the plugin is stopped, since it may have begun threads or opened files. */
final class PluginStart {
    /** How long a start that was interrupted has to end, before its plugin is stopped all the same. */
    private static final Duration GRACE = Duration.ofSeconds(1);

    private final ClassLoader loader;
    private final AtomicReference<@Nullable Plugin> made = new AtomicReference<>();
    private final CountDownLatch ended = new CountDownLatch(1);
    private final Future<RunningPlugin> result;

    PluginStart(String id, boolean bundled, ClassLoader loader, HostServices facilities) {
        this.loader = loader;
        result = Guard.begin(loader, () -> {
            try {
                Plugin plugin = provider(loader);
                made.set(plugin);
                return RunningPlugin.start(id, bundled, loader, plugin, facilities);
            } finally {
                ended.countDown();
            }
        });
    }

    RunningPlugin await() throws Guard.Failure {
        try {
            return Guard.await(result, RunningPlugin.TIME_LIMIT);
        } catch (Guard.Failure e) {
            stop();
            throw e;
        }
    }

    private void stop() {
        try {
            Guard.call(loader, RunningPlugin.TIME_LIMIT, () -> {
                var _ = ended.await(GRACE.toMillis(), TimeUnit.MILLISECONDS);
                Plugin plugin = made.get();
                if (plugin != null) {
                    plugin.stop();
                }
                return true;
            });
        } catch (Guard.Failure _) {
            // A stop often trips over what the start did not get to. The start's own failure is what the user needs.
        }
    }

    private static Plugin provider(ClassLoader loader) {
        List<ServiceLoader.Provider<Plugin>> found =
                ServiceLoader.load(Plugin.class, loader).stream().toList();
        if (found.size() != 1) {
            throw new ServiceConfigurationError(
                    "the jar must name one dev.kcp.api.Plugin, by 'provides' or in META-INF/services, and names "
                            + found.size());
        }
        return found.getFirst().get();
    }
}
