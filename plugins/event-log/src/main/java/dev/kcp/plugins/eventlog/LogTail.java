package dev.kcp.plugins.eventlog;

import dev.kcp.support.LineSource;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.CRC32;

/** Reads the whole lines that a log has gained since a cursor. */
final class LogTail {
    /**
     * A place in a log, at the start of a line.
     *
     * @param fingerprint a checksum of the file's first bytes and of those before the offset. It tells this file from
     *     one that took its name, however long that has grown
     */
    record Cursor(long offset, long fingerprint) {
        static final Cursor START = new Cursor(0, 0);
    }

    /** Lines, the cursor after them, and the size of the file that they came from. */
    record Batch(List<String> lines, Cursor next, long size) {}

    /** A longer line is no event, and is skipped. */
    static final int MAX_LINE_LENGTH = 1 << 20;

    private static final int BATCH_BYTES = 1 << 20;
    private static final int FINGERPRINT_BYTES = 512;
    private static final int LAST_BYTES = 32 * 1024;

    private final Path log;

    LogTail(Path log) {
        this.log = log;
    }

    /** The next lines, about a megabyte at most. The cursor stays the same when there is nothing new. */
    Batch read(Cursor cursor) throws IOException {
        Optional<Batch> batch = read(log, cursor);
        if (batch.isPresent()) {
            return batch.get();
        }
        for (Path rotated : rotatedFiles()) {
            Optional<Batch> rest =
                    read(rotated, cursor).filter(found -> !found.next().equals(cursor));
            if (rest.isPresent()) {
                return rest.get();
            }
        }
        return read(log, Cursor.START).orElse(new Batch(List.of(), cursor, 0));
    }

    /** The lines of the last few kilobytes, the first perhaps in part; none if there is no log to read. */
    List<String> lastLines() {
        try (var source = new LineSource(log, false)) {
            source.seek(Math.max(0, Files.size(log) - LAST_BYTES));
            var lines = new ArrayList<String>();
            for (LineSource.Line line = source.next(); line != null; line = source.next()) {
                textOf(line).ifPresent(lines::add);
            }
            return lines;
        } catch (IOException _) {
            return List.of();
        }
    }

    /** Reads on, if this is the file that the cursor was made in. */
    private static Optional<Batch> read(Path path, Cursor cursor) throws IOException {
        if (!Files.isRegularFile(path)) {
            return Optional.empty();
        }
        try (var file = new RandomAccessFile(path.toFile(), "r")) {
            long size = file.length();
            if (size < cursor.offset() || fingerprint(file, cursor.offset()) != cursor.fingerprint()) {
                return Optional.empty();
            }
            try (var source = new LineSource(path, false)) {
                source.seek(cursor.offset());
                List<String> lines = nextBatch(source);
                long end = source.offset();
                return Optional.of(new Batch(lines, new Cursor(end, fingerprint(file, end)), Math.max(size, end)));
            }
        }
    }

    private static List<String> nextBatch(LineSource source) throws IOException {
        var lines = new ArrayList<String>();
        long limit = source.offset() + BATCH_BYTES;
        while (source.offset() < limit) {
            LineSource.Line line = source.next();
            if (line == null || !line.ended()) {
                break;
            }
            textOf(line).ifPresent(lines::add);
        }
        return lines;
    }

    private static Optional<String> textOf(LineSource.Line line) {
        return Optional.ofNullable(line.text()).filter(text -> !text.isEmpty() && text.length() <= MAX_LINE_LENGTH);
    }

    /** Such as {@code events.jsonl.1} and {@code events-old.jsonl}. */
    private List<Path> rotatedFiles() throws IOException {
        String stem = String.valueOf(log.getFileName()).replaceFirst("\\..*", "");
        try (Stream<Path> files = Files.list(log.resolveSibling("."))) {
            return files.filter(file -> String.valueOf(file.getFileName()).startsWith(stem))
                    .toList();
        }
    }

    /** Stored cursors hold this checksum, so {@link LineSource#fingerprint}, which is another, cannot take its place. */
    private static long fingerprint(RandomAccessFile file, long offset) throws IOException {
        var checksum = new CRC32();
        checksum.update(bytes(file, 0, Math.min(offset, FINGERPRINT_BYTES)));
        checksum.update(bytes(file, Math.max(0, offset - FINGERPRINT_BYTES), offset));
        return checksum.getValue();
    }

    private static byte[] bytes(RandomAccessFile file, long start, long end) throws IOException {
        var bytes = new byte[(int) (end - start)];
        file.seek(start);
        file.readFully(bytes);
        return bytes;
    }
}
