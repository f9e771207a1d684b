package dev.kcp.runtime.search.analysis;

import java.util.List;
import java.util.stream.Stream;

/**
 * A word of some text, as search sees it.
 *
 * @param folded in lower case and without accents
 * @param term what the index holds for it: its stem
 * @param parts of an identifier such as {@code getUserName}; empty for other words
 */
public record Word(Kind kind, String folded, String term, List<Word> parts) {
    /** What a word is made of. */
    public enum Kind {
        /** Letters and digits, or one emoji. */
        PLAIN,
        /** One character of a script that is written without spaces. Words are found as phrases of them. */
        UNSPACED,
        /** Two or three signs, such as {@code ?.} or {@code !==}. */
        OPERATOR
    }

    /** This word, and then its parts. */
    Stream<Word> withParts() {
        return Stream.concat(Stream.of(this), parts.stream());
    }
}
