package dev.kcp.plugins.transcriptindex.scan;

import dev.kcp.api.transcript.TranscriptReader;
import dev.kcp.plugins.transcriptindex.store.Cursor;
import dev.kcp.plugins.transcriptindex.store.StoredText;
import java.io.IOException;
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
