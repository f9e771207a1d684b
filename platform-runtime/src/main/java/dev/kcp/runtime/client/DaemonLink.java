package dev.kcp.runtime.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kcp.api.file.PrivateFiles;
import dev.kcp.api.text.Text;
import dev.kcp.runtime.base.App;
import dev.kcp.runtime.base.Deadline;
import dev.kcp.runtime.base.Home;
import dev.kcp.runtime.base.Invocation;
import dev.kcp.runtime.base.Versions;
import dev.kcp.runtime.client.wire.Connection;
import dev.kcp.runtime.client.wire.Frame;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.net.SocketException;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** Connects to the daemon, and starts one if none is running. Safe to use from any thread. */
public final class DaemonLink {
    /** How long a daemon that could not start is left alone, so that a broken install causes no restart loop. */
    private static final Duration PAUSE_AFTER_FAILURE = Duration.ofSeconds(5);

    private static final Duration HANDOVER = Duration.ofMinutes(2);
    private static final int POLL_MILLIS = 5;

    private volatile Invocation invocation;
    private final Home home;
    private final App app;
    private final Versions versions;
    private final CallLocks calls;
    private final ReentrantLock starting = new ReentrantLock();
    private Deadline nextStart = new Deadline(0);

    private volatile boolean sawInstall;
    private volatile boolean sawHome;

    /** Lives as long as a daemon that this client started and has not yet heard from. */
    private volatile @Nullable Process child;

    /** The locks that last as long as this process. Collecting one would release it. */
    private final List<Closeable> lifelong = new ArrayList<>();

    public DaemonLink(Invocation invocation, App app) {
        this.invocation = invocation;
        this.home = invocation.home();
        this.app = app;
        this.versions = new Versions(home);
        this.calls = new CallLocks(home);
    }

    /** A connection to a daemon that has answered. */
    public Connection connect(Deadline deadline) throws IOException {
        return connect(deadline, deadline);
    }

    /** Waits for a daemon that is not running only until {@code forStart}. */
    Connection connect(Deadline forStart, Deadline deadline) throws IOException {
        announce(deadline);
        while (true) {
            Connection connection = tryOpen();
            try {
                return greet(connection != null ? connection : start(forStart), deadline);
            } catch (EOFException | SocketException _) {
                // The daemon was on its way out.
                if (forStart.hasPassed()) {
                    throw new LateStartException();
                }
                pause();
            }
        }
    }

    /** Connects to a daemon that is already running, and starts none. */
    public Optional<Connection> connectIfRunning(Deadline deadline) throws IOException {
        Connection connection = tryOpen();
        return connection == null ? Optional.empty() : Optional.of(greet(connection, deadline));
    }

    /** Keeps the daemon from making way for a new version until the result is closed. */
    Closeable beginCall(Deadline deadline) throws IOException {
        requireProgram();
        try {
            return calls.begin(deadline);
        } catch (InterruptedException _) {
            throw interrupted();
        }
    }

    /** Whether an upgrade has just replaced the version that this client runs, so that one daemon may be making way for the next. */
    boolean isBeingUpgraded() {
        try {
            return versions.isOutdated(app)
                    && !new Deadline(Files.getLastModifiedTime(versions.link(), LinkOption.NOFOLLOW_LINKS)
                                            .toMillis()
                                    + HANDOVER.toMillis())
                            .hasPassed();
        } catch (IOException _) {
            return false;
        }
    }

    /** Adds a variable to those that later connections tell the daemon of. */
    void tell(String name, String value) {
        invocation = invocation.with(name, value);
    }

    /** Keeps this process's files in place. A client that does not last a session is one call from start to end. */
    private synchronized void announce(Deadline deadline) throws IOException {
        if (lifelong.isEmpty() && Files.exists(Versions.useMark(app))) {
            lifelong.add(Versions.markInUse(app));
            if (invocation.variable(Invocation.CLIENT).isEmpty()) {
                lifelong.add(beginCall(deadline));
            }
        }
    }

    /**
     * Fails once the user has removed what this client worked with, so that it makes nothing in the home again. A client
     * from a build still has its program then, and goes by the install or the home that it has seen.
     */
    void requireProgram() throws ProgramGoneException {
        if (versions.current().isPresent()) {
            sawInstall = true;
            return;
        }
        boolean hasHome = Files.isDirectory(home.run());
        if (sawInstall || (sawHome && !hasHome) || !Files.exists(app.launcher())) {
            throw new ProgramGoneException(home);
        }
        sawHome = hasHome;
    }

    /** The version in force, unless this client is from a build that was never installed here. */
    private Path launcher() {
        boolean apart = Files.exists(app.launcher())
                && !Files.exists(versions.placeOf(app).root());
        return (apart ? app : versions.current().orElse(app)).launcher();
    }

    private Connection greet(Connection connection, Deadline deadline) throws IOException {
        List<String> hello = invocation.words();
        hello.addFirst(Frame.PROTOCOL);
        try {
            sendHello(connection, hello, deadline);
            if (!connection.receive(deadline).text(0).equals(Frame.PROTOCOL)) {
                throw new IOException("it belongs to another version of kcp");
            }
            sawHome = Files.isDirectory(home.run());
            Process started = child;
            child = null;
            if (started != null) {
                started.destroy();
            }
            return connection;
        } catch (IOException e) {
            connection.close();
            throw e;
        }
    }

    /** The JDK has no type for a broken pipe, which here means that the daemon has closed the connection already. */
    private static void sendHello(Connection connection, List<String> hello, Deadline deadline) throws IOException {
        try {
            connection.send(Frame.ofTexts(Frame.Kind.HELLO, hello), deadline);
        } catch (InterruptedIOException e) {
            throw e;
        } catch (IOException e) {
            throw new SocketException(e);
        }
    }

    private @Nullable Connection tryOpen() {
        try {
            UnixDomainSocketAddress address = home.socketAddress();
            return address.getPath().isAbsolute() || Files.isSameFile(Path.of("."), home.root())
                    ? Connection.open(address)
                    : openThroughLink();
        } catch (IOException _) {
            return null;
        }
    }

    /** A long address is relative to the home in which this process started, which a new install may have replaced. */
    private Connection openThroughLink() throws IOException {
        Path folder = Files.createTempDirectory("kcp");
        try {
            return Connection.open(
                    UnixDomainSocketAddress.of(Files.createSymbolicLink(folder.resolve("socket"), home.socket())));
        } finally {
            PrivateFiles.delete(folder);
        }
    }

    /** Of all the clients that miss a daemon, the one that gets the lock starts it, and the others wait. */
    private Connection start(Deadline deadline) throws IOException {
        requireProgram();
        try {
            if (!starting.tryLock(deadline.remaining(), TimeUnit.MILLISECONDS)) {
                throw new LateStartException();
            }
        } catch (InterruptedException _) {
            throw interrupted();
        }
        try (var lock = FileChannel.open(
                PrivateFiles.touch(home.startLock()), StandardOpenOption.READ, StandardOpenOption.WRITE)) {
            boolean mine = false;
            while (!deadline.hasPassed()) {
                mine = mine || lock.tryLock() != null;
                Connection connection = tryOpen();
                if (connection != null) {
                    return connection;
                }
                requireProgram();
                if (mine) {
                    keepStarting(lock);
                }
                pause();
            }
            throw new LateStartException();
        } finally {
            starting.unlock();
        }
    }

    private void keepStarting(FileChannel startLock) throws IOException {
        Process started = child;
        if (started != null && !started.isAlive()) {
            child = null;
            nextStart = Deadline.in(PAUSE_AFTER_FAILURE);
        }
        Path output = home.logs().resolve("start.log");
        if (!nextStart.hasPassed()) {
            throw new IOException(
                    "it could not start: " + Text.oneLine(new String(Files.readAllBytes(output), UTF_8), 300));
        }
        // A daemon on its way out still has the lock, and one that was started now would give up waiting for it.
        if (started == null && !new DaemonLock(home).isHeld() && !StartRecord.isUnderWay(startLock, home)) {
            // The shell between is ended once the daemon answers: a JVM that still has a child takes 300 ms to exit.
            var daemon = new ProcessBuilder(
                            "/bin/sh",
                            "-c",
                            "\"$0\" daemon --detached; exit",
                            launcher().toString())
                    .directory(home.root().toFile())
                    .redirectOutput(PrivateFiles.touch(output).toFile())
                    .redirectErrorStream(true);
            daemon.environment().keySet().retainAll(Invocation.INHERITED);
            daemon.environment().put("HOME", invocation.userHome().toString());
            daemon.environment().put("KCP_HOME", home.root().toString());
            daemon.environment().put(Invocation.STARTER, "1");
            Process process = daemon.start();
            child = process;
            StartRecord.write(startLock, process);
            // Plugins may declare any variable. A pipe keeps them all out of the process's own, which its children
            // inherit.
            try (OutputStream variables = process.getOutputStream()) {
                variables.write(invocation.encode());
            } catch (IOException _) {
                // The daemon has ended already, which the next look finds.
            }
        }
    }

    private static void pause() throws InterruptedIOException {
        try {
            Thread.sleep(POLL_MILLIS);
        } catch (InterruptedException _) {
            throw interrupted();
        }
    }

    private static InterruptedIOException interrupted() {
        Thread.currentThread().interrupt();
        return new InterruptedIOException("interrupted");
    }
}
