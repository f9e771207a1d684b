package dev.kcp.runtime.client.wire;

import dev.kcp.runtime.base.Deadline;
import dev.kcp.runtime.base.JsonLimits;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.net.ConnectException;
import java.net.SocketTimeoutException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.ClosedSelectorException;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.ArrayList;

/**
 * Frames over a Unix socket. Sending has a deadline as well as receiving, since a stopped peer reads nothing. One
 * thread may receive while others send.
 */
public final class Connection implements Closeable {
    /** The JDK keeps a native buffer for each thread that is as large as its largest transfer. */
    private static final int CHUNK = 64 * 1024;

    private final SocketChannel channel;
    private final Selector readable;
    private final ByteBuffer received = ByteBuffer.allocate(CHUNK).flip();

    public Connection(SocketChannel channel) throws IOException {
        this.channel = channel;
        this.readable = Selector.open();
        channel.configureBlocking(false).register(readable, SelectionKey.OP_READ);
    }

    /** Connects without blocking: a stopped daemon's queue of connections fills up. */
    public static Connection open(UnixDomainSocketAddress address) throws IOException {
        SocketChannel channel = SocketChannel.open(StandardProtocolFamily.UNIX);
        try {
            channel.configureBlocking(false);
            if (!channel.connect(address) && !channel.finishConnect()) {
                throw new ConnectException("the daemon takes no connections");
            }
            return new Connection(channel);
        } catch (IOException e) {
            channel.close();
            throw e;
        }
    }

    public synchronized void send(Frame frame, Deadline deadline) throws IOException {
        int size = 0;
        for (byte[] field : frame.fields()) {
            size += Integer.BYTES + field.length;
        }
        ByteBuffer bytes = ByteBuffer.allocate(1 + Integer.BYTES + size)
                .put(frame.kind().letter)
                .putInt(size);
        for (byte[] field : frame.fields()) {
            bytes.putInt(field.length).put(field);
        }
        bytes.flip();
        while (bytes.position() < bytes.capacity()) {
            if (channel.write(bytes.limit(Math.min(bytes.capacity(), bytes.position() + CHUNK))) == 0) {
                try (Selector writable = Selector.open()) {
                    channel.register(writable, SelectionKey.OP_WRITE);
                    await(writable, deadline);
                }
            }
        }
    }

    /**
     * The next frame.
     *
     * @throws EOFException if the peer has gone
     * @throws SocketTimeoutException at the deadline; the connection is then of no more use
     */
    public Frame receive(Deadline deadline) throws IOException {
        ByteBuffer header = read(1 + Integer.BYTES, deadline);
        Frame.Kind kind = Frame.Kind.of(header.get());
        int left = header.getInt();
        var fields = new ArrayList<byte[]>();
        while (left > 0) {
            int size = read(Integer.BYTES, deadline).getInt();
            if (size < 0 || size > Math.min(left, 2 * JsonLimits.MAX_BYTES)) {
                throw new IOException("a frame's field of " + size + " bytes is out of bounds");
            }
            fields.add(read(size, deadline).array());
            left -= Integer.BYTES + size;
        }
        return new Frame(kind, fields);
    }

    /** Whether something has come, or comes within that time. */
    public boolean answersWithin(Duration time) throws IOException {
        try {
            return received.hasRemaining() || readable.select(_ -> {}, time.toMillis()) > 0;
        } catch (ClosedSelectorException _) {
            throw new ClosedChannelException();
        }
    }

    @Override
    public void close() {
        try (readable;
                channel) {
            readable.wakeup();
        } catch (IOException _) {
            // Nothing was buffered, so nothing is lost.
        }
    }

    private ByteBuffer read(int size, Deadline deadline) throws IOException {
        var bytes = new byte[size];
        for (int filled = 0; filled < size; ) {
            if (!received.hasRemaining()) {
                await(readable, deadline);
                int count = channel.read(received.clear());
                received.flip();
                if (count < 0) {
                    throw new EOFException("the connection was closed");
                }
            }
            int count = Math.min(received.remaining(), size - filled);
            received.get(bytes, filled, count);
            filled += count;
        }
        return ByteBuffer.wrap(bytes);
    }

    private static void await(Selector selector, Deadline deadline) throws IOException {
        try {
            while (selector.select(Math.max(1, Math.min(deadline.remaining(), Integer.MAX_VALUE))) == 0) {
                if (deadline.hasPassed() || Thread.currentThread().isInterrupted()) {
                    throw new SocketTimeoutException("no answer in time");
                }
            }
            selector.selectedKeys().clear();
        } catch (ClosedSelectorException _) {
            throw new ClosedChannelException();
        }
    }
}
