package dev.kcp.api.tool;

import java.util.List;

/**
 * A part of a {@link Reply} as a person at a terminal sees it. It holds plain text: kcp removes control characters, adds
 * colour and fits it to the width. Pipes, {@code --json} and the model never get it.
 *
 * @apiNote Experimental.
 * @since 1.1
 */
public sealed interface View {
    /**
     * Rows under headings.
     *
     * @param rows each has a cell for every column, or else one cell, which is then a subheading
     */
    record Table(List<Column> columns, List<List<String>> rows) implements View {}

    /**
     * A column of a {@link Table}.
     *
     * @param heading in capitals, with the unit if the cells have none
     * @param optional whether it is left out when the terminal is too narrow
     */
    record Column(String heading, Kind kind, boolean optional) {
        /** A column that is always shown. */
        public Column(String heading, Kind kind) {
            this(heading, kind, false);
        }
    }

    /** What a column holds, which decides its look and how it is made to fit. */
    enum Kind {
        /** What the user types to name the row. It is never shortened. */
        ID,
        /** A figure, aligned to the right and never shortened. */
        NUMBER,
        /** A short fact, such as a time. It is never shortened. */
        DETAIL,
        /** Words whose end may be left out. */
        TEXT,
        /** A path, whose start may be left out. */
        PATH,
        /** Words that go on in further lines. */
        PROSE
    }

    /**
     * Passages that were found, with space between them.
     *
     * @param words those to mark in the passages, in any of their forms
     */
    record Passages(String words, List<Passage> passages) implements View {}

    /**
     * One of {@link Passages}.
     *
     * @param id what the user types to open it
     * @param details short facts that follow the id; empty ones are left out
     * @param title may be empty
     */
    record Passage(String id, List<String> details, String title, String text) {}

    /** A remark under a result, such as how to see more. */
    record Note(String text) implements View {}

    /** Text whose lines must stay as they are, such as a script. */
    record Verbatim(String text) implements View {}
}
