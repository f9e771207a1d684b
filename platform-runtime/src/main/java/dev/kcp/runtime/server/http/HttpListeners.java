package dev.kcp.runtime.server.http;

import com.sun.net.httpserver.HttpServer;
import dev.kcp.api.text.Text;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.runtime.base.FaultLog;
import dev.kcp.runtime.base.Home;
import dev.kcp.runtime.base.config.ConfigFile;
import dev.kcp.runtime.base.config.RuntimeSettings;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executor;

/** The ports that the settings or a visit ask for, on loopback. None is open by default. */
public final class HttpListeners implements AutoCloseable {
    /** Visits get a port that the system chooses, so that no other program can be waiting there for a ticket. */
    private static final int ANY_PORT = 0;

    private record Open(AccessControl access, HttpServer server) {}

    private final Home home;
    private final ConfigFile config;
    private final FaultLog faults;
    private final Router router;
    private final Executor threads;
    private final BrowserTickets tickets;
    private final Map<Integer, Open> open = new HashMap<>();
    private final Set<Integer> refused = new HashSet<>();
    private boolean closed;

    public HttpListeners(
            Home home, ConfigFile config, InstantSource clock, FaultLog faults, Router router, Executor threads) {
        this.home = home;
        this.config = config;
        this.faults = faults;
        this.router = router;
        this.threads = threads;
        tickets = new BrowserTickets(clock, () -> Duration.ofSeconds(config.get(RuntimeSettings.IDLE_SECONDS)));
    }

    /** Opens and closes ports until they are as the settings say. One that is taken is tried again at the next call. */
    public synchronized void apply() {
        if (closed) {
            return;
        }
        var wanted = new HashMap<Integer, AccessControl>();
        int port = config.get(RuntimeSettings.HTTP_PORT);
        if (port != 0) {
            wanted.put(port, new AccessControl(port, Set.of(), home));
        }
        if (config.get(RuntimeSettings.LEGACY_PORTS)) {
            legacyPaths().forEach((old, paths) -> wanted.put(old, new AccessControl(old, paths, home)));
        }
        if (tickets.anyValid()) {
            wanted.put(ANY_PORT, new AccessControl(ANY_PORT, Set.of(), home));
        }
        for (Open old : List.copyOf(open.values())) {
            if (!wanted.containsValue(old.access())) {
                old.server().stop(0);
                open.remove(old.access().port());
            }
        }
        wanted.values().stream()
                .filter(access -> !open.containsKey(access.port()))
                .forEach(this::listen);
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

    /** Implements {@link dev.kcp.api.PluginContext#visit}. */
    public synchronized URI visit(String site) {
        String ticket = tickets.ticket(site);
        apply();
        Open port = open.get(ANY_PORT);
        if (port == null) {
            throw new BadInputException("no port can be opened on 127.0.0.1; 'kcp doctor' gives the cause");
        }
        return URI.create(
                "http://127.0.0.1:" + port.server().getAddress().getPort() + "/" + site + "/#ticket=" + ticket);
    }

    /** What each old port answers without the token: the runtime's own routes, and those that tools declare for it. */
    private Map<Integer, Set<String>> legacyPaths() {
        var paths = new HashMap<Integer, Set<String>>();
        paths.put(AccessControl.COMMANDS_PORT, new HashSet<>(Set.of("/health", "/version", "/hook")));
        router.tools().all().stream()
                .flatMap(tool -> tool.tool().route().stream())
                .filter(route -> route.legacyPort() != 0)
                .forEach(route -> paths.computeIfAbsent(route.legacyPort(), _ -> new HashSet<>(Set.of("/health")))
                        .add(route.path().replaceFirst("\\{.*", "")));
        return paths;
    }

    private void listen(AccessControl access) {
        try {
            access.token();
            HttpServer server = HttpServer.create(
                    new InetSocketAddress(InetAddress.getLoopbackAddress(), access.port()),
                    0,
                    "/",
                    exchange -> router.handle(exchange, access, tickets));
            server.setExecutor(threads);
            server.start();
            open.put(access.port(), new Open(access, server));
            refused.remove(access.port());
        } catch (IOException e) {
            if (refused.add(access.port())) {
                faults.add("port " + access.port() + " cannot be opened (" + Text.cause(e)
                        + "); end the program that holds it, or change the http settings");
            }
        }
    }
}
