package dev.kcp.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * A web server on a free loopback port. It answers by path alone, so it serves as a proxy too. An unknown path gets 404.
 *
 * <pre>{@code
 * @AutoClose
 * final FakeSite site = new FakeSite();
 *
 * String url = site.page("/guide", "<h1>Guide</h1>");
 * }</pre>
 *
 * @since 1.1
 */
public final class FakeSite implements AutoCloseable {
    private final List<String> requests = new CopyOnWriteArrayList<>();
    private final Map<String, HttpHandler> handlers = new ConcurrentHashMap<>();
    private final HttpServer server;

    /** Starts the server. */
    public FakeSite() {
        server = Unchecked.call(
                () -> HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0), 0));
        server.createContext("/", exchange -> {
            requests.add(exchange.getRequestURI().toString());
            handlers.getOrDefault(exchange.getRequestURI().getPath(), missing -> send(missing, 404, new byte[0]))
                    .handle(exchange);
        });
        server.start();
    }

    /** Returns the target of each request so far, as it was sent. */
    public List<String> requests() {
        return List.copyOf(requests);
    }

    /** Returns the server's address and port. */
    public String host() {
        return "127.0.0.1:" + server.getAddress().getPort();
    }

    /** Returns the URL of a path that begins with a slash. */
    public String url(String path) {
        return "http://" + host() + path;
    }

    /** Sets or replaces the handler of a path, and returns its URL. */
    public String on(String path, HttpHandler handler) {
        handlers.put(path, handler);
        return url(path);
    }

    /** Serves HTML at a path, and returns its URL. */
    public String page(String path, String html) {
        return on(path, exchange -> send(exchange, 200, html.getBytes(UTF_8), "Content-Type", "text/html"));
    }

    /** Redirects a path with status 302, and returns its URL. */
    public String redirect(String path, String target) {
        return on(path, exchange -> send(exchange, 302, new byte[0], "Location", target));
    }

    /**
     * Answers a request, from a handler.
     *
     * @param headers names and values in turn
     */
    public static void send(HttpExchange exchange, int status, byte[] body, String... headers) throws IOException {
        for (int i = 0; i < headers.length; i += 2) {
            exchange.getResponseHeaders().add(headers[i], headers[i + 1]);
        }
        try (exchange) {
            exchange.sendResponseHeaders(status, body.length == 0 ? -1 : body.length);
            exchange.getResponseBody().write(body);
        }
    }

    /** Stops the server. */
    @Override
    public void close() {
        server.stop(0);
    }
}
