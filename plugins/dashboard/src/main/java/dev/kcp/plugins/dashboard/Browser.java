package dev.kcp.plugins.dashboard;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The browser of a caller with these variables. Other users can read a command line, so it is handed a file that only
 * its owner can read, which leads on to the address. The daemon's temporary files go when the next one starts.
 */
record Browser(Map<String, String> environment) {
    /** An opener that finds no browser says so at once. A browser itself may run for days. */
    private static final Duration TO_FAIL = Duration.ofSeconds(1);

    /** Returns false if there is no display, or nothing could be started. */
    boolean open(URI address) throws IOException, InterruptedException {
        boolean mac = System.getProperty("os.name").startsWith("Mac");
        if (mac
                ? has("SSH_CONNECTION")
                : Stream.of("DISPLAY", "WAYLAND_DISPLAY").noneMatch(this::has)) {
            return false;
        }
        Path file = Files.writeString(Files.createTempFile("dashboard", ".html"), """
            <!doctype html>
            <title>kcp</title>
            <meta http-equiv="refresh" content="0; url=%s">
            """.formatted(address));
        var builder = new ProcessBuilder(
                        "/bin/sh",
                        "-c",
                        "umask \"${KCP_UMASK:-022}\"; exec ${BROWSER:-$1} \"$2\"",
                        "kcp",
                        mac ? "open" : "xdg-open",
                        file.toUri().toString())
                .directory(new File("/"))
                .redirectInput(new File("/dev/null"))
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.DISCARD);
        builder.environment().clear();
        builder.environment().putAll(environment);
        Process process = builder.start();
        return !process.waitFor(TO_FAIL) || process.exitValue() == 0;
    }

    private boolean has(String variable) {
        return !environment.getOrDefault(variable, "").isEmpty();
    }
}
