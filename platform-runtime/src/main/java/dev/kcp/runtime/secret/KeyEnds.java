package dev.kcp.runtime.secret;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The last lines of a private key whose first line is missing, as after {@code tail} or a cut. */
final class KeyEnds {
    private static final String DASHES = "-----";
    private static final Pattern END = Pattern.compile("END (?:[A-Z0-9]{1,12} ){0,3}PRIVATE KEY");
    private static final Pattern LINE = Pattern.compile("[ \\t#>|+-]{0,40}+([A-Za-z0-9+/=]++)\\r?");
    private static final int LONGEST_LINE = 200;
    private static final int SHORTEST_FULL_LINE = 16;

    private KeyEnds() {}

    /** The lines above the word END at {@code at}, as far as they look like a key's and lie after {@code from}. */
    static @Nullable Span find(String text, int at, int from) {
        if (!text.startsWith(DASHES, at - DASHES.length())
                || !END.matcher(text).region(at, text.length()).lookingAt()) {
            return null;
        }
        Span key = null;
        boolean hasFullLine = false;
        // A key's last line may be short, and in PGP a checksum follows it.
        int shortLines = 2;
        for (int end = lineStart(text, at, from) - 1; end > from; ) {
            int start = lineStart(text, end, from);
            Matcher line = LINE.matcher(text).region(start, end);
            if (text.charAt(end) != '\n' || !line.matches()) {
                break;
            }
            if (line.end(1) - line.start(1) >= SHORTEST_FULL_LINE) {
                hasFullLine = true;
            } else if (hasFullLine || shortLines-- == 0) {
                break;
            }
            key = new Span(line.start(1), key == null ? line.end(1) : key.end());
            end = start - 1;
        }
        return hasFullLine ? key : null;
    }

    private static int lineStart(String text, int end, int from) {
        int start = end;
        while (start > from && end - start < LONGEST_LINE && text.charAt(start - 1) != '\n') {
            start--;
        }
        return start;
    }
}
