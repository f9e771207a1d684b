package dev.kcp.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;

/** A client of the sandbox's own daemon that sends a request as it is written, even a malformed one. */
public record Http(int port, String token) {
    /** A status, and the body after it. */
    public record Answer(int status, String body) {}

    /** Has the daemon open a free port. */
    public static Http open(Sandbox box) throws Exception {
        int port;
        try (var probe = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = probe.getLocalPort();
        }
        box.kcp("config", "set", "http.port", Integer.toString(port)).ok();
        return new Http(
                port, Files.readString(box.kcpHome().resolve("http-token")).strip());
    }

    public Http withToken(String other) {
        return new Http(port, other);
    }

    /** Takes the method and the target, such as {@code GET /health}. */
    public Answer ask(String request, String body) throws IOException {
        return ask(request, body.getBytes(UTF_8).length, body);
    }

    /** Says that a body of so many bytes follows, and sends none. */
    public Answer announce(String request, int bytes) throws IOException {
        return ask(request, bytes, "");
    }

    private Answer ask(String request, int bytes, String body) throws IOException {
        try (var socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            socket.getOutputStream()
                    .write((request + " HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer " + token
                                    + "\r\nConnection: close\r\nContent-Length: " + bytes + "\r\n\r\n" + body)
                            .getBytes(UTF_8));
            socket.shutdownOutput();
            String[] reply = new String(socket.getInputStream().readAllBytes(), UTF_8).split("\r\n\r\n", 2);
            return new Answer(Integer.parseInt(reply[0].substring(9, 12)), reply[1]);
        }
    }
}
