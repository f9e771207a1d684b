package dev.kcp.plugins.outputfilter.text;

/** What a logger or a CI service puts before each line: a time, a level in brackets, or a container's name. */
final class Prefix {
    private static final int MAX_LENGTH = 40;
    private static final int MIN_TIME = 8;

    private Prefix() {}

    /** Where the program's own text begins, with its indentation. Takes where the line's timestamp ends. */
    static int end(String line, int from) {
        int at = from;
        for (int next = afterOne(line, at, from); next > at; next = afterOne(line, at, from)) {
            at = next;
        }
        return at;
    }

    private static int afterOne(String line, int start, int from) {
        if (start + 2 >= line.length()) {
            return start;
        }
        char first = line.charAt(start);
        int end = start;
        if (first == '[' && line.charAt(start + 2) != ']') {
            end = line.indexOf(']', start) + 1;
        } else if (line.startsWith("==", start) && Character.isDigit(line.charAt(start + 2))) {
            // Valgrind's process id.
            end = line.indexOf("==", start + 2) + 2;
        } else if (first == '|') {
            end = start + 1;
        } else if (Character.isDigit(first) || (first == '#' && start == from)) {
            // A time, or BuildKit's step and seconds.
            int space = line.indexOf(' ', start);
            boolean time =
                    space - start >= MIN_TIME && line.charAt(space - 1) != ':' && line.lastIndexOf(':', space) > start;
            boolean step = space > start + 1
                    && Character.isDigit(line.charAt(space - 1))
                    && (first == '#' || line.startsWith("#", from));
            end = time || step ? space : start;
        }
        boolean whole = end > start && end - start <= MAX_LENGTH && (end == line.length() || line.charAt(end) == ' ');
        return whole ? Math.min(end + 1, line.length()) : start;
    }
}
