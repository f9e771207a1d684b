package dev.kcp.plugins.contextfold;

import dev.kcp.api.text.Text;
import java.util.List;

/**
 * A line of a result, without the place that a read or a search puts before it.
 *
 * @param file that a search names; may be empty
 * @param number in its file; 0 if the result does not give it
 * @param isContext whether it is no match: it lies near one, or is part of a numbered listing
 */
record Line(String file, int number, boolean isContext, String text) {
    private static final int MAX_DIGITS = 7;

    /** A read's line: {@code 12<tab>text}. */
    static Line ofRead(String line) {
        int start = 0;
        while (start < line.length() && line.charAt(start) == ' ') {
            start++;
        }
        int end = endOfNumber(line, start);
        return end > start && end < line.length() && (line.charAt(end) == '\t' || line.charAt(end) == '→')
                ? new Line("", Integer.parseInt(line, start, end, 10), false, line.substring(end + 1))
                : plain(line);
    }

    /** A line of any output, which may be a search's: {@code file:12:text}, {@code file-12-text} or {@code 12:text}. */
    static Line ofOutput(String line) {
        Line listed = ofRead(line);
        if (listed.number > 0) {
            return new Line("", listed.number, true, listed.text);
        }
        int end = endOfNumber(line, 0);
        if (end > 0) {
            // A time of day or a date goes on with a digit.
            return end < line.length() && isSeparator(line.charAt(end)) && endOfNumber(line, end + 1) == end + 1
                    ? new Line("", Integer.parseInt(line, 0, end, 10), line.charAt(end) == '-', line.substring(end + 1))
                    : plain(line);
        }
        boolean hasExtension = false;
        for (int at = 0; at < line.length() && line.charAt(at) > ' '; at++) {
            char sign = line.charAt(at);
            hasExtension = sign != '/' && (hasExtension || (sign == '.' && isLetterAt(line, at + 1)));
            end = hasExtension && isSeparator(sign) ? endOfNumber(line, at + 1) : 0;
            if (end > at + 1 && end < line.length() && line.charAt(end) == sign) {
                return new Line(
                        line.substring(0, at),
                        Integer.parseInt(line, at + 1, end, 10),
                        sign == '-',
                        line.substring(end + 1));
            }
            if (sign == ':') {
                break;
            }
        }
        return plain(line);
    }

    /** The first and the last line of a read, or none if a line may be missing between them. */
    static List<Line> numberedEnds(String read) {
        int firstEnd = read.indexOf('\n');
        Line first = ofRead(firstEnd < 0 ? read : read.substring(0, firstEnd));
        if (first.number == 0) {
            return List.of();
        }
        // The client may add a note after the last line.
        int end = read.length();
        while (true) {
            int start = read.lastIndexOf('\n', end - 1) + 1;
            Line last = ofRead(read.substring(start, end));
            if (last.number > 0) {
                return last.number - first.number == Text.newlines(read, 0, start) ? List.of(first, last) : List.of();
            }
            end = start - 1;
        }
    }

    private static Line plain(String line) {
        return new Line("", 0, false, line);
    }

    private static boolean isSeparator(char sign) {
        return sign == ':' || sign == '-';
    }

    private static boolean isLetterAt(String line, int at) {
        return at < line.length() && Character.isLetter(line.charAt(at));
    }

    private static int endOfNumber(String line, int start) {
        int end = start;
        while (end < line.length() && end - start < MAX_DIGITS && line.charAt(end) >= '0' && line.charAt(end) <= '9') {
            end++;
        }
        return end;
    }
}
