package dev.kcp.api.tool;

/**
 * Where a tool answers over HTTP.
 *
 * @param method {@code GET} or {@code POST}
 * @param path such as {@code /team/greet}; a last segment such as {@code {name}} fills that argument
 * @param status of a reply that went well
 * @param legacyPort see {@link #alsoOnLegacyPort}; 0 for none. Since 1.1
 * @apiNote Stable.
 * @since 1.0
 */
public record Route(String method, String path, int status, int legacyPort) {
    /** Refuses what could never be asked for. */
    public Route {
        if (!method.matches("GET|POST") || !path.matches("(/[\\w.-]+)+(/\\{\\w+})?") || status / 100 != 2) {
            throw new IllegalArgumentException(
                    "a route has GET or POST, a path and a status 2xx, unlike " + method + " " + path + " " + status);
        }
    }

    /** A route that always needs the token. */
    public Route(String method, String path, int status) {
        this(method, path, status, 0);
    }

    /**
     * A copy that also answers on a port of an older tool, <em>without the token</em>, while {@code http.legacy_ports} is
     * on. Any user of the machine can then call it.
     *
     * @since 1.1
     */
    public Route alsoOnLegacyPort(int port) {
        if (port < 1_024 || port > 65_535) {
            throw new IllegalArgumentException("a legacy port is from 1024 to 65535, unlike " + port);
        }
        return new Route(method, path, status, port);
    }

    /** Answers GET with 200. */
    public static Route get(String path) {
        return new Route("GET", path, 200);
    }
}
