package dev.kcp.runtime.search.chunk;

/**
 * A line of a text.
 *
 * @param next where the following line starts
 * @param indent in columns
 * @param content without the space around it, and without a byte-order mark
 */
record Line(int start, int next, int indent, String content) {
    static Line at(String text, int start) {
        int newline = text.indexOf('\n', start);
        int next = newline < 0 ? text.length() : newline + 1;
        int first = start == 0 && text.startsWith("\uFEFF") ? 1 : start;
        int indent = 0;
        for (; first < next && (text.charAt(first) == ' ' || text.charAt(first) == '\t'); first++) {
            indent += text.charAt(first) == '\t' ? 4 : 1;
        }
        return new Line(start, next, indent, text.substring(first, next).stripTrailing());
    }

    /** How often it begins with a character. */
    int run(char c) {
        int count = 0;
        while (count < content.length() && content.charAt(count) == c) {
            count++;
        }
        return count;
    }

    boolean isOnly(char c) {
        return !content.isEmpty() && run(c) == content.length();
    }
}
