package dev.kcp.plugins.semanticsearch;

import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tells a query that describes something from one that names it. */
final class Wording {
    private static final Pattern EXACT = Pattern.compile("\"[^\"]+\"|\\w\\*(?:\\s|$)");
    private static final Pattern AROUND_A_WORD = Pattern.compile("[.,;:?!)'\"]*+(?:\\s++|$)[('\"]*+");
    private static final Pattern PLAIN = Pattern.compile("\\p{L}[\\p{L}&&[^\\p{Lu}]]*+(?:['’]\\p{L}++)?|\\p{Lu}++");

    private Wording() {}

    /** A phrase or a prefix asks for just those letters, and so does a query of identifiers, paths and numbers alone. */
    static boolean isLoose(String query) {
        return !EXACT.matcher(query).find() && words(query).findAny().isPresent();
    }

    /** Those that are written as in a sentence. */
    static Stream<String> words(String query) {
        return AROUND_A_WORD
                .splitAsStream(query.substring(0, Math.min(query.length(), 2_000)))
                .filter(PLAIN.asMatchPredicate());
    }
}
