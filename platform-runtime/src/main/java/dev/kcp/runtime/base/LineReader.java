package dev.kcp.runtime.base;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** Reads lines as bytes, with a bound on their length. */
public final class LineReader {
    private final InputStream in;
    private final int maxLength;
    private final byte[] buffer = new byte[64 * 1024];
    private int start;
    private int end;

    public LineReader(InputStream in, int maxLength) {
        this.in = in;
        this.maxLength = maxLength;
    }

    /** The next line, or null at the end of the input. A line that is too long loses its end. */
    public byte @Nullable [] next() throws IOException {
        var line = new ByteArrayOutputStream(0);
        while (true) {
            int at = start;
            while (at < end && buffer[at] != '\n') {
                at++;
            }
            line.write(buffer, start, Math.min(at - start, maxLength - line.size()));
            if (at < end) {
                start = at + 1;
                return line.toByteArray();
            }
            start = 0;
            end = Math.max(0, in.read(buffer));
            if (end == 0) {
                return line.size() == 0 ? null : line.toByteArray();
            }
        }
    }
}
