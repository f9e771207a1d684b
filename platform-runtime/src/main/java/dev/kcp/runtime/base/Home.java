package dev.kcp.runtime.base;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.UnixDomainSocketAddress;
import java.nio.file.Path;

/** The places under {@code $KCP_HOME}. */
public record Home(Path root) {
    /** The longest path that a socket address holds on both Linux and macOS. */
    private static final int MAX_SOCKET_PATH_LENGTH = 100;

    public Path config() {
        return root.resolve("config.yaml");
    }

    public Path httpToken() {
        return root.resolve("http-token");
    }

    public Path data() {
        return root.resolve("data");
    }

    public Path backups() {
        return root.resolve("backups");
    }

    /** Whoever holds it may start a daemon. */
    public Path startLock() {
        return run().resolve("start.lock");
    }

    public Path plugins() {
        return root.resolve("plugins");
    }

    public Path logs() {
        return root.resolve("logs");
    }

    /** What matters only while a daemon runs: its socket, its locks and its copies of plugin jars. */
    public Path run() {
        return root.resolve("run");
    }

    /** The installed launcher. Its path stays the same across upgrades. */
    public Path launcher() {
        return root.resolve("bin/kcp");
    }

    public Path socket() {
        return run().resolve("daemon.sock");
    }

    /** The socket's address. A long one is relative, which works because the launcher starts every JVM in the home. */
    public UnixDomainSocketAddress socketAddress() {
        boolean fits = socket().toString().getBytes(UTF_8).length <= MAX_SOCKET_PATH_LENGTH;
        return UnixDomainSocketAddress.of(fits ? socket() : root.relativize(socket()));
    }
}
