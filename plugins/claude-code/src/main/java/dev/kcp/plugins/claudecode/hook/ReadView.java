package dev.kcp.plugins.claudecode.hook;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.Stream;

/**
 * Changed text for a Read, in a form that keeps the client's line numbers true. The client numbers whatever it gets
 * from the first line on, so only the lines that are still in their place go there, and the rest beside it.
 *
 * @param content those lines, a note that follows them, and the footer
 * @param aside the rest, for the hook's added context
 */
record ReadView(String content, String aside) {
    /** Takes the file's text as the client read it, and the changed text with its footer. */
    static ReadView of(String original, String shown) {
        List<String> before = List.of(original.split("\n", -1));
        List<String> after = List.of(shown.split("\n", -1));
        int footer = after.size() - 1;
        if (footer == before.size() - (original.endsWith("\n") ? 1 : 0)) {
            return new ReadView(shown, "");
        }
        int kept = 0;
        while (kept < footer && kept < before.size() && after.get(kept).equals(before.get(kept))) {
            kept++;
        }
        kept += kept < footer && after.get(kept).startsWith("[kcp: ") ? 1 : 0;
        return new ReadView(
                Stream.concat(after.stream().limit(kept), Stream.of(after.getLast()))
                        .collect(joining("\n")),
                String.join("\n", after.subList(kept, footer)));
    }
}
