package dev.kcp.runtime.server.daemon;

import dev.kcp.runtime.base.Invocation;
import dev.kcp.runtime.plugin.Plugins;
import dev.kcp.runtime.server.Platform;
import dev.kcp.runtime.server.http.HttpListeners;
import dev.kcp.runtime.server.mcp.McpEndpoint;
import dev.kcp.runtime.server.mcp.McpTools;
import java.io.IOException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What all of the daemon's connections share. */
final class DaemonContext {
    private final Platform platform;
    private final HttpListeners http;
    private final Runnable stop;
    private final Runnable activity;
    /** Tools run on these. None is used twice, or what a plugin left in its thread-locals would outlive the plugin. */
    private final ExecutorService threads = Executors.newThreadPerTaskExecutor(
            Thread.ofPlatform().name("client").daemon().factory());

    private final ReadWriteLock hooks = new ReentrantReadWriteLock();
    private boolean refusing;
    private final Object makingMcp = new Object();
    private @Nullable McpEndpoint mcp;
    private @Nullable Plugins fingerprinted;
    private String fingerprint = "";

    DaemonContext(Platform platform, Invocation daemon, Runnable stop, Runnable activity) {
        this.http = new HttpListeners(platform, daemon, threads);
        this.platform = platform;
        this.stop = stop;
        this.activity = activity;
    }

    Platform platform() {
        return platform;
    }

    HttpListeners http() {
        return http;
    }

    ExecutorService threads() {
        return threads;
    }

    /** Made at first use: the SDK takes longer to load than the rest of the daemon. */
    McpEndpoint mcp() {
        synchronized (makingMcp) {
            if (mcp == null) {
                mcp = new McpEndpoint(platform);
            }
            return mcp;
        }
    }

    /** Sent with every reply to {@code kcp mcp}, so it is worked out only when the plugins change. */
    synchronized String toolsFingerprint() {
        Plugins plugins = platform.plugins();
        if (!plugins.equals(fingerprinted)) {
            fingerprinted = plugins;
            fingerprint = McpTools.fingerprint(platform);
        }
        return fingerprint;
    }

    /** Answers a hook, unless the daemon is stopping: the client then takes it to the next one, and no event is lost. */
    String admit(Supplier<String> hook) throws IOException {
        hooks.readLock().lock();
        try {
            if (refusing) {
                throw new IOException("the daemon is stopping");
            }
            return hook.get();
        } finally {
            hooks.readLock().unlock();
        }
    }

    /** Returns once the hooks that are under way have been answered, which their deadlines bound. */
    void refuseHooks() {
        hooks.writeLock().lock();
        try {
            refusing = true;
        } finally {
            hooks.writeLock().unlock();
        }
    }

    void stopDaemon() {
        stop.run();
    }

    void noteActivity() {
        activity.run();
    }
}
