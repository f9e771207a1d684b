package dev.kcp.plugins.semanticsearch;

import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tells a query that describes something from one that names it. */
record QueryStyle(String query) {
    private static final Pattern EXACT = Pattern.compile("[\"“„]|\\w\\*(?:\\s|$)");
    private static final Pattern BETWEEN_WORDS = Pattern.compile("[\\s,;?!()]++|[.:](?:\\s++|$)");
    private static final Pattern PLAIN = Pattern.compile("\\p{L}[\\p{L}&&[^\\p{Lu}]]*+(?:['’]\\p{L}++)?|\\p{Lu}++");
    private static final Pattern NAME = Pattern.compile("\\p{Ll}\\p{Lu}|\\w_\\w|\\p{L}[./]\\p{L}{2}|::|\\d{3}|^--\\w");

    /**
     * Whether the query asks for exact letters: it has a phrase or a prefix, or only identifiers, paths and numbers.
     */
    boolean isExact() {
        return EXACT.matcher(query).find() || plainWords().findAny().isEmpty();
    }

    /**
     * How much the query reads as a sentence, from 0 to 1. It is 0 for two words, or with an identifier, a path or a
     * code.
     */
    double proseness() {
        return words().anyMatch(NAME.asPredicate())
                ? 0
                : Math.clamp((plainWords().count() - 2) / 2.0, 0, 1);
    }

    /** The words that are written as in a sentence. */
    Stream<String> plainWords() {
        return words().filter(PLAIN.asMatchPredicate());
    }

    private Stream<String> words() {
        return BETWEEN_WORDS.splitAsStream(query.substring(0, Math.min(query.length(), 2_000)));
    }
}
