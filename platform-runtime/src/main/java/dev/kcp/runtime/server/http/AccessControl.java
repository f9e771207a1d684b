package dev.kcp.runtime.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.sun.net.httpserver.Headers;
import dev.kcp.api.file.PrivateFiles;
import dev.kcp.runtime.base.Home;
import java.io.IOException;
import java.nio.file.Files;
import java.security.MessageDigest;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Decides who may use a port.
 *
 * @param port 0 for any that is free
 * @param openPaths those that need no token, and all below those that end in a slash
 */
record AccessControl(int port, Set<String> openPaths, Home home) {
    /** The port of kcp-commands, whose clients expect another answer from {@code /health}. */
    static final int COMMANDS_PORT = 7734;

    /** Marks a request that a page makes by itself. It keeps neither the key nor the daemon alive. */
    private static final String POLL = "Kcp-Poll";

    private static final Pattern LOCAL = Pattern.compile("(?i)(localhost|127\\.0\\.0\\.1|\\[::1])(:\\d+)?");

    /** Refuses a web page whose name was made to point here. */
    static void checkHost(Headers headers) {
        if (!LOCAL.matcher(requireNonNullElse(headers.getFirst("Host"), "")).matches()) {
            throw new HttpException(403, "the Host must be localhost or 127.0.0.1");
        }
    }

    /** Refuses any other web page. */
    static void checkOrigin(Headers headers) {
        String origin = headers.getFirst("Origin");
        // A browser sends no Origin for an image or a link, but says where it comes from.
        if ((origin != null && !origin.equalsIgnoreCase("http://" + headers.getFirst("Host")))
                || requireNonNullElse(headers.getFirst("Sec-Fetch-Site"), "").endsWith("-site")) {
            throw new HttpException(403, "requests from other origins are refused");
        }
    }

    static String bearer(Headers headers) {
        return requireNonNullElse(headers.getFirst("Authorization"), "")
                .replaceFirst("(?i)^Bearer +", "")
                .strip();
    }

    /** Refuses anyone who has neither the token nor a key to the path. */
    void checkToken(Headers headers, String path, BrowserTickets tickets) throws IOException {
        String given = bearer(headers);
        if (openPaths.stream().noneMatch(open -> open.endsWith("/") ? (path + "/").startsWith(open) : path.equals(open))
                && !tickets.opens(given, path, !headers.containsKey(POLL))
                && !hasToken(headers)) {
            throw new HttpException(
                    401,
                    "send the token in the file http-token of kcp's folder as a bearer token, in the header Authorization");
        }
    }

    boolean hasToken(Headers headers) throws IOException {
        return MessageDigest.isEqual(bearer(headers).getBytes(UTF_8), token().getBytes(UTF_8));
    }

    /** Read for each request, so that deleting the file makes a new one. */
    String token() throws IOException {
        synchronized (AccessControl.class) {
            String token = Files.exists(home.httpToken())
                    ? Files.readString(home.httpToken()).strip()
                    : "";
            if (token.isEmpty()) {
                token = BrowserTickets.newSecret();
                PrivateFiles.replace(home.httpToken(), token + "\n");
            }
            return token;
        }
    }
}
