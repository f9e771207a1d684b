package dev.kcp.testkit;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/** A context's home. Closing deletes it only if it was made for that context. */
record Folder(Path path, boolean owned) implements AutoCloseable {
    static Folder temporary() {
        return new Folder(Unchecked.call(() -> Files.createTempDirectory("kcp-test")), true);
    }

    @Override
    public void close() {
        if (owned && Files.exists(path)) {
            Unchecked.run(() -> {
                try (Stream<Path> files = Files.walk(path)) {
                    for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                        Files.delete(file);
                    }
                }
            });
        }
    }
}
