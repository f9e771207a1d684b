package dev.kcp.runtime.search.chunk;

import dev.kcp.api.search.IndexStore.Passage;
import java.util.ArrayList;
import java.util.List;

/** Divides plain text: at a blank line once there is enough to rank, and at a line's end when there is too much. */
final class TextChunker {
    static final int MAX_CHARS = 2_000;
    private static final int MIN_CHARS = 300;
    /** In prose, fewer than one character in this many is a digit or a sign that sentences do not have. */
    private static final int CHARS_FOR_EACH_SIGN = 12;

    private static final int SAMPLE = 400;

    private TextChunker() {}

    /** At least one, each judged to be code or prose by its characters. */
    static List<Passage> of(String text) {
        return of(text, 0, text.length(), -1, false).stream()
                .map(part -> new Passage(part.start(), part.end(), -1, looksLikeCode(text, part)))
                .toList();
    }

    /** The parts of a stretch of text, all under one heading and of one kind. */
    static List<Passage> of(String text, int from, int to, int heading, boolean code) {
        var passages = new ArrayList<Passage>();
        int start = from;
        do {
            int furthest = Math.min(to, start + MAX_CHARS);
            int blank = afterBlankLine(text, Math.min(furthest, start + MIN_CHARS), furthest);
            int end = blank >= 0 ? blank : furthest == to ? furthest : boundary(text, start);
            passages.add(new Passage(start, end, heading, code));
            start = end;
        } while (start < to);
        return passages;
    }

    private static int afterBlankLine(String text, int from, int to) {
        for (int at = text.indexOf('\n', from, to); at >= 0; at = text.indexOf('\n', at + 1, to)) {
            int next = text.startsWith("\r", at + 1) ? at + 2 : at + 1;
            if (next < to && text.charAt(next) == '\n') {
                return next + 1;
            }
        }
        return -1;
    }

    /** After the last line that fits; in a very long line, after the last word that does. */
    private static int boundary(String text, int start) {
        int afterWord = start + MAX_CHARS;
        for (int at = start + MAX_CHARS; at > start + MAX_CHARS / 4; at--) {
            char c = text.charAt(at - 1);
            if (c == '\n') {
                return at;
            }
            if (afterWord == start + MAX_CHARS && (c == '。' || (c < 128 && !Character.isLetterOrDigit(c)))) {
                afterWord = at;
            }
        }
        return Character.isLowSurrogate(text.charAt(afterWord)) ? afterWord - 1 : afterWord;
    }

    private static boolean looksLikeCode(String text, Passage part) {
        int end = Math.min(part.end(), part.start() + SAMPLE);
        int signs = 0;
        for (int at = part.start(); at < end; at++) {
            char c = text.charAt(at);
            signs += c > ' ' && c < 128 && !Character.isLetter(c) && c != '.' && c != ',' && c != '\'' ? 1 : 0;
        }
        return signs * CHARS_FOR_EACH_SIGN > end - part.start();
    }
}
