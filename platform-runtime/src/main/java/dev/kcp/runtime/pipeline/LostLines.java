package dev.kcp.runtime.pipeline;

import dev.kcp.api.text.Text;
import java.util.ArrayDeque;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** What the stages keep of a whole output, and the client has left out of the part that it shows. It is often a failure's cause. */
final class LostLines {
    private static final int MAX_CHARS = 4_000;

    private LostLines() {}

    /** The lines as context for the model; empty if it has them all. If they are too many, the last are kept. */
    static Optional<String> of(OutputCutter.Cut cut, String shownByClient) {
        Set<String> shown = shownByClient.lines().map(String::strip).collect(Collectors.toSet());
        var lost = new ArrayDeque<String>();
        int room = MAX_CHARS;
        for (String line : cut.text().lines().toList().reversed()) {
            if (room > 0 && !line.isBlank() && !line.strip().startsWith("[kcp: ") && !shown.contains(line.strip())) {
                lost.addFirst(line.length() > room ? Text.truncate(line, room) + " […]" : line);
                room -= line.length() + 1;
            }
        }
        return lost.isEmpty()
                ? Optional.empty()
                : Optional.of("[kcp: the output was too long to show. These are some of the lines that were left out]\n"
                        + String.join("\n", lost) + "\n[kcp: Full text: " + Footer.wayBack(cut.originalId()) + "]");
    }
}
