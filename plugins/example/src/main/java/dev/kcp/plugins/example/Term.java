package dev.kcp.plugins.example;

import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** A word, a prefix or a phrase of a query, which a text has if its {@link #spelling} contains this one. */
record Term(String spelling, boolean isPhrase) {
    private static final Pattern TYPED = Pattern.compile("\"[^\"]*\"|[\\p{L}\\p{M}\\p{N}]+\\*?");
    private static final Pattern ACCENT = Pattern.compile("\\p{M}");
    private static final Pattern HIDDEN_BREAK =
            Pattern.compile("(?<=\\p{Ll})(?=\\p{Lu})|(?=\\p{IsHan})|(?<=\\p{IsHan})");
    private static final Pattern WORD_END = Pattern.compile("(?:(?<=\\p{L})s)?[^\\p{L}\\p{N}]+");

    static List<Term> in(String query) {
        return TYPED.matcher(query)
                .results()
                .map(typed -> of(typed.group()))
                .filter(term -> !term.spelling().isBlank())
                .toList();
    }

    /** The words in lower case, without accents or a final s, and with a space on either side. */
    static String spelling(String text) {
        String plain =
                ACCENT.matcher(Normalizer.normalize(text, Normalizer.Form.NFD)).replaceAll("");
        String words = HIDDEN_BREAK.matcher(plain).replaceAll(" ").toLowerCase(Locale.ROOT);
        return WORD_END.matcher(" " + words + " ").replaceAll(" ");
    }

    private static Term of(String typed) {
        String spelling = spelling(typed);
        return new Term(typed.endsWith("*") ? spelling.stripTrailing() : spelling, typed.startsWith("\""));
    }
}
