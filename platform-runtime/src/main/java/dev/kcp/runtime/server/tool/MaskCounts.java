package dev.kcp.runtime.server.tool;

import dev.kcp.api.store.Storage;
import dev.kcp.api.text.Text;
import java.util.Optional;
import java.util.StringJoiner;

/** Counts the places where stored text is not what the tool printed, so that its reader does not take a mark for the real thing. */
final class MaskCounts {
    private long masked;
    private long forgotten;

    void countIn(String text) {
        masked += count(Storage.MASKED, text);
        forgotten += count(Storage.FORGOTTEN, text);
    }

    /** Empty if there were none. */
    Optional<String> note() {
        var parts = new StringJoiner(", and ", "this is not the exact text: ", "");
        if (masked > 0) {
            parts.add(Storage.MASKED + " stands for a secret in " + Text.count(masked, "place"));
        }
        if (forgotten > 0) {
            parts.add(Storage.FORGOTTEN + " stands for forgotten text in " + Text.count(forgotten, "place"));
        }
        return masked + forgotten == 0 ? Optional.empty() : Optional.of(parts.toString());
    }

    private static long count(String mark, String text) {
        long count = 0;
        for (int at = text.indexOf(mark); at >= 0; at = text.indexOf(mark, at + 1)) {
            count++;
        }
        return count;
    }
}
