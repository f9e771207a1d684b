package dev.kcp.plugins.claudecode.hook;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kcp.api.agent.Hook;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;

/** What Claude Code does to output. */
public final class Client {
    private static final String HEADING = "Exit code 3\n";

    private Client() {}

    /** A failure's text, without its first line. */
    public static String cut(String read) {
        String error = HEADING + read;
        return error.substring(HEADING.length(), 5_000) + "\n\n... [" + (error.length() - 10_000)
                + " characters truncated] ...\n\n" + error.substring(error.length() - 5_000);
    }

    public static String preview(Path saved, String output) {
        return "<persisted-output>\nOutput too large (60KB). Full output saved to: " + saved
                + "\n\nPreview (first 2KB):\n" + output.substring(0, output.lastIndexOf('\n', 2_000))
                + "\n...\n</persisted-output>";
    }

    public static String read(Hook.Source source) throws IOException {
        try (InputStream in = source.open()) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }
}
