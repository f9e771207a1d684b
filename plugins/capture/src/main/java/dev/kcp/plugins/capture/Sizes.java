package dev.kcp.plugins.capture;

import dev.kcp.api.text.Text;
import java.util.Locale;

/** Writes a number of bytes as people read it. */
final class Sizes {
    private Sizes() {}

    static String format(long bytes) {
        return bytes < 10_000
                ? Text.count(bytes, "byte")
                : bytes < 1 << 20 ? bytes / 1_024 + " KB" : String.format(Locale.ROOT, "%.1f MB", bytes / 1_048_576.0);
    }
}
