package dev.kcp.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** A web server on loopback. It answers by path alone, so it serves as a proxy too. */
public final class Site implements AfterEachCallback, AutoCloseable {
    /** The target of each request, as it was sent. */
    public final List<String> requests = new CopyOnWriteArrayList<>();

    private final Map<String, HttpHandler> handlers = new ConcurrentHashMap<>();
    private final HttpServer server;

    public Site() {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.createContext("/", exchange -> {
            requests.add(exchange.getRequestURI().toString());
            handlers.getOrDefault(exchange.getRequestURI().getPath(), missing -> send(missing, 404, new byte[0]))
                    .handle(exchange);
        });
        server.start();
    }

    public String host() {
        return "127.0.0.1:" + server.getAddress().getPort();
    }

    public String url(String path) {
        return "http://" + host() + path;
    }

    /** Returns the URL, as the next two do. */
    public String on(String path, HttpHandler handler) {
        handlers.put(path, handler);
        return url(path);
    }

    public String page(String path, String html) {
        return on(path, exchange -> send(exchange, 200, html.getBytes(UTF_8), "Content-Type", "text/html"));
    }

    public String redirect(String path, String target) {
        return on(path, exchange -> send(exchange, 302, new byte[0], "Location", target));
    }

    /** Takes the headers as names and values in turn. */
    public static void send(HttpExchange exchange, int status, byte[] body, String... headers) throws IOException {
        for (int i = 0; i < headers.length; i += 2) {
            exchange.getResponseHeaders().add(headers[i], headers[i + 1]);
        }
        try (exchange) {
            exchange.sendResponseHeaders(status, body.length == 0 ? -1 : body.length);
            exchange.getResponseBody().write(body);
        }
    }

    @Override
    public void afterEach(ExtensionContext context) {
        close();
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
