package dev.kcp.runtime.server.daemon;

import dev.kcp.api.file.PrivateFiles;
import dev.kcp.runtime.base.App;
import dev.kcp.runtime.base.Deadline;
import dev.kcp.runtime.base.FileStamp;
import dev.kcp.runtime.base.Home;
import dev.kcp.runtime.base.Invocation;
import dev.kcp.runtime.base.Mappers;
import dev.kcp.runtime.base.Posix;
import dev.kcp.runtime.base.config.RuntimeSettings;
import dev.kcp.runtime.client.DaemonLock;
import dev.kcp.runtime.client.wire.Connection;
import dev.kcp.runtime.server.http.HttpListeners;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.nio.channels.FileChannel;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/** The one process for a home that holds the plugins and the stores. It exits when it is idle or has been replaced. */
public final class Daemon {
    private static final Duration TICK = Duration.ofSeconds(1);

    /** After this much quiet, the memory that a burst of work took is given back. */
    private static final Duration QUIET_BEFORE_GC = Duration.ofSeconds(5);

    /** Left to itself the collector would rather grow the heap to its limit than clear the old generation in a long scan. */
    private static final long MAX_GARBAGE = 48 << 20;

    /** Another process may hold the lock for a moment, to look at it or on its way out. */
    private static final Duration LOCK_TIMEOUT = Duration.ofSeconds(2);

    /** After an upgrade the socket opens only once the plugins run. Open sessions give their hooks this much more time. */
    private static final Duration PLUGINS_TIMEOUT = Duration.ofSeconds(6);

    private static final Duration EXIT_TIMEOUT = Duration.ofSeconds(15);

    private final Invocation starter;
    private final Home home;
    private final App app;
    private final CountDownLatch stopping = new CountDownLatch(1);
    private final CountDownLatch stopped = new CountDownLatch(1);
    private final AtomicInteger clients = new AtomicInteger();
    private volatile long lastActive = System.nanoTime();

    /** Tools run on these. None is used twice, or what a plugin left in its thread-locals would outlive the plugin. */
    private final ExecutorService threads = Executors.newThreadPerTaskExecutor(
            Thread.ofPlatform().name("client").daemon().factory());

    /** Takes the client that started the daemon, or else the daemon's own process. */
    public Daemon(Invocation starter, App app) {
        this.starter = starter;
        this.home = starter.home();
        this.app = app;
    }

    /** Serves until it is stopped or idle. Returns false if another daemon has this home. */
    public boolean run(boolean detached) throws IOException, InterruptedException {
        var daemonLock = new DaemonLock(home);
        Deadline deadline = Deadline.in(LOCK_TIMEOUT);
        Optional<FileChannel> lock = daemonLock.acquire();
        while (lock.isEmpty() && !deadline.hasPassed()) {
            Thread.sleep(20);
            lock = daemonLock.acquire();
        }
        if (lock.isEmpty()) {
            return false;
        }
        Runtime.getRuntime().addShutdownHook(Thread.ofPlatform().unstarted(this::stopAndWait));
        try (FileChannel _ = lock.get();
                var handover = new UpgradeHandover(home, app)) {
            serve(handover, detached);
        } finally {
            stopped.countDown();
        }
        return true;
    }

    private void serve(UpgradeHandover handover, boolean detached) throws IOException, InterruptedException {
        Thread.ofPlatform().name("warm-up").daemon().start(Daemon::warmUp);
        // The folder that holds the socket is what keeps other users out, also if an older tool made the home.
        Files.setPosixFilePermissions(home.run(), PosixFilePermissions.fromString("rwx------"));
        Files.deleteIfExists(home.socket());
        PrivateFiles.createFolders(home.plugins());
        // The launcher names this as the folder for temporary files, so those of a killed daemon do not pile up.
        PrivateFiles.delete(home.run().resolve("tmp"));
        PrivateFiles.createFolders(home.run().resolve("tmp"));
        DaemonLog log = DaemonLog.install(home);
        try (var platform = new Platform(starter, app, InstantSource.system(), threads, this::noteActivity)) {
            log.maskWith(platform::maskForLog);
            // The plugins load on a thread of their own, while this one opens the socket and the ports.
            platform.start();
            if (handover.followsUpgrade()) {
                Thread.ofPlatform()
                        .daemon()
                        .start(platform.maintenance::refresh)
                        .join(PLUGINS_TIMEOUT);
            }
            var context = new DaemonContext(platform, threads, stopping::countDown, this::noteActivity);
            try (var server = ServerSocketChannel.open(StandardProtocolFamily.UNIX)
                            .bind(home.socketAddress(), 256);
                    HttpListeners http = platform.http) {
                http.apply();
                Thread.ofPlatform().name("accept").daemon().start(() -> accept(server, context));
                if (detached) {
                    // The first native call is slow to link, so it waits until the plugins have started.
                    Thread.ofPlatform().daemon().start(() -> {
                        platform.maintenance.refresh();
                        Posix.startSession();
                    });
                }
                watch(platform, handover);
            }
            Thread.ofPlatform().name("exit-watchdog").daemon().start(Daemon::haltIfStuck);
            context.refuseHooks();
        }
    }

    /** The first hook needs Jackson, which is slow to set up, and until the plugins load a core is free. */
    private static void warmUp() {
        Mappers.write(Mappers.SHARED.valueToTree(Map.of("words", List.of(""))));
    }

    private void accept(ServerSocketChannel server, DaemonContext context) {
        while (server.isOpen()) {
            try {
                var connection = new Connection(server.accept());
                if (!Files.exists(home.socket())) {
                    // The home was moved with its socket. The client waits for a daemon that has the new paths.
                    connection.close();
                    continue;
                }
                clients.incrementAndGet();
                threads.execute(() -> {
                    try (connection) {
                        new ClientHandler(connection, context).serve();
                    } finally {
                        clients.decrementAndGet();
                    }
                });
            } catch (IOException _) {
                // Closed, which ends the loop, or out of file handles for now.
                LockSupport.parkNanos(Duration.ofMillis(50).toNanos());
            }
        }
    }

    /** Returns when it is time to exit. That includes a home that was deleted, where nobody could reach this daemon. */
    private void watch(Platform platform, UpgradeHandover handover) throws InterruptedException {
        String socket = FileStamp.of(home.socket()).identity();
        long settledAt = 0;
        long live = 0;
        while (!stopping.await(TICK.toMillis(), TimeUnit.MILLISECONDS)
                && FileStamp.of(home.socket()).identity().equals(socket)
                && !handover.isDue()) {
            platform.maintenance.poll();
            platform.http.apply();
            long active = lastActive;
            Duration quiet = Duration.ofNanos(System.nanoTime() - active);
            if (clients.get() == 0
                    && !platform.http.isOpen()
                    && quiet.toSeconds() >= platform.config.get(RuntimeSettings.IDLE_SECONDS)) {
                return;
            }
            boolean settled = active != settledAt && quiet.compareTo(QUIET_BEFORE_GC) >= 0;
            if (settled) {
                settledAt = active;
                platform.maintenance.releaseMemory();
            }
            if (settled || heapInUse() > live + Math.max(live, MAX_GARBAGE)) {
                System.gc();
                live = heapInUse();
            }
        }
    }

    private static long heapInUse() {
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }

    /** A daemon that hangs on its way out would hold the lock, and no other could start. */
    private static void haltIfStuck() {
        for (Deadline deadline = Deadline.in(EXIT_TIMEOUT); !deadline.hasPassed(); ) {
            LockSupport.parkNanos(TICK.toNanos());
        }
        Runtime.getRuntime().halt(1);
    }

    private void noteActivity() {
        lastActive = System.nanoTime();
    }

    private void stopAndWait() {
        stopping.countDown();
        try {
            var _ = stopped.await(EXIT_TIMEOUT.toSeconds(), TimeUnit.SECONDS);
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }
}
