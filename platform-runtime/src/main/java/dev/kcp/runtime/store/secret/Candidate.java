package dev.kcp.runtime.store.secret;

import java.util.regex.Pattern;

/**
 * A string in quotes or a bare word that may be a secret.
 *
 * @param text its first characters, which are all that is judged, so that time stays linear when many are turned down
 * @param quote the quote as written, with its backslashes where JSON holds JSON or a command; empty for a bare word
 */
record Candidate(int start, String text, String quote) {
    private static final int MAX_JUDGED = 160;
    private static final Pattern NEXT_FIELD = Pattern.compile("(?:amp;)? ?[A-Za-z_][\\w .-]{0,40}+=|\\\\*[\"']");

    static Candidate read(Scan scan, int from) {
        int at = Math.min(from, scan.text().length());
        int opening = at;
        // Languages mark kinds of strings with a letter or a sign, as in b"x" and @"x".
        if (scan.isAnyOf(at, "brufLN@$") && (scan.isAnyOf(at + 1, "\"'") || scan.has(at + 1, "\\\""))) {
            opening++;
        }
        int start = scan.skip(opening, "\\");
        if (!scan.isAnyOf(start, "\"'`")) {
            return new Candidate(at, scan.text().substring(at, wordEnd(scan, at, MAX_JUDGED)), "");
        }
        start += scan.has(start, "\"\"\"") || scan.has(start, "'''") ? 3 : 1;
        String quote = scan.text().substring(opening, start);
        int end = quotedEnd(scan, start, quote, MAX_JUDGED);
        String text = scan.text().substring(start, end);
        // In "password: " + x the quote closes a string, and code follows it.
        boolean closes = scan.isAnyOf(start, " ,;)]}:")
                || (scan.isAnyOf(start, "+.") && (text.endsWith(text.substring(0, 1)) || !scan.has(end, quote)))
                || (end - start < MAX_JUDGED && !scan.has(end, quote) && text.indexOf(' ') >= 0);
        return new Candidate(start, closes ? "" : text, quote);
    }

    /** The value that is exactly these characters. */
    static Candidate between(Scan scan, int start, int end) {
        return new Candidate(start, scan.text().substring(start, end).stripTrailing(), "");
    }

    boolean quoted() {
        return !quote.isEmpty();
    }

    /** Where the whole value ends, also past the part that is judged. */
    int end(Scan scan) {
        if (text.length() < MAX_JUDGED) {
            return start + text.length();
        }
        int end = quoted() ? quotedEnd(scan, start, quote, Scan.MAX_REACH) : wordEnd(scan, start, Scan.MAX_REACH);
        return Math.max(end, start + text.length());
    }

    /** The position after the judged part and its closing quote. */
    int after() {
        return start + text.length() + quote.length();
    }

    private static int quotedEnd(Scan scan, int start, String quote, int maxLength) {
        int end = start;
        while (end - start < maxLength && !scan.isAnyOf(end, "\r\n")) {
            if (scan.has(end, quote)) {
                // SQL and YAML double a quote to escape it.
                if (end == start || !scan.has(end, "''") || !Character.isLetterOrDigit(scan.at(end + 2))) {
                    break;
                }
                end++;
            } else if (quote.length() == 2 && scan.has(end, "\\n") && scan.at(end - 1) != '\\') {
                break;
            } else if (scan.at(end) == '\\' && scan.isAnyOf(end + 1, "\\\"'") && quote.equals("\"")) {
                end++;
            }
            end++;
        }
        return end;
    }

    private static int wordEnd(Scan scan, int start, int maxLength) {
        int end = start;
        while (end - start < maxLength && !endsWord(scan, end)) {
            end++;
        }
        while (end > start && end - start < maxLength && scan.isAnyOf(end - 1, ",;)]}\\")) {
            end--;
        }
        return end;
    }

    private static boolean endsWord(Scan scan, int at) {
        return switch (scan.at(at)) {
            case ' ', '\t', '\r', '\n' -> true;
            case '\\' -> scan.isAnyOf(at + 1, "nrt\"'");
            case '"', '\'', '`' -> !Character.isLetterOrDigit(scan.at(at + 1)) || scan.isAnyOf(at - 1, "([=,");
            case '<' -> scan.at(at + 1) == '/' || scan.has(at, "<br");
            case ';', '&', ',' -> scan.match(NEXT_FIELD, at + 1) != null;
            default -> false;
        };
    }
}
