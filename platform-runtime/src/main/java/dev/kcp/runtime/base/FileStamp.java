package dev.kcp.runtime.base;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;

/** Enough about a file to see that it was edited or replaced. */
public record FileStamp(long size, Instant modified, String identity) {
    public static final FileStamp ABSENT = new FileStamp(-1, Instant.EPOCH, "");

    public static FileStamp of(Path file) {
        try {
            // Asking first spares the hook's path an exception for the usual, absent file.
            if (!Files.exists(file)) {
                return ABSENT;
            }
            BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
            return new FileStamp(
                    attributes.size(), attributes.lastModifiedTime().toInstant(), String.valueOf(attributes.fileKey()));
        } catch (IOException _) {
            return ABSENT;
        }
    }
}
