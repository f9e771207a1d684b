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
        byte[] bytes = body.getBytes(UTF_8);
        try (var socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            socket.getOutputStream()
                    .write((request + " HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer " + token
                                    + "\r\nConnection: close\r\nContent-Length: " + bytes.length + "\r\n\r\n")
                            .getBytes(UTF_8));
            socket.getOutputStream().write(bytes);
            String[] reply = new String(socket.getInputStream().readAllBytes(), UTF_8).split("\r\n\r\n", 2);
            return new Answer(Integer.parseInt(reply[0].substring(9, 12)), reply[1]);
        }
    }
}
