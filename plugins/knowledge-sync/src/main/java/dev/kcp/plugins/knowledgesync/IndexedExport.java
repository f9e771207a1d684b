package dev.kcp.plugins.knowledgesync;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is indexed of a note that kcp exported. Both texts keep the note's line numbers.
 *
 * @param name its path below the source, with a mark for a name that was made of something forgotten
 * @param text what search finds: the user's lines, and the excerpts whose source has expired
 * @param markdown what its properties and links are read from: all but what was forgotten
 * @param title its property of that name, unless that shows forgotten text
 * @param heading what its document is called; null for the file's name
 * @param quotes its lines that are from stored texts which are not forgotten
 */
record IndexedExport(
        String name,
        String text,
        String markdown,
        String title,
        @Nullable String heading,
        boolean isIndex,
        boolean isPromoted,
        List<Quote> quotes) {
    /**
     * Some lines, counted from 0, and where they are from.
     *
     * @param end the line after the last
     * @param path the file that they quote; may be empty
     * @param command the shell line that printed them; may be empty
     */
    record Quote(Origin origin, int start, int end, String path, String command) {}
}
