package dev.kcp.runtime.plugin;

import dev.kcp.api.Plugin;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.pf4j.PluginWrapper;

/** A plugin's start, on a thread of its own. If it fails, the plugin is stopped, since it may have begun threads or opened files. */
final class PluginStart {
    /** How long a start that was interrupted has to end, before its plugin is stopped all the same. */
    private static final Duration GRACE = Duration.ofSeconds(1);

    private final Guard guard;
    private final AtomicReference<@Nullable Plugin> made = new AtomicReference<>();
    private final CountDownLatch ended = new CountDownLatch(1);
    private final Guard.Pending<RunningPlugin> result;
    private volatile String remark = "";

    PluginStart(PluginWrapper loaded, HostServices host) {
        var descriptor = (JarDescriptor) loaded.getDescriptor();
        ClassLoader classes = ((IsolatedLoader.Handle) loaded.getPluginClassLoader()).classes();
        var ownGuard = new Guard(loaded.getPluginId(), classes, host.clock(), host.faults()::add);
        guard = ownGuard;
        result = ownGuard.begin("start", () -> {
            try {
                EntryPoints entries = EntryPoints.find(loaded.getPluginPath(), descriptor, classes);
                remark = entries.remark();
                Plugin plugin = entries.create(() -> loaded);
                made.set(plugin);
                return new RunningPlugin(plugin, ownGuard, host);
            } finally {
                ended.countDown();
            }
        });
    }

    RunningPlugin await() throws PluginRefusedException {
        try {
            return result.await(Guard.TIME_LIMIT);
        } catch (Guard.Failure e) {
            stop();
            throw e.getCause() instanceof PluginRefusedException refusal
                    ? refusal
                    : PluginRefusedException.notStarted(e);
        }
    }

    /** See {@link EntryPoints#remark}. */
    String remark() {
        return remark;
    }

    private void stop() {
        try {
            guard.call("stop", Guard.TIME_LIMIT, Guard.callable(() -> {
                var _ = ended.await(GRACE.toMillis(), TimeUnit.MILLISECONDS);
                Plugin plugin = made.get();
                if (plugin != null) {
                    plugin.stop();
                }
            }));
        } catch (Guard.Failure _) {
            // A stop often trips over what the start did not get to. The start's own failure is what the user needs.
        }
    }
}
