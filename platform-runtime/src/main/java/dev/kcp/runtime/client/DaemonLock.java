package dev.kcp.runtime.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kcp.api.file.PrivateFiles;
import dev.kcp.runtime.base.Home;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Optional;

/**
 * Makes the daemon a single instance. The operating system releases the lock however the process ends, so a held lock
 * always means a live daemon, whose process id is in the file.
 */
public record DaemonLock(Home home) {
    /** Takes the lock, which is held until the channel is closed; empty if another process has it. */
    public Optional<FileChannel> acquire() throws IOException {
        FileChannel channel = FileChannel.open(PrivateFiles.touch(file()), StandardOpenOption.WRITE);
        if (channel.tryLock() == null) {
            channel.close();
            return Optional.empty();
        }
        channel.truncate(0).write(ByteBuffer.wrap((ProcessHandle.current().pid() + "\n").getBytes(UTF_8)));
        return Optional.of(channel);
    }

    /** Whether a daemon runs. Never call it in the daemon: closing any handle of the file drops a process's lock. */
    public boolean isHeld() throws IOException {
        if (!Files.exists(file())) {
            return false;
        }
        try (FileChannel channel = FileChannel.open(file(), StandardOpenOption.READ)) {
            return channel.tryLock(0, Long.MAX_VALUE, true) == null;
        }
    }

    /** The process that holds the lock. */
    public Optional<ProcessHandle> holder() throws IOException {
        String pid = isHeld() ? Files.readString(file()).strip() : "";
        // In another PID namespace, such as a sandbox's, the number may belong to a stranger.
        return pid.matches("\\d{1,18}")
                ? ProcessHandle.of(Long.parseLong(pid))
                        .filter(process ->
                                process.info().commandLine().orElse("").contains("dev.kcp.runtime"))
                : Optional.empty();
    }

    public Path file() {
        return home.run().resolve("daemon.lock");
    }
}
