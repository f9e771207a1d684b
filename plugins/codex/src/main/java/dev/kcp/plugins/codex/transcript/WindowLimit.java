package dev.kcp.plugins.codex.transcript;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * Passes Zstandard frames on (RFC 8878), but none that asks for a large window. The library would hold the whole window
 * before it gives out a byte, so a few kilobytes could fill the heap.
 */
final class WindowLimit extends InputStream {
    /** What the RFC asks every decoder to support, and every encoder to keep to. */
    private static final int MAX_WINDOW_BYTES = 8 << 20;

    private static final byte[] MAGIC = {0x28, (byte) 0xB5, 0x2F, (byte) 0xFD};
    private static final int BLOCK_HEADER_BYTES = 3;
    private static final int REPEATED_BYTE_BLOCK = 1;

    private final InputStream in;
    private ByteBuffer checked = ByteBuffer.allocate(0);
    private boolean inFrame;
    private int checksumBytes;

    WindowLimit(InputStream in) {
        this.in = in;
    }

    @Override
    public int read() throws IOException {
        return fill() ? Byte.toUnsignedInt(checked.get()) : -1;
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        if (length > 0 && !fill()) {
            return -1;
        }
        int count = Math.min(length, checked.remaining());
        checked.get(buffer, offset, count);
        return count;
    }

    @Override
    public void close() throws IOException {
        in.close();
    }

    private boolean fill() throws IOException {
        if (!checked.hasRemaining()) {
            checked = ByteBuffer.wrap(inFrame ? block() : frameHeader());
        }
        return checked.hasRemaining();
    }

    private byte[] frameHeader() throws IOException {
        byte[] start = in.readNBytes(MAGIC.length + 1);
        if (start.length <= MAGIC.length) {
            return start;
        }
        if (!Arrays.equals(MAGIC, Arrays.copyOf(start, MAGIC.length))) {
            throw new IOException("not valid Zstandard data");
        }
        int flags = Byte.toUnsignedInt(start[MAGIC.length]);
        boolean isOneSegment = (flags & 0x20) != 0;
        int dictionaryBytes = (1 << (flags & 3)) / 2;
        int sizeBytes = (flags >> 6) > 0 || isOneSegment ? 1 << (flags >> 6) : 0;
        byte[] header = extend(start, (isOneSegment ? 0 : 1) + dictionaryBytes + sizeBytes);
        long window = isOneSegment
                ? littleEndian(header, header.length - sizeBytes)
                : 1L << (10 + (Byte.toUnsignedInt(header[start.length]) >> 3));
        if (window < 0 || window > MAX_WINDOW_BYTES) {
            throw new IOException("its Zstandard window is over 8 MB; unpack it with zstd -d");
        }
        checksumBytes = (flags & 4) == 0 ? 0 : 4;
        inFrame = true;
        return header;
    }

    private byte[] block() throws IOException {
        byte[] header = extend(new byte[0], BLOCK_HEADER_BYTES);
        int fields = (int) littleEndian(header, 0);
        inFrame = (fields & 1) == 0;
        int size = ((fields >> 1) & 3) == REPEATED_BYTE_BLOCK ? 1 : fields >> 3;
        return extend(header, size + (inFrame ? 0 : checksumBytes));
    }

    private byte[] extend(byte[] start, int more) throws IOException {
        byte[] all = Arrays.copyOf(start, start.length + more);
        if (in.readNBytes(all, start.length, more) < more) {
            throw new IOException("its Zstandard data is cut short");
        }
        return all;
    }

    private static long littleEndian(byte[] bytes, int from) {
        long value = 0;
        for (int at = bytes.length - 1; at >= from; at--) {
            value = (value << 8) | Byte.toUnsignedInt(bytes[at]);
        }
        return value;
    }
}
