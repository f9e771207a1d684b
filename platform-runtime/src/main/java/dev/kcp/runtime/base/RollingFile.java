package dev.kcp.runtime.base;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kcp.api.file.PrivateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** A log of bounded size: when full, it becomes {@code NAME.1} and starts again. Several processes may append. */
public record RollingFile(Home home, Path path, int maxBytes) {
    /** A log of that name in the folder of the logs. */
    public RollingFile(Home home, String name, int maxBytes) {
        this(home, home.logs().resolve(name), maxBytes);
    }

    /** Adds a line. It never fails: there is nowhere left to report to. */
    public void append(String line) {
        try {
            if (FileStamp.of(path).size() > maxBytes) {
                Files.move(path, Path.of(path + ".1"), StandardCopyOption.REPLACE_EXISTING);
            }
            // A hook that outlives "kcp uninstall --purge" must not bring the folder back.
            if (Files.isDirectory(home.root())) {
                PrivateFiles.append(path, (line + "\n").getBytes(UTF_8));
            }
        } catch (IOException _) {
            // A full or read-only disk is the likely fault itself, and doctor finds that on its own.
        }
    }
}
