package dev.kcp.runtime.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import dev.kcp.api.service.Site;
import dev.kcp.runtime.plugin.Plugins;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a browser gets before it has a key: the files of the plugins' sites, which hold no data, and a key for its ticket. */
record Sites(Plugins plugins, BrowserTickets tickets) {
    private static final Pattern PATH = Pattern.compile("/([^/]+)/(|key|[\\w-]+\\.(?:css|js|svg))");
    private static final Map<String, String> TYPES =
            Map.of("html", "text/html", "css", "text/css", "js", "text/javascript", "svg", "image/svg+xml");

    /** Empty if the request is for anything else. */
    Optional<Response> answer(HttpExchange exchange) throws IOException {
        Matcher path = PATH.matcher(exchange.getRequestURI().getPath());
        Optional<Site> site = path.matches()
                ? plugins.services(Site.class).stream()
                        .filter(offered -> offered.name().equals(path.group(1)))
                        .findFirst()
                : Optional.empty();
        if (site.isEmpty()) {
            return Optional.empty();
        }
        Headers headers = exchange.getRequestHeaders();
        String name = path.group(2);
        // A link from anywhere may lead to the page itself.
        if (!name.isEmpty()
                || !requireNonNullElse(headers.getFirst("Sec-Fetch-Dest"), "").equals("document")) {
            AccessControl.checkOrigin(headers);
        }
        HttpException.requireMethod(name.equals("key") ? "POST" : "GET", exchange);
        return Optional.of(
                name.equals("key") ? key(site.get(), headers) : file(site.get(), name.isEmpty() ? "index.html" : name));
    }

    private Response key(Site site, Headers headers) {
        return tickets.redeem(site.name(), AccessControl.bearer(headers))
                .map(key -> new Response(200, Response.TEXT, key))
                .orElseThrow(() -> new HttpException(401, "the ticket was used, or has lapsed"));
    }

    private static Response file(Site site, String name) throws IOException {
        try (InputStream in = site.files().apply(name)) {
            if (in == null) {
                throw new HttpException(404, "there is no such file");
            }
            return new Response(
                    200,
                    TYPES.getOrDefault(name.substring(name.indexOf('.') + 1), Response.TEXT),
                    new String(in.readAllBytes(), UTF_8));
        }
    }
}
