package dev.kcp.plugins.outputfilter.text;

/** Finds the time that a logger or a CI service puts before a line. It runs on every line, so it matches by hand. */
public final class Timestamps {
    private static final int MAX_COLUMNS_LENGTH = 300;

    private Timestamps() {}

    /** The line without its timestamp, and without the job and step that {@code gh run view --log} puts before that. */
    public static String strip(String line) {
        return line.substring(end(line));
    }

    /** Where the program's own text begins; 0 if the line has no timestamp. */
    static int end(String line) {
        if (line.indexOf(':') < 0) {
            return 0;
        }
        int end = afterTime(line, 0);
        int columns = end == 0 ? afterColumns(line) : 0;
        return columns == 0 ? end : afterTime(line, columns);
    }

    /** Where the text after a job and a step begins; 0 if the line has no two such columns. */
    static int afterColumns(String line) {
        int limit = Math.min(line.length(), MAX_COLUMNS_LENGTH);
        int first = line.indexOf('\t', 0, limit);
        int second = first > 0 ? line.indexOf('\t', first + 1, limit) : -1;
        // A table may have a time in its third column too, but only a CI runner writes seven decimals.
        return second > 0 && has(line, skipMark(line, second + 1), "0000-00-00T00:00:00.0000000Z") ? second + 1 : 0;
    }

    private static int afterTime(String line, int from) {
        int at = skipMark(line, from);
        boolean bracket = line.startsWith("[", at);
        at += bracket ? 1 : 0;
        if (has(line, at, "0000-00-00?") || has(line, at, "0000/00/00 ")) {
            at += "0000-00-00T".length();
        }
        if (!has(line, at, "00:00:00")) {
            return 0;
        }
        at += "00:00:00".length();
        while (at < line.length() && "0123456789.,:+-Z".indexOf(line.charAt(at)) >= 0) {
            at++;
        }
        if (bracket && !line.startsWith("]", at++)) {
            return 0;
        }
        return at == line.length() ? at : line.charAt(at) == ' ' ? at + 1 : 0;
    }

    /** Each step's log begins with a byte-order mark. */
    private static int skipMark(String line, int at) {
        return at < line.length() && line.charAt(at) == '\uFEFF' ? at + 1 : at;
    }

    /** In the shape, 0 stands for a digit and a question mark for any character. */
    private static boolean has(String line, int at, String shape) {
        if (at + shape.length() > line.length()) {
            return false;
        }
        for (int n = 0; n < shape.length(); n++) {
            char c = line.charAt(at + n);
            char wanted = shape.charAt(n);
            if (wanted == '0' ? c < '0' || c > '9' : wanted != '?' && wanted != c) {
                return false;
            }
        }
        return true;
    }
}
