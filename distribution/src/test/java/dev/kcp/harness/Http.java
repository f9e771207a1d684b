package dev.kcp.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;

/** An answer from a port on loopback. It is asked for by hand, since the JDK's client does not let a test choose the Host. */
public record Http(int status, String head, String body) {
    /** Takes a request such as {@code GET /health}, and headers that each end in CRLF. */
    public static Http ask(int port, String request, String headers, String body) throws IOException {
        return ask(port, request, headers, body.getBytes(UTF_8).length, body);
    }

    static Http ask(int port, String request, String headers, int announced, String body) throws IOException {
        try (var socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            socket.getOutputStream()
                    .write((request + " HTTP/1.1\r\n" + headers + "Connection: close\r\nContent-Length: " + announced
                                    + "\r\n\r\n" + body)
                            .getBytes(UTF_8));
            socket.shutdownOutput();
            String[] reply = new String(socket.getInputStream().readAllBytes(), UTF_8).split("\r\n\r\n", 2);
            return new Http(Integer.parseInt(reply[0].substring(9, 12)), reply[0], reply[1]);
        }
    }

    public static boolean isFree(int port) {
        try (var _ = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
            return true;
        } catch (IOException _) {
            return false;
        }
    }

    public JsonNode json() throws IOException {
        assertThat(status).as(body).isBetween(200, 299);
        return Payloads.JSON.readTree(body);
    }
}
