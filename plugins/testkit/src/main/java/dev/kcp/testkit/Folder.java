package dev.kcp.testkit;

import dev.kcp.api.file.PrivateFiles;
import java.nio.file.Files;
import java.nio.file.Path;

/** A context's home. Closing deletes it only if it was made for that context. */
record Folder(Path path, boolean owned) implements AutoCloseable {
    static Folder temporary() {
        return new Folder(Unchecked.call(() -> Files.createTempDirectory("kcp-test")), true);
    }

    @Override
    public void close() {
        if (owned) {
            Unchecked.run(() -> PrivateFiles.delete(path));
        }
    }
}
