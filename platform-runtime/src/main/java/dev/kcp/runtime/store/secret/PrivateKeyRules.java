package dev.kcp.runtime.store.secret;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the body of a private key, also where a cut or {@code tail} has taken its first or its last line. */
final class PrivateKeyRules {
    private static final String DASHES = "-----";
    private static final Pattern LABEL =
            Pattern.compile("(?:(?:[A-Z0-9]{1,12} ){0,3}PRIVATE KEY(?: BLOCK)?|OpenVPN Static key V1)-----");

    /** Between two lines of a key stand at most a line's prefix, the quotes and signs of code, and headers. */
    private static final String BETWEEN =
            "(?:" + Lines.BREAK + Lines.PREFIX + "|\\\\[rt]|[ \\t#>|\"',.;*_\\\\-]|\\+(?=[\\s\"])|&#1[03];"
                    + "|(?:Proc-Type|DEK-Info|Version|Comment): [^\\n\\\\]{0,100}+){0,100}+";

    private static final Pattern FULL_LINE = Pattern.compile(BETWEEN + "((?:[A-Za-z0-9+/=]++|\\\\/){1,200}+)");
    private static final Pattern LAST_LINES =
            Pattern.compile("(?:" + BETWEEN + "([A-Za-z0-9+/=]{1,80}+)){1,2}?" + BETWEEN + "(?<=-----)END ");
    private static final Pattern LINE =
            Pattern.compile(Lines.PREFIX + "[ \\t#>|+-]{0,40}+([A-Za-z0-9+/=]++)(?:\\r|\\\\r)?");
    private static final int MIN_FULL_LINE = 16;
    private static final int MIN_ANY_LINE = 40;

    private PrivateKeyRules() {}

    static List<Rule> rules() {
        return Rule.all(
                Rule.at(PrivateKeyRules::fromBeginning, "BEGIN "),
                Rule.at(PrivateKeyRules::fromEnd, "END "),
                Rule.at(PrivateKeyRules::putty, "Private-Lines: "));
    }

    private static void fromBeginning(Scan scan, int start, int end) {
        Matcher label = scan.has(start - DASHES.length(), DASHES) ? scan.match(LABEL, end) : null;
        if (label != null) {
            hideBody(scan, label.end());
        }
    }

    private static void putty(Scan scan, int start, int end) {
        hideBody(scan, scan.skip(end, "0123456789"));
    }

    private static void hideBody(Scan scan, int from) {
        int first = -1;
        int end = from;
        for (Matcher line;
                end - from < Scan.MAX_REACH && (line = scan.match(FULL_LINE, end)) != null;
                end = line.end()) {
            String text = line.group(1);
            if (text.length() < MIN_ANY_LINE && !text.startsWith("MI") && !Identifiers.isRandom(text)) {
                break;
            }
            first = first < 0 ? line.start(1) : first;
        }
        Matcher last = scan.match(LAST_LINES, end);
        if (first >= 0) {
            scan.hide(first, last == null ? end : last.end(1));
        } else if (last != null && last.group(1).length() >= MIN_FULL_LINE) {
            scan.hide(last.start(1), last.end(1));
        }
    }

    /** Hides the lines above an END line, as far as they look like a key's. */
    private static void fromEnd(Scan scan, int at, int labelStart) {
        if (!scan.has(at - DASHES.length(), DASHES) || scan.match(LABEL, labelStart) == null) {
            return;
        }
        int first = -1;
        int last = -1;
        boolean hasFullLine = false;
        // A key's last line may be short, and in PGP a checksum follows it.
        int shortLines = 2;
        for (int below = Lines.start(scan, at); below > 0 && at - below < Scan.MAX_REACH; ) {
            int end = below - (scan.at(below - 1) == 'n' ? 2 : 1);
            below = Lines.start(scan, end);
            Matcher line = LINE.matcher(scan.text());
            if (below < 0 || !line.region(below, end).matches()) {
                break;
            }
            if (line.end(1) - line.start(1) >= MIN_FULL_LINE) {
                hasFullLine = true;
            } else if (hasFullLine || shortLines-- == 0) {
                break;
            }
            first = line.start(1);
            last = Math.max(last, line.end(1));
        }
        if (hasFullLine) {
            scan.hide(first, last);
        }
    }
}
