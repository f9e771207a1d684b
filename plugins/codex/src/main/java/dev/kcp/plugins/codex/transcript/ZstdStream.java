package dev.kcp.plugins.codex.transcript;

import io.airlift.compress.zstd.ZstdInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;

/** Decompresses Zstandard. Only this class names the library, which so is loaded with the first compressed file. */
final class ZstdStream extends FilterInputStream {
    private ZstdStream(InputStream compressed) {
        super(new ZstdInputStream(new WindowLimit(compressed)));
    }

    static InputStream of(InputStream compressed) {
        return new ZstdStream(compressed);
    }

    @Override
    public int read() throws IOException {
        var one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    /** The library reports damaged data with unchecked exceptions. */
    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        try {
            return in.read(buffer, offset, length);
        } catch (RuntimeException e) {
            throw new IOException("not valid Zstandard data", e);
        }
    }
}
