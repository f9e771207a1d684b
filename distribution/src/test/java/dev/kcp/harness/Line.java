package dev.kcp.harness;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;

/** A network between a client and a server on loopback, which a test can cut, stall, or have lose its replies. */
public final class Line implements AutoCloseable {
    /** What becomes of the bytes. */
    public enum State {
        OPEN,
        CUT,
        STALLED,
        /** The server gets the next commit of a write, and the line is cut before its answer. */
        CUT_AFTER_COMMIT
    }

    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
    private final Queue<String> sent = new ConcurrentLinkedQueue<>();
    private volatile State state = State.OPEN;

    public Line(int serverPort) throws IOException {
        Thread.startVirtualThread(() -> {
            try {
                while (true) {
                    Socket client = listener.accept();
                    var server = new Socket(InetAddress.getLoopbackAddress(), serverPort);
                    sockets.addAll(List.of(client, server));
                    Thread.startVirtualThread(() -> carry(client, server, true));
                    Thread.startVirtualThread(() -> carry(server, client, false));
                }
            } catch (IOException _) {
                // The test is over.
            }
        });
    }

    public int port() {
        return listener.getLocalPort();
    }

    /** All that clients have sent. */
    public String sent() {
        return String.join("", sent);
    }

    public State state() {
        return state;
    }

    public void set(State next) {
        state = next;
    }

    @Override
    public void close() throws IOException {
        listener.close();
        for (Socket socket : sockets) {
            socket.close();
        }
    }

    private void carry(Socket from, Socket to, boolean outward) {
        var buffer = new byte[65_536];
        boolean inserted = false;
        try (from;
                to) {
            for (int size = from.getInputStream().read(buffer);
                    size > 0 && state != State.CUT;
                    size = from.getInputStream().read(buffer)) {
                String text = outward ? new String(buffer, 0, size, StandardCharsets.ISO_8859_1) : "";
                sent.add(text);
                inserted |= state == State.CUT_AFTER_COMMIT && text.contains("INSERT INTO documents");
                if (inserted && text.contains("COMMIT")) {
                    state = State.CUT;
                }
                if (state != State.STALLED) {
                    to.getOutputStream().write(buffer, 0, size);
                }
            }
        } catch (IOException _) {
            // One side has gone, and the other is closed with it.
        }
    }
}
