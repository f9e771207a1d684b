package dev.kcp.plugins.outputfilter.records;

import dev.kcp.plugins.outputfilter.text.LineKind;

/**
 * A line of an answer, or a marker for lines that are gone.
 *
 * @param first the number of the first line of the original that it stands for
 * @param last the number of the last one
 * @param words its text after a logger's prefix, the indentation and the branches of a tree
 * @param depth how far it is indented
 */
record Row(String text, int first, int last, String words, int depth, LineKind kind, Type type) {
    enum Type {
        LINE,
        /** A marker for noise, which leaves the record around it intact. */
        NOISE,
        /** A marker for lines that nobody has read, so that the next line may belong to another record. */
        GAP
    }

    static Row marker(String text, int first, int last, Type type) {
        return new Row(text, first, last, text, 0, LineKind.PLAIN, type);
    }

    /** Whether it is a line of the output with something in it. */
    boolean hasWords() {
        return type == Type.LINE && !words.isEmpty();
    }

    int size() {
        return text.length() + 1;
    }
}
