package dev.kcp.manifests;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Caches a value for each file, and loads it again when the file changes. A hit costs one system call. Safe to use from any thread. */
public final class FileCache<T> {
    private static final int MAX_FILES = 4_000;

    /** File times are coarse, so a file this fresh may change again and keep its time. */
    private static final long SETTLED_MILLIS = 2_000;

    private record Stamp(
            FileTime modified, long size, @Nullable Object identity) {}

    private record Entry<T>(Stamp stamp, T value) {}

    private final Function<Path, T> reader;
    private final Map<Path, Entry<T>> entries = new ConcurrentHashMap<>();

    /** Takes what to make of a file or folder that exists. */
    public FileCache(Function<Path, T> reader) {
        this.reader = reader;
    }

    /** What the file gives now; empty if there is no such file. */
    public Optional<T> get(Path file) {
        Stamp stamp;
        try {
            // Most files are absent, and an exception costs more than a second look.
            if (!Files.exists(file)) {
                return Optional.empty();
            }
            BasicFileAttributes now = Files.readAttributes(file, BasicFileAttributes.class);
            stamp = new Stamp(now.lastModifiedTime(), now.size(), now.fileKey());
        } catch (IOException _) {
            return Optional.empty();
        }
        Entry<T> entry = entries.get(file);
        if (entry == null || !entry.stamp().equals(stamp)) {
            boolean settled =
                    Math.abs(System.currentTimeMillis() - stamp.modified().toMillis()) > SETTLED_MILLIS;
            entry = new Entry<>(stamp, reader.apply(file));
            if (entries.size() >= MAX_FILES) {
                entries.clear();
            }
            if (settled) {
                entries.put(file, entry);
            }
        }
        return Optional.of(entry.value());
    }
}
