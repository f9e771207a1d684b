package dev.kcp.runtime.server.daemon;

import dev.kcp.runtime.base.Deadline;
import dev.kcp.runtime.client.wire.Connection;
import dev.kcp.runtime.client.wire.Frame;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.concurrent.BlockingQueue;

/**
 * A client's standard streams, as a command in the daemon sees them. Input is fetched only when it is read.
 *
 * @param chunks where the connection's thread puts the input that arrives
 */
record RemoteStreams(Connection connection, BlockingQueue<byte[]> chunks) {
    private static final int MAX_FRAME_BYTES = 256 * 1024;

    InputStream input() {
        return new InputStream() {
            private InputStream chunk = InputStream.nullInputStream();
            private boolean ended;

            @Override
            public int read() throws IOException {
                return fill() ? chunk.read() : -1;
            }

            @Override
            public int read(byte[] bytes, int offset, int length) throws IOException {
                return length == 0 ? 0 : fill() ? chunk.read(bytes, offset, length) : -1;
            }

            private boolean fill() throws IOException {
                if (!ended && chunk.available() == 0) {
                    chunk = new ByteArrayInputStream(fetch());
                    ended = chunk.available() == 0;
                }
                return !ended;
            }
        };
    }

    OutputStream output(Frame.Kind kind) {
        return new OutputStream() {
            @Override
            public void write(int value) throws IOException {
                write(new byte[] {(byte) value}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                for (int at = offset; at < offset + length; at += MAX_FRAME_BYTES) {
                    connection.send(
                            Frame.of(
                                    kind,
                                    Arrays.copyOfRange(bytes, at, Math.min(offset + length, at + MAX_FRAME_BYTES))),
                            Deadline.NEVER);
                }
            }
        };
    }

    private byte[] fetch() throws IOException {
        connection.send(Frame.of(Frame.Kind.WANT_INPUT), Deadline.NEVER);
        try {
            return chunks.take();
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("the client has left");
        }
    }
}
