package dev.kcp.runtime.base;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The folder of the running program: a build's {@code target/kcp}, or an installed copy of it. */
public record App(Path root) {
    /** The one that the launcher started. */
    public static App current() {
        return new App(Path.of(System.getProperty("kcp.app", "")).toAbsolutePath());
    }

    public Path launcher() {
        return root.resolve("bin/kcp");
    }

    public Path bundledPlugins() {
        return root.resolve("plugins");
    }

    public String version() {
        return read("VERSION");
    }

    /** A checksum of the program's files, which names an installed copy. */
    public String buildId() {
        return read("BUILD");
    }

    /** The bundled MCP tools that only read what kcp has stored, and so need no approval. */
    public List<String> readOnlyTools() {
        return read("libexec/read-only-tools").lines().toList();
    }

    private String read(String name) {
        try {
            return Files.readString(root.resolve(name)).strip();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
