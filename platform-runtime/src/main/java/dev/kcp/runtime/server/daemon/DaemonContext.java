package dev.kcp.runtime.server.daemon;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kcp.api.agent.HookInput;
import dev.kcp.runtime.base.Deadline;
import dev.kcp.runtime.base.FaultLog;
import dev.kcp.runtime.base.Invocation;
import dev.kcp.runtime.client.wire.Frame;
import dev.kcp.runtime.pipeline.Hooks;
import dev.kcp.runtime.plugin.Plugins;
import dev.kcp.runtime.server.cli.Console;
import dev.kcp.runtime.server.mcp.McpEndpoint;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.jspecify.annotations.Nullable;

/** What all of the daemon's connections share. */
final class DaemonContext {
    private final Platform platform;
    final ExecutorService threads;
    private final Runnable stop;
    private final Runnable activity;

    private final ReadWriteLock answering = new ReentrantReadWriteLock();
    private boolean refusing;
    private final Object mcpLock = new Object();
    private @Nullable McpEndpoint mcp;
    private @Nullable Plugins fingerprinted;
    private String fingerprint = "";

    DaemonContext(Platform platform, ExecutorService threads, Runnable stop, Runnable activity) {
        this.platform = platform;
        this.threads = threads;
        this.stop = stop;
        this.activity = activity;
    }

    FaultLog faults() {
        return platform.hooks.faults();
    }

    /** Runs a command, and returns its exit code. */
    int command(Console console, List<String> words) throws IOException {
        int status = platform.cli().run(console, words);
        // A port that the command turned on is open when it returns.
        platform.http.apply();
        return status;
    }

    /** Made at first use: the SDK takes longer to load than the rest of the daemon. */
    McpEndpoint mcp() {
        synchronized (mcpLock) {
            if (mcp == null) {
                mcp = platform.mcpEndpoint();
            }
            return mcp;
        }
    }

    /** Sent with every reply to {@code kcp mcp}, so it is worked out only when the plugins change. */
    synchronized String toolsFingerprint() {
        Plugins plugins = platform.mcpCatalog.plugins().get();
        if (!plugins.equals(fingerprinted)) {
            fingerprinted = plugins;
            fingerprint = platform.mcpCatalog.fingerprint();
        }
        return fingerprint;
    }

    /** Answers a hook, unless the daemon is stopping: the client then takes it to the next one, and no event is lost. */
    byte[] hook(Frame frame, HookInput.Channel channel, Invocation caller) throws IOException {
        answering.readLock().lock();
        try {
            if (refusing) {
                throw new IOException("the daemon is stopping");
            }
            Deadline deadline = Deadline.parse(frame.text(0));
            if (frame.kind() == Frame.Kind.LATE_HOOK) {
                platform.hooks.catchUp(frame.bytes(1), channel, caller, deadline);
                return Hooks.NOTHING.getBytes(UTF_8);
            }
            Deadline forStart = frame.fields().size() > 2 ? Deadline.parse(frame.text(2)) : deadline;
            return platform.hooks
                    .answer(frame.bytes(1), channel, caller, forStart, deadline)
                    .getBytes(UTF_8);
        } finally {
            answering.readLock().unlock();
        }
    }

    /** Whether a hook would miss the plugins' start. The clients of a session from before an upgrade set no deadline for that. */
    boolean isStillStarting(Frame hook) {
        return hook.fields().size() > 2 && platform.hooks.host().isStillStarting(Deadline.parse(hook.text(2)));
    }

    /** Returns once the hooks that are under way have been answered, which their deadlines bound. */
    void refuseHooks() {
        answering.writeLock().lock();
        try {
            refusing = true;
        } finally {
            answering.writeLock().unlock();
        }
    }

    void stopDaemon() {
        stop.run();
    }

    void noteActivity() {
        activity.run();
    }
}
