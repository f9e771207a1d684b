package dev.kcp.runtime.store.secret;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Lines as tools print them: ended by LF, CRLF or JSON's escapes, and led by a line number or a diff's mark. */
final class Lines {
    static final String BREAK = "(?:\\r?\\n|(?:\\\\{1,4}r)?\\\\{1,4}n)";

    /** Read's arrow is listed twice, the second time as its UTF-8 bytes. */
    static final String PREFIX = "(?: {0,8}+\\d{1,7}+(?:\\t|\\\\t|\u2192|\u00e2\u0086\u0092|[:-])"
            + "|[\\w./-]{1,120}?[:-]\\d{1,7}+[:-]|[\\w-]{0,60}+[./][\\w./-]{1,120}+:(?=[^\\r\\n])(?! [^ ])|[+<>]|-(?=  |\\w))?";

    /** This matches what lies between two fields: blanks, and perhaps line ends with their prefixes. */
    static final String GAP = "[ \\t]{0,80}+(?:" + BREAK + PREFIX + "(?:[ \\t]|\\\\t){0,80}+){0,2}";

    private static final Pattern PREFIX_PATTERN = Pattern.compile(PREFIX);
    private static final Pattern LEAD = Pattern.compile(PREFIX + "[ \\t#>*-]*+");
    private static final int MAX_LOOK_BACK = 200;

    private Lines() {}

    static boolean isEnd(Scan scan, int at) {
        char c = scan.at(at);
        return c == '\n' || c == '\r' || (c == '\\' && scan.isAnyOf(at + 1, "nr"));
    }

    /** The end of the line, or the position {@code maxLength} further if that comes first. */
    static int end(Scan scan, int at, int maxLength) {
        int end = at;
        while (end - at < maxLength && !isEnd(scan, end)) {
            end++;
        }
        return end;
    }

    /** The start of the line after the one that ends at {@code end}, or -1 if there is none. */
    static int next(Scan scan, int end) {
        int at = end + (scan.at(end) == '\r' ? 1 : scan.has(end, "\\r") ? 2 : 0);
        return scan.has(at, "\n") ? at + 1 : scan.has(at, "\\n") ? at + 2 : -1;
    }

    /** The start of the line, or -1 if it is far away. The first line of a JSON string starts after its quote. */
    static int start(Scan scan, int at) {
        for (int start = at; at - start < MAX_LOOK_BACK; start--) {
            char c = scan.at(start - 1);
            if (c == '\n' || (c == 'n' && scan.at(start - 2) == '\\')) {
                return start;
            }
            if (c == '"' && (scan.at(start - 2) == ':' || scan.has(start - 3, ": "))) {
                return start;
            }
        }
        return -1;
    }

    static int afterPrefix(Scan scan, int lineStart) {
        Matcher prefix = scan.match(PREFIX_PATTERN, lineStart);
        return prefix == null ? lineStart : prefix.end();
    }

    /** The column of a word that only a prefix, blanks and the marks of lists and comments precede; otherwise -1. */
    static int indent(Scan scan, int at) {
        int start = start(scan, at);
        if (start == at) {
            return 0;
        }
        if (start < 0 || !LEAD.matcher(scan.text()).region(start, at).matches()) {
            return -1;
        }
        return Math.max(0, at - afterPrefix(scan, start));
    }
}
