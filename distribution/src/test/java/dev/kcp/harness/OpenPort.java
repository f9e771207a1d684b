package dev.kcp.harness;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;

/** A free port that the sandbox's own daemon was told to open, and the token to show there. */
public record OpenPort(int port, String token) {
    public static OpenPort of(Sandbox box) throws Exception {
        int port;
        try (var probe = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = probe.getLocalPort();
        }
        box.kcp("config", "set", "http.port", Integer.toString(port)).ok();
        return new OpenPort(
                port, Files.readString(box.kcpHome().resolve("http-token")).strip());
    }

    public OpenPort withToken(String other) {
        return new OpenPort(port, other);
    }

    /** Takes the method and the target, such as {@code GET /health}. */
    public Http ask(String request, String body) throws IOException {
        return Http.ask(port, request, headers(), body);
    }

    /** Says that a body of so many bytes follows, and sends none. */
    public Http announce(String request, int bytes) throws IOException {
        return Http.ask(port, request, headers(), bytes, "");
    }

    private String headers() {
        return "Host: localhost\r\nAuthorization: Bearer " + token + "\r\n";
    }
}
