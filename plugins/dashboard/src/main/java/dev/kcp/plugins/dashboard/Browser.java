package dev.kcp.plugins.dashboard;

import dev.kcp.api.tool.Caller;
import dev.kcp.support.ChildProcess;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/**
 * Starts a caller's browser. Other users can read a command line, so the browser is handed a file that only
 * its owner can read, which leads on to the address. The next daemon deletes that file when it starts.
 */
record Browser(Caller caller) {
    /** An opener that finds no browser says so at once. A browser itself may run for days. */
    private static final Duration FAILURE_TIMEOUT = Duration.ofSeconds(1);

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
            """.formatted(
                        address.toString().replace("&", "&amp;")));
        // The shell splits $BROWSER into words, since it may hold options.
        List<String> command = List.of(
                "/bin/sh",
                "-c",
                "exec ${BROWSER:-$1} \"$2\"",
                "kcp",
                mac ? "open" : "xdg-open",
                file.toUri().toString());
        return new ChildProcess(command, Path.of("/"), caller.environment(), FAILURE_TIMEOUT)
                .usersUmask()
                .startDetached();
    }

    private boolean has(String variable) {
        return caller.variable(variable).isPresent();
    }
}
