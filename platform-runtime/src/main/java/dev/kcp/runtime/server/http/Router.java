package dev.kcp.runtime.server.http;

import static dev.kcp.runtime.server.http.Response.JSON;
import static dev.kcp.runtime.server.http.Response.TEXT;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import dev.kcp.api.agent.HookInput;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.api.tool.Reply;
import dev.kcp.api.tool.Route;
import dev.kcp.runtime.base.App;
import dev.kcp.runtime.base.Deadline;
import dev.kcp.runtime.base.Invocation;
import dev.kcp.runtime.base.JsonLimits;
import dev.kcp.runtime.base.Mappers;
import dev.kcp.runtime.pipeline.Hooks;
import dev.kcp.runtime.plugin.DaemonEnvironment;
import dev.kcp.runtime.plugin.PluginHost;
import dev.kcp.runtime.plugin.ToolRegistry;
import dev.kcp.runtime.plugin.tool.BoundTool;
import dev.kcp.runtime.plugin.tool.Parameter;
import dev.kcp.runtime.server.maintenance.Maintenance;
import dev.kcp.runtime.store.secret.Secrets;
import java.io.IOException;
import java.net.URLDecoder;
import java.util.List;
import java.util.Optional;

/**
 * Answers HTTP requests: the runtime's own routes, and those of the plugins' tools.
 *
 * @param environment takes the place of the caller's variables, which a request does not carry
 */
public record Router(
        App app,
        Maintenance maintenance,
        PluginHost host,
        ToolRegistry tools,
        Hooks hooks,
        DaemonEnvironment environment) {
    private static final String BODY = "body";

    void handle(HttpExchange exchange, AccessControl access, BrowserTickets tickets) throws IOException {
        try (exchange) {
            Response answer;
            try {
                answer = answer(exchange, access, tickets);
            } catch (RuntimeException e) {
                int status = e instanceof HttpException refusal
                        ? refusal.status
                        : e instanceof BadInputException ? 400 : 500;
                answer = json(
                        status,
                        Mappers.SHARED.createObjectNode().put("error", Secrets.mask(String.valueOf(e.getMessage()))));
            }
            answer.send(exchange);
        }
    }

    private Response answer(HttpExchange exchange, AccessControl access, BrowserTickets tickets) throws IOException {
        Headers headers = exchange.getRequestHeaders();
        AccessControl.checkHost(headers);
        Optional<Response> siteResponse = new Sites(host.current(), tickets).answer(exchange);
        if (siteResponse.isPresent()) {
            return siteResponse.get();
        }
        AccessControl.checkOrigin(headers);
        access.checkToken(headers, exchange.getRequestURI().getPath(), tickets);
        return route(exchange, access);
    }

    private Response route(HttpExchange exchange, AccessControl access) throws IOException {
        String path = exchange.getRequestURI().getPath();
        if (path.equals("/hook")) {
            HttpException.requireMethod("POST", exchange);
            Deadline deadline = Deadline.in(Deadline.FOR_A_HOOK);
            HookInput.Channel channel = access.hasToken(exchange.getRequestHeaders())
                    ? HookInput.Channel.COMMAND
                    : HookInput.Channel.UNTRUSTED;
            String reply = hooks.answer(body(exchange), channel, caller(), deadline, deadline);
            return reply.equals(Hooks.NOTHING) ? new Response(204, JSON, "") : new Response(200, JSON, reply);
        }
        if (path.equals("/version")) {
            HttpException.requireMethod("GET", exchange);
            // kcp asks nobody for newer versions.
            return json(
                    200,
                    Mappers.SHARED
                            .createObjectNode()
                            .put("version", app.version())
                            .putNull("latest")
                            .put("updateAvailable", false));
        }
        maintenance.refresh();
        List<BoundTool<?>> candidates = tools.all().stream()
                .filter(tool -> tool.tool().route().isPresent() && matches(routeOf(tool), path))
                .toList();
        if (path.equals("/health") && (access.port() == AccessControl.COMMANDS_PORT || candidates.isEmpty())) {
            HttpException.requireMethod("GET", exchange);
            return new Response(200, TEXT, "ok");
        }
        BoundTool<?> tool = candidates.stream()
                .filter(candidate -> routeOf(candidate).method().equals(exchange.getRequestMethod()))
                .findFirst()
                .orElseThrow(() -> candidates.isEmpty()
                        ? new HttpException(404, "there is no such route")
                        : HttpException.wrongMethod(
                                routeOf(candidates.getFirst()).method()));
        Route route = routeOf(tool);
        Reply reply = tool.call(arguments(tool, route, exchange), caller().asCaller());
        return reply.data() instanceof String text
                ? new Response(route.status(), TEXT, text)
                : new Response(route.status(), JSON, tool.jsonAsWritten(reply));
    }

    private Invocation caller() {
        return new Invocation(environment.starter().folder(), environment.visible());
    }

    private static Route routeOf(BoundTool<?> tool) {
        return tool.tool().route().orElseThrow();
    }

    private static boolean matches(Route route, String path) {
        int open = route.path().indexOf('{');
        return open < 0
                ? route.path().equals(path)
                : (path + "/").startsWith(route.path().substring(0, open));
    }

    /** Old clients send parameters that mean nothing now, so unknown and empty ones are passed over. */
    private static ObjectNode arguments(BoundTool<?> tool, Route route, HttpExchange exchange) throws IOException {
        ObjectNode given = Mappers.SHARED.createObjectNode();
        for (String pair :
                requireNonNullElse(exchange.getRequestURI().getRawQuery(), "").split("&", -1)) {
            String[] parts = pair.split("=", 2);
            if (parts.length == 2 && !parts[1].isEmpty()) {
                given.put(URLDecoder.decode(parts[0], UTF_8), URLDecoder.decode(parts[1], UTF_8));
            }
        }
        String path = exchange.getRequestURI().getPath();
        int open = route.path().indexOf('{');
        if (open >= 0 && path.length() > open) {
            given.put(route.path().substring(open + 1, route.path().length() - 1), path.substring(open));
        }
        given.put(BODY, new String(body(exchange), UTF_8));
        return given.retain(tool.parameters().stream().map(Parameter::name).toList());
    }

    private static byte[] body(HttpExchange exchange) throws IOException {
        String announced = requireNonNullElse(exchange.getRequestHeaders().getFirst("Content-Length"), "0");
        boolean tooLarge = Long.parseLong(announced) > JsonLimits.MAX_BYTES;
        byte[] body = exchange.getRequestBody().readNBytes(tooLarge ? 0 : JsonLimits.MAX_BYTES + 1);
        if (tooLarge || body.length > JsonLimits.MAX_BYTES) {
            throw new HttpException(413, "the body is over 128 MB");
        }
        return body;
    }

    private static Response json(int status, ObjectNode body) {
        return new Response(status, JSON, body.toString());
    }
}
