package dev.kcp.runtime.server.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kcp.api.job.Job;
import java.io.IOException;

/** A bar on standard error, drawn only for a terminal and wiped when the work ends. */
final class ProgressBar implements Job.Progress, AutoCloseable {
    private static final int WIDTH = 40;

    private final Console console;
    private long drawn = -1;

    ProgressBar(Console console) {
        this.console = console;
    }

    @Override
    public void report(long done, long total) {
        long percent = total <= 0 ? 0 : Math.clamp((long) (100.0 * done / total), 0, 100);
        if (percent != drawn && console.caller().hasTerminal()) {
            drawn = percent;
            int filled = (int) (percent * WIDTH / 100);
            write("\r[" + "#".repeat(filled) + " ".repeat(WIDTH - filled) + "] %3d%%".formatted(percent));
        }
    }

    @Override
    public void close() {
        if (drawn >= 0) {
            write("\r\033[K");
        }
    }

    private void write(String text) {
        try {
            console.err().write(text.getBytes(UTF_8));
        } catch (IOException _) {
            // The caller has left, and the work is interrupted for that.
        }
    }
}
