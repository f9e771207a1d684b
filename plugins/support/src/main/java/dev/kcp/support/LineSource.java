package dev.kcp.support;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** The lines of a file with their byte offsets, in bounded memory. They are read as {@link UserText} is. */
public final class LineSource implements Closeable {
    /** A longer record is skipped. */
    private static final int MAX_LINE_BYTES = 32 << 20;

    private static final int FINGERPRINT_BYTES = 256;

    /**
     * A line.
     *
     * @param text null if it is too long, or not in the file's encoding
     * @param ended false for the file's last, if no line end follows it yet
     */
    public record Line(@Nullable String text, long start, boolean ended) {}

    /** Null for a stream, which is read only from start to end. */
    private final @Nullable RandomAccessFile file;

    private final InputStream stream;
    private final long maxBytes;
    private final boolean oneRecord;
    private final CharsetDecoder decoder;

    /** The bytes of one code unit: 1 in UTF-8, and 2 in UTF-16. */
    private final int width;

    /** The place of a code unit's low byte in it. */
    private final int low;

    private byte[] buffer = new byte[64 * 1024];

    /** The buffer holds, from start to end, the bytes before the file position. */
    private int start;

    private int end;
    private long position;
    private long offset;

    /**
     * Opens a file at its start.
     *
     * @param oneRecord whether to read the whole file as one line
     */
    public LineSource(Path path, boolean oneRecord) throws IOException {
        Charset charset = UserText.charset(path);
        byte[] newline = "\n".getBytes(charset);
        decoder = charset.newDecoder();
        width = newline.length;
        low = newline[0] == 0 ? 1 : 0;
        this.file = new RandomAccessFile(path.toFile(), "r");
        this.oneRecord = oneRecord;
        stream = InputStream.nullInputStream();
        maxBytes = Long.MAX_VALUE;
    }

    /**
     * Reads a stream in UTF-8, and closes it with itself. It cannot {@link #seek}, and has no {@link #fingerprint}.
     *
     * @param maxBytes how much of it is read at most
     */
    public LineSource(InputStream stream, boolean oneRecord, long maxBytes) {
        decoder = StandardCharsets.UTF_8.newDecoder();
        width = 1;
        low = 0;
        file = null;
        this.oneRecord = oneRecord;
        this.stream = stream;
        this.maxBytes = maxBytes;
    }

    /** Whether a stream goes on beyond its limit. Ask once, after the last line. */
    public boolean isCut() throws IOException {
        return position == maxBytes && stream.read() >= 0;
    }

    /** Returns the offset after the last complete line, from which a later reader can resume. */
    public long offset() {
        return offset;
    }

    /** Moves to an offset, which must be the start of a line. */
    public void seek(long place) {
        start = 0;
        end = 0;
        position = place;
        offset = place;
    }

    /** Returns the next line, or null at the end of the file. */
    public @Nullable Line next() throws IOException {
        long began = offset;
        boolean tooLong = false;
        int at = start;
        while (true) {
            while (at + width <= end && (oneRecord || !isLineEnd(at))) {
                at += width;
            }
            if (at + width <= end) {
                var line = new Line(tooLong ? null : decode(start, at, began), began, true);
                start = at + width;
                offset = position - (end - start);
                return line;
            }
            if (end - start >= MAX_LINE_BYTES) {
                tooLong = true;
                start = at;
            }
            at -= start;
            if (!fill()) {
                Line rest = end == 0 && !tooLong
                        ? null
                        : new Line(tooLong ? null : decode(0, end, began), began, oneRecord);
                start = end;
                return rest;
            }
        }
    }

    /** Returns a checksum of the file's first bytes and of those before an offset, or -1 if the file is shorter. It tells a file that grew from one that was replaced. */
    public long fingerprint(long place) throws IOException {
        if (file == null || place > file.length()) {
            return -1;
        }
        var checksum = new CRC32C();
        var bytes = new byte[(int) Math.min(place, FINGERPRINT_BYTES)];
        for (long from : new long[] {0, place - bytes.length}) {
            file.seek(from);
            file.readFully(bytes);
            checksum.update(bytes);
        }
        return checksum.getValue();
    }

    @Override
    public void close() throws IOException {
        stream.close();
        if (file != null) {
            file.close();
        }
    }

    private boolean isLineEnd(int at) {
        byte unit = buffer[at + low];
        return (unit == '\n' || unit == '\r') && (width == 1 || buffer[at + 1 - low] == 0);
    }

    private @Nullable String decode(int from, int to, long place) throws IOException {
        try {
            return place == 0
                    ? UserText.decode(Arrays.copyOfRange(buffer, from, to))
                    : decoder.decode(ByteBuffer.wrap(buffer, from, to - from)).toString();
        } catch (CharacterCodingException _) {
            return null;
        }
    }

    /** Moves what is unread to the front, and reads more behind it. */
    private boolean fill() throws IOException {
        byte[] next = end - start == buffer.length ? new byte[buffer.length * 2] : buffer;
        System.arraycopy(buffer, start, next, 0, end - start);
        buffer = next;
        end -= start;
        start = 0;
        int read;
        if (file == null) {
            read = stream.readNBytes(buffer, end, (int) Math.min(buffer.length - end, maxBytes - position));
        } else {
            file.seek(position);
            read = Math.max(0, file.read(buffer, end, buffer.length - end));
        }
        end += read;
        position += read;
        return read > 0;
    }
}
