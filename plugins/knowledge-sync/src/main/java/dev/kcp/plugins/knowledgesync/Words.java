package dev.kcp.plugins.knowledgesync;

import java.util.Locale;

/** Phrases for replies. */
final class Words {
    private Words() {}

    static String count(long number, String thing) {
        return String.format(Locale.ROOT, "%,d %s%s", number, thing, number == 1 ? "" : "s");
    }

    /** A name or the like on one line, which a terminal only prints. */
    static String line(String text) {
        String line = printable(text).replaceAll("\\s", " ");
        return line.length() > 300 ? line.substring(0, 299) + "…" : line;
    }

    static String printable(String text) {
        return text.replaceAll("[\\p{Cc}&&[^\n\t]]", " ");
    }
}
