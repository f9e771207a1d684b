package dev.kcp.runtime.server.http;

import com.sun.net.httpserver.HttpServer;
import dev.kcp.api.text.Text;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.runtime.base.Invocation;
import dev.kcp.runtime.base.config.RuntimeSettings;
import dev.kcp.runtime.server.Platform;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executor;

/** The ports that the settings or a visit ask for, on loopback. None is open by default. */
public final class HttpListeners implements AutoCloseable {
    /** What each old port answers without the token. A plugin's other routes are never among them. */
    private static final Map<Integer, Set<String>> LEGACY = Map.of(
            AccessControl.COMMANDS_PORT,
            Set.of("/health", "/version", "/hook", "/filter/"),
            7735,
            Set.of("/health", "/search", "/sessions", "/stats", "/scan", "/events/search"));

    /** Visits get a port that the system chooses, so that no other program can be waiting there for a ticket. */
    private static final int ANY_PORT = 0;

    private record Open(AccessControl gate, HttpServer server) {}

    private final Platform platform;
    private final Invocation daemon;
    private final Executor threads;
    private final BrowserTickets passes;
    private final Map<Integer, Open> open = new HashMap<>();
    private final Set<Integer> refused = new HashSet<>();
    private boolean closed;

    public HttpListeners(Platform platform, Invocation daemon, Executor threads) {
        this.platform = platform;
        this.daemon = daemon;
        this.threads = threads;
        passes = new BrowserTickets(
                platform.clock(), () -> Duration.ofSeconds(platform.config().get(RuntimeSettings.IDLE_SECONDS)));
        platform.visitsAt(this::visit);
    }

    /** Opens and closes ports until they are as the settings say. One that is taken is tried again at the next call. */
    public synchronized void apply() {
        if (closed) {
            return;
        }
        var wanted = new HashMap<Integer, AccessControl>();
        int port = platform.config().get(RuntimeSettings.HTTP_PORT);
        if (port != 0) {
            wanted.put(port, new AccessControl(port, Set.of(), platform.home()));
        }
        if (platform.config().get(RuntimeSettings.LEGACY_PORTS)) {
            LEGACY.forEach((old, paths) -> wanted.put(old, new AccessControl(old, paths, platform.home())));
        }
        if (passes.anyHolds()) {
            wanted.put(ANY_PORT, new AccessControl(ANY_PORT, Set.of(), platform.home()));
        }
        for (Open old : List.copyOf(open.values())) {
            if (!wanted.containsValue(old.gate())) {
                old.server().stop(0);
                open.remove(old.gate().port());
            }
        }
        wanted.values().stream().filter(gate -> !open.containsKey(gate.port())).forEach(this::listen);
    }

    /** Nothing starts the daemon for an HTTP client, so it must not exit while this holds. */
    public synchronized boolean isOpen() {
        return !open.isEmpty();
    }

    @Override
    public synchronized void close() {
        closed = true;
        open.values().forEach(port -> port.server().stop(0));
        open.clear();
    }

    private synchronized URI visit(String site) {
        String ticket = passes.ticket(site);
        apply();
        Open port = open.get(ANY_PORT);
        if (port == null) {
            throw new BadInputException("no port can be opened on 127.0.0.1; 'kcp doctor' gives the cause");
        }
        return URI.create(
                "http://127.0.0.1:" + port.server().getAddress().getPort() + "/" + site + "/#ticket=" + ticket);
    }

    private void listen(AccessControl gate) {
        try {
            gate.token();
            HttpServer server = HttpServer.create(
                    new InetSocketAddress(InetAddress.getLoopbackAddress(), gate.port()),
                    0,
                    "/",
                    new Router(platform, daemon, gate, passes));
            server.setExecutor(threads);
            server.start();
            open.put(gate.port(), new Open(gate, server));
            refused.remove(gate.port());
        } catch (IOException e) {
            if (refused.add(gate.port())) {
                platform.faults()
                        .add("port " + gate.port() + " cannot be opened (" + Text.cause(e)
                                + "); end the program that holds it, or change the http settings");
            }
        }
    }
}
