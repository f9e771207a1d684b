package dev.kcp.runtime.store.mask;

import java.text.Normalizer;

/** The form in which forgotten text is recognised: lower case, no accents, and one space for each run of white space. */
final class NormalizedText {
    /** The letters that can be written as a base letter and accents all come before this. */
    private static final char[] BASES = bases(0x2000);

    private NormalizedText() {}

    static String of(String text) {
        var plain = new StringBuilder(text.length());
        for (int at = 0; at < text.length(); at++) {
            char c = text.charAt(at);
            if (counts(text, at)) {
                plain.append(isSpace(c) ? ' ' : Character.toLowerCase(c < BASES.length ? BASES[c] : c));
            }
        }
        return plain.toString();
    }

    /** Whether a character has a place of its own in the plain form. */
    static boolean counts(String text, int at) {
        char c = text.charAt(at);
        return at == 0 || !(isAccent(c) || (isSpace(c) && isSpace(text.charAt(at - 1))));
    }

    static boolean isAccent(int c) {
        return c >= 0x300 && c < 0x370;
    }

    private static boolean isSpace(char c) {
        return Character.isWhitespace(c) || Character.isSpaceChar(c) || c == '\uFEFF';
    }

    private static char[] bases(int count) {
        var bases = new char[count];
        for (int c = 0; c < count; c++) {
            String parts = Normalizer.normalize(Character.toString(c), Normalizer.Form.NFD);
            bases[c] = parts.chars().skip(1).allMatch(NormalizedText::isAccent) ? parts.charAt(0) : (char) c;
        }
        return bases;
    }
}
