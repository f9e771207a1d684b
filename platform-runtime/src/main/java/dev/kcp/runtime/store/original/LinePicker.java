package dev.kcp.runtime.store.original;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kcp.api.monitor.Monitor;
import java.util.Iterator;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.stream.Stream;

/** Picks lines from the pieces of an original. It holds one piece at a time, and decodes only the lines that are wanted. */
public final class LinePicker {
    private LinePicker() {}

    /** Takes a test of a line's number, from 1. */
    public static Monitor.Excerpt pick(Stream<byte[]> pieces, IntPredicate wanted) {
        var texts = new TreeMap<Integer, String>();
        int number = 1;
        boolean isInLine = false;
        for (Iterator<byte[]> all = pieces.iterator(); all.hasNext(); ) {
            byte[] piece = all.next();
            for (int from = 0, end; from < piece.length; from = end + 1) {
                end = from;
                while (end < piece.length && piece[end] != '\n') {
                    end++;
                }
                if (wanted.test(number)) {
                    // Of a line that spans pieces, the first has more than anyone reads.
                    texts.putIfAbsent(number, new String(piece, from, end - from, UTF_8));
                }
                isInLine = end == piece.length;
                number += isInLine ? 0 : 1;
            }
        }
        return new Monitor.Excerpt(isInLine ? number : number - 1, texts);
    }
}
