package dev.kcp.plugins.semanticsearch;

import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tells a query that describes something from one that names it. */
record Wording(String query) {
    private static final Pattern EXACT = Pattern.compile("[\"“„]|\\w\\*(?:\\s|$)");
    private static final Pattern BETWEEN_WORDS = Pattern.compile("[\\s,;?!()]++|[.:](?:\\s++|$)");
    private static final Pattern PLAIN = Pattern.compile("\\p{L}[\\p{L}&&[^\\p{Lu}]]*+(?:['’]\\p{L}++)?|\\p{Lu}++");
    private static final Pattern NAME = Pattern.compile("\\p{Ll}\\p{Lu}|\\w_\\w|\\p{L}[./]\\p{L}{2}|::|\\d{3}|^--\\w");

    /** A phrase or a prefix asks for just those letters, and so does a query of identifiers, paths and numbers alone. */
    boolean isExact() {
        return EXACT.matcher(query).find() || plainWords().findAny().isEmpty();
    }

    /** From 0 for two words or for a query with an identifier, a path or a code in it, to 1 for a sentence. */
    double looseness() {
        return words().anyMatch(NAME.asPredicate())
                ? 0
                : Math.clamp((plainWords().count() - 2) / 2.0, 0, 1);
    }

    /** Those that are written as in a sentence. */
    Stream<String> plainWords() {
        return words().filter(PLAIN.asMatchPredicate());
    }

    private Stream<String> words() {
        return BETWEEN_WORDS.splitAsStream(query.substring(0, Math.min(query.length(), 2_000)));
    }
}
