package dev.kcp.runtime.search.analysis;

import dev.kcp.api.text.Ansi;
import java.util.EnumSet;
import java.util.Set;

/** Finds where words begin and end, in the same way for what is indexed, for queries and for snippets. */
public final class WordSplitter {
    /** Takes each word as a range of characters. */
    @FunctionalInterface
    public interface Sink {
        void accept(Word.Kind kind, char[] chars, int start, int end);
    }

    private static final int MAX_WORD_LENGTH = 64;
    private static final String SIGNS = "=<>!&|?:+-*.%^~";
    private static final Set<Character.UnicodeScript> UNSPACED = EnumSet.of(
            Character.UnicodeScript.HAN,
            Character.UnicodeScript.HIRAGANA,
            Character.UnicodeScript.KATAKANA,
            Character.UnicodeScript.HANGUL,
            Character.UnicodeScript.THAI,
            Character.UnicodeScript.LAO,
            Character.UnicodeScript.KHMER,
            Character.UnicodeScript.MYANMAR);

    private WordSplitter() {}

    public static void split(String text, Sink sink) {
        // Colour codes go, or they would stick to words.
        char[] chars = Ansi.strip(text).toCharArray();
        for (int at = 0; at < chars.length; ) {
            char c = chars[at];
            if (c <= ' ') {
                at++;
            } else if (isAsciiLetterOrDigit(c)) {
                at = plain(chars, at, sink);
            } else if (c < 128) {
                at = signs(chars, at, sink);
            } else {
                at = other(chars, at, sink);
            }
        }
    }

    private static int plain(char[] chars, int start, Sink sink) {
        int end = start;
        while (end < chars.length) {
            if (isAsciiLetterOrDigit(chars[end])) {
                end++;
            } else if (chars[end] >= 128 && continuesWord(Character.codePointAt(chars, end))) {
                end += Character.charCount(Character.codePointAt(chars, end));
            } else {
                break;
            }
        }
        if (end == start + 1 && end < chars.length && "cCfFg".indexOf(chars[start]) >= 0) {
            // C# and C++ are not C.
            end += chars[end] == '#' ? 1 : chars[end] == '+' && end + 1 < chars.length && chars[end + 1] == '+' ? 2 : 0;
        }
        int cut = Math.min(end, start + MAX_WORD_LENGTH);
        sink.accept(Word.Kind.PLAIN, chars, start, Character.isHighSurrogate(chars[cut - 1]) ? cut - 1 : cut);
        return end;
    }

    private static int signs(char[] chars, int start, Sink sink) {
        int end = start;
        while (end < chars.length && SIGNS.indexOf(chars[end]) >= 0) {
            end++;
        }
        if (end - start == 2 || end - start == 3) {
            sink.accept(Word.Kind.OPERATOR, chars, start, end);
        }
        return Math.max(end, start + 1);
    }

    private static int other(char[] chars, int start, Sink sink) {
        int point = Character.codePointAt(chars, start);
        int end = start + Character.charCount(point);
        if (Character.isLetterOrDigit(point) && !isUnspaced(point)) {
            return plain(chars, start, sink);
        }
        if (Character.isLetterOrDigit(point) || Character.isExtendedPictographic(point)) {
            sink.accept(Character.isLetterOrDigit(point) ? Word.Kind.UNSPACED : Word.Kind.PLAIN, chars, start, end);
        }
        return end;
    }

    private static boolean isAsciiLetterOrDigit(char c) {
        return (char) ((c | 0x20) - 'a') < 26 || (char) (c - '0') < 10;
    }

    private static boolean continuesWord(int point) {
        int type = Character.getType(point);
        return type == Character.NON_SPACING_MARK
                || type == Character.COMBINING_SPACING_MARK
                || (Character.isLetterOrDigit(point) && !isUnspaced(point));
    }

    /** The mark that lengthens a Japanese vowel belongs to no script. */
    private static boolean isUnspaced(int point) {
        return point >= 0xE00 && (point == 'ー' || UNSPACED.contains(Character.UnicodeScript.of(point)));
    }
}
