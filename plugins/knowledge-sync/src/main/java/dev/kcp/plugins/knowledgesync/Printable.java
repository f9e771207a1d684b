package dev.kcp.plugins.knowledgesync;

import dev.kcp.api.text.Text;

/** Makes the names and text of files safe to print in a terminal. */
final class Printable {
    private static final int MAX_LINE_CHARS = 300;

    private Printable() {}

    /**
     * Puts a name on one short line. Unlike {@link Text#oneLine}, it keeps runs of spaces, so that a path stays valid.
     */
    static String line(String text) {
        return Text.abbreviate(text(text).replaceAll("\\s", " "), MAX_LINE_CHARS);
    }

    /** Puts spaces in place of control characters, apart from line feeds and tabs. */
    static String text(String text) {
        return text.replaceAll("[\\p{Cc}&&[^\n\t]]", " ");
    }
}
