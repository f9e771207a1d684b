package dev.kcp.plugins.claudecode.hook;

import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Tells whether a failure's text is the client's own cut of an output. The client reads the first 30,000 characters, or as
 * many as the user has set, and shows the first and the last 5,000 of them, with the number of those between. All that it
 * shows must be in the output at its very place, so text that another hook has changed never passes.
 */
public final class ClientCut {
    /** The most that the client can be set to read, at four bytes a character. */
    static final int MAX_BYTES_READ = 128_000 * 4;

    /** The least that it can be set to read, less white space at the end. Up to 10,000 characters then arrive without a gap. */
    private static final int MIN_CHARS_READ = 3_900;

    /** The client puts a line before the output of a command that it has stopped. */
    private static final int MAX_PREAMBLE = 500;

    private static final Pattern GAP =
            Pattern.compile("\\n\\n\\.\\.\\. \\[(\\d{1,9}) characters truncated] \\.\\.\\.\\n\\n");

    private ClientCut() {}

    /** Whether the text has the client's mark of a gap. */
    public static boolean isIn(String text) {
        return text.length() > 9_000 && GAP.matcher(text).region(4_500, 5_100).find();
    }

    /** Whether the text is long enough to be a cut. */
    static boolean mayBe(String text) {
        return text.length() >= MIN_CHARS_READ;
    }

    /**
     * What the client has put before its cut of the output; empty if the text is no cut of it.
     *
     * @param start the output's first {@link #MAX_BYTES_READ} bytes
     */
    static Optional<String> preambleOf(String text, String start) {
        // Reading by bytes, the client may have stopped inside a character.
        String shown = text.endsWith("\ufffd") ? text.substring(0, text.length() - 1) : text;
        if (!isIn(text)) {
            return mayBe(text)
                            && start.startsWith(shown)
                            && start.stripTrailing().length() > shown.length()
                    ? Optional.of("")
                    : Optional.empty();
        }
        MatchResult gap =
                GAP.matcher(text).region(4_500, 5_100).results().findFirst().orElseThrow();
        String tail = shown.substring(gap.end());
        for (int from = 0; from >= 0 && from <= MAX_PREAMBLE; from = lineAfter(text, from)) {
            String head = text.substring(from, gap.start());
            if (start.startsWith(head) && start.startsWith(tail, head.length() + Integer.parseInt(gap.group(1)))) {
                return Optional.of(text.substring(0, from));
            }
        }
        return Optional.empty();
    }

    private static int lineAfter(String text, int from) {
        int end = text.indexOf('\n', from);
        return end < 0 ? -1 : end + 1;
    }
}
