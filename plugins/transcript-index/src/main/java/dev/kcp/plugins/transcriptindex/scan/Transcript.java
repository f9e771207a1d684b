package dev.kcp.plugins.transcriptindex.scan;

import dev.kcp.api.transcript.TranscriptReader;
import dev.kcp.plugins.transcriptindex.store.Cursor;
import dev.kcp.plugins.transcriptindex.store.Recorder;
import dev.kcp.plugins.transcriptindex.store.StoredText;
import dev.kcp.support.LineSource;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A file that a reader knows, as it was when it was found. */
record Transcript(TranscriptReader reader, Path path, long size, FileTime modified) {
    private static final int MAX_DEPTH = 8;
    private static final long MAX_DECOMPRESSED_BYTES = 1L << 30;

    /** Those below a folder, or the one that is named. What cannot be listed is passed over. */
    static List<Transcript> below(Path start, TranscriptReader reader) throws IOException {
        var found = new ArrayList<Transcript>();
        Files.walkFileTree(start, Set.of(FileVisitOption.FOLLOW_LINKS), MAX_DEPTH, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                if (attributes.isRegularFile() && reader.isTranscript(file)) {
                    found.add(new Transcript(reader, file, attributes.size(), attributes.lastModifiedTime()));
                }
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException failure) {
                return FileVisitResult.CONTINUE;
            }
        });
        return found;
    }

    /** Decompressed text is not masked yet, so it is never written to a file. */
    LineSource open() throws IOException {
        boolean isOneRecord = reader.isOneRecord(path);
        if (!reader.isCompressed(path)) {
            return new LineSource(path, isOneRecord);
        }
        InputStream bytes = Files.newInputStream(path);
        try {
            return new LineSource(
                    reader.decompress(new BufferedInputStream(bytes)), isOneRecord, MAX_DECOMPRESSED_BYTES);
        } catch (IOException | RuntimeException | LinkageError e) {
            bytes.close();
            throw e;
        }
    }

    /** Whether its reader has had a revision, and has not read it since. */
    boolean awaitsRevision(Recorder recorder) {
        int revision = reader.revision();
        return revision > 0 && recorder.cursor(id()).map(Cursor::revision).orElse(0) < revision;
    }

    long id() {
        return StoredText.hash(path.toString());
    }

    long modifiedMicros() {
        return modified.to(TimeUnit.MICROSECONDS);
    }

    boolean isReadUpTo(@Nullable Cursor cursor) {
        return cursor != null
                && cursor.revision() >= reader.revision()
                && cursor.size() == size
                && cursor.modified() == modifiedMicros();
    }
}
