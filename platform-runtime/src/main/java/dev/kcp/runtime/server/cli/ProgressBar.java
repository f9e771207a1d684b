package dev.kcp.runtime.server.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kcp.api.job.Job;
import dev.kcp.runtime.server.terminal.Terminal;
import java.io.IOException;

/**
 * A bar on standard error, drawn only for a terminal and wiped when the work ends. It never goes back: where the work
 * grows, or a new step of it begins, what is left of the work is spread over what is left of the bar.
 */
final class ProgressBar implements Job.Progress, AutoCloseable {
    private static final int MAX_WIDTH = 40;

    /** The brackets and the percentage, and a cell for the cursor. */
    private static final int FRAME_WIDTH = 8;

    private final Console console;
    private final int width;
    private long drawn = -1;

    /** The share of the work that was last reported as done, and the share of the bar that is full. */
    private double reported;

    private double full;

    ProgressBar(Console console) {
        this.console = console;
        width = Terminal.ofErrors(console.caller())
                .map(terminal -> Math.min(MAX_WIDTH, terminal.columns() - FRAME_WIDTH))
                .orElse(0);
    }

    @Override
    public synchronized void report(long done, long total) {
        double share = total <= 0 ? 0 : Math.clamp((double) done / total, 0, 1);
        if (share > reported) {
            full += (1 - full) * (share - reported) / (1 - reported);
        }
        reported = share;
        // More steps may follow, so only the end of the work, which wipes the bar, is 100%.
        long percent = Math.min(99, Math.round(100 * full));
        if (percent > drawn && width > 0) {
            drawn = percent;
            int filled = (int) (percent * width / 100);
            write("\r[" + "#".repeat(filled) + " ".repeat(width - filled) + "] %3d%%".formatted(percent));
        }
    }

    @Override
    public synchronized void close() {
        if (drawn >= 0) {
            write(Terminal.isDumb(console.caller()) ? "\r" + " ".repeat(width + FRAME_WIDTH - 1) + "\r" : "\r\033[K");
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
