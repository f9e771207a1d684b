package dev.kcp.plugins.capture;

import dev.kcp.api.search.Chunk;
import dev.kcp.api.text.Text;
import java.util.ArrayList;
import java.util.List;

/** Chunks a text that has withheld lines, at the boundaries of the full text's chunks. */
final class VisibleChunks {
    private static final int MAX_CHARS = 6_000;

    private VisibleChunks() {}

    /** Uses only the line numbers of {@code whole}. A title is kept only if it is visible, since it may come from a withheld line. */
    static List<Chunk> of(List<Chunk> whole, String visible) {
        List<String> lines = List.of(visible.split("\n", -1));
        var chunks = new ArrayList<Chunk>();
        String title = "";
        int done = 0;
        for (Chunk chunk : whole) {
            int last = Math.clamp(chunk.lastLine(), done, lines.size());
            int first = Math.clamp(chunk.firstLine() - 1L, done, last);
            String text = String.join("\n", lines.subList(first, last)).stripTrailing();
            title = chunk.title().equals(title) || text.contains(chunk.title()) ? chunk.title() : "";
            for (int at = 0; at < text.length(); ) {
                String part = Text.truncate(text.substring(at, Math.min(text.length(), at + MAX_CHARS + 1)), MAX_CHARS);
                chunks.add(new Chunk(chunks.size() + 1, title, first + 1, last, chunk.code(), part));
                at += part.length();
            }
            done = last;
        }
        return chunks;
    }
}
