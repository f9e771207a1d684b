package dev.kcp.runtime.store.large;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kcp.api.text.Text;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * A tool's output as it was printed. One of over {@link #MAX_WHOLE} bytes is never held in one piece: it is kept in compressed
 * slices, and the stages get an {@link Abridgement} of it. That bounds the daemon's memory.
 */
public final class RawOutput {
    public static final int MAX_WHOLE = 8 << 20;
    private static final int SLICE_BYTES = 1 << 20;

    private final byte[] whole;
    private final List<Slice> slices;
    private final String text;
    private final long chars;
    private final long lines;

    private RawOutput(byte[] whole, String text) {
        this.whole = whole;
        this.text = text;
        slices = List.of();
        chars = text.length();
        lines = -1;
    }

    private RawOutput(List<Slice> slices, long chars, long lines) {
        this.slices = slices;
        this.chars = chars;
        this.lines = lines;
        whole = new byte[0];
        text = Abridgement.withMarkers(slices);
    }

    public static RawOutput of(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        try {
            return bytes.length <= MAX_WHOLE ? new RawOutput(bytes, text) : read(new ByteArrayInputStream(bytes));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Reads to the end. */
    public static RawOutput read(InputStream source) throws IOException {
        byte[] start = source.readNBytes(MAX_WHOLE + 1);
        if (start.length <= MAX_WHOLE) {
            return new RawOutput(start, new String(start, UTF_8));
        }
        var in = new SequenceInputStream(new ByteArrayInputStream(start), source);
        var slices = new ArrayList<Slice>();
        var buffer = new byte[SLICE_BYTES];
        long chars = 0;
        long lines = 0;
        boolean endsLine = true;
        for (int filled = in.readNBytes(buffer, 0, SLICE_BYTES); filled > 0; ) {
            int end = filled < SLICE_BYTES ? filled : endOfSlice(buffer);
            byte[] bytes = Arrays.copyOf(buffer, end);
            slices.add(Slice.of(bytes));
            String part = new String(bytes, UTF_8);
            chars += part.length();
            lines += Text.newlines(part, 0, part.length());
            endsLine = part.endsWith("\n");
            System.arraycopy(buffer, end, buffer, 0, filled - end);
            filled = filled - end + in.readNBytes(buffer, filled - end, SLICE_BYTES - (filled - end));
        }
        return new RawOutput(slices, chars, lines + (endsLine ? 0 : 1));
    }

    /** All of it, or of a large one the abridgement. */
    public String text() {
        return text;
    }

    public long chars() {
        return chars;
    }

    public long lines() {
        return isLarge() ? lines : linesIn(text);
    }

    public boolean isLarge() {
        return !slices.isEmpty();
    }

    /** Empty unless it {@link #isLarge}. */
    public List<Slice> slices() {
        return slices;
    }

    /** Its bytes, in one piece unless it {@link #isLarge}. */
    public Stream<byte[]> pieces() {
        return isLarge()
                ? slices.stream().map(Slice::bytes)
                : Stream.<byte[]>builder().add(whole).build();
    }

    public static long linesIn(String text) {
        return Text.newlines(text, 0, text.length()) + (text.endsWith("\n") ? 0L : 1L);
    }

    /** After a line if one ends in the second half; else where a secret is least likely to be divided; and never inside a character. */
    private static int endOfSlice(byte[] buffer) {
        for (char border : new char[] {'\n', ',', ' '}) {
            for (int at = buffer.length - 1; at > buffer.length / 2; at--) {
                if (buffer[at] == border) {
                    return at + 1;
                }
            }
        }
        int end = buffer.length - 1;
        while (end > buffer.length - 4 && (buffer[end] & 0xc0) == 0x80) {
            end--;
        }
        return end;
    }
}
